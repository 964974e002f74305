//! The ways in which a value is given to a name: assignments, defaults, comparisons, calls, options, markup and prose.

use super::cursor::{Cursor, is_in_word, is_quote};
use super::names::{Name, Suspicion, is_number, words};
use super::vocabulary::VOCABULARY;
use super::{Form, Scan, has_any};
use crate::base::text::is_chinese;
use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use std::ops::Range;
use std::sync::LazyLock;

const LONGEST_NAME: usize = 100;
const LONGEST_TYPE: usize = 60;
/// How far past a name a call's argument or a markup attribute is looked for.
const NEARBY: usize = 300;
/// A shorter number after the word "password" is a count.
const SHORTEST_NUMBER_IN_PROSE: usize = 5;

/// Longer ones first.
const OPERATORS: &[&str] = &["===", "!==", "||=", "??=", "==", "!=", "~=", ":=", "?=", "+=", "=>", "=", ":", "："];
const COMPARISONS: &[&str] = &[".equals(", ".Equals(", ".equalsIgnoreCase(", ".contentEquals(", ".eq(", ".equal?("];

const ACCESSORS: &[&str] = &["get;", "set;", "init;", "private ", "protected ", "internal "];
/// What stands between a computed property's name or type and its value, without spaces.
const GETTERS: &[&str] = &["{get{return", "{get{", "{get=>", "get()=", "get(){return", "bylazy{"];

const ACCOUNT_WORDS: &[&str] = &["login", "credentials", "creds"];
const VAGUE_CALLS: &[&str] = &["login", "signin", "authenticate"];

/// Every word that can make a name suspect, and the calls that take a secret.
static HINTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let names = [&VOCABULARY.passwords, &VOCABULARY.tokens, &VOCABULARY.keys].into_iter().flat_map(|list| list.iter());
    let calls = VOCABULARY.calls.keys().map(String::as_str);
    AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::DFA))
        .build(names.chain(calls))
        .expect("a few short words fit an automaton")
});

/// A name where it stands in the text.
struct Mention<'t> {
    name: Name,
    written: &'t str,
    start: Cursor<'t>,
    end: Cursor<'t>,
}

impl<'t> Scan<'t> {
    pub(super) fn find_bindings(&mut self) {
        let mut passed = 0;
        for hint in HINTS.find_iter(self.text) {
            if hint.start() < passed || self.is_hidden(hint.start()) || is_within_word(self.text, hint.range()) {
                continue;
            }
            let range = self.name_around(hint.range());
            passed = range.end;
            let written = &self.text[range.clone()];
            let start = Cursor { text: self.text, at: range.start };
            let end = Cursor { text: self.text, at: range.end };
            if end.peek() == Some('(') && self.known_call(written, end) {
                continue;
            }
            if ACCOUNT_WORDS.iter().any(|word| word.eq_ignore_ascii_case(written)) && self.account(end) {
                continue;
            }
            if let Some(name) = read_name(written, start) {
                self.binding(&Mention { name, written, start, end });
            }
        }
    }

    /// With the parts before it, as in `spring.mail.password` and `--api-key`.
    fn name_around(&self, hint: Range<usize>) -> Range<usize> {
        if self.text[hint.clone()].starts_with(is_chinese) {
            return hint;
        }
        let bytes = self.text.as_bytes();
        let belongs = |byte: &&u8| is_in_word(char::from(**byte)) || b".-".contains(byte);
        let before = bytes[..hint.start].iter().rev().take(LONGEST_NAME).take_while(belongs).count();
        let after = bytes[hint.end..].iter().take(LONGEST_NAME).take_while(belongs);
        let after = after.take_while(|&&byte| byte != b'.' || self.form == Form::Settings).count();
        let tail = self.text[hint.end..hint.end + after].trim_end_matches(['-', '.']);
        hint.start - before..hint.end + tail.len()
    }

