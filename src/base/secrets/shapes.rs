//! What is secret wherever it stands: well-known keys, private key blocks, and passwords in addresses and commands.

use super::Scan;
use super::cursor::{Cursor, is_in_word, is_quote};
use super::names::{Name, Suspicion, is_number};
use super::values::{is_reference, looks_generated, looks_made_up, looks_random};
use super::vocabulary::{VOCABULARY, Words};
use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use std::sync::LazyLock;

const SHORTEST_KEY: usize = 16;
/// A random string outside these lengths is an id or embedded data.
const UNNAMED_KEY_LENGTHS: std::ops::RangeInclusive<usize> = 24..=200;
/// The most that lies between two lines of a key block: quotes, indentation, or a header of the block.
const WIDEST_GAP_IN_BLOCK: usize = 120;

#[derive(Clone, Copy)]
enum Shape {
    KeyPrefix,
    Webhook,
    KeyBlock,
    Address,
    /// `user:password@tcp(host)`
    GoAddress,
    /// `jdbc:oracle:thin:user/password@host`
    OracleAddress,
    BasicAuth,
    SqlPassword,
    Program(&'static Words),
}

struct Shapes {
    starts: AhoCorasick,
    /// By the number of its start.
    shapes: Vec<Shape>,
}

static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut all = vec![
        ("PRIVATE KEY-----", Shape::KeyBlock),
        ("PRIVATE KEY BLOCK-----", Shape::KeyBlock),
        ("://", Shape::Address),
        ("@tcp(", Shape::GoAddress),
        ("@unix(", Shape::GoAddress),
        ("oracle:thin:", Shape::OracleAddress),
        ("Basic ", Shape::BasicAuth),
        ("IDENTIFIED BY ", Shape::SqlPassword),
        ("identified by ", Shape::SqlPassword),
        ("_password BY ", Shape::SqlPassword),
    ];
    all.extend(VOCABULARY.key_prefixes.iter().map(|prefix| (prefix, Shape::KeyPrefix)));
    all.extend(VOCABULARY.webhooks.iter().map(|address| (address, Shape::Webhook)));
    all.extend(VOCABULARY.options.iter().map(|(program, options)| (program.as_str(), Shape::Program(options))));
    let (starts, shapes): (Vec<&str>, Vec<Shape>) = all.into_iter().unzip();
    let starts =
        AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::DFA)).build(starts);
    Shapes { starts: starts.expect("a few short words fit an automaton"), shapes }
});

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=')
}

impl<'t> Scan<'t> {
    pub(super) fn find_shapes(&mut self) {
        for hit in SHAPES.starts.find_iter(self.text) {
            let start = Cursor { text: self.text, at: hit.start() };
            let mut end = Cursor { text: self.text, at: hit.end() };
            let starts_word = !start.before().ends_with(is_in_word) || start.before().ends_with("\\n");
            match SHAPES.shapes[hit.pattern()] {
                _ if self.is_hidden(hit.start()) => {}
                Shape::KeyPrefix if starts_word => self.key(&self.text[hit.range()], end),
                Shape::Program(options) if starts_word && end.peek() == Some(' ') => self.command(end, options),
                Shape::KeyPrefix | Shape::Program(_) => {}
                Shape::Webhook => {
                    let key = end.take(|c| is_in_word(c) || "/-:@".contains(c));
                    if key.len() >= SHORTEST_KEY {
                        self.hide(hit.end()..end.at);
                    }
                }
                Shape::KeyBlock
                    if start.line_so_far().rsplit("-----").next().is_some_and(|head| head.starts_with("BEGIN")) =>
                {
                    self.key_block(end)
                }
                Shape::KeyBlock => {}
                Shape::Address => self.address(end),
                Shape::GoAddress => {
                    let user =
                        start.before().rsplit(|c: char| c.is_whitespace() || is_quote(c)).next().unwrap_or_default();
                    if let Some((_, password)) = user.rsplit("://").next().and_then(|user| user.split_once(':')) {
                        self.password(hit.start() - password.len(), password);
                    }
                }
                Shape::OracleAddress => {
                    end.take(is_in_word);
                    if end.eat("/")
                        && let Some((password, _)) = end.rest_of_line().split_once('@')
                    {
                        self.password(end.at, password);
                    }
                }
                Shape::BasicAuth => {
                    let encoded = end.take(is_base64);
                    let capitals = encoded.chars().filter(char::is_ascii_uppercase).count();
                    if encoded.len().is_multiple_of(4)
                        && encoded.len() >= 8
                        && capitals * 4 >= encoded.len()
                        && encoded.contains(char::is_lowercase)
                    {
                        self.hide(hit.end()..end.at);
                    }
                }
                Shape::SqlPassword => {
                    if end.peek() == Some('\'')
                        && let Some(value) = end.literal()
                    {
                        self.judge(value, &Name::implied(), Suspicion::Strong);
                    }
                }
            }
        }
        self.find_random_strings();
    }

    /// What follows a well-known prefix, which stays to say what kind of key it was.
    fn key(&mut self, prefix: &str, mut cursor: Cursor<'t>) {
        let start = cursor.at;
        let marks = match prefix {
            "django-insecure-" => "-!@#$%^&*()=+",
            _ if prefix.starts_with('$') => "$./",
            _ if prefix == "eyJ" || prefix.ends_with('.') => "-.",
            _ => "-",
        };
        let body = cursor.take(|c| is_in_word(c) || marks.contains(c)).trim_end_matches('.');
        // Some prefixes also begin ordinary names, as in `npm_package_version` and `sk-spinner-double-bounce`.
        let has_long_run = body.split(['-', '_', '.']).any(|run| run.len() >= SHORTEST_KEY);
        let is_key = match prefix {
            "key-" | "dapi" => looks_generated(body),
            _ => has_long_run || looks_made_up(body) || marks.len() > 2,
        };
        if body.len() >= SHORTEST_KEY && is_key {
            self.hide(start..start + body.len());
        }
    }

