//! The readable text of a value that may hold HTML tags, such as a table's cell.
//!
//! Most values are plain text, in which `<` is only a sign. So whatever is not evidently a tag stays.

use super::elements::{has_optional_end, is_known};
use super::page::Page;
use super::tags::{Tag, TagKind, tags};

/// `None` if `text` holds no tag. Entities are left as they are, and so are the text's own line ends.
pub(in crate::corpus) fn cell(text: &str) -> Option<String> {
    let mut tags = tags(text);
    tags.retain(is_evident);
    if tags.is_empty() {
        return None;
    }
    let mut page = Page::preformatted();
    let mut read = 0;
    for tag in tags {
        page.characters(&text[read..tag.range.start]);
        read = tag.range.end;
        match tag.kind {
            TagKind::Comment => {}
            TagKind::End => page.end(&tag.name),
            TagKind::Start | TagKind::SelfClosing => {
                page.start(&tag.name, tag.style());
                // An element that never ends must not hide the rest of the value.
                if tag.kind == TagKind::SelfClosing || (tag.partner.is_none() && !has_optional_end(&tag.name)) {
                    page.end_empty(&tag.name);
                }
            }
        }
    }
    page.characters(&text[read..]);
    Some(page.into_text())
}

fn is_evident(tag: &Tag) -> bool {
    let name = &*tag.name;
    if tag.kind == TagKind::Comment {
        return true;
    }
    if !is_known(name) {
        return false;
    }
    let values = tag.attributes.iter().filter(|(_, value)| value.is_some()).count();
    let bare_words = tag.attributes.iter().filter(|(name, value)| value.is_none() && !is_flag(name)).count();
    match tag.kind {
        // As in `a<b and c>d`.
        _ if bare_words > 0 => values > 0 && tag.partner.is_some(),
        _ if values > 0 || tag.partner.is_some() => true,
        // `</s>` alone marks sarcasm, or the end of a sentence.
        TagKind::End => name != "s",
        TagKind::Start => matches!(name, "br" | "hr" | "wbr") || has_optional_end(name),
        TagKind::SelfClosing | TagKind::Comment => true,
    }
}

/// Whether an attribute is usually written without a value.
#[rustfmt::skip]
fn is_flag(attribute: &str) -> bool {
    matches!(&*attribute.to_ascii_lowercase(), "allowfullscreen" | "alt" | "async" | "autoplay" | "checked" | "controls"
        | "defer" | "disabled" | "download" | "hidden" | "loop" | "muted" | "noshade" | "nowrap" | "open" | "required"
        | "selected")
}
