//! The services and outside systems as they are gathered.

use super::deployment::{Deployment, Unit};
use super::outside::{self, image_name};
use super::packages::{Packages, plain};
use super::programs::{Program, UNNAMED};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::{Outside, OutsideKind, Place, Service, Tie};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    /// By its position.
    Service(usize),
    Outside(String),
}

pub struct Draft {
    name: String,
    at: Place,
    pub folder: Option<&'static str>,
    pub serves: bool,
    /// A deployment has named it.
    is_named: bool,
    pub uses: BTreeSet<Node>,
}

/// Something in a file that shows a use, by whichever services run that file.
pub struct Use {
    pub by: User,
    pub of: Node,
}

#[derive(Clone, Copy)]
pub enum User {
    Code(Tie),
    /// An import that is never called. Another program that shares the file does not connect for that.
    Declaration(Tie),
    /// A manifest or a config file, which speaks for the code of a package.
    Package {
        folder: &'static str,
        family: Option<&'static str>,
    },
}

pub struct Picture<'p> {
    pub packages: &'p Packages<'p>,
    pub services: Vec<Draft>,
    pub uses: Vec<Use>,
    /// Packages, each with a system whose client it keeps its libraries from bringing.
    pub excluded: BTreeSet<(&'static str, &'static str)>,
    outside: BTreeMap<String, Outside>,
    /// By the plain form of each name under which another may address it.
    hosts: BTreeMap<String, Node>,
}

impl<'p> Picture<'p> {
    pub fn new(packages: &'p Packages<'p>, programs: Vec<Program>) -> Self {
        let (services, uses, excluded, outside, hosts) = Default::default();
        let mut picture = Self { packages, services, uses, excluded, outside, hosts };
        for Program { name, at, folder, serves } in programs {
            let position = picture.add_service(name, at, Some(folder));
            picture.services[position].serves = serves;
        }
        picture
    }

    pub fn at_host(&self, host: &str) -> Option<Node> {
        self.hosts.get(&plain(host)).cloned()
    }

    /// Whether a host's name is that of a service which runs the project's own code.
    pub fn has_code(&self, host: &str) -> bool {
        matches!(self.at_host(host), Some(Node::Service(service)) if self.services[service].folder.is_some())
    }

    pub fn has_outside(&self, name: &str) -> bool {
        self.outside.contains_key(name)
    }

    /// The first place that shows a system stays.
    pub fn add_outside(&mut self, name: &str, kind: OutsideKind, at: Place, by: Option<User>) -> Node {
        let new = || Outside { name: name.into(), kind, at, used_by: Vec::new() };
        let system = self.outside.entry(name.into()).or_insert_with(new);
        if let Some(User::Code(tie) | User::Declaration(tie)) = by {
            system.used_by.push(tie);
        }
        let node = Node::Outside(name.into());
        self.uses.extend(by.map(|by| Use { by, of: node.clone() }));
        node
    }

    fn add_service(&mut self, name: String, at: Place, folder: Option<&'static str>) -> usize {
        let position = self.services.len();
        self.hosts.entry(plain(&name)).or_insert(Node::Service(position));
        self.services.push(Draft { name, at, folder, serves: false, is_named: false, uses: BTreeSet::new() });
        position
    }

    pub fn deploy(&mut self, deployments: &[Deployment]) {
        let placed: Vec<Vec<(&Unit, Node)>> = deployments.iter().map(|units| self.place_all(units)).collect();
        for units in &placed {
            let beside: BTreeMap<&str, &Node> = units.iter().map(|(unit, node)| (unit.name.as_str(), node)).collect();
            for (unit, node) in units {
                let &Node::Service(user) = node else { continue };
                let find =
                    |name: &String| beside.get(name.as_str()).map(|&node| node.clone()).or_else(|| self.at_host(name));
                let used: Vec<Node> = unit.uses.iter().filter_map(find).collect();
                self.services[user].uses.extend(used);
            }
        }
    }

