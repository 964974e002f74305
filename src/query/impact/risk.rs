//! Grades a change by what was found to depend on it. Finding nothing is never a low risk.

use super::{Consequences, Unseen};
use crate::base::text::count;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum Risk {
    /// The evidence is too thin to say.
    Unknown,
    Low,
    Medium,
    High,
}

impl Risk {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// The grade and its reasons. `direct` counts the sure dependents at depth 1, and `all` those at any listed depth.
pub fn judge(found: &Consequences, direct: usize, all: usize) -> (Risk, Vec<String>) {
    let routes = found.routes.iter().filter(|route| !route.guess).count();
    // Each measure with the counts from which it is medium and high.
    let measures = [
        (direct, "direct dependent", 5, 20),
        (if all > direct { all } else { 0 }, "nearby dependent", 15, 100),
        (found.files.len(), "file", 5, 20),
        (found.features.len(), "feature", 3, 5),
        (routes, "route", 1, 10),
    ];
    let grade = |&(number, _, medium, high): &(usize, &str, usize, usize)| match number {
        0 => Risk::Unknown,
        _ if number >= high => Risk::High,
        _ if number >= medium => Risk::Medium,
        _ => Risk::Low,
    };
    let mut risk = measures.iter().map(grade).max().unwrap_or(Risk::Unknown);
    let mut reasons: Vec<String> = measures.iter().filter(|it| it.0 > 0).map(|it| count(it.0, it.1)).collect();
    if risk == Risk::Unknown {
        reasons.push("nothing outside tests was found to depend on it for sure, which does not make it safe".into());
    }
    if found.tests.iter().all(|test| test.guess) {
        reasons.push("no test was found to reach it".into());
        risk = if risk == Risk::Low { Risk::Medium } else { risk };
    }
    if risk == Risk::Low && found.unseen.iter().map(Unseen::possible_callers).sum::<usize>() > direct {
        reasons.push("more calls of its name are unresolved than resolved".into());
        risk = Risk::Unknown;
    }
    (risk, reasons)
}
