//! The text that a browser would show of an HTML page, as far as its tags tell without a style sheet.

mod cell;
mod elements;
mod page;
pub(super) mod tags;

use std::cell::RefCell;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

pub(in crate::corpus) use self::cell::cell;
pub(super) use self::elements::{has_optional_end, is_block, is_never_shown};
use self::page::{Page, Style};

pub(super) fn html(source: &str) -> String {
    let queue = BufferQueue::default();
    queue.push_back(source.into());
    let tokenizer = Tokenizer::new(PageSink::default(), Default::default());
    // It pauses only when its sink asks it to, which this one never does.
    let _ = tokenizer.feed(&queue);
    tokenizer.end();
    tokenizer.sink.0.take().into_text()
}

#[derive(Default)]
struct PageSink(RefCell<Page>);

impl TokenSink for PageSink {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let page = &mut *self.0.borrow_mut();
        match token {
            Token::CharacterTokens(text) => page.characters(&text),
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => page.end(&tag.name),
            Token::TagToken(tag) => return start(page, &tag),
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

/// Also tells the tokenizer how to read the element's content.
fn start(page: &mut Page, tag: &Tag) -> TokenSinkResult<()> {
    let attributes = tag.attrs.iter().map(|attribute| (&*attribute.name.local, &*attribute.value));
    page.start(&tag.name, Style::of(attributes));
    // As in XHTML. A browser would take the rest of an HTML page for the content of a `<script/>`.
    if tag.self_closing {
        page.end_empty(&tag.name);
        return TokenSinkResult::Continue;
    }
    match &*tag.name {
        "script" => TokenSinkResult::RawData(RawKind::ScriptData),
        "style" | "title" | "textarea" | "iframe" => TokenSinkResult::RawData(RawKind::Rawtext),
        _ => TokenSinkResult::Continue,
    }
}