    fn binding(&mut self, mention: &Mention<'t>) {
        let Mention { name, start, .. } = mention;
        let mut cursor = mention.end;
        let before = start.before();
        if before.ends_with("${") && cursor.eat_any(&[":-", ":=", ":", "-"]).is_some() {
            let value = cursor.at;
            if !cursor.take(|c| c != '}' && c != '\n').starts_with('?') {
                self.judge(value..cursor.at, name, name.suspicion);
            }
            return;
        }
        if before.ends_with('<') && cursor.rest_of_line().starts_with(['>', ' ']) {
            return self.element(cursor, name);
        }
        self.reversed_comparison(mention);
        if cursor.eat("(") || cursor.rest().starts_with("{\"") && cursor.eat("{") {
            return self.call(cursor, mention);
        }
        if cursor.eat_any(COMPARISONS).is_some() {
            return self.expression(cursor, name, name.suspicion);
        }
        let is_quoted = cursor.eat_any(&["\\\"", "\"", "'", "`", "**"]).is_some();
        let opener = before.trim_end_matches(|c| is_in_word(c) || c == ':' || c == ' ');
        if is_quoted && !opener.ends_with(|c| is_quote(c) || c == '*') {
            return;
        }
        if self.is_in_ternary(before) || self.paired_value(cursor, mention) || self.computed(cursor, mention) {
            return;
        }
        if !self.assignment(cursor, mention) && !self.fallback(cursor, name, is_quoted) {
            self.next_value(cursor, mention, is_quoted);
        }
    }

    /// `Secret { get { return "x"; } }`, `token by lazy { "x" }`, `var apiKey: String { "x" }`
    fn computed(&mut self, mut cursor: Cursor<'t>, mention: &Mention<'t>) -> bool {
        let head = cursor.take(|c| is_in_word(c) || c.is_whitespace() || ":?{()=>".contains(c));
        if self.form != Form::Code || head.len() > 2 * LONGEST_TYPE {
            return false;
        }
        let Some(value) = cursor.literal() else { return false };
        let head: String = head.split_whitespace().collect();
        let body = head.strip_prefix(':').map(|typed| typed.trim_start_matches(|c| is_in_word(c) || c == '?'));
        let is_short_getter = mention.start.before().ends_with("var ") && matches!(body, Some("{" | "{return"));
        let is_getter = is_short_getter || GETTERS.iter().any(|getter| head.ends_with(getter));
        is_getter && self.judge(value, &mention.name, mention.name.suspicion)
    }

    /// `login: admin / x`
    fn account(&mut self, mut cursor: Cursor<'t>) -> bool {
        let is_padding = |c: char| " `*".contains(c);
        let is_introduced = !cursor.take(|c| is_padding(c) || c == ':').is_empty();
        cursor.eat("is ");
        let user = cursor.take(|c| is_in_word(c) || "@.".contains(c));
        cursor.take(is_padding);
        if !is_introduced || user.is_empty() || !cursor.eat("/") {
            return false;
        }
        cursor.take(is_padding);
        self.bare_value(cursor, &Name::implied(), Suspicion::Medium, true);
        true
    }

    /// `shown ? password : "none"`
    fn is_in_ternary(&self, before: &str) -> bool {
        self.form == Form::Code && before.trim_end_matches(is_quote).ends_with("? ")
    }

