//! The events of a YAML text, one at a time, so that a caller can stop at a limit.
//!
//! The parser is `libyaml-safer`, which accepts what libyaml and PyYAML do. Strict YAML 1.2 parsers refuse forms that
//! people type, such as `[+, -]` or a comment straight after a quote; `tests.rs` lists them. It panics on two kinds of
//! input, which `FINAL_BREAK` and `Parser::next` deal with.

use std::io::{Chain, Read};

use libyaml_safer::{Encoding, ErrorKind, EventData, Mark, ScalarStyle};

use crate::diagnostic::unless_it_panics;

/// Added to a text that does not end in a line break, since the parser panics if a block scalar or an escape runs to
/// the end of its input. YAML keeps this line break as it is in a scalar, so it can be told from the text's own and
/// removed.
const FINAL_BREAK: &str = "\u{2028}";
const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl From<Mark> for Position {
    fn from(mark: Mark) -> Self {
        Self { line: mark.line + 1, column: mark.column + 1 }
    }
}

pub struct Event {
    pub kind: Kind,
    pub position: Position,
    pub anchor: Option<String>,
    pub tag: Option<String>,
}

pub enum Kind {
    /// Nothing was written where a value may stand.
    Empty,
    /// A plain scalar has no quotes and is not a block.
    Scalar {
        text: String,
        is_plain: bool,
    },
    Alias(String),
    List,
    Map,
    Document,
    /// Of a list, a map, a document or the whole text.
    End,
}

/// Offsets are in bytes.
pub enum Error {
    ForbiddenCharacter {
        offset: usize,
    },
    /// A tag with a comma straight after it, as in `[!, ?]`.
    TagBeforeComma {
        offset: usize,
    },
    Syntax {
        message: String,
        position: Position,
    },
}

pub struct Parser<'a> {
    parser: libyaml_safer::Parser<Chain<&'a [u8], &'a [u8]>>,
    source: &'a str,
    /// The offset in bytes at which the last event ended.
    offset: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str) -> Self {
        let ending = if source.ends_with(LINE_BREAKS) { "" } else { FINAL_BREAK };
        let mut parser = libyaml_safer::Parser::new();
        parser.set_encoding(Encoding::Utf8);
        parser.set_input(source.as_bytes().chain(ending.as_bytes()));
        Self { parser, source, offset: 0 }
    }

    /// The next event. The parser must not be used after an error.
    pub fn next(&mut self) -> Result<Event, Error> {
        let Some(parsed) = unless_it_panics(|| self.parser.parse()) else {
            return Err(Error::TagBeforeComma { offset: self.next_tag_offset() });
        };
        let event = parsed.map_err(|error| self.error(&error))?;
        self.offset = event.end_mark.index as usize;
        let (kind, anchor, tag) = match event.data {
            EventData::StreamStart { .. } => return self.next(),
            EventData::DocumentStart { .. } => (Kind::Document, None, None),
            EventData::Alias { anchor } => (Kind::Alias(anchor), None, None),
            EventData::Scalar { value, style, anchor, tag, .. } => (self.scalar(value, style), anchor, tag),
            EventData::SequenceStart { anchor, tag, .. } => (Kind::List, anchor, tag),
            EventData::MappingStart { anchor, tag, .. } => (Kind::Map, anchor, tag),
            EventData::SequenceEnd | EventData::MappingEnd | EventData::DocumentEnd { .. } | EventData::StreamEnd => {
                (Kind::End, None, None)
            }
        };
        Ok(Event { kind, position: event.start_mark.into(), anchor, tag })
    }

    fn scalar(&self, mut text: String, style: ScalarStyle) -> Kind {
        let is_plain = style == ScalarStyle::Plain;
        if is_plain && text.is_empty() {
            return Kind::Empty;
        }
        if self.offset > self.source.len() && text.ends_with(FINAL_BREAK) {
            text.pop();
        }
        Kind::Scalar { text, is_plain }
    }

    /// The first `!` after the last event that starts a word with a comma in it.
    fn next_tag_offset(&self) -> usize {
        let start = self.source.floor_char_boundary(self.offset);
        let rest = &self.source[start..];
        let mut tag_start = None;
        let mut previous = ' ';
        for (index, character) in rest.char_indices() {
            match (character, tag_start) {
                ('!', None) if previous.is_whitespace() || "[{,".contains(previous) => tag_start = Some(index),
                (',', Some(index)) => return start + index,
                _ if character.is_whitespace() => tag_start = None,
                _ => {}
            }
            previous = character;
        }
        start
    }

    fn error(&self, error: &libyaml_safer::Error) -> Error {
        if error.kind() == ErrorKind::Reader {
            return Error::ForbiddenCharacter { offset: self.source.find(is_forbidden).unwrap_or_default() };
        }
        // The parser may give up many lines after the bracket or quote that was never closed.
        let is_in_brackets = error.context().is_some_and(|context| context.starts_with("while parsing a flow"));
        let is_in_quotes = error.problem() == "found unexpected end of stream";
        let mark = if is_in_brackets || is_in_quotes { error.context_mark() } else { error.problem_mark() };
        let message = error.problem().replace("hexdecimal", "hexadecimal");
        Error::Syntax { message, position: mark.unwrap_or_default().into() }
    }
}

/// Whether `character` is outside YAML's printable set. The parser does not say where it met one.
fn is_forbidden(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}
