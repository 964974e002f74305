//! What is deployed, and what it talks to.
//!
//! The packages that hold a program come first. Each deployment then names them or adds to them, so that one thing is
//! one service however many files show it.

mod addresses;
mod compose;
mod deployment;
mod hosting;
mod outside;
mod packages;
mod picture;
mod programs;
mod uses;

pub use hosting::Hosting;
pub use programs::MOST_FUNCTIONS_PER_ROUTE;

use super::Context;
use super::requests::Remote;
use crate::graph::system::System;
use packages::Packages;
use picture::Picture;

/// Adds the services and outside systems, which the other parts help to tell.
pub fn add(context: &Context, remote: &[Remote], system: &mut System) {
    let graph = context.graph;
    let packages = Packages::new(graph);
    let mut picture = Picture::new(&packages, programs::find(context, &packages, system));
    let mut deployments = hosting::deployments(context, &packages);
    deployments.extend(compose::deployments(graph, &packages));
    deployments.extend(deployment::procfiles(graph));
    deployments.extend(deployment::dockerfiles(graph, &packages));
    picture.deploy(&deployments);
    outside::add_clients(graph, &packages, &mut picture);
    outside::add_called(context, &mut picture);
    addresses::add(context, system, &mut picture);
    addresses::add_requested(graph, remote, &mut picture);
    deployment::add_values(&deployments, &picture, &mut system.settings);
    let definers = uses::add(graph, system, &mut picture);
    (*system.services, *system.outside) = picture.finish();
    for (table, services) in system.tables.iter_mut().zip(definers) {
        table.services = services.into_iter().map(|position| system.services[position].name.clone()).collect();
    }
}