    /// `name = value` with any operator, and with a type or an array's size between them.
    fn assignment(&mut self, mut cursor: Cursor<'t>, mention: &Mention<'t>) -> bool {
        let name = &mention.name;
        cursor.eat("]");
        if cursor.before().ends_with(is_quote)
            && (cursor.rest().starts_with(") ==") || cursor.rest().starts_with(") !="))
        {
            cursor.step();
        }
        let is_spaced = cursor.skip_spaces();
        if self.form != Form::Settings
            && let Some(value) = after_type(cursor, is_spaced)
        {
            self.expression(value, name, name.suspicion);
            return true;
        }
        let Some(operator) = cursor.eat_any(OPERATORS) else { return false };
        let line = mention.start.line_so_far();
        // In a component's markup, `:token="token"` holds code.
        let is_bound_attribute = self.form == Form::Code
            && operator == "="
            && line.ends_with([':', '@'])
            && !is_spaced
            && !line.ends_with("::")
            && cursor.peek() == Some('"');
        if cursor.peek() == Some(':') || is_bound_attribute && !cursor.rest().starts_with("\"'") {
            return true;
        }
        cursor.eat("**");
        let is_tight = !cursor.skip_spaces() && !is_spaced && operator == "=";
        let lead = line.trim_start_matches([' ', '\t', '-', '"', '\'']);
        if self.form == Form::Settings && lead.is_empty() && !line.ends_with(is_quote) {
            self.line_value(cursor, name, line.len());
            return true;
        }
        if !is_tight
            && self.form == Form::Code
            && let Some(value) = place_in_tuple(cursor, line)
        {
            cursor = value;
        }
        if cursor.peek() == Some('\n') {
            cursor.skip_white_space();
            // After a colon, only a plain string goes on with it; anything else opens a block.
            let is_string = cursor.peek().is_some_and(is_quote)
                && !cursor.rest().starts_with("\"\"\"")
                && !cursor.rest().starts_with("'''");
            if self.form != Form::Code || operator == ":" && !is_string {
                return true;
            }
        } else if operator != "==" && operator != "!=" || self.form != Form::Code {
            self.bare_value(cursor, name, name.suspicion, is_tight);
        }
        if name.words.last().is_some_and(|word| word == "auth") && cursor.peek() == Some('(') {
            self.argument(cursor, 1, Suspicion::Strong);
        }
        // A token is compared with all kinds of markers.
        let is_marker = operator.ends_with("==") && name.words.last().is_some_and(|word| word == "token");
        self.expression(cursor, name, if is_marker { Suspicion::Medium } else { name.suspicion });
        true
    }

    /// `env.TOKEN || "x"`, `var("TOKEN").unwrap_or("x")`, `ENV.fetch("TOKEN") { "x" }`
    fn fallback(&mut self, mut cursor: Cursor<'t>, name: &Name, is_quoted: bool) -> bool {
        let is_closed = is_quoted && !cursor.take(|c| c == ')' || c == ']').is_empty();
        cursor.skip_white_space();
        let mut word = cursor;
        word.eat(".");
        let word = word.take(is_in_word).to_ascii_lowercase();
        let is_named = VOCABULARY.fallbacks.has(&word) && word != "else" && self.form == Form::Code;
        if is_named || ["||", "??", "?:"].iter().any(|operator| cursor.rest().starts_with(operator)) {
            self.expression(cursor, name, name.suspicion);
            return true;
        }
        if is_closed
            && cursor.eat("{ ")
            && let Some(value) = cursor.literal()
            && cursor.eat(" }")
        {
            return self.judge(value, name, name.suspicion);
        }
        false
    }

