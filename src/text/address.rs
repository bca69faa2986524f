//! Finds links and e-mail addresses in a run of text without white space.

use std::ops::Range;

use super::Kept;
use super::characters::{is_emoji, is_unspaced};

/// Endings by which `bit.ly/abc` is known for a link. A full list would take in `node.js/react` and `end.so/then`.
const COMMON_DOMAINS: [&str; 36] = [
    "com", "org", "net", "gov", "edu", "mil", "int", "info", "app", "dev", "news", "io", "co", "ly", "me", "be", "tv",
    "gl", "gg", "fm", "ms", "ws", "st", "us", "uk", "ca", "au", "eu", "de", "fr", "nl", "ru", "jp", "cn", "br", "ch",
];

/// The first link or address in `text`.
pub fn find(text: &str) -> Option<(Range<usize>, Kept)> {
    memchr::memchr3_iter(b'/', b'@', b'.', text.as_bytes()).find_map(|at| match text.as_bytes()[at] {
        b'@' => Some((email_around(text, at)?, Kept::Emails)),
        mark => {
            let start = if mark == b'/' { link_before_slash(text, at) } else { link_before_dot(text, at) }?;
            Some((start..link_end(text, at), Kept::Links))
        }
    })
}

/// Which of the two `token` is, if it is one as a whole.
pub fn kind_of(token: &str) -> Option<Kept> {
    find(token).filter(|(found, _)| found.len() == token.len()).map(|(_, kind)| kind)
}

/// The first e-mail address in `text`, which may have white space.
pub fn find_email(text: &str) -> Option<Range<usize>> {
    memchr::memchr_iter(b'@', text.as_bytes()).find_map(|at| email_around(text, at))
}

fn link_before_slash(text: &str, at: usize) -> Option<usize> {
    let before = &text[..at];
    if let Some(scheme) = before.strip_suffix(':') {
        // Text is often glued to a link (`readhttps://`), and a truncated post may end in `https:/…`.
        let known = ["https", "http", "ftp"].into_iter().find(|known| ends_in(scheme, known));
        let start =
            known.map_or_else(|| run_back(scheme, |c| c.is_ascii_alphanumeric()), |known| scheme.len() - known.len());
        return (known.is_some() || start < scheme.len() && text[at..].starts_with("//")).then_some(start);
    }
    let host = before[run_back(before, |c| c.is_ascii_alphanumeric() || c == '.' || c == '-')..].rsplit("..").next()?;
    let host = host.trim_start_matches(['.', '-']);
    let (name, domain) = host.rsplit_once('.')?;
    (!name.is_empty() && COMMON_DOMAINS.contains(&domain)).then_some(at - host.len())
}

fn link_before_dot(text: &str, at: usize) -> Option<usize> {
    let start = at.checked_sub(3).filter(|_| ends_in(&text[..at], "www"))?;
    let starts_word = !text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
    (starts_word && text[at + 1..].starts_with(char::is_alphanumeric)).then_some(start)
}

/// Where the link that includes the mark at `at` ends, before any punctuation of the sentence around it.
fn link_end(text: &str, at: usize) -> usize {
    let mut previous = '/';
    let ends = |&(_, c): &(usize, char)| {
        let follows_step = std::mem::replace(&mut previous, c).is_ascii_alphanumeric();
        if c.is_ascii() {
            return matches!(c, '<' | '>' | '"');
        }
        // Chinese or Thai belongs to a link as a whole step of its path, and otherwise is the next sentence.
        is_unspaced(c) && follows_step
            || is_emoji(c)
            || matches!(c, '«' | '»' | '\u{2014}'..='\u{201f}' | '、'..='〕' | '！'..='？')
    };
    let end = text[at..].char_indices().find(ends).map_or(text.len(), |(offset, _)| at + offset);
    let has_bracket = text[at..end].contains('(');
    let is_outside = |c: char| ".,;:!?']…".contains(c) || c == ')' && !has_bracket;
    text[..end].trim_end_matches(is_outside).len().max(at + 1)
}

fn email_around(text: &str, at: usize) -> Option<Range<usize>> {
    let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let local = &text[run_back(&text[..at], |c| is_letter(c) || "._%+-'".contains(c))..at];
    let local = local.trim_start_matches(|c| !is_letter(c));
    let after = &text[at + 1..];
    let domain = &after[..after.find(|c| !is_letter(c) && c != '.' && c != '-').unwrap_or(after.len())];
    let domain = domain.split("..").next()?.trim_end_matches(['.', '-']);
    let (name, ending) = domain.rsplit_once('.')?;
    let is_address = !local.is_empty()
        && !local.ends_with('.')
        && !name.is_empty()
        && ending.starts_with(char::is_alphabetic)
        && ending.len() >= 2;
    is_address.then(|| at - local.len()..at + 1 + domain.len())
}

/// Where the run of characters that `belong` at the end of `text` starts.
fn run_back(text: &str, belong: impl Fn(char) -> bool) -> usize {
    text.trim_end_matches(belong).len()
}

fn ends_in(text: &str, ending: &str) -> bool {
    text.len() >= ending.len() && text.as_bytes()[text.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
}
