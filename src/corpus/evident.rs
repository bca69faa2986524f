//! The format that a file's first bytes show beyond doubt, where its name says plain text or nothing.

use std::sync::LazyLock;

use quick_xml::events::Event;
use regex::bytes::Regex;
use serde::de::IgnoredAny;

use super::format::Format;
use super::input::Input;
use crate::diagnostic::Diagnostic;

/// How many of a file's first bytes are looked at.
const START_BYTES: usize = 2048;

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("it is a valid regex")
}

/// The format of `input`, whose decoded content begins with `start`. Markup that cannot be read is an error.
pub(super) fn format_of(input: &Input, start: &[u8]) -> Result<Format, Diagnostic> {
    if !matches!(input.format, Format::Text | Format::Unknown) {
        return Ok(input.format);
    }
    let start = start[..start.len().min(START_BYTES)].trim_ascii_start();
    let found = match start.first() {
        Some(b'<') => markup(start),
        Some(b'\\' | b'%') if is_latex(start) => {
            return Err(input.error("the file is LaTeX, not plain text").hint("use its PDF, or convert it to text"));
        }
        _ if is_json(&start[assignment_bytes(start)..]) => Some(Format::Json),
        _ if is_subtitles(start) => Some(Format::Subtitles),
        _ if is_conllu(start) => Some(Format::Conllu),
        _ => None,
    };
    Ok(found.unwrap_or(input.format))
}

/// After any comments, the first word: ten columns, with a tag in the fourth.
fn is_conllu(start: &[u8]) -> bool {
    static FIRST_WORD: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?-u)\A(?:#[^\n]*\n)*1(?:-\d+)?(?:\t[^\t\n]+){2}\t(?:[A-Z]{1,5}|_)(?:\t[^\t\n]+){6}\n")
    });
    matches!(start.first(), Some(b'#' | b'1')) && FIRST_WORD.is_match(start)
}

/// A tag alone proves nothing, since corpora mark sentences and speakers with `<s>` and `<p1>`.
fn markup(start: &[u8]) -> Option<Format> {
    static HTML: LazyLock<Regex> = LazyLock::new(|| {
        regex(concat!(
            r"(?is-u)\A(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*",
            r"(?:<!doctype html|<html[\s>]|<(?:head|body|main|article|section|div|h1|p)(?:\s[^<>]*)?>.*</)",
        ))
    });
    static XML: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?-u)\A<(?:\?xml\s|!DOCTYPE\s|TEI[\s>]|[\w:.-]+\s(?:[^<>]*\s)?xmlns[:=])"));
    if HTML.is_match(start) {
        return Some(Format::Html);
    }
    (XML.is_match(start) || is_tree(start)).then_some(Format::Xml)
}

/// Whether an element opens with another inside it, and some are closed, each in its turn.
fn is_tree(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let mut reader = quick_xml::Reader::from_str(&text);
    let (mut opened, mut closed) = (0, 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => opened += 1,
            Ok(Event::End(_)) => closed += 1,
            Ok(Event::Text(text)) if opened < 2 && !text.xml10_content().trim().is_empty() => return false,
            Err(quick_xml::Error::IllFormed(_)) => return false,
            // The sample may end within a tag.
            Ok(Event::Eof) | Err(_) => return opened > 1 && closed > 0,
            Ok(_) => {}
        }
    }
}

fn is_latex(start: &[u8]) -> bool {
    start.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"\\documentclass"))
}

/// Whether it is JSON with a string in it, as far as it goes. `[1] See above` and `["Yes"] she said` are not.
fn is_json(start: &[u8]) -> bool {
    if !matches!(start, [b'{' | b'[', ..]) {
        return false;
    }
    let mut values = serde_json::Deserializer::from_slice(start).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => {
            let (first, rest) = start.split_at(values.byte_offset());
            first.contains(&b'"') && matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b',' | b';', ..])
        }
        // The parser takes a number that stops at its sign or point for a mistake, not for the end of its input.
        Some(Err(error)) => start.contains(&b'"') && start.contains(&b':') && (error.is_eof() || ends_in_number(start)),
        None => false,
    }
}

fn ends_in_number(start: &[u8]) -> bool {
    matches!(start, [.., b'0'..=b'9', b'.' | b'e' | b'E'] | [.., b'-' | b'+']) && is_json(&start[..start.len() - 1])
}

fn is_subtitles(start: &[u8]) -> bool {
    static FIRST_CUE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?-u)\A\d+\s+\d+:\d\d:\d\d[,.]\d+ --> \d"));
    let has_arrow = || memchr::memmem::find(&start[..start.len().min(32)], b" --> ").is_some();
    start.starts_with(b"WEBVTT") || has_arrow() && FIRST_CUE.is_match(start)
}

/// The length of `window.data.part0 = `, with which an export makes a script of its JSON. 0 if there is none.
pub(super) fn assignment_bytes(start: &[u8]) -> usize {
    let name = start.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"._$ ".contains(&byte)).count();
    match &start[name..] {
        [b'=', value @ ..] if name > 0 => start.len() - value.trim_ascii_start().len(),
        _ => 0,
    }
}