    /// A value that follows with no operator: an argument, a macro's text, an option's value, a cell or a word.
    fn next_value(&mut self, mut cursor: Cursor<'t>, mention: &Mention<'t>, is_quoted: bool) {
        let Mention { name, written, start, .. } = mention;
        let is_option = written.starts_with("--");
        let is_spaced = cursor.skip_spaces();
        if cursor.eat(",") {
            cursor.skip_white_space();
            let outside = start.before().trim_end_matches(|c| is_quote(c) || c == ':').trim_end();
            let callee =
                outside.strip_suffix('(').map(|call| words(last_word(call.trim_end_matches('!')))).unwrap_or_default();
            let is_pair = match is_quoted {
                true => is_option || has_any(&VOCABULARY.lookups, &callee),
                false => callee
                    .iter()
                    .any(|word| word.ends_with("cmp") || word.ends_with("cpy") || word == "equals" || word == "digest"),
            };
            let arguments = cursor.rest().split(')').next().unwrap_or_default();
            if is_option && let Some(default) = arguments.find("default=") {
                cursor.at += default;
            }
            if is_pair {
                self.expression(cursor, name, name.suspicion);
            } else if is_quoted
                && outside.ends_with(['(', '{'])
                && let Some(value) = cursor.literal()
            {
                self.judge(value, name, name.suspicion.lowered());
            }
            return;
        }
        if self.form == Form::Prose {
            cursor.eat("- ");
        }
        if cursor.peek() == Some('|') && self.form == Form::Prose {
            return self.table(cursor, mention);
        }
        let is_stated = cursor
            .eat_any(&["is: ", "is ", "was ", "defaults to ", "(default): ", "to ", "为：", "是：", "为", "是"])
            .is_some();
        if !is_spaced && !is_stated && !written.starts_with(is_chinese) {
            return;
        }
        cursor.skip_spaces();
        let lead = start.line_so_far().trim();
        let is_declared = is_option
            || lead.ends_with("define")
            || lead == "ENV"
            || lead.is_empty() && self.form == Form::Settings && !cursor.rest_of_line().trim_end().contains(' ');
        if is_declared && !is_quoted {
            if cursor.eat("\\\n") {
                cursor.skip_spaces();
            }
            if cursor.peek() != Some('-') {
                self.bare_value(cursor, name, name.suspicion, lead != "#define");
            }
            return self.expression(cursor, name, name.suspicion);
        }
        let mut after = cursor;
        if let Some(value) = after.literal() {
            // SQL's `PASSWORD 'x'` and Gradle's `storePassword "x"` are sure; "the password `field`" is not.
            let is_sure = is_stated || cursor.peek() != Some('`') && (lead.is_empty() || *written == "PASSWORD");
            self.judge(value, name, if is_sure { name.suspicion } else { name.suspicion.min(Suspicion::Medium) });
        } else if name.suspicion > Suspicion::Weak {
            let word = after.take(is_in_word);
            let is_pin = is_number(word) && word.len() >= SHORTEST_NUMBER_IN_PROSE;
            // "the token user123 was given" names no value.
            let is_sure = is_stated || name.suspicion == Suspicion::Strong || written.eq_ignore_ascii_case("bearer");
            let suspicion = match (is_pin, is_sure) {
                (true, _) => name.suspicion,
                (false, true) => Suspicion::Medium,
                (false, false) => Suspicion::Weak,
            };
            self.bare_value(cursor, name, suspicion, false);
        }
    }

    /// `setPassword("x")`, and `password() { return "x" }`.
    fn call(&mut self, mut cursor: Cursor<'t>, mention: &Mention<'t>) {
        let name = &mention.name;
        if cursor.eat_any(&[")", "self)", "&self)", "void)"]).is_none() {
            let is_getter = words(last_word(mention.written)).first().is_some_and(|verb| VOCABULARY.getters.has(verb));
            cursor.skip_white_space();
            if cursor.rest().chars().take("[]byte(\"".len()).any(is_quote) {
                self.expression(cursor, name, if is_getter { Suspicion::Weak } else { name.suspicion });
            }
            return;
        }
        if cursor.eat_any(COMPARISONS).is_some() {
            return self.expression(cursor, name, name.suspicion);
        }
        let head = cursor.take(|c| is_in_word(c) || c.is_whitespace() || ":{=>-&?!".contains(c)).trim_end();
        let is_returned = head.len() < LONGEST_TYPE && ["return", "=>", "=", "{"].iter().any(|end| head.ends_with(end));
        if is_returned
            && !head.contains("\n\n")
            && let Some(value) = cursor.literal()
        {
            self.judge(value, name, name.suspicion);
        }
    }

