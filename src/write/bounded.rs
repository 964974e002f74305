//! Renders a template that a repository brought within limits, of which Tera sets none on loops or text.

use regex::{Captures, Regex};
use std::borrow::Cow;
use std::cell::Cell;
use std::io;
use std::sync::LazyLock;
use tera::{Context, Kwargs, State, Tera, TeraResult, Value};

/// Rounds of loops and calls of components, on one page.
const MAX_STEPS: usize = 200_000;
const STEP: &str = "obs_step";

thread_local! {
    /// What the page that this thread is rendering has left.
    static STEPS_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// A raw block, which is passed over, or a tag after which work or text can pile up.
static METERED_TAG: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let raw = r"\{%-?\s*raw\s*-?%\}.*?endraw";
    let tag = r"(?<tag>\{%-?\s*(?:for\s|component\s|set_global\s+(?<variable>\w+)\s*=).*?)(?<trim>-?)%\}";
    Regex::new(&format!("(?s){raw}|{tag}")).ok()
});

/// An engine that can run [`metered`] templates.
pub fn engine() -> Tera {
    let mut tera = Tera::new();
    tera.register_function(STEP, step);
    tera
}

fn step(arguments: Kwargs, _: &State) -> TeraResult<bool> {
    let Some(left) = STEPS_LEFT.get().checked_sub(1) else {
        return Err(tera::Error::message(format!("it loops more than {MAX_STEPS} times on one page")));
    };
    STEPS_LEFT.set(left);
    let length = arguments.get::<&Value>("holding")?.and_then(Value::len).unwrap_or(0);
    if length as u64 > super::vault::MAX_PAGE_BYTES {
        return Err(tera::Error::message("a variable grows larger than any page may be"));
    }
    Ok(false)
}

/// The template with a count of its steps. It gives the same text, and has its lines where they were.
pub fn metered(template: &str) -> Cow<'_, str> {
    let meter = |found: &Captures| {
        let Some(tag) = found.name("tag") else { return found[0].to_owned() };
        let holding = found.name("variable").map_or_else(String::new, |name| format!("holding={}", name.as_str()));
        format!("{}%}}{{% if {STEP}({holding}) %}}{{% endif {}%}}", tag.as_str(), &found["trim"])
    };
    METERED_TAG.as_ref().map_or(Cow::Borrowed(template), |tags| tags.replace_all(template, meter))
}

/// `max_bytes` is a whole number of MiB.
pub fn render(tera: &Tera, name: &str, context: &Context, max_bytes: u64) -> TeraResult<String> {
    STEPS_LEFT.set(MAX_STEPS);
    let mut output = Output { bytes: Vec::new(), max_bytes, is_full: false };
    let outcome = tera.render_to(name, context, &mut output);
    if output.is_full {
        return Err(tera::Error::message(format!("it gives more than {} MiB of text", max_bytes >> 20)));
    }
    outcome?;
    String::from_utf8(output.bytes).map_err(tera::Error::message)
}

struct Output {
    bytes: Vec<u8>,
    max_bytes: u64,
    is_full: bool,
}

impl io::Write for Output {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + more.len()) as u64 > self.max_bytes {
            self.is_full = true;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.extend_from_slice(more);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_metered_template_gives_the_same_text() {
        let template = "{% for n in [1, 2] -%} \n {% set_global last = n %}{{ n }} {%- endfor %}{{ last }}\
                        {% raw %}{% for x in y %}{% endraw %}";
        let mut tera = engine();
        tera.add_raw_template("page", &metered(template)).unwrap();
        assert_eq!(render(&tera, "page", &Context::new(), 1 << 20).unwrap(), "122{% for x in y %}");
    }
}
