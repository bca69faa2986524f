//! Finds the well-formed tags in text that is not known to be HTML.
//!
//! A browser's tokenizer takes any `<` before a letter for a tag, and does not say where in the text it was.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::page::Style;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::corpus::markup) enum TagKind {
    Start,
    End,
    SelfClosing,
    /// Or a `<!DOCTYPE>`.
    Comment,
}

pub(in crate::corpus::markup) struct Tag<'a> {
    pub range: Range<usize>,
    pub kind: TagKind,
    /// In lower case.
    pub name: Cow<'a, str>,
    pub attributes: Vec<(&'a str, Option<&'a str>)>,
    /// A start tag's end tag, and the reverse.
    pub partner: Option<Partner>,
}

pub(in crate::corpus::markup) struct Partner {
    pub at: usize,
    /// Whether no empty line lies between the two.
    pub is_in_same_paragraph: bool,
}

impl Tag<'_> {
    pub fn style(&self) -> Style {
        Style::of(self.attributes.iter().map(|&(name, value)| (name, value.unwrap_or_default())))
    }
}

pub(in crate::corpus::markup) fn tags(text: &str) -> Vec<Tag<'_>> {
    let mut tags: Vec<Tag> = Vec::new();
    let last_comment_end = text.rfind("-->");
    for start in memchr::memchr_iter(b'<', text.as_bytes()) {
        if tags.last().is_some_and(|tag| start < tag.range.end) {
            continue;
        }
        // Each comment that is never closed would be searched to the end.
        let comment = if Some(start) < last_comment_end { comment_at(text, start) } else { None };
        tags.extend(comment.or_else(|| doctype_at(text, start)).or_else(|| tag_at(text, start)));
    }
    find_partners(text, &mut tags);
    tags
}

fn comment(range: Range<usize>) -> Tag<'static> {
    Tag { range, kind: TagKind::Comment, name: "".into(), attributes: Vec::new(), partner: None }
}

fn comment_at(text: &str, start: usize) -> Option<Tag<'_>> {
    let (_, rest) = text[start..].strip_prefix("<!--")?.split_once("-->")?;
    Some(comment(start..text.len() - rest.len()))
}

fn doctype_at(text: &str, start: usize) -> Option<Tag<'_>> {
    let (opening, rest) = text[start..].split_at_checked("<!doctype html".len())?;
    if !opening.eq_ignore_ascii_case("<!doctype html") {
        return None;
    }
    let rest = rest.trim_start_matches(|c| !matches!(c, '<' | '>')).strip_prefix('>')?;
    Some(comment(start..text.len() - rest.len()))
}

fn tag_at(text: &str, start: usize) -> Option<Tag<'_>> {
    let mut rest = &text[start + 1..];
    let mut kind = if take(&mut rest, "/") { TagKind::End } else { TagKind::Start };
    let name = take_name(&mut rest)?;
    let mut attributes = Vec::new();
    loop {
        rest = rest.trim_ascii_start();
        if take(&mut rest, ">") {
            break;
        }
        if take(&mut rest, "/>") {
            kind = TagKind::SelfClosing;
            break;
        }
        let attribute = take_name(&mut rest)?;
        rest = rest.trim_ascii_start();
        let value = if take(&mut rest, "=") { Some(take_value(&mut rest)?) } else { None };
        attributes.push((attribute, value));
    }
    let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
    let name = if has_capitals { name.to_ascii_lowercase().into() } else { name.into() };
    Some(Tag { range: start..text.len() - rest.len(), kind, name, attributes, partner: None })
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn take_while<'a>(rest: &mut &'a str, belongs: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn take_name<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let name = take_while(rest, |c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | ':'));
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then_some(name)
}

fn take_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    *rest = rest.trim_ascii_start();
    for quote in ["\"", "'"] {
        if take(rest, quote) {
            let (value, after) = rest.split_once(quote)?;
            *rest = after;
            return Some(value);
        }
    }
    Some(take_while(rest, |c| !c.is_ascii_whitespace() && !matches!(c, '<' | '>')))
}

/// Pairs each end tag with the nearest start tag of its name that is still open.
fn find_partners(text: &str, tags: &mut [Tag]) {
    if tags.iter().all(|tag| tag.kind != TagKind::End) {
        return;
    }
    let empty_lines: Vec<usize> = memchr::memmem::find_iter(text.as_bytes(), "\n\n").collect();
    let paragraph_of = |at: usize| empty_lines.partition_point(|&empty_line| empty_line < at);
    let mut open: HashMap<Cow<str>, Vec<usize>> = HashMap::default();
    for index in 0..tags.len() {
        let same_name = open.entry(tags[index].name.clone()).or_default();
        if tags[index].kind == TagKind::Start {
            same_name.push(index);
        } else if tags[index].kind == TagKind::End
            && let Some(opening) = same_name.pop()
        {
            let (start, end) = (tags[opening].range.start, tags[index].range.start);
            let is_in_same_paragraph = paragraph_of(start) == paragraph_of(end);
            tags[opening].partner = Some(Partner { at: end, is_in_same_paragraph });
            tags[index].partner = Some(Partner { at: start, is_in_same_paragraph });
        }
    }
}