    /// Whether the call is one that takes a secret in a known place.
    fn known_call(&mut self, callee: &str, open: Cursor<'t>) -> bool {
        let callee = callee.to_ascii_lowercase();
        let before = open.before();
        let whole = before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_NAME))..].to_ascii_lowercase();
        let known = VOCABULARY.calls.iter().find(|(ending, _)| callee.ends_with(*ending) || whole.ends_with(*ending));
        let Some((ending, &index)) = known else { return false };
        // After a user that is not written out, `login` may take the name of a method.
        let is_vague = VAGUE_CALLS.contains(&ending.as_str()) && !open.rest()[1..].trim_start().starts_with(is_quote);
        self.argument(open, index, if is_vague { Suspicion::Medium } else { Suspicion::Strong })
    }

    /// Judges an argument as a password, and says whether the call has it.
    fn argument(&mut self, mut cursor: Cursor<'t>, index: usize, suspicion: Suspicion) -> bool {
        let end = cursor.at + NEARBY;
        let mut depth = 0;
        let mut passed = 0;
        while cursor.at < end {
            if depth == 1 && passed == index {
                cursor.skip_white_space();
                // A keyword argument is judged by its own name.
                if cursor.rest().chars().take("[]byte(\"".len()).take_while(|&c| c != '=' && c != ':').any(is_quote) {
                    self.expression(cursor, &Name::implied(), suspicion);
                }
                return true;
            }
            if cursor.literal().is_none() {
                match cursor.peek() {
                    Some('(' | '[' | '{') => depth += 1,
                    Some(')' | ']' | '}') if depth > 1 => depth -= 1,
                    Some(')' | ']' | '}') | None => return false,
                    Some(',') if depth == 1 => passed += 1,
                    Some(_) => {}
                }
                cursor.step();
            }
        }
        false
    }

    /// `"x" == password` and `"x".equals(password)`.
    fn reversed_comparison(&mut self, mention: &Mention<'t>) {
        let before = mention.start.before().trim_end_matches([' ', '$']);
        let mut operators = COMPARISONS.iter().chain(&["===", "!==", "==", "!="]);
        let Some(left) = operators.find_map(|operator| before.strip_suffix(operator)).map(str::trim_end) else {
            return;
        };
        let Some(quote) = left.chars().last().filter(|&c| is_quote(c)) else { return };
        let inside = &left[..left.len() - 1];
        if let Some(open) = inside.rfind([quote, '\n']).filter(|&open| inside[open..].starts_with(quote)) {
            let offset = mention.start.at - mention.start.before().len();
            self.judge(offset + open + 1..offset + inside.len(), &mention.name, mention.name.suspicion);
        }
    }

    /// `<password>x</password>`
    fn element(&mut self, mut cursor: Cursor<'t>, name: &Name) {
        cursor.take(|c| c != '>' && c != '\n');
        if cursor.eat(">") {
            let end = if cursor.eat("<![CDATA[") { ']' } else { '<' };
            let start = cursor.at;
            cursor.take(|c| c != end);
            if cursor.rest().starts_with("</") || cursor.rest().starts_with("]]>") {
                self.judge(start..cursor.at, name, name.suspicion);
            }
        }
    }

    /// `name="password" value="x"` in markup, and `name: PASSWORD` above `value: x` in YAML or JSON.
    fn paired_value(&mut self, mut cursor: Cursor<'t>, mention: &Mention<'t>) -> bool {
        let label = mention.start.before().trim_end_matches(|c| is_quote(c) || " :=".contains(c));
        let is_labelled = label.len() < mention.start.before().trim_end().len()
            && matches!(last_word(label), "name" | "key" | "Name" | "Key");
        if !is_labelled {
            return false;
        }
        if cursor.peek() == Some('>') {
            self.element(cursor, &mention.name);
            return true;
        }
        cursor.take(|c| c.is_whitespace() || c == ',' || c == '"');
        if cursor.eat_any(&["value", "Value", "defaultValue", "default"]).is_none() {
            return false;
        }
        cursor.eat("\"");
        cursor.skip_spaces();
        if cursor.eat_any(&["=", ":"]).is_none() {
            return false;
        }
        cursor.skip_spaces();
        match self.form {
            Form::Settings => self.line_value(cursor, &mention.name, cursor.line_so_far().len()),
            _ => {
                if let Some(value) = cursor.literal() {
                    self.judge(value, &mention.name, mention.name.suspicion);
                }
            }
        }
        true
    }

    /// In a Markdown table, the column that a name heads, or else the rest of its row.
    fn table(&mut self, cursor: Cursor<'t>, mention: &Mention<'t>) {
        let name = &mention.name;
        let column = mention.start.line_so_far().matches('|').count();
        let mut lines = cursor.rest().split_inclusive('\n');
        let row = lines.next().unwrap_or_default();
        let is_header =
            lines.clone().next().is_some_and(|line| line.contains("--") && !line.contains(char::is_alphanumeric));
        if !is_header {
            for cell in cells(row, cursor.at) {
                self.judge(cell, name, name.suspicion.lowered());
            }
            return;
        }
        let mut start = cursor.at + row.len();
        for line in lines.take_while(|line| line.contains('|')) {
            if let Some(cell) = cells(line, start).nth(column) {
                self.judge(cell, name, name.suspicion);
            }
            start += line.len();
        }
    }
}