    /// Each line of the key by itself, so that the quotes and line breaks between them stay.
    fn key_block(&mut self, mut cursor: Cursor<'t>) {
        let mut last_line = None;
        let opened = cursor.at;
        while cursor.at < last_line.unwrap_or(opened) + WIDEST_GAP_IN_BLOCK
            && cursor.peek().is_some()
            && !cursor.eat("-----")
        {
            let start = cursor.at;
            let run = cursor.take(is_base64);
            if run.is_empty() {
                cursor.eat("\\");
                cursor.step();
                continue;
            }
            let ends_block = || {
                cursor
                    .rest()
                    .trim_start_matches(|c: char| !c.is_alphanumeric() && c != '-' || c == 'n')
                    .starts_with("-----END")
            };
            let is_in_line = run.contains(char::is_alphanumeric)
                && (run.len() >= SHORTEST_KEY || ends_block() && cursor.peek() != Some('('));
            if is_in_line {
                self.hide(start..cursor.at);
                last_line = Some(cursor.at);
            }
        }
    }

    /// `://user:password@host`, and `://key@host`.
    fn address(&mut self, mut cursor: Cursor<'t>) {
        let start = cursor.at;
        let address = cursor.take(|c| !c.is_whitespace() && !is_quote(c) && c != '\\');
        let host_end = address.find('/').unwrap_or(address.len());
        // A password may hold `@`, and one that nobody escaped may hold `/`.
        let before_query = address.split('?').next().unwrap_or(address);
        let has_colon = address.split('@').next().is_some_and(|login| login.contains(':'));
        let searched = if has_colon { before_query } else { &address[..host_end] };
        let Some(at) = searched.rfind('@').or_else(|| address.find('@')) else { return };
        let login = &address[..at];
        // The colon of `${USER:-admin}` is not the one that ends the user.
        let user_end = if login.starts_with("${") { login.find('}').unwrap_or(0) } else { 0 };
        match login[user_end..].find(':').map(|colon| user_end + colon).filter(|&colon| colon < host_end) {
            Some(colon) => {
                let password = &login[colon + 1..];
                let is_port = password.split_once('/').is_some_and(|(port, _)| is_number(port));
                if !is_port {
                    self.password(start + colon + 1, password);
                }
            }
            None if at < host_end
                && (looks_generated(login) || login.len() >= SHORTEST_KEY && looks_made_up(login)) =>
            {
                self.password(start, login)
            }
            None => {}
        }
    }

    fn password(&mut self, start: usize, password: &str) {
        let is_placeholder =
            matches!(password.trim_end_matches(']'), "password" | "pass" | "PASSWORD" | "pwd" | super::MASK);
        if password.starts_with("${") {
            self.judge(start..start + password.len(), &Name::implied(), Suspicion::Strong);
        } else if !is_placeholder && !is_reference(password) {
            self.hide(start..start + password.len());
        }
    }

    /// `curl -u user:password`, `mysql -ppassword`, `redis-cli -a password`
    fn command(&mut self, mut cursor: Cursor<'t>, options: &Words) {
        // mysql takes `-p name` for a database, and asks for the password.
        let must_touch = last_program(cursor).starts_with("mysql") || last_program(cursor) == "mariadb";
        let is_in_value = |c: char| !c.is_whitespace() && !is_quote(c) && c != '\\';
        while cursor.skip_spaces() | cursor.eat("\\\n") {
            let Some(option) = options.iter().find(|option| cursor.rest().starts_with(option)) else {
                if matches!(cursor.take(|c| c != ' ' && c != '\n' && c != '\\'), "&&" | "|" | ";") {
                    return;
                }
                continue;
            };
            cursor.eat(option);
            if cursor.skip_spaces() && must_touch {
                return;
            }
            cursor.eat_any(&["\\\"", "\"", "'"]);
            if option.contains('u') {
                cursor.take(|c| is_in_value(c) && c != ':');
                if !cursor.eat(":") {
                    return;
                }
            }
            let start = cursor.at;
            let value = cursor.take(is_in_value);
            // `mysql -p3306:3306` is an option of docker.
            if !value.split(':').all(is_number) || !value.contains(':') {
                self.password(start, value);
            }
            return;
        }
    }

    /// A string that is random from quote to quote, whatever it is called.
    fn find_random_strings(&mut self) {
        let bytes = self.text.as_bytes();
        for open in memchr::memchr3_iter(b'"', b'\'', b'`', bytes) {
            let is_in_key =
                |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'_' | b'-');
            let length = bytes[open + 1..].iter().take_while(is_in_key).count();
            let end = open + 1 + length;
            if UNNAMED_KEY_LENGTHS.contains(&length) && bytes.get(end) == Some(&bytes[open]) {
                let value = &self.text[open + 1..end];
                if looks_random(value)
                    && !VOCABULARY.key_prefixes.iter().any(|prefix| value.starts_with(prefix) && prefix.len() > 3)
                {
                    self.hide(open + 1..end);
                }
            }
        }
    }
}

fn last_program(cursor: Cursor<'_>) -> &str {
    cursor.before().rsplit(|c| !is_in_word(c)).next().unwrap_or_default()
}
