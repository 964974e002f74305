//! Takes preprocessor lines out of the parser's sight, so that the code of every configuration is read.

use std::borrow::Cow;

const OTHER_DIRECTIVES: [&str; 9] =
    ["region", "endregion", "pragma", "nullable", "define", "undef", "line", "warning", "error"];

/// The branch of an `#if` being read.
#[derive(Default)]
struct Branch {
    open_brackets: isize,
    ends_midway: bool,
    is_hidden: bool,
}

/// Keeps the text's length. Later branches are dropped only where the first is part of a larger construct.
pub fn blank(text: &str) -> Cow<'_, str> {
    if !text.contains('#') {
        return text.into();
    }
    let (mut result, mut branches) = (String::with_capacity(text.len()), Vec::<Branch>::new());
    for line in text.split_inclusive('\n') {
        let word = line
            .trim_start()
            .strip_prefix('#')
            .and_then(|it| it.trim_start().split(|c: char| !c.is_alphabetic()).next());
        let is_hidden = branches.last().is_some_and(|branch| branch.is_hidden);
        let mut is_directive = true;
        match (word, branches.last_mut()) {
            (Some("if"), _) => branches.push(Branch { is_hidden, ..Branch::default() }),
            (Some("else" | "elif"), Some(branch)) => {
                branch.is_hidden |= branch.open_brackets != 0 || branch.ends_midway
            }
            (Some("endif"), _) => _ = branches.pop(),
            (Some(word), _) if OTHER_DIRECTIVES.contains(&word) => {}
            (_, branch) => {
                is_directive = false;
                let code = line.split("//").next().unwrap_or("").trim();
                if let Some(branch) = branch.filter(|_| !code.is_empty()) {
                    branch.open_brackets += code.matches(['{', '(']).count() as isize;
                    branch.open_brackets -= code.matches(['}', ')']).count() as isize;
                    branch.ends_midway = !code.ends_with([';', '}', ']']);
                }
            }
        }
        if is_directive || is_hidden {
            result.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            result.push_str(line);
        }
    }
    result.into()
}
