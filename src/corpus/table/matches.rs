//! `documents: {pattern}`: a text file as a table, with a row for each match and a column for each named group.
//!
//! The framer only finds the matches. Their groups cost several times as much, and any thread finds those.

use std::ops::Range;
use std::sync::Arc;

use regex::CaptureLocations;

use super::{Chunk, Chunks, Header, Layout, Row, Sink, Table, Wanted};
use crate::corpus::blocks::count_line_ends;
use crate::corpus::cleaning::{CleanText, count_words};
use crate::corpus::input::Input;
use crate::corpus::options::{ReadOptions, TEXT_COLUMN, field_key};
use crate::diagnostic::Diagnostic;
use crate::text::Pattern;

#[derive(Clone)]
struct Matches {
    pattern: Pattern,
    options: Arc<ReadOptions>,
}

/// One document.
struct Found {
    /// Where the document before it ends.
    after: usize,
    matched: Range<usize>,
    /// Where the next match starts, or the file ends.
    next: usize,
}

impl Table {
    pub fn of_matches(input: &Arc<Input>, pattern: &Pattern, options: &Arc<ReadOptions>) -> Self {
        let mut names: Vec<String> = pattern.regex().capture_names().flatten().map(String::from).collect();
        if group_of(pattern, TEXT_COLUMN).is_none() {
            names.push(TEXT_COLUMN.into());
        }
        let layout = Matches { pattern: pattern.clone(), options: options.clone() };
        Self::new(input, Header { names, ..Header::default() }, Box::new(layout))
    }
}

fn group_of(pattern: &Pattern, key: &str) -> Option<usize> {
    pattern.regex().capture_names().position(|name| name.is_some_and(|name| field_key(name) == key))
}

/// Fails if a file has text and no document, since the whole of it would silently be left out.
fn find_all(text: &str, pattern: &Pattern, input: &Input) -> Result<Vec<Found>, Diagnostic> {
    let matched: Vec<Range<usize>> = pattern.regex().find_iter(text).map(|found| found.range()).collect();
    if matched.is_empty() && !text.trim().is_empty() {
        return Err(input
            .error("the pattern of `documents` matches nothing in this file")
            .hint("`^` and `$` stand for a line's ends only after `(?m)`; widen the pattern, or narrow `path`"));
    }
    let found = |(index, range): (usize, &Range<usize>)| Found {
        after: if index == 0 { 0 } else { range.start },
        matched: range.clone(),
        next: matched.get(index + 1).map_or(text.len(), |next| next.start),
    };
    Ok(matched.iter().enumerate().map(found).collect())
}

impl Found {
    /// Finds its groups, and returns its text. `text_group` is the group that holds it, if the pattern has one.
    fn read<'a>(
        &self,
        text: &'a str,
        pattern: &Pattern,
        text_group: Option<usize>,
        groups: &mut CaptureLocations,
    ) -> &'a str {
        pattern.regex().captures_read_at(groups, text, self.matched.start);
        match text_group {
            Some(group) => groups.get(group).map_or("", |(start, end)| &text[start..end]),
            None => &text[self.matched.end..self.next],
        }
    }
}

/// The texts of all the documents in `text`, with an empty line between them.
pub(in crate::corpus) fn texts_within(
    text: &str,
    pattern: &Pattern,
    input: &Input,
    options: &ReadOptions,
) -> Result<String, Diagnostic> {
    let (text_group, mut groups) = (group_of(pattern, TEXT_COLUMN), pattern.regex().capture_locations());
    let found = find_all(text, pattern, input)?;
    let texts =
        found.iter().map(|found| options.unless_blank(found.read(text, pattern, text_group, &mut groups).trim()));
    Ok(texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n"))
}

impl Layout for Matches {
    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let file = Arc::new(CleanText::read(&table.input, &wanted.meter, &self.options)?);
        let mut found = find_all(&file.text, &self.pattern, &table.input)?.into_iter().peekable();
        let slots: Arc<[Option<usize>]> = wanted.keys.iter().map(|key| group_of(&self.pattern, key)).collect();
        let (layout, mut line) = (self.clone(), 1);
        Ok(Box::new(std::iter::from_fn(move || {
            let start = found.peek()?.after;
            let mut run = vec![found.next()?];
            run.extend(std::iter::from_fn(|| found.next_if(|next| next.next - start <= wanted.chunk_bytes)));
            let first_line = line;
            line += count_line_ends(&file.text.as_bytes()[start..run.last()?.next]);
            let (layout, file, slots) = (layout.clone(), file.clone(), slots.clone());
            Some(Ok(Box::new(move |sink: Sink| layout.parse(&file, &run, first_line, &slots, sink)) as Chunk))
        })))
    }
}

impl Matches {
    /// `slots` has the group of each wanted column. The first is the text, which may have none.
    fn parse(
        &self,
        file: &CleanText,
        run: &[Found],
        mut line: u64,
        slots: &[Option<usize>],
        sink: Sink,
    ) -> Result<(), Diagnostic> {
        let (text, mut row) = (file.text.as_str(), Row::new(slots.len()));
        let (text_group, mut groups) = (group_of(&self.pattern, TEXT_COLUMN), self.pattern.regex().capture_locations());
        for found in run {
            let line_ends = |range: Range<usize>| count_line_ends(&text.as_bytes()[range]);
            row.start(if file.has_its_lines { line + line_ends(found.after..found.matched.start) } else { 0 });
            line += line_ends(found.after..found.next);
            let own = found.read(text, &self.pattern, text_group, &mut groups);
            for (slot, group) in slots.iter().enumerate() {
                let value = group.map_or(own, |group| groups.get(group).map_or("", |(start, end)| &text[start..end]));
                row.write(slot, |out| out.push_str(value));
            }
            let before = if found.after == 0 { file.words_left_out } else { 0 };
            row.words_left_out = before + count_words(&text[found.after..found.next]).saturating_sub(count_words(own));
            sink(&row)?;
        }
        Ok(())
    }
}
