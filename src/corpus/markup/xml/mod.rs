//! The text of an XML file, or of each element of one name. TEI's is without its header, notes and other apparatus.

mod reading;
mod roles;
mod tree;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

use self::reading::{content, text_of};
use self::roles::{Role, RoleContext};
use self::tree::{Element, Tree};
use super::Excerpt;
use crate::corpus::blocks::{Blocks, count_line_ends};
use crate::corpus::input::{Input, Meter};
use crate::diagnostic::Diagnostic;

pub(super) fn xml(input: &Arc<Input>, meter: &Meter) -> Result<String, Diagnostic> {
    let source = decoded(input, meter)?;
    let tree = Tree::parse(input, &source)?;
    text_of(&tree, 0..tree.nodes.len(), RoleContext::default())
}

/// Each outermost element named `name`, with its attributes as fields.
///
/// It may be one that is otherwise left out, such as a note, but none within such a one or in the header is found.
pub(in crate::corpus) fn elements(input: &Arc<Input>, meter: &Meter, name: &str) -> Result<Vec<Excerpt>, Diagnostic> {
    let source = decoded(input, meter)?;
    let tree = Tree::parse(input, &source)?;
    let mut excerpts = Vec::new();
    let (mut line, mut counted_to) = (1, 0);
    for Found { index, element, role, within } in find(&tree, |element| element.has_name(name)) {
        line += count_line_ends(&source.as_bytes()[counted_to..element.offset]);
        counted_to = element.offset;
        let text = text_of(&tree, content(&tree, index, element, role), within)?;
        excerpts.push(Excerpt { line, text, fields: fields(element) });
    }
    Ok(excerpts)
}

/// The names for which [`elements`] finds something, the commonest first.
pub(in crate::corpus) fn element_names(input: &Arc<Input>) -> Result<Vec<String>, Diagnostic> {
    let source = decoded(input, &Meter::default())?;
    let tree = Tree::parse(input, &source)?;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    find(&tree, |element| {
        *counts.entry(element.name()).or_default() += 1;
        false
    });
    let mut names: Vec<&str> = counts.keys().copied().collect();
    names.sort_by_key(|name| Reverse(counts[name]));
    Ok(names.into_iter().map(String::from).collect())
}

/// The file's text, in the encoding that it declares unless a byte order mark or the manifest gives one.
fn decoded(input: &Arc<Input>, meter: &Meter) -> Result<String, Diagnostic> {
    if input.encoding != UTF_8 {
        return Blocks::whole_text(input, meter);
    }
    let start = Blocks::open(input, &Meter::default(), 1)?;
    let encoding = declared_encoding(&String::from_utf8_lossy(start.head())).unwrap_or(UTF_8);
    Blocks::whole_text(&Arc::new(Input { encoding, ..Input::clone(input) }), meter)
}

fn declared_encoding(head: &str) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(head.trim_start()).read_event() else { return None };
    let label = declaration.encoding()?.ok()?;
    // A declaration of UTF-16 that can be read as ASCII is wrong.
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
}

struct Found<'a> {
    index: usize,
    element: &'a Element<'a>,
    role: Role,
    /// The context of its children.
    within: RoleContext,
}

/// The outermost elements that are `wanted`.
fn find<'a>(tree: &'a Tree<'a>, mut wanted: impl FnMut(&'a Element<'a>) -> bool) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    let mut open = vec![(0..tree.nodes.len(), RoleContext::default())];
    while let Some((unread, context)) = open.last_mut() {
        let Some(index) = unread.next() else {
            open.pop();
            continue;
        };
        let Some(element) = tree.element(index) else { continue };
        unread.start = element.end;
        let (role, within) = (context.role(tree, index, element), context.within(element));
        if role == Role::Header {
            continue;
        }
        if wanted(element) {
            found.push(Found { index, element, role, within });
        } else if !role.is_left_out() {
            open.push((content(tree, index, element, role), within));
        }
    }
    found
}

/// Each attribute by its local name. One that points into the file, as `who="#hamlet"` does, also gives `who.id`,
/// without the `#`.
fn fields(element: &Element) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    for (name, written) in element.attributes().filter(|(name, _)| !name.starts_with("xmlns")) {
        let name = name.rsplit(':').next().unwrap_or(name);
        let value = htmlize::unescape_attribute(written);
        let parts: Vec<&str> = value.split_ascii_whitespace().collect();
        fields.push((name.to_owned(), parts.join(" ")));
        if parts.iter().any(|part| part.starts_with('#')) {
            let ids: Vec<&str> = parts.iter().map(|part| part.trim_start_matches('#')).collect();
            fields.push((format!("{name}.id"), ids.join(" ")));
        }
    }
    fields
}
