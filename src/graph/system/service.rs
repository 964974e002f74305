//! What is deployed or started, and the systems outside the project that it talks to.

use super::{Place, Tie};
use crate::graph::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Service {
    pub name: String,
    /// What shows that it is deployed or started.
    pub at: Place,
    /// Where its own code is; empty for the root.
    pub folder: Option<Name>,
    /// The names of the services and outside systems that it uses.
    pub uses: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Outside {
    /// The product or the host: `PostgreSQL`, `api.stripe.com`.
    pub name: String,
    pub kind: OutsideKind,
    /// The import, dependency, image or URL that shows it.
    pub at: Place,
    pub used_by: Vec<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum OutsideKind {
    Database,
    Cache,
    Broker,
    Search,
    Storage,
    Mail,
    Identity,
    Monitoring,
    Api,
}
