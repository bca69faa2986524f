//! Picks the wanted values out of one JSON object, without building the others.

use std::borrow::Cow;
use std::fmt;

use memchr::memchr;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::corpus::options::field_key;
use crate::corpus::table::{Row, Wanted};

/// The column of a row that is a bare string.
pub(super) const BARE: &str = "text";

pub(super) struct Picker<'a> {
    pub row: Row,
    /// A slot that should hold text, but got a list or an object.
    pub nested_text: Option<usize>,
    wanted: &'a Wanted,
    /// The key of the value at hand, such as `user.name`.
    path: String,
}

impl<'a> Picker<'a> {
    pub fn new(wanted: &'a Wanted) -> Self {
        Self { row: Row::new(wanted.keys.len()), nested_text: None, wanted, path: String::new() }
    }

    /// Reads the object or string with which `text` starts, and returns its length.
    pub fn read(&mut self, text: &str) -> serde_json::Result<usize> {
        let mut json = serde_json::Deserializer::from_str(text);
        self.path.clear();
        if text.starts_with('"') {
            self.path.push_str(BARE);
            self.take(<&RawValue>::deserialize(&mut json)?.get())?;
        } else {
            json.deserialize_map(&mut *self)?;
        }
        Ok(json.into_iter::<IgnoredAny>().byte_offset())
    }

    /// Whether `key` lies inside the value at hand.
    fn is_below(&self, key: &str) -> bool {
        key.as_bytes().get(self.path.len()) == Some(&b'.') && key.starts_with(&self.path)
    }

    /// Keeps what is wanted of the value at hand, which is valid JSON.
    fn take(&mut self, value: &str) -> serde_json::Result<()> {
        if let Some(slot) = self.wanted.keys.iter().position(|key| *key == self.path && !key.is_empty()) {
            match value.as_bytes()[0] {
                b'"' => self.row.write(slot, |out| unescape(&value[1..value.len() - 1], out)),
                b'n' => {}
                b'[' | b'{' if slot < self.wanted.texts => {
                    let is_text = self.row.write(slot, |out| join_pieces(value, out)).is_some();
                    self.nested_text = if is_text { self.nested_text } else { Some(slot) };
                }
                _ => self.row.write(slot, |out| out.push_str(value)),
            }
        }
        if value.starts_with('{') && self.wanted.keys.iter().any(|key| self.is_below(key)) {
            let is_required = self.wanted.keys.iter().take(self.wanted.required).any(|key| self.is_below(key));
            self.path.push('.');
            // A key may hold half of a surrogate pair, which matters only to one who reads it.
            let read = serde_json::Deserializer::from_str(value).deserialize_map(self);
            return if is_required { read } else { Ok(()) };
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for &mut Picker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let prefix = self.path.len();
        while let Some(is_wanted) = map.next_key_seed(Step(self))? {
            if is_wanted {
                self.take(map.next_value::<&RawValue>()?.get()).map_err(A::Error::custom)?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            self.path.truncate(prefix);
        }
        Ok(())
    }
}

/// Reads a key. If it leads to a wanted value, it is added to the path.
struct Step<'a, 'b>(&'a mut Picker<'b>);

impl<'de> DeserializeSeed<'de> for Step<'_, '_> {
    type Value = bool;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<bool, D::Error> {
        json.deserialize_str(self)
    }
}

impl Visitor<'_> for Step<'_, '_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_str<E>(self, name: &str) -> Result<bool, E> {
        let name: Cow<str> = if name.is_ascii() { name.trim_ascii().into() } else { field_key(name).into() };
        let Picker { wanted, path, .. } = self.0;
        let end = path.len() + name.len();
        // Lengths rule out most keys before any is compared.
        let mut fitting = wanted.keys.iter().filter(|key| key.len() == end || key.as_bytes().get(end) == Some(&b'.'));
        let step =
            fitting.find_map(|key| key[..end].strip_prefix(&**path).filter(|step| step.eq_ignore_ascii_case(&name)));
        Ok(step.map(|step| path.push_str(step)).is_some())
    }
}

/// Writes out a list of strings, and of objects that have one as `text`. `None` for any other value.
///
/// An object between strings is a styled part of their sentence. Pieces of one kind are paragraphs, words or
/// segments, and get a space between them.
fn join_pieces(list: &str, out: &mut String) -> Option<()> {
    #[derive(serde::Deserialize)]
    struct Styled<'a> {
        #[serde(borrow)]
        text: &'a RawValue,
    }

    let mut was_object = None;
    for piece in serde_json::from_str::<Vec<&RawValue>>(list).ok()? {
        let is_object = piece.get().starts_with('{');
        let string = if is_object { serde_json::from_str::<Styled>(piece.get()).ok()?.text } else { piece }.get();
        let inside = string.strip_prefix('"')?.strip_suffix('"')?;
        if was_object.replace(is_object) == Some(is_object) {
            out.push(' ');
        }
        unescape(inside, out);
    }
    Some(())
}

/// Writes out the inside of a valid JSON string. Half a surrogate pair, which a post cut short in an emoji leaves
/// and which `serde_json` refuses, becomes U+FFFD.
fn unescape(mut rest: &str, out: &mut String) {
    while let Some(at) = memchr(b'\\', rest.as_bytes()) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let plain = match rest.as_bytes()[1] {
            b'u' => {
                let units = std::iter::from_fn(|| {
                    let (digits, after) = rest.strip_prefix("\\u")?.split_at(4);
                    rest = after;
                    u16::from_str_radix(digits, 16).ok()
                });
                out.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
                continue;
            }
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            other => char::from(other),
        };
        out.push(plain);
        rest = &rest[2..];
    }
    out.push_str(rest);
}
