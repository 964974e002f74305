//! Environment variables and config keys, with the code that reads them.
//!
//! Each way of declaring or reading one gives findings, and `gather` makes one setting of all that share a name.

mod classes;
mod code;
mod files;
mod finding;
mod gather;
mod keys;
mod readers;
mod reads;
mod rules;
mod schemas;

pub use files::config_files;
pub use gather::loosely;
pub use rules::Configuring;

use super::Context;
use crate::graph::system::Setting;
use code::Code;

/// By name.
pub fn find(context: &Context) -> Vec<Setting> {
    let code = Code::new(context);
    let mut findings = files::in_documents(context.graph);
    reads::add(&code, &mut findings);
    for framework in context.frameworks {
        let Some(rules) = &framework.settings else { continue };
        classes::add(&code, framework, rules, &mut findings);
        schemas::add(&code, framework, rules, &mut findings);
        files::add_modules(&code, framework, rules, &mut findings);
        files::add_assigned(&code, framework, rules, &mut findings);
    }
    readers::add(&code, &mut findings);
    let mut settings = gather::settings(findings);
    readers::add_by_name(&code, &mut settings);
    settings
}
