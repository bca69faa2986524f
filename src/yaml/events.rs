//! libyaml's parser behind a safe interface: one event at a time, so that a caller can stop at a limit.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use libyaml_rs as sys;

/// A line and a column, both from 1.
pub type Position = (u64, u64);

pub struct Event {
    pub kind: Kind,
    pub position: Position,
    pub anchor: Option<String>,
    pub tag: Option<String>,
}

pub enum Kind {
    /// Nothing was written where a value may stand.
    Empty,
    Scalar(String),
    Alias(String),
    List,
    Map,
    Document,
    /// Of a list, a map, a document or the whole text.
    End,
}

pub enum Flaw {
    /// One that YAML forbids, after this many bytes.
    Character(usize),
    Syntax(String, Position),
}

pub struct Parser<'a> {
    /// The parser points to itself, so it must not move.
    parser: *mut sys::yaml_parser_t,
    source: PhantomData<&'a str>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str) -> Self {
        let parser = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: the first call fills the fresh allocation, and `source` outlives the parser.
        unsafe {
            assert!(sys::yaml_parser_initialize(parser).ok, "it fails only by aborting");
            sys::yaml_parser_set_encoding(parser, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(parser, source.as_ptr(), source.len() as u64);
        }
        Self { parser, source: PhantomData }
    }

    pub fn next(&mut self) -> Result<Event, Flaw> {
        let mut raw = MaybeUninit::<sys::yaml_event_t>::uninit();
        // SAFETY: the parser is initialised. Success fills `raw`, which is copied before it is deleted, once.
        unsafe {
            if sys::yaml_parser_parse(self.parser, raw.as_mut_ptr()).fail {
                return Err(flaw(&*self.parser));
            }
            let event = copied(raw.assume_init_ref());
            sys::yaml_event_delete(raw.as_mut_ptr());
            event.map_or_else(|| self.next(), Ok)
        }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` allocated and initialised it, and nothing else holds it.
        unsafe {
            sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

fn position(mark: sys::yaml_mark_t) -> Position {
    (mark.line + 1, mark.column + 1)
}

/// # Safety
/// `text` is null, or a live C string.
unsafe fn string(text: *const c_char) -> Option<String> {
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// Any event but the start of the text.
///
/// # Safety
/// The parser filled `raw`, and it is not yet deleted. Its type then says which member of the union holds.
unsafe fn copied(raw: &sys::yaml_event_t) -> Option<Event> {
    let (data, none) = (&raw.data, std::ptr::null_mut());
    unsafe {
        let (kind, anchor, tag) = match raw.type_ {
            sys::YAML_STREAM_START_EVENT => return None,
            sys::YAML_DOCUMENT_START_EVENT => (Kind::Document, none, none),
            sys::YAML_ALIAS_EVENT => (Kind::Alias(string(data.alias.anchor.cast()).unwrap_or_default()), none, none),
            sys::YAML_SEQUENCE_START_EVENT => (Kind::List, data.sequence_start.anchor, data.sequence_start.tag),
            sys::YAML_MAPPING_START_EVENT => (Kind::Map, data.mapping_start.anchor, data.mapping_start.tag),
            sys::YAML_SCALAR_EVENT => {
                let bytes = std::slice::from_raw_parts(data.scalar.value, data.scalar.length as usize);
                let is_empty = bytes.is_empty() && data.scalar.style == sys::YAML_PLAIN_SCALAR_STYLE;
                let kind = if is_empty { Kind::Empty } else { Kind::Scalar(String::from_utf8_lossy(bytes).into()) };
                (kind, data.scalar.anchor, data.scalar.tag)
            }
            _ => (Kind::End, none, none),
        };
        Some(Event { kind, position: position(raw.start_mark), anchor: string(anchor.cast()), tag: string(tag.cast()) })
    }
}

fn flaw(parser: &sys::yaml_parser_t) -> Flaw {
    if parser.error == sys::YAML_READER_ERROR {
        return Flaw::Character(parser.problem_offset as usize);
    }
    // SAFETY: the parser sets these only to null or to its own literals.
    let [problem, context] = [parser.problem, parser.context].map(|text| unsafe { string(text.cast()) });
    // It may give up on a list or map in brackets many lines after the bracket that was never closed.
    let is_in_brackets = context.is_some_and(|context| context.starts_with("while parsing a flow"));
    let mark = if is_in_brackets { parser.context_mark } else { parser.problem_mark };
    Flaw::Syntax(problem.unwrap_or_default(), position(mark))
}
