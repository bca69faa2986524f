//! Reads typed values from YAML nodes, recording each problem and carrying on.
//!
//! A reader returns `None` only after it has recorded why, so callers can fall back to a default silently.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::Path;

use super::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, Diagnostics, Located, Place, nearest, require_at_most};
use crate::text::Pattern;
use crate::wording;

/// One value of a document, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    node: &'a Node,
    key: &'a str,
    problems: &'a RefCell<Diagnostics>,
    /// What the document's paths are relative to.
    pub folder: &'a Path,
}

impl<'a> Item<'a> {
    pub fn root(node: &'a Node, folder: &'a Path, problems: &'a RefCell<Diagnostics>) -> Self {
        Self { node, key: "the manifest", problems, folder }
    }

    pub fn node(self) -> &'a Node {
        self.node
    }

    pub fn place(self) -> &'a Place {
        &self.node.place
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place())
    }

    pub fn fail<T>(self, problem: Diagnostic) -> Option<T> {
        self.report(problem);
        None
    }

    pub fn report(self, problem: Diagnostic) {
        self.problems.borrow_mut().0.push(problem);
    }

    /// Whether so many problems are recorded that no more will be shown.
    pub fn is_hopeless(self) -> bool {
        self.problems.borrow().is_full()
    }

    /// Fails if this value makes more than `most` of `noun`.
    pub fn at_most(self, most: usize, count: usize, noun: &str) -> Option<()> {
        let hint = "divide the study into several, or let `groups` or a timeline make the comparisons";
        match require_at_most(most, count, noun) {
            Ok(()) => Some(()),
            Err(problem) => self.fail(problem.at(self.place()).hint(hint)),
        }
    }

    /// The result of `read`, unless it recorded a problem. Later checks skip such values, so that one mistake gives one
    /// message.
    pub fn flawless<T>(self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let before = self.problems.borrow().0.len();
        let value = read();
        if self.problems.borrow().0.len() == before { value } else { None }
    }

    /// Fails because the value is not `wanted`.
    pub fn expected<T>(self, wanted: &str) -> Option<T> {
        let key = self.key;
        let problem = match &self.node.value {
            Value::Empty => self
                .error(format!("`{key}` has an empty value"))
                .hint(format!("give {wanted}; a value that starts with `#` needs quotes")),
            Value::Scalar(text) => {
                let found = wording::shortened(text, 60);
                self.error(format!("`{key}` cannot be `{found}`")).hint(format!("give {wanted}"))
            }
            Value::List(_) => self.error(format!("`{key}` cannot be this list")).hint(format!("give {wanted}")),
            Value::Map(_) => self
                .error(format!("`{key}` cannot be a map"))
                .hint(format!("give {wanted}; text that holds `: ` needs quotes")),
        };
        self.fail(problem)
    }

    pub fn scalar(self) -> Option<&'a str> {
        if let Value::Scalar(text) = &self.node.value { Some(text) } else { None }
    }

    pub fn is(self, word: &str) -> bool {
        self.scalar().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// Whether the value switches off a setting that would otherwise be inherited.
    pub fn is_off(self) -> bool {
        ["none", "false", "null", "~"].iter().any(|word| self.is(word))
    }

    pub fn is_map(self) -> bool {
        matches!(self.node.value, Value::Map(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    pub fn text(self) -> Option<Located<String>> {
        match self.scalar() {
            Some(text) => Some(self.locate(text.to_owned())),
            None => self.expected("some text"),
        }
    }

    pub fn string(self) -> Option<String> {
        self.text().map(|text| text.value)
    }

    pub fn locate<T>(self, value: T) -> Located<T> {
        Located::new(value, self.place())
    }

    pub fn flag(self) -> Option<bool> {
        match self.scalar().map(str::to_lowercase).as_deref() {
            Some("true" | "yes") => Some(true),
            Some("false" | "no") => Some(false),
            _ => self.expected("`true` or `false`"),
        }
    }

    /// A finite number that `fits`, which is described as `wanted`.
    pub fn number_if(self, wanted: &str, fits: impl Fn(f64) -> bool) -> Option<f64> {
        const LARGEST: f64 = 1e100;
        let digits = self.scalar().unwrap_or_default().replace('_', "").replace('−', "-");
        match digits.parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST && fits(number) => Some(number),
            _ => self.expected(wanted),
        }
    }

    pub fn number(self) -> Option<f64> {
        self.number_if("a number", |_| true)
    }

    pub fn positive(self) -> Option<f64> {
        self.number_if("a number above 0", |number| number > 0.0)
    }

    pub fn whole(self, range: RangeInclusive<usize>) -> Option<usize> {
        let wanted = match *range.end() {
            usize::MAX => format!("a whole number, {} or more", range.start()),
            end => format!("a whole number from {} to {}", range.start(), wording::plain(end as f64)),
        };
        let fits = |number: f64| number.fract() == 0.0 && number >= 0.0 && range.contains(&(number as usize));
        self.number_if(&wanted, fits).map(|number| number as usize)
    }

    /// One of `choices`, by name in any case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let names = choices.iter().map(|&(name, _)| name);
        let Some(given) = self.scalar() else {
            return self.expected(&format!("one of `{}`", names.collect::<Vec<_>>().join("`, `")));
        };
        if let Some(&(_, value)) = choices.iter().find(|(name, _)| self.is(name)) {
            return Some(value);
        }
        let problem = self.error(format!("`{}` cannot be `{given}`", self.key));
        self.fail(problem.suggest(given, "choices", names))
    }

    pub fn pattern(self) -> Option<Pattern> {
        self.compiled(&self.text()?)
    }

    /// The regex `source`, which is this value or its key.
    pub fn compiled(self, source: &Located<String>) -> Option<Pattern> {
        match Pattern::new(source) {
            Ok(pattern) => Some(pattern),
            Err(why) => {
                let hint = "put a backslash before a literal `(`, `[`, `*` or `+`; look-around and back-references \
                            are not supported";
                self.fail(source.error(format!("this regex is not valid: {why}")).hint(hint))
            }
        }
    }

    /// The members of a list. Any other value is a list of itself.
    pub fn members(self) -> Vec<Item<'a>> {
        match &self.node.value {
            Value::List(nodes) => nodes.iter().map(|node| Item { node, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// Those members that `read` accepts.
    pub fn each<T>(self, mut read: impl FnMut(Item<'a>) -> Option<T>) -> Option<Vec<T>> {
        let mut values = Vec::new();
        for member in self.members() {
            if self.is_hopeless() {
                break;
            }
            values.extend(read(member));
        }
        Some(values)
    }

    /// A list of exactly two.
    pub fn two<T>(self, wanted: &str, mut read: impl FnMut(Item<'a>) -> Option<T>) -> Option<[T; 2]> {
        match self.members()[..] {
            [first, second] => {
                // Both are read, so that the problems of both are recorded.
                let first = read(first);
                let second = read(second);
                Some([first?, second?])
            }
            _ => self.expected(wanted),
        }
    }

    /// A map's entries in order, followed by those that `<<` merges in and that it does not override.
    pub fn entries(self) -> Option<Vec<(Located<String>, Item<'a>)>> {
        let Value::Map(nodes) = &self.node.value else {
            return self.expected("a map of keys and values");
        };
        let mut lines = foldhash::HashMap::default();
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        for (key, node) in nodes.iter() {
            let key = Item { node: key, ..self };
            let Some(name) = key.scalar() else {
                key.expected::<()>("a name as each key");
                continue;
            };
            let item = Item { node, key: name, ..self };
            if name == "<<" {
                merged.extend(item.members().into_iter().filter_map(Item::entries).flatten());
            } else if let Some(first_line) = lines.insert(name.to_owned(), key.place().line) {
                self.report(repeated_key(name, first_line).at(key.place()));
            } else {
                entries.push((key.locate(name.to_owned()), item));
            }
        }
        for (name, item) in merged {
            let is_new = lines.insert(name.value.clone(), name.place.line).is_none();
            if is_new {
                entries.push((name, item));
            }
        }
        Some(entries)
    }

    /// Reads a map with fixed keys. Any key that `read` did not ask for is reported as unknown in `what`.
    pub fn keys<T>(self, what: &str, read: impl FnOnce(&mut Keys<'a>) -> Option<T>) -> Option<T> {
        let mut keys = Keys { entries: self.entries()?, known: Vec::new(), owner: self, is_abandoned: false };
        let value = read(&mut keys);
        if keys.is_abandoned {
            return value;
        }
        for name in keys.unknown() {
            if self.is_hopeless() {
                break;
            }
            let problem = name.error(format!("`{}` is not a key of {what}", name.value));
            self.report(problem.suggest(name, "keys", &keys.known));
        }
        value
    }

    /// Reads a value that stands for a map with no keys, such as a measure given by its type alone.
    pub fn no_keys<T>(self, read: impl FnOnce(&mut Keys<'a>) -> Option<T>) -> Option<T> {
        read(&mut Keys { entries: Vec::new(), known: Vec::new(), owner: self, is_abandoned: false })
    }
}

pub(super) fn repeated_key(name: &str, first_line: u64) -> Diagnostic {
    Diagnostic::new(format!("the key `{name}` is repeated"))
        .hint(format!("it is first given on line {first_line}; remove or rename one of the two"))
}

/// A map whose keys are being read.
pub struct Keys<'a> {
    entries: Vec<(Located<String>, Item<'a>)>,
    known: Vec<&'static str>,
    pub owner: Item<'a>,
    /// Whether unknown keys go unreported.
    is_abandoned: bool,
}

impl<'a> Keys<'a> {
    /// The keys that nothing has asked for so far.
    fn unknown(&self) -> impl Iterator<Item = &Located<String>> {
        self.entries.iter().map(|(name, _)| name).filter(|name| !self.known.contains(&name.as_str()))
    }

    pub fn item(&mut self, key: &'static str) -> Option<Item<'a>> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        self.entries.iter().find(|(name, _)| name.value == key).map(|&(_, item)| item)
    }

    pub fn get<T>(&mut self, key: &'static str, read: impl FnOnce(Item<'a>) -> Option<T>) -> Option<T> {
        self.item(key).and_then(read)
    }

    /// Replaces `setting` if the key is given.
    pub fn set<T>(&mut self, key: &'static str, setting: &mut T, read: impl FnOnce(Item<'a>) -> Option<T>) {
        if let Some(value) = self.get(key, read) {
            *setting = value;
        }
    }

    /// Replaces an optional `setting` if the key is given.
    pub fn set_some<T>(
        &mut self,
        key: &'static str,
        setting: &mut Option<T>,
        read: impl FnOnce(Item<'a>) -> Option<T>,
    ) {
        self.set(key, setting, |item| read(item).map(Some));
    }

    pub fn require<T>(
        &mut self,
        key: &'static str,
        example: &str,
        read: impl FnOnce(Item<'a>) -> Option<T>,
    ) -> Option<T> {
        match self.item(key) {
            Some(item) => read(item),
            None => self.missing(&[key], example),
        }
    }

    /// Fails because none of `wanted` is given. If one seems misspelt, that is reported instead.
    pub fn missing<T>(&self, wanted: &[&str], example: &str) -> Option<T> {
        let is_misspelling = |name: &Located<String>| {
            nearest(name, wanted).is_some_and(|near| near != name.value && name.len().abs_diff(near.len()) < 3)
        };
        if !self.is_abandoned && self.unknown().any(is_misspelling) {
            return None;
        }
        let problem = self.owner.error(format!("`{}` is missing here", wanted.join("` or `")));
        self.owner.fail(problem.hint(format!("add it, as in `{example}`")))
    }

    /// Leaves the remaining keys unchecked, when what they belong to is itself unknown.
    pub fn abandon<T>(&mut self) -> Option<T> {
        self.is_abandoned = true;
        None
    }
}
