//! Walks a part of an XML tree and writes down its readable text.

use std::ops::Range;

use super::roles::{Role, RoleContext, chosen};
use super::tree::{EXPAND_ENTITIES, Element, Node, Tree};
use crate::corpus::markup::html::cell;
use crate::corpus::markup::hyphens::rejoined;
use crate::corpus::markup::text::Readable;
use crate::diagnostic::Diagnostic;

/// The text of `nodes`, which are siblings with their descendants.
pub(super) fn text_of(tree: &Tree, nodes: Range<usize>, context: RoleContext) -> Result<String, Diagnostic> {
    let outermost = Open { unread: nodes, context, role: Role::Paragraph, joins_next: false, last_child: None };
    let mut reading = Reading { tree, readable: Readable::default(), open: vec![outermost] };
    while let Some(open) = reading.open.last_mut() {
        match open.unread.clone().next() {
            Some(index) => reading.read(index)?,
            None => reading.end_element(),
        }
    }
    // A transcription may keep the printed lines, with their hyphens.
    Ok(rejoined(&reading.readable.text))
}

/// The nodes that are read within the element at `index`, whose role is `role`.
pub(super) fn content(tree: &Tree, index: usize, element: &Element, role: Role) -> Range<usize> {
    let child = if role == Role::Alternatives { chosen(tree, index) } else { None };
    match child.and_then(|child| Some(child..tree.element(child)?.end)) {
        Some(child) => child,
        None => index + 1..element.end,
    }
}

struct Open {
    unread: Range<usize>,
    /// That of its children.
    context: RoleContext,
    role: Role,
    /// Whether no space follows it, whatever the file's layout.
    joins_next: bool,
    /// The role of the child that was just read, unless that was text.
    last_child: Option<Role>,
}

struct Reading<'a> {
    tree: &'a Tree<'a>,
    readable: Readable,
    open: Vec<Open>,
}

impl Reading<'_> {
    /// Reads on from `index`, the first unread node of the innermost open element.
    fn read(&mut self, index: usize) -> Result<(), Diagnostic> {
        let Some(parent) = self.open.last_mut() else { return Ok(()) };
        let context = parent.context;
        match &self.tree.nodes[index] {
            Node::Element(element) => {
                let role = context.role(self.tree, index, element);
                parent.unread.start = element.end;
                if parent.last_child.replace(role) == Some(Role::Phrase) && role == Role::Phrase {
                    self.readable.end_word();
                }
                self.start_element(index, element, role, context);
            }
            Node::Text(_) => {
                // Each entity is a node of its own.
                let pieces = self.tree.nodes[parent.unread.clone()].iter().map_while(|node| match node {
                    Node::Text(text) => Some(&**text),
                    Node::Element(_) | Node::UnknownEntity(..) => None,
                });
                let text: String = pieces.inspect(|_| parent.unread.start += 1).collect();
                parent.last_child = None;
                if parent.role == Role::Word && is_clitic(&text) {
                    self.readable.join();
                }
                self.text(&text, context);
            }
            Node::UnknownEntity(name, offset) => {
                let message = format!("`&{name};` is one of the entities that another file defines");
                return Err(self.tree.error(*offset, message).hint(EXPAND_ENTITIES));
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str, context: RoleContext) {
        // Feeds and blogs' exports hold HTML as text.
        let html = if context.is_tei || !text.contains('<') { None } else { cell(text) };
        let Some(html) = html else { return self.readable.push(text) };
        for (index, line) in htmlize::unescape(html).split('\n').enumerate() {
            if index > 0 {
                self.readable.end_line();
            }
            self.readable.push(line);
        }
    }

    fn start_element(&mut self, index: usize, element: &Element, role: Role, context: RoleContext) {
        self.separate(role);
        if role.is_left_out() {
            return;
        }
        let mut joins_next = false;
        for (name, value) in element.attributes() {
            match (name, &*value) {
                ("break", "no") => self.readable.join_broken_word(),
                ("join", "left" | "both") => self.readable.join(),
                _ => {}
            }
            joins_next |= name == "join" && matches!(&*value, "right" | "both");
        }
        let unread = content(self.tree, index, element, role);
        self.open.push(Open { unread, context: context.within(element), role, joins_next, last_child: None });
    }

    fn end_element(&mut self) {
        let Some(open) = self.open.pop() else { return };
        self.separate(open.role);
        if open.joins_next {
            self.readable.join();
        }
    }

    /// Adds the white space that lies at either edge of an element.
    fn separate(&mut self, role: Role) {
        match role {
            Role::Header | Role::Paragraph => self.readable.end_paragraph(),
            Role::Line => self.readable.start_line(),
            Role::Word | Role::Aside => self.readable.end_word(),
            Role::Deleted | Role::Alternatives | Role::Inline | Role::Phrase => {}
        }
    }
}

/// Whether a token is one that English taggers cut off the end of a word.
fn is_clitic(token: &str) -> bool {
    matches!(token.split_once(['\'', '’']), Some(("n", "t") | ("", "s" | "d" | "m" | "ll" | "re" | "ve")))
}