/// Most hints lie within a longer word, as `pat` in `path` and `sig` in `assign`. `dbpassword` does count.
fn is_within_word(text: &str, hint: Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let follows_letter =
        hint.start > 0 && bytes[hint.start - 1].is_ascii_lowercase() && bytes[hint.start].is_ascii_lowercase();
    hint.len() < "passwd".len() && (follows_letter || bytes.get(hint.end).is_some_and(u8::is_ascii_lowercase))
}

/// In prose a name may be two words: "API key".
fn read_name(written: &str, start: Cursor) -> Option<Name> {
    let previous = start.before().strip_suffix(' ').map(last_word).unwrap_or_default().to_ascii_lowercase();
    let is_declaration = previous == "private";
    if written.chars().all(char::is_alphabetic) && VOCABULARY.secret_kinds.has(&previous) && !is_declaration {
        return Name::read(&format!("{previous} {written}"));
    }
    Name::read(written)
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

/// In `user, password = "admin", "x"`, the value of the name that `targets` leads up to.
fn place_in_tuple<'t>(mut cursor: Cursor<'t>, targets: &str) -> Option<Cursor<'t>> {
    if !targets.trim_end().ends_with(',') || !targets.chars().all(|c| is_in_word(c) || " \t,.".contains(c)) {
        return None;
    }
    for _ in targets.matches(',') {
        cursor.literal()?;
        cursor.eat(", ").then_some(())?;
    }
    cursor.peek().is_some_and(is_quote).then_some(cursor)
}

/// Where the value starts in `: &str = x`, ` string = x`, `[32] = x` and ` { get; set; } = x`.
fn after_type(mut cursor: Cursor, is_spaced: bool) -> Option<Cursor> {
    let rest = cursor.rest();
    let accessors = rest.strip_prefix('{').map(str::trim_start);
    let is_property = accessors.is_some_and(|inner| ACCESSORS.iter().any(|first| inner.starts_with(first)));
    let is_typed = cursor.eat_any(&[":", "[", "<const>"]).is_some()
        || is_property && cursor.eat("{")
        || is_spaced && (rest.starts_with("string ") || rest.starts_with("[]byte "));
    if !is_typed {
        return None;
    }
    let mut between =
        cursor.take(|c| is_in_word(c) || " &[]<>?|.*!".contains(c) || is_property && ";}\n\t".contains(c));
    if cursor.eat("'static") {
        between = cursor.take(|c| is_in_word(c) || " []".contains(c));
    }
    let is_colon_alone = rest.starts_with(':') && between.trim().is_empty();
    // Base64 ends in `=` too.
    let is_padding = !between.ends_with(' ') && !cursor.rest().starts_with("=\"") && !cursor.rest().starts_with("='");
    let has_value = between.len() < LONGEST_TYPE
        && !is_colon_alone
        && !is_padding
        && cursor.eat("=")
        && !cursor.rest().starts_with(['=', '>']);
    cursor.skip_spaces();
    has_value.then_some(cursor)
}

/// The places of a row's cells, without their padding and backticks.
fn cells(row: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    let is_padding = |c: char| c.is_whitespace() || c == '`';
    row.split('|').map(move |cell| {
        let from = start + cell.len() - cell.trim_start_matches(is_padding).len();
        start += cell.len() + 1;
        from..from + cell.trim_matches(is_padding).len()
    })
}
