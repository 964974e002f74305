//! How many tests a runner says that it ran, from `dictionaries/test-summaries.yaml`, which explains the patterns.

use crate::base::embedded;
use crate::base::text::count;
use regex::{Captures, Regex, RegexSet};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::LazyLock;

/// As in `web:test: `, `packages/web test: `, `api-1  | ` and `[0] `.
const LINE_START: &str = r"(?:^|[:|\]] )\s*";
const TEST: &str = "test";

/// What passed in one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Count {
    pub passed: u64,
    /// `test`, or `package` for a runner that does not name each test.
    pub unit: &'static str,
}

impl Count {
    pub fn tests(passed: u64) -> Self {
        Self { passed, unit: TEST }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed", count(self.passed, self.unit))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Runner {
    #[cfg_attr(not(test), expect(dead_code, reason = "it is for the readers of the file"))]
    name: String,
    lines: Vec<String>,
    #[serde(default)]
    fallback: bool,
    unit: Option<String>,
}

struct Summaries {
    runners: &'static [Runner],
    /// Each pattern with the position of its runner.
    patterns: Vec<(Regex, usize)>,
    any: RegexSet,
}

static SUMMARIES: LazyLock<Summaries> = LazyLock::new(|| {
    let runners: &[Runner] = embedded!("dictionaries/test-summaries.yaml" as Vec<Runner>);
    let mut patterns = Vec::new();
    for (position, runner) in runners.iter().enumerate() {
        for line in &runner.lines {
            // Digits and letters of all scripts would take many times as long to compile.
            let source = line.replace("START", LINE_START).replace(r"[\d", "[0-9").replace(r"\d", "[0-9]");
            let source = source.replace(r"\w", "[[:word:]]").replace(r"\b", r"(?-u:\b)");
            patterns.push((Regex::new(&source).expect("a test compiles each pattern"), position));
        }
    }
    let any = RegexSet::new(patterns.iter().map(|(pattern, _)| pattern.as_str())).expect("a test compiles them");
    Summaries { runners, patterns, any }
});

#[derive(Clone, Copy, Default)]
struct Numbers {
    passed: u64,
    failed: u64,
    skipped: u64,
    total: u64,
    dots: u64,
}

impl Numbers {
    fn add(&mut self, pattern: &Regex, found: &Captures) {
        for name in pattern.capture_names().flatten() {
            let Some(digits) = found.name(name) else { continue };
            if name == "dots" {
                self.dots += digits.as_str().matches('.').count() as u64;
                continue;
            }
            let sum = match name.split('_').next() {
                Some("passed") => &mut self.passed,
                Some("failed") => &mut self.failed,
                Some("skipped") => &mut self.skipped,
                _ => &mut self.total,
            };
            *sum = sum.saturating_add(digits.as_str().parse().unwrap_or(1));
        }
    }

    fn all_passed(self) -> u64 {
        let of_total = self.total.saturating_sub(self.failed).saturating_sub(self.skipped);
        self.passed.saturating_add(of_total.max(self.dots).min(self.total))
    }
}

/// Reads a run's output line by line, since the summaries of a long one lie far apart.
#[derive(Default)]
pub struct Tally {
    /// By the position of each runner that has shown itself.
    runners: BTreeMap<usize, Numbers>,
    ends_in_failure: bool,
}

impl Tally {
    /// `line` has no colours.
    pub fn read(&mut self, line: &str) {
        let line = line.trim_end();
        let Some(first) = SUMMARIES.any.matches(line).into_iter().next() else { return };
        let (pattern, runner) = &SUMMARIES.patterns[first];
        let Some(found) = pattern.captures(line) else { return };
        self.runners.entry(*runner).or_default().add(pattern, &found);

        let mut in_line = Numbers::default();
        in_line.add(pattern, &found);
        if !SUMMARIES.runners[*runner].fallback && (in_line.failed > 0 || in_line.all_passed() > 0) {
            self.ends_in_failure = in_line.failed > 0;
        }
    }

    /// `None` if no runner's summary was seen.
    pub fn count(&self) -> Option<Count> {
        // The fallbacks come last, so the first runner is one only if all are.
        let (&first, numbers) = self.runners.first_key_value()?;
        let runner = &SUMMARIES.runners[first];
        if runner.fallback {
            return Some(Count { passed: numbers.all_passed(), unit: runner.unit.as_deref().unwrap_or(TEST) });
        }
        let sure = self.runners.iter().filter(|&(&runner, _)| !SUMMARIES.runners[runner].fallback);
        Some(Count::tests(sure.map(|(_, numbers)| numbers.all_passed()).fold(0, u64::saturating_add)))
    }

    /// Whether the last summary tells of failures, which `| tee` or `|| true` keeps out of the exit code.
    /// Earlier ones may have been tried again.
    pub fn ends_in_failure(&self) -> bool {
        self.ends_in_failure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sample starts with a line `### what it is => verdict`.
    const SAMPLES: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runners.txt"));

    fn tally_of(output: &str) -> Tally {
        let mut tally = Tally::default();
        output.lines().for_each(|line| tally.read(line));
        tally
    }

    #[test]
    fn each_sample_gives_its_count() {
        let mut wrong = Vec::new();
        for sample in SAMPLES.split("\n### ").skip(1) {
            let (heading, output) = sample.split_once('\n').unwrap();
            let (title, expected) = heading.split_once(" => ").unwrap();
            let tally = tally_of(output);
            let verdict = match tally.count() {
                _ if tally.ends_in_failure() => "failed".into(),
                Some(count) => count.to_string(),
                None => "no count".into(),
            };
            if verdict != expected {
                wrong.push(format!("{title}: {verdict}, not {expected}"));
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn each_runner_has_a_sample_and_the_fallbacks_come_last() {
        let seen = tally_of(SAMPLES).runners;
        for (position, runner) in SUMMARIES.runners.iter().enumerate() {
            assert!(seen.contains_key(&position), "no sample of {}", runner.name);
        }
        assert!(SUMMARIES.runners.is_sorted_by_key(|runner| runner.fallback));
    }
}
