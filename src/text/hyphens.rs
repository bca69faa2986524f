//! Joins the halves of a word that a soft hyphen breaks at the end of a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem;

use super::characters::is_mark;

pub const SOFT_HYPHEN: &str = "\u{ad}";

static FINDER: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new(SOFT_HYPHEN));

pub fn has_soft_hyphen(text: &str) -> bool {
    FINDER.find(text.as_bytes()).is_some()
}

/// `text` without each soft hyphen and line end that lie within a word. An empty line still ends the word.
pub fn rejoined(text: Cow<'_, str>) -> Cow<'_, str> {
    let (mut joined, mut copied) = (String::new(), 0);
    for at in FINDER.find_iter(text.as_bytes()) {
        let after = &text[at + SOFT_HYPHEN.len()..];
        let rest = after.trim_start();
        let gap = &after[..after.len() - rest.len()];
        let line_ends = gap.matches(['\r', '\n']).count() - gap.matches("\r\n").count();
        let follows_word = text[..at].ends_with(|c: char| c.is_alphabetic() || is_mark(c));
        if line_ends == 1 && follows_word && rest.starts_with(char::is_alphabetic) {
            joined.push_str(&text[copied..at]);
            copied = text.len() - rest.len();
        }
    }
    if copied == 0 { text } else { Cow::Owned(joined + &text[copied..]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_soft_hyphen_at_one_line_end_joins() {
        for gap in ["\n", "\r\n", "\r", " \n\t  ", "\n\u{c}", "\n\u{a0}"] {
            assert_eq!(rejoined(format!("gov\u{ad}{gap}e\u{ad}{gap}rn").into()), "govern", "{gap:?}");
        }
        for apart in ["a\u{ad} b", "a\u{ad}\n\nb", "a\u{ad}\r\n \r\nb", "a \u{ad}\nb", "a\u{ad}\n(b)", "well-\nknown"] {
            assert_eq!(rejoined(apart.into()), apart);
        }
    }
}
