//! Sorts the steps of a body by what they do, and by when they happen. It writes no sentence.

mod conditions;
mod merge;
mod parts;
mod places;
mod read;
mod targets;

pub use conditions::Condition;
pub use parts::{Body, Called, Callee, Mutation, Place, When};