    fn place_all<'u>(&mut self, units: &'u [Unit]) -> Vec<(&'u Unit, Node)> {
        let mut ordered: Vec<&Unit> = units.iter().collect();
        ordered.order_by(|unit| unit.has_command);
        let mut taken = BTreeSet::new();
        let mut placed = Vec::new();
        for unit in ordered {
            let Some(node) = self.place(unit, &taken) else { continue };
            if !unit.name.is_empty() {
                self.hosts.entry(plain(&unit.name)).or_insert(node.clone());
            }
            taken.insert(node.clone());
            placed.push((unit, node));
        }
        placed
    }

    /// `taken` are those that other units of its deployment already are.
    fn place(&mut self, unit: &Unit, taken: &BTreeSet<Node>) -> Option<Node> {
        if let Some((name, rule)) = outside::by_image(&unit.image).filter(|_| unit.folder.is_none()) {
            return Some(self.add_outside(name, rule.kind, unit.at, None));
        }
        let built = unit.folder.or_else(|| self.published_folder(unit));
        // Someone's own image of a known system is named after it: `shop-postgres`.
        let mut endings =
            [image_name(&unit.image), &unit.name].into_iter().filter_map(|name| name.rsplit(['-', '_']).next());
        if let Some((name, rule)) = endings.find_map(outside::by_image).filter(|_| built.is_none()) {
            return Some(self.add_outside(name, rule.kind, unit.at, None));
        }
        let folder = match built {
            Some(folder) => Some(self.running_folder(folder, unit)?),
            None => None,
        };
        let is_free = |position: &usize| !taken.contains(&Node::Service(*position));
        let mut same_code = (0..self.services.len()).filter(|&position| self.services[position].folder == folder);
        let same_name = same_code.clone().find(|&position| plain(&self.services[position].name) == plain(&unit.name));
        let first = same_code
            .next()
            .filter(is_free)
            .filter(|&first| folder.is_some() && !(unit.has_command && self.services[first].is_named));
        let position = same_name.or(first).unwrap_or_else(|| {
            let package = folder.and_then(|folder| self.packages.at(folder)?.name());
            let name = if unit.name.is_empty() { package.unwrap_or(UNNAMED) } else { &unit.name };
            self.add_service(name.into(), unit.at, folder)
        });
        let service = &mut self.services[position];
        // The name of a bundle is not that of its part.
        if !service.is_named && !unit.name.is_empty() && built == folder {
            service.name.clone_from(&unit.name);
            service.at = unit.at;
            service.is_named = true;
        }
        Some(Node::Service(position))
    }

    /// The package of which a unit runs a published image.
    fn published_folder(&self, unit: &Unit) -> Option<&'static str> {
        let by_name = |name: &str| {
            let program =
                self.services.iter().find(|service| service.folder.is_some() && plain(&service.name) == plain(name));
            program.and_then(|program| program.folder).or_else(|| Some(self.packages.named(name)?.folder))
        };
        let image = image_name(&unit.image);
        // `acme/shop-api`, and `acme/server` for the project `acme`
        let ending = image.rsplit(['-', '_']).next().filter(|ending| plain(ending) == plain(&unit.name));
        let owner = unit.image.rsplit('/').nth(1);
        let by_owner = || by_name(owner?).filter(|folder| folder.is_empty());
        by_name(image).or_else(|| by_name(&unit.name)).or_else(|| by_name(ending?)).or_else(by_owner)
    }

    /// A folder that is no program itself stands for the one inside it that a unit runs. `None` if that is not clear.
    fn running_folder(&self, folder: &'static str, unit: &Unit) -> Option<&'static str> {
        let is_inside = |service: &&Draft| service.folder.is_some_and(|inner| paths::is_within(inner, folder));
        let inside: Vec<&Draft> = self.services.iter().filter(is_inside).collect();
        if inside.is_empty() {
            let has_code = self.packages.at(folder).is_none_or(|package| !package.files.is_empty());
            return Some(folder).filter(|_| has_code || !unit.name.is_empty());
        }
        if inside.iter().any(|service| service.folder == Some(folder)) {
            return Some(folder);
        }
        let only = |wanted: &dyn Fn(&Draft) -> bool| {
            let folders: BTreeSet<&str> =
                inside.iter().filter(|service| wanted(service)).filter_map(|service| service.folder).collect();
            folders.first().copied().filter(|_| folders.len() == 1)
        };
        let named = only(&|service| plain(&service.name) == plain(&unit.name));
        let chosen = named.or_else(|| only(&|service| service.serves)).or_else(|| only(&|_| true));
        chosen.or(Some(folder).filter(|_| !unit.name.is_empty()))
    }

    /// Of those that share a folder, the first is the one to which its code belongs.
    pub fn finish(self) -> (Vec<Service>, Vec<Outside>) {
        let names = self.distinct_names();
        let mut services = Vec::new();
        for (position, draft) in self.services.iter().enumerate() {
            let others = draft.uses.iter().filter(|&node| *node != Node::Service(position));
            let mut uses: Vec<String> = others
                .map(|node| match node {
                    Node::Service(other) => names[*other].clone(),
                    Node::Outside(name) => name.clone(),
                })
                .collect();
            uses.order_by(|name| name.to_lowercase());
            let folder = draft.folder.map(Into::into);
            services.push(Service { name: names[position].clone(), at: draft.at, folder, uses });
        }
        let mut outside: Vec<Outside> = self.outside.into_values().collect();
        outside.order_by(|system| system.kind);
        for system in &mut outside {
            system.used_by.sort_unstable();
            system.used_by.dedup();
        }
        (services, outside)
    }

    /// Where two have one name, each is known by its folder.
    fn distinct_names(&self) -> Vec<String> {
        let mut counts: BTreeMap<&str, usize> = self.outside.keys().map(|name| (name.as_str(), 1)).collect();
        for service in &self.services {
            *counts.entry(&service.name).or_default() += 1;
        }
        let name = |service: &Draft| match service.folder {
            Some(folder) if counts[service.name.as_str()] > 1 && !folder.is_empty() => {
                let is_named_so = paths::file_name(folder) == service.name && folder != service.name;
                if is_named_so { folder.into() } else { format!("{} ({folder})", service.name) }
            }
            _ => service.name.clone(),
        };
        self.services.iter().map(name).collect()
    }
}
