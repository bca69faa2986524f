//! Parses XML into a flat list of nodes, so that no depth of nesting can overflow the stack.
//!
//! Entities that the file declares are expanded, up to a limit. No other file is ever opened.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use regex::Regex;

use crate::corpus::blocks::{count_line_ends, line_start};
use crate::corpus::input::Input;
use crate::diagnostic::Diagnostic;

/// Entities may add as much as the file has, and this much more.
const FREE_ENTITY_BYTES: usize = 1 << 20;
const DEEPEST_ENTITY: usize = 16;

pub(super) enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
    /// A reference, at this offset, to an entity that the file does not define. It matters only in text that is read.
    UnknownEntity(Cow<'a, str>, usize),
}

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    /// Where it starts in the source.
    pub offset: usize,
    /// The index that follows its last descendant.
    pub end: usize,
    /// Whether it holds more than white space between its child elements.
    pub has_own_text: bool,
}

impl Element<'_> {
    /// Without any prefix.
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.name() == name || self.tag.name().into_inner() == name
    }

    /// Names with their prefixes, and values as written.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.tag.attributes();
        attributes.with_checks(false);
        attributes.flatten().map(|attribute| (attribute.key.into_inner(), attribute.value))
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

pub(super) struct Tree<'a> {
    input: &'a Input,
    source: &'a str,
    /// In the order in which they start.
    pub nodes: Vec<Node<'a>>,
}

impl<'a> Tree<'a> {
    pub fn parse(input: &'a Input, source: &'a str) -> Result<Self, Diagnostic> {
        let tree = Self { input, source, nodes: Vec::new() };
        let mut parser = Parser {
            tree,
            open: Vec::new(),
            entities: HashMap::default(),
            entity_bytes_left: source.len() + FREE_ENTITY_BYTES,
        };
        parser.read(source, None)?;
        match parser.open.last().and_then(|&index| parser.tree.element(index)) {
            Some(element) => Err(parser
                .tree
                .error(element.offset, format!("`<{}>` is never closed", element.name()))
                .hint("the file may be cut short; fetch or save it again")),
            None => Ok(parser.tree),
        }
    }

    pub fn element(&self, index: usize) -> Option<&Element<'a>> {
        match self.nodes.get(index)? {
            Node::Element(element) => Some(element),
            Node::Text(_) | Node::UnknownEntity(..) => None,
        }
    }

    /// The child elements of the element at `index`, with their own indices.
    pub fn children(&self, index: usize) -> impl Iterator<Item = (usize, &Element<'a>)> {
        let after = move |index: usize| self.element(index).map_or(index + 1, |element| element.end);
        let end = after(index);
        let children = std::iter::successors(Some(index + 1), move |&child| Some(after(child)));
        children.take_while(move |&child| child < end).filter_map(|child| Some((child, self.element(child)?)))
    }

    pub fn error(&self, offset: usize, message: String) -> Diagnostic {
        let before = &self.source[..self.source.floor_char_boundary(offset)];
        let column = before[line_start(before.as_bytes())..].chars().count();
        Diagnostic::new(message).at(&self.input.place(count_line_ends(before.as_bytes()) + 1, column as u64 + 1))
    }
}

struct Parser<'a> {
    tree: Tree<'a>,
    /// The indices of the open elements.
    open: Vec<usize>,
    entities: HashMap<&'a str, &'a str>,
    entity_bytes_left: usize,
}

/// The reference in the source that is being expanded.
#[derive(Clone, Copy)]
struct Expansion {
    offset: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads the source, or else an entity's value.
    fn read(&mut self, xml: &'a str, expansion: Option<Expansion>) -> Result<(), Diagnostic> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().allow_dangling_amp = true;
        let offset_of = |position: u64| expansion.map_or(position as usize, |expansion| expansion.offset);
        loop {
            let start = reader.buffer_position();
            let event = reader.read_event().map_err(|error| {
                let problem =
                    self.tree.error(offset_of(reader.error_position()), format!("this is not valid XML: {error}"));
                problem.hint("mend it, or give the file the extension of the format that it is in")
            })?;
            let offset = offset_of(start);
            match event {
                Event::Start(tag) => self.start(tag, offset),
                Event::End(_) => self.end(),
                Event::Empty(tag) => {
                    self.start(tag, offset);
                    self.end();
                }
                Event::Text(text) => self.text(text.into_inner()),
                Event::CData(text) => self.text(text.into_inner()),
                Event::GeneralRef(name) => {
                    let depth = expansion.map_or(0, |outer| outer.depth + 1);
                    self.reference(name.into_inner(), Expansion { offset, depth })?;
                }
                Event::DocType(declarations) => {
                    if let Cow::Borrowed(declarations) = declarations.into_inner() {
                        self.declare_entities(declarations);
                    }
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) => {}
                Event::Eof => return Ok(()),
            }
        }
    }

    fn start(&mut self, tag: BytesStart<'a>, offset: usize) {
        let index = self.tree.nodes.len();
        self.open.push(index);
        self.tree.nodes.push(Node::Element(Element { tag, offset, end: index + 1, has_own_text: false }));
    }

    fn end(&mut self) {
        let end = self.tree.nodes.len();
        if let Some(element) = self.innermost() {
            element.end = end;
        }
        self.open.pop();
    }

    fn innermost(&mut self) -> Option<&mut Element<'a>> {
        match &mut self.tree.nodes[*self.open.last()?] {
            Node::Element(element) => Some(element),
            Node::Text(_) | Node::UnknownEntity(..) => None,
        }
    }

    fn text(&mut self, text: Cow<'a, str>) {
        if let Some(element) = self.innermost() {
            element.has_own_text |= !text.trim_ascii().is_empty();
        }
        self.tree.nodes.push(Node::Text(text));
    }

    fn declare_entities(&mut self, declarations: &'a str) {
        static ENTITY: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?s)<!--.*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')"#).expect("it is valid")
        });
        for found in ENTITY.captures_iter(declarations) {
            if let (Some(name), Some(value)) = (found.get(1), found.get(2).or(found.get(3))) {
                self.entities.entry(name.as_str()).or_insert(value.as_str());
            }
        }
    }

    fn reference(&mut self, name: Cow<'a, str>, expansion: Expansion) -> Result<(), Diagnostic> {
        if let Some(text) = quick_xml::escape::resolve_xml_entity(&name) {
            self.text(text.into());
        } else if let Some(&value) = self.entities.get(&*name) {
            self.expand(value, expansion)?;
        } else {
            // The standard sets of entities that DTDs refer to are those of HTML.
            let written = format!("&{name};");
            let text = htmlize::unescape_attribute(&written);
            let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._-:".contains(c));
            if is_name && text == written {
                self.tree.nodes.push(Node::UnknownEntity(name, expansion.offset));
            } else {
                self.text(text.into_owned().into());
            }
        }
        Ok(())
    }

    fn expand(&mut self, value: &'a str, expansion: Expansion) -> Result<(), Diagnostic> {
        if value.len() > self.entity_bytes_left || expansion.depth > DEEPEST_ENTITY {
            let problem =
                self.tree.error(expansion.offset, "the file's entities expand to far more than it holds".into());
            return Err(problem.hint(EXPAND_ENTITIES));
        }
        self.entity_bytes_left -= value.len();
        self.read(value, Some(expansion))
    }
}

pub(super) const EXPAND_ENTITIES: &str =
    "if you trust the file, expand them first, as `xmllint --noent --loaddtd` does";
