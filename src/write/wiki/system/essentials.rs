//! The settings that a newcomer looks at first, told by the words in their names.

use crate::base::order::Order;
use crate::base::text::{is_among, split_identifier};
use crate::base::{paths, secrets};
use crate::graph::system::{Setting, SettingKind};
use crate::index::link::requests::is_public;
use std::cmp::Reverse;

const DATABASES: &str =
    "db database datasource mysql mariadb postgres postgresql pgsql pg mssql oracle sqlite mongo mongodb";
const ANY_DATABASE: &str = "db database datasource";
/// Last words of what says which database it is.
const CHOICES: &str = "type driver connection dialect";
/// Last words of what says where it is, and of what completes that.
const ADDRESSES: &str = "url uri dsn";
const DETAILS: &str = "host path port name db database user username password pass";
const OTHER_STORES: &str = "redis cache queue test testing geo geoip geolite";
/// What stands before the last word of an application's own address.
const OWN: &str = "app server http https system listen web site base public";
const OWN_ADDRESSES: &str = "port addr address host url";
/// Last words of what says where some other system is, and words which say that the address is the application's own.
const OTHER_ADDRESSES: &str = "url urls uri dsn endpoint host hosts addr issuer server servers broker brokers";
const WAYS_BACK: &str =
    "redirect return notify login logout self test allowed trusted cors static media asset frontend";
/// Words in the names of the secrets that an application makes for itself.
const OWN_SECRETS: &str = "app jwt session signing encryption cookie base";
const SECRET_ENDINGS: &str = "secret password pass key token salt base";
const SWITCHES: &str = "validate verify enable disable use require";
/// A longer template lists all that can be set, rather than what must be.
const MAX_IN_TEMPLATE: usize = 25;

#[derive(Default)]
pub struct Essentials<'s> {
    pub database: Vec<&'s Setting>,
    pub address: Vec<&'s Setting>,
    pub secrets: Vec<&'s Setting>,
    /// Those of the first short file that is there to be copied.
    pub in_template: Vec<&'s Setting>,
    /// The others that code reads and nothing gives a value, the most read first.
    pub unset: Vec<&'s Setting>,
}

impl<'s> Essentials<'s> {
    pub fn of(settings: &'s [Setting]) -> Self {
        let mut found = Self::default();
        for setting in settings {
            if database_rank(setting).is_some() {
                found.database.push(setting);
            } else if is_own_address(setting) {
                found.address.push(setting);
            } else if is_credential(setting) {
                found.secrets.push(setting);
            } else if setting.values.is_empty() && !setting.read_by.is_empty() {
                found.unset.push(setting);
            }
        }
        // Of several kinds of database, the one that is chosen comes first.
        let choices = found.database.iter().filter(|setting| ends_in(setting, CHOICES));
        let chosen = Vec::from_iter(choices.filter_map(|setting| setting.default.as_deref())).join(" ");
        let is_other = |setting: &Setting| {
            let first = split_identifier(&setting.name).first().copied().unwrap_or_default();
            is_among(first, DATABASES) && !is_among(first, ANY_DATABASE) && !is_among(first, &chosen)
        };
        found.database.order_by(|it| (it.kind != SettingKind::Env, is_other(it), database_rank(it)));
        found.secrets.order_by(|it| (!has(it, OWN_SECRETS), it.kind, Reverse(it.read_by.len())));
        found.unset.order_by(|it| Reverse(it.read_by.len()));

        let is_template = |setting: &&Setting| paths::file_name(&setting.at.path).split('.').any(secrets::is_example);
        let templates = settings.iter().filter(is_template);
        let first = templates.clone().map(|setting| setting.at.path).min_by_key(|path| (path.len(), *path));
        found.in_template = templates.filter(|setting| Some(setting.at.path) == first).collect();
        found.in_template.order_by(|setting| setting.at.line);
        if found.in_template.len() > MAX_IN_TEMPLATE {
            found.in_template.clear();
        }
        found
    }
}

/// The settings that say where another system than the database is, first those that name a public host.
pub fn outside_addresses(settings: &[Setting]) -> Vec<&Setting> {
    let has_host = |setting: &Setting| setting.values.iter().flat_map(|value| &value.items).any(|it| is_public(it));
    // `false` stands for none.
    let may_be_address = |value: &str| {
        !value.starts_with('/') && (value.contains(['.', ':']) || is_among(value, "localhost false null"))
    };
    let is_outside = |setting: &&Setting| {
        let mut values = setting.values.iter().flat_map(|value| &value.items).peekable();
        let fits = values.peek().is_none() || values.any(|value| may_be_address(value));
        let is_own = has(setting, WAYS_BACK) || setting.name.to_lowercase().contains("callback");
        (has_host(setting) || ends_in(setting, OTHER_ADDRESSES) && fits)
            && !(is_own || is_own_address(setting) || has(setting, SWITCHES) || database_rank(setting).is_some())
    };
    let mut found: Vec<&Setting> = settings.iter().filter(is_outside).collect();
    found.order_by(|setting| (!has_host(setting), setting.kind));
    found
}

fn has(setting: &Setting, words: &str) -> bool {
    split_identifier(&setting.name).iter().any(|word| is_among(word, words))
}

fn ends_in(setting: &Setting, words: &str) -> bool {
    split_identifier(&setting.name).last().is_some_and(|word| is_among(word, words))
}

/// A name such as `SECURE_COOKIE` is reason enough to hide a value, but not to ask for one.
fn is_credential(setting: &Setting) -> bool {
    let is_sure = ends_in(setting, SECRET_ENDINGS) || !secrets::names_secret(&setting.name);
    setting.is_secret && is_sure && !has(setting, SWITCHES)
}

/// Lower for what matters more; `None` unless it says how to reach a database.
fn database_rank(setting: &Setting) -> Option<usize> {
    let words = split_identifier(&setting.name);
    let (last, earlier) = words.split_last()?;
    let is_whole = setting.name.to_lowercase().replace(['_', '-'], "").contains("connectionstring");
    // `datasource.pool.monitor.username` is no part of the connection.
    let is_near = earlier.iter().rev().take(2).any(|word| is_among(word, DATABASES));
    let rank = [CHOICES, ADDRESSES, DETAILS].iter().position(|words| is_among(last, words)).filter(|_| is_near);
    rank.or(is_whole.then_some(1 + usize::from(!has(setting, DATABASES)))).filter(|_| !has(setting, OTHER_STORES))
}

fn is_own_address(setting: &Setting) -> bool {
    match split_identifier(&setting.name)[..] {
        [only] => is_among(only, "port host"),
        [first, last] => is_among(first, OWN) && is_among(last, OWN_ADDRESSES),
        [.., owner, last] => is_among(owner, "server") && is_among(last, "port"),
        [] => false,
    }
}
