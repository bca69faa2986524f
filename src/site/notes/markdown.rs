//! Parses a note into pieces that are safe to show.
//!
//! Citations are masked before the Markdown is parsed, so that it cannot take their `_` or `--` for its own. A mask is
//! as long as what it hides, which keeps every position true.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};
use regex::Regex;

use super::citation::{Known, Placeholder};
use super::{Image, Images, Piece, Source};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::section::prose;
use crate::site::{links, maths};
use crate::wording::inert;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_MATH);
/// At both ends of a masked citation, which has zeros between.
const MASK: char = '\u{1}';
/// For a dollar sign that opens no formula.
const DOLLAR: &str = "\u{2}";

pub fn pieces(
    source: &Source,
    owner: &[&str],
    known: Option<&Known>,
    images: &mut Images,
    problems: &mut Diagnostics,
) -> Vec<Piece> {
    let mut text = without_prices(source.text.replace([MASK, '\u{2}'], " "));
    let citations = mask_citations(&mut text).into_iter().map(|range| (range.start, range)).collect();
    let mut reader = Reader { source, owner, known, images, problems, citations, pieces: Vec::new() };
    let mut events = TextMergeWithOffset::new(Parser::new_ext(&text, OPTIONS).into_offset_iter());
    while let Some((event, range)) = events.next().filter(|_| !reader.problems.is_full()) {
        reader.read(event.into_static(), range, &mut events);
    }
    for range in std::mem::take(&mut reader.citations).into_values() {
        let problem =
            Diagnostic::new("nothing can be cited here").hint("move it out of the link's or image's brackets");
        reader.keep::<()>(Err(problem), range);
    }
    reader.pieces
}

/// Masks the dollar signs of `$5-$6` and `5$-6$`, which the parser would take for the ends of a formula.
fn without_prices(mut text: String) -> String {
    loop {
        let is_price = |range: &Range<usize>| {
            text[range.end..].starts_with(|c: char| c.is_ascii_digit())
                || text[..range.start].ends_with(|c: char| c.is_ascii_digit())
                || text[range.start..].starts_with("${{")
                || text[range.clone()].contains(DOLLAR)
        };
        let events = Parser::new_ext(&text, OPTIONS).into_offset_iter();
        let prices = events.filter(|(event, range)| matches!(event, Event::InlineMath(_)) && is_price(range));
        let starts: Vec<usize> =
            prices.map(|(_, range)| range.start).filter(|&at| text[at..].starts_with('$')).collect();
        if starts.is_empty() {
            return text;
        }
        starts.into_iter().for_each(|start| text.replace_range(start..=start, DOLLAR));
    }
}

/// Masks each citation outside code, formulas and HTML, and returns where they were.
fn mask_citations(text: &mut String) -> Vec<Range<usize>> {
    static BRACES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{[^{}]+\}\}").expect("the pattern is valid"));
    let is_literal = |event: &Event| {
        matches!(event, Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) | Event::InlineHtml(_))
            || matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock))
    };
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let literal: Vec<Range<usize>> = events.filter(|(event, _)| is_literal(event)).map(|(_, range)| range).collect();
    let is_cited = |range: &Range<usize>| {
        let nearest = literal.get(literal.partition_point(|literal| literal.end <= range.start));
        !text[..range.start].ends_with('\\') && !nearest.is_some_and(|literal| literal.contains(&range.start))
    };
    let cited: Vec<Range<usize>> = BRACES.find_iter(text).map(|found| found.range()).filter(is_cited).collect();
    for range in &cited {
        text.replace_range(range.clone(), &format!("{MASK}{}{MASK}", "0".repeat(range.len() - 2)));
    }
    cited
}

struct Reader<'a> {
    source: &'a Source,
    owner: &'a [&'a str],
    known: Option<&'a Known>,
    images: &'a mut Images,
    problems: &'a mut Diagnostics,
    /// Where each citation is, by its start, until it has been read.
    citations: BTreeMap<usize, Range<usize>>,
    pieces: Vec<Piece>,
}

