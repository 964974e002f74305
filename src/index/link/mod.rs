//! What holds an application together besides calls. It reads resolved facts and the frameworks' rules, and never
//! branches on a framework's name.

pub mod routes;
