//! A user's regex, as a setting that can be compared and recorded.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Debug)]
pub struct Pattern(Regex);

impl Pattern {
    /// Compiles `source`, or says in one line why it cannot.
    pub fn new(source: &str) -> Result<Self, String> {
        // With `crlf`, `.` and `(?m)$` treat a Windows file as they treat any other.
        regex::RegexBuilder::new(source).crlf(true).build().map(Self).map_err(|error| {
            let error = error.to_string();
            error.lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })
    }

    pub fn regex(&self) -> &Regex {
        &self.0
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// `text` with `template` for each match, and how many there were. `$1` and `$name` in it stand for groups.
    ///
    /// A match of nothing, as of `\d*` between two letters, is passed over, since it would split every word.
    pub fn replace<'a>(&self, text: Cow<'a, str>, template: &str) -> (Cow<'a, str>, usize) {
        let mut matches = 0;
        let replaced = self.replace_noting(text, template, |_, _| matches += 1);
        (replaced, matches)
    }

    /// Like [`replace`](Self::replace), and tells `note` where each match was and where the text for it is.
    pub fn replace_noting<'a>(
        &self,
        text: Cow<'a, str>,
        template: &str,
        mut note: impl FnMut(Range<usize>, Range<usize>),
    ) -> Cow<'a, str> {
        let (mut replaced, mut copied) = (String::new(), 0);
        for found in self.0.find_iter(&text).filter(|found| !found.is_empty()) {
            replaced.push_str(&text[copied..found.start()]);
            let start = replaced.len();
            // Finding groups is much slower than finding a match.
            let groups = template.contains('$').then(|| self.0.captures_at(&text, found.start())).flatten();
            match groups {
                Some(groups) => groups.expand(template, &mut replaced),
                None => replaced.push_str(template),
            }
            note(found.range(), start..replaced.len());
            copied = found.end();
        }
        if copied == 0 { text } else { Cow::Owned(replaced + &text[copied..]) }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl serde::Serialize for Pattern {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A regex, and the text that takes the place of each match.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Replacement {
    pub pattern: Pattern,
    pub text: String,
}

impl Replacement {
    /// Fails with the name of a group that `text` refers to and `pattern` lacks, which would silently be empty.
    pub fn new(pattern: Pattern, text: String) -> Result<Self, String> {
        static REFERENCE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$(?:\$|\{([^}]*)\}|([0-9A-Za-z_]+))").expect("it is a valid regex"));
        let is_group = |name: &str| match name.parse::<usize>() {
            Ok(number) => number < pattern.0.captures_len(),
            Err(_) => pattern.0.capture_names().any(|own| own == Some(name)),
        };
        let mut names = REFERENCE.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2)));
        match names.find(|name| !is_group(name.as_str())) {
            Some(unknown) => Err(unknown.as_str().to_owned()),
            None => Ok(Self { pattern, text }),
        }
    }

    pub fn apply<'a>(&self, text: Cow<'a, str>) -> (Cow<'a, str>, usize) {
        self.pattern.replace(text, &self.text)
    }
}
