//! What each element means for the text: TEI's by their names, and any others by what lies around them.

use super::tree::{Element, Node, Tree};
use crate::corpus::markup::html::is_block;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Facts about the text.
    Header,
    /// Left out, from between two words.
    Aside,
    /// Left out, perhaps from within a word.
    Deleted,
    /// Of its children, only one is read.
    Alternatives,
    Paragraph,
    Line,
    Word,
    /// May be part of a word.
    Inline,
    /// Part of a word where it touches text, but apart from another such element that it touches.
    Phrase,
}

impl Role {
    pub fn is_left_out(self) -> bool {
        matches!(self, Self::Header | Self::Aside | Self::Deleted)
    }
}

/// What an element's ancestors say about it.
#[derive(Clone, Copy, Default)]
pub(super) struct RoleContext {
    pub is_tei: bool,
    /// Whether it lies within running text, and not only among other elements.
    in_text: bool,
    /// Whether its parent is an utterance that is made up of segments.
    in_segmented_utterance: bool,
}

impl RoleContext {
    /// The context of `element`'s children.
    pub fn within(self, element: &Element) -> Self {
        let declares_tei = |(name, value): (&str, std::borrow::Cow<str>)| {
            name.starts_with("xmlns") && value == "http://www.tei-c.org/ns/1.0"
        };
        let is_tei_root = matches!(element.name(), "TEI" | "TEI.2" | "teiCorpus" | "teiCorpus.2");
        Self {
            is_tei: self.is_tei || is_tei_root || element.attributes().any(declares_tei),
            in_text: self.in_text || element.has_own_text || matches!(element.name(), "p" | "para" | "s"),
            in_segmented_utterance: element.name() == "u" && !element.has_own_text,
        }
    }

    /// The role of `element`, which is at `index` and has this context.
    pub fn role(self, tree: &Tree, index: usize, element: &Element) -> Role {
        match element.name() {
            "teiHeader" => Role::Header,
            name if !self.within(element).is_tei => general_role(name, self.in_text),
            "seg" if self.in_segmented_utterance => Role::Paragraph,
            "ref" if is_note_mark(tree, index, element) => Role::Aside,
            "pb" | "cb" if element.attribute("break").as_deref() == Some("yes") => Role::Line,
            name => tei_role(name),
        }
    }
}

#[rustfmt::skip]
fn tei_role(name: &str) -> Role {
    match name {
        // A corpus may keep its lists of people and terms in files of their own.
        "standOff" | "facsimile" | "listPerson" | "listOrg" | "listPlace" | "listEvent" | "listRelation" | "listWit"
        | "taxonomy" => Role::Header,
        "note" | "noteGrp" | "fw" | "figDesc" | "desc" | "witDetail" | "metamark" | "index" | "interp" | "interpGrp"
        | "spanGrp" | "fs" | "binaryObject" | "castList" | "speaker" | "stage" | "vocal" | "kinesic" | "incident"
        | "writing" => Role::Aside,
        "del" | "surplus" | "gap" | "rt" => Role::Deleted,
        "choice" | "app" | "subst" => Role::Alternatives,
        "TEI" | "text" | "front" | "body" | "back" | "div" | "div0" | "div1" | "div2" | "div3" | "div4" | "div5"
        | "div6" | "div7" | "p" | "ab" | "head" | "lg" | "sp" | "u" | "list" | "item" | "table" | "row" | "figure"
        | "argument" | "byline" | "closer" | "dateline" | "epigraph" | "opener" | "postscript" | "salute" | "signed"
        | "trailer" | "titlePage" | "titlePart" | "docImprint" | "entry" | "post" => Role::Paragraph,
        "l" | "lb" | "line" | "addrLine" => Role::Line,
        "w" | "s" | "cell" | "label" | "space" | "pause" | "caesura" => Role::Word,
        "hi" | "emph" | "c" | "g" | "m" | "pc" | "add" | "corr" | "sic" | "reg" | "orig" | "abbr" | "expan" | "ex"
        | "am" | "supplied" | "unclear" | "damage" | "pb" | "cb" | "milestone" | "anchor" | "ptr" | "ruby" | "rb" => {
            Role::Inline
        }
        _ => Role::Phrase,
    }
}

#[rustfmt::skip]
fn general_role(name: &str, in_text: bool) -> Role {
    match name {
        _ if !in_text || is_block(name) => Role::Paragraph,
        "para" | "item" => Role::Paragraph,
        "br" | "lb" | "break" | "l" | "line" => Role::Line,
        "w" | "s" | "td" | "th" | "title" => Role::Word,
        "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "sup" | "hi" | "bold" | "italic" | "emphasis" | "sc" => {
            Role::Inline
        }
        _ => Role::Phrase,
    }
}

/// Whether a reference is only the number or sign that points to a note, such as `[1]`.
fn is_note_mark(tree: &Tree, index: usize, element: &Element) -> bool {
    /// Room for a number within a `<hi>`, with white space around it.
    const MOST_NODES: usize = 5;
    let content = &tree.nodes[index + 1..element.end];
    let has_letters = |node: &Node| matches!(node, Node::Text(text) if text.contains(char::is_alphabetic));
    let points_within_file = element.attribute("target").is_some_and(|target| target.starts_with('#'));
    points_within_file && content.len() <= MOST_NODES && !content.iter().any(has_letters)
}

/// The index of the one child that is read of the alternatives at `index`: the edited text, or else the first.
pub(super) fn chosen(tree: &Tree, index: usize) -> Option<usize> {
    let edited =
        tree.children(index).find(|(_, child)| matches!(child.name(), "corr" | "reg" | "expan" | "lem" | "add"));
    edited.or_else(|| tree.children(index).next()).map(|(child, _)| child)
}