impl Reader<'_> {
    fn push(&mut self, event: Event<'static>) {
        self.pieces.push(Piece::Markdown(event));
    }

    fn markup(&mut self, html: Option<String>) {
        self.push(Event::InlineHtml(html.unwrap_or_default().into()));
    }

    fn keep<T>(&mut self, result: Result<T, Diagnostic>, range: Range<usize>) -> Option<T> {
        if self.problems.is_full() {
            return None;
        }
        self.problems.keep(result.map_err(|problem| problem.at(&self.source.place(range))))
    }

    fn read<'e>(
        &mut self,
        event: Event<'static>,
        range: Range<usize>,
        rest: &mut impl Iterator<Item = (Event<'e>, Range<usize>)>,
    ) {
        match event {
            Event::Start(Tag::HtmlBlock) => {
                let lines = rest.take_while(|(event, _)| *event != Event::End(TagEnd::HtmlBlock));
                self.html_block(&lines.map(|(event, _)| written(&event)).collect::<String>());
            }
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.text(&text, range),
            Event::Code(code) => self.push(Event::Code(shown(&code))),
            Event::InlineMath(latex) => self.formula(&latex, MathDisplay::Inline, range),
            Event::DisplayMath(latex) => self.formula(&latex, MathDisplay::Block, range),
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                self.push(Event::Start(Tag::Link {
                    link_type,
                    dest_url: harmless(dest_url),
                    title: shown(&title),
                    id,
                }));
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let inner = rest.take_while(|(event, end)| *event != Event::End(TagEnd::Image) || end.end < range.end);
                let description: String = inner.map(|(event, _)| written(&event)).collect();
                self.image(dest_url, &shown(&description), &shown(&title), range);
            }
            // No theme has a use for its language.
            Event::Start(Tag::CodeBlock(_)) => self.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))),
            Event::End(TagEnd::Paragraph) => self.end_paragraph(),
            other => self.push(other),
        }
    }

    /// HTML is shown as it was typed, less a comment that opens it.
    fn html_block(&mut self, html: &str) {
        let comment = html.trim_start().strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
        let html = comment.map_or(html, |(_, after)| after).trim();
        if !html.is_empty() {
            let events = [Event::Start(Tag::Paragraph), Event::Text(shown(html)), Event::End(TagEnd::Paragraph)];
            self.pieces.extend(events.map(Piece::Markdown));
        }
    }

    /// A figure that has a paragraph to itself is shown there.
    fn end_paragraph(&mut self) {
        if let [.., Piece::Markdown(Event::Start(Tag::Paragraph)), Piece::Mention(id)] = &self.pieces[..] {
            let figure = Piece::Figure(id.clone());
            self.pieces.truncate(self.pieces.len() - 2);
            return self.pieces.push(figure);
        }
        self.push(Event::End(TagEnd::Paragraph));
    }

    fn text(&mut self, text: &str, within: Range<usize>) {
        for (position, part) in text.split(MASK).enumerate().filter(|(_, part)| !part.is_empty()) {
            let next = self.citations.range(within.clone()).next().map(|(&start, _)| start);
            match next.filter(|_| position % 2 == 1).and_then(|start| self.citations.remove(&start)) {
                Some(range) => {
                    let piece = self.cite(&self.source.text[range.start + 2..range.end - 2]);
                    let piece = self.keep(piece, range).flatten();
                    self.pieces.extend(piece);
                }
                None => self.push(Event::Text(shown(part))),
            }
        }
    }

    fn cite(&self, written: &str) -> Result<Option<Piece>, Diagnostic> {
        let citation = Placeholder::parse(written)?;
        let piece = |known: &Known| match citation {
            Placeholder::Figure(name) => known.figure(self.owner, name).map(Piece::Mention),
            Placeholder::Value(name, form) => {
                let sentence = known.value(self.owner, name, &form)?;
                Ok(Piece::Markdown(Event::InlineHtml(prose::html(&sentence).into())))
            }
        };
        self.known.map(piece).transpose()
    }

    fn formula(&mut self, latex: &str, display: MathDisplay, range: Range<usize>) {
        let mathml = maths::authors_mathml(&inert(latex), display).map_err(|why| {
            Diagnostic::new(format!("this formula cannot be set: {}", why.trim_end_matches('.')))
                .hint("correct its LaTeX, or write `\\$` for a dollar sign")
        });
        let mathml = self.keep(mathml, range);
        self.markup(mathml);
    }

    /// An image from elsewhere becomes a link to it, since showing it would be a request to another host.
    fn image(&mut self, address: CowStr, description: &str, title: &str, range: Range<usize>) {
        if links::scheme(&address).is_some() || address.starts_with("//") {
            let text = prose::escape(if description.is_empty() { &address } else { description });
            return self.markup(Some(format!("<a href=\"{}\">{text}</a>", prose::escape(&harmless(address)))));
        }
        let added = self.images.add(&self.source.folder, &address);
        if let Some(name) = self.keep(added, range) {
            self.pieces.push(Piece::Image(Image { name, description: description.into(), title: title.into() }));
        }
    }
}

fn written(event: &Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineMath(text) => text.to_string(),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => String::new(),
    }
}

fn shown(text: &str) -> CowStr<'static> {
    text.replace(DOLLAR, "$").split('\n').map(inert).collect::<Vec<_>>().join("\n").into()
}

/// A link's address if it is relative, on the web or for e-mail, and otherwise one that leads nowhere.
fn harmless(address: CowStr) -> CowStr {
    let is_safe = links::scheme(&address).is_none_or(|scheme| ["http", "https", "mailto"].contains(&scheme.as_str()));
    if is_safe { address.replace(DOLLAR, "$").into() } else { "#".into() }
}
