//! A value that whoever runs the application can set.

use super::{Place, System, Tie};
use crate::base::paths;
use crate::graph::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub kind: SettingKind,
    /// As written, and never a secret.
    pub default: Option<String>,
    /// Each that a config file or the code gives it, the default first.
    pub values: Vec<SettingValue>,
    /// By its name, by where it is kept, or because a value had to be hidden.
    pub is_secret: bool,
    /// May be empty.
    pub comment: String,
    /// Where it is declared, or else first read.
    pub at: Place,
    pub read_by: Vec<Tie>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct SettingValue {
    /// One, or those of a list. The mask stands for a secret. None if a deployment works it out at the start.
    pub items: Vec<String>,
    /// The one environment in which it holds.
    pub profile: Option<Name>,
    pub at: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SettingKind {
    Env,
    Config,
}

impl System {
    /// `8080 (admin); 8085 (portal)`
    pub fn values_on_one_line(&self, setting: &Setting) -> String {
        let told = self.variants(setting).into_iter().map(|(items, scopes)| match scopes.is_empty() {
            true => items.join(", "),
            false if items.is_empty() => format!("({})", scopes.join(", ")),
            false => format!("{} ({})", items.join(", "), scopes.join(", ")),
        });
        Vec::from_iter(told).join("; ")
    }

    /// Each distinct value of a setting, with what tells where it holds: services, profiles or else files. One that
    /// holds wherever the setting is given needs none.
    pub fn variants<'s>(&self, setting: &'s Setting) -> Vec<(&'s [String], Vec<String>)> {
        let values = &setting.values;
        let service = |value: &SettingValue| self.service_of(&value.at.path).map(|service| service.name.as_str());
        let has_services = values.iter().any(|value| service(value) != service(&values[0]));
        let scope = |value: &SettingValue| {
            let mut peers = values.iter().filter(|other| other.profile == value.profile);
            let is_shared = value.profile.is_some() && peers.clone().count() > 1;
            let is_for_all = is_shared && peers.all(|other| other.items == value.items);
            let service = service(value).filter(|_| has_services && !is_for_all);
            Vec::from_iter(service.into_iter().chain(value.profile.map(|name| name.as_str()))).join(" ")
        };
        let scopes: Vec<String> = values.iter().map(scope).collect();
        let is_uniform = values.iter().all(|value| value.items == values[0].items)
            && values.iter().any(|value| value.profile.is_none());
        let mut variants: Vec<(&[String], Vec<String>)> = Vec::new();
        for (value, scope) in values.iter().zip(&scopes) {
            let is_unclear = values.iter().zip(&scopes).any(|(other, its)| its == scope && other.items != value.items);
            let label = match is_unclear {
                true => format!("{}:{}", paths::tail(&value.at.path), value.at.line),
                false => scope.clone(),
            };
            let position = variants.iter().position(|(items, _)| **items == *value.items).unwrap_or_else(|| {
                variants.push((&value.items, Vec::new()));
                variants.len() - 1
            });
            if !is_uniform && !variants[position].1.contains(&label) {
                variants[position].1.push(label);
            }
        }
        // A value that holds without any condition is the default, wherever else it is repeated.
        for (_, labels) in variants.iter_mut().filter(|(_, labels)| labels.iter().any(String::is_empty)) {
            labels.clear();
        }
        variants
    }
}
