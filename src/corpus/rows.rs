//! Turns a table's rows into a batch of documents.

use std::borrow::Cow;
use std::sync::Arc;

use super::batch::{Batch, Column, ColumnBuilder, Request, composed};
use super::cleaning::{count_words, words_lost};
use super::file::{CorpusFile, Origin};
use super::format::Format;
use super::input::Meter;
use super::options::field_key;
use super::roles::{Roles, sources_of};
use super::table::{Chunk, Row, Table, Wanted, is_total_label, refuse_total};
use super::{markup, number};
use crate::diagnostic::Diagnostic;

/// Where the value of an optional field is cut.
const LONGEST_OPTIONAL_BYTES: usize = 128;

/// The column of a field that is the same throughout `file`.
pub(super) fn constant_column(file: &CorpusFile, key: &str) -> Option<Column> {
    match (file.origin(key)?, file.metadata().zip(file.metadata_row)) {
        (Origin::Constant(value), _) => Some(Column::constant(value)),
        (Origin::Metadata(position), Some((metadata, row))) => {
            Some(Column { notation: metadata.notation(), ..Column::constant(&composed(metadata.cell(row, position))) })
        }
        _ => None,
    }
}

/// How one field's column is filled.
enum Feed {
    Constant(Column),
    /// The first of these slots that holds anything.
    Cells(Vec<usize>),
    TextColumn,
    /// The column at this position of the document's own row of the metadata.
    Metadata(usize),
}

impl Feed {
    fn new(file: &CorpusFile, table: &Table, key: &str, wanted: &mut Wanted) -> Self {
        match (constant_column(file, key), file.origin(key)) {
            (Some(column), _) => Self::Constant(column),
            (_, Some(Origin::TextColumn)) => Self::TextColumn,
            (_, Some(Origin::Metadata(position))) => Self::Metadata(position),
            _ => Self::Cells(slots_of(key, file, table, wanted)),
        }
    }
}

fn slots_of(key: &str, file: &CorpusFile, table: &Table, wanted: &mut Wanted) -> Vec<usize> {
    sources_of(key, table, &file.options).iter().map(|key| wanted.slot(key)).collect()
}

/// What each row of one file gives. Its text columns have the first slots.
pub(super) struct Plan {
    file: Arc<CorpusFile>,
    /// Each text column's name, and the slots that it takes its value from.
    texts: Vec<(String, Vec<usize>)>,
    /// Whether its texts are cells as a user saved them, which may hold tags and have not been cleaned.
    has_raw_cells: bool,
    count_slot: Option<usize>,
    feeds: Vec<Feed>,
    /// How many of the first feeds are not optional.
    required: usize,
    /// The field by which each document finds its row of the metadata.
    join: Option<Feed>,
    notation: number::Notation,
    /// Whether it is a count table in CSV, where we write `'` before a cell that a spreadsheet would run.
    has_guards: bool,
    text_bytes: usize,
}

/// A batch that is being filled.
struct Draft {
    batch: Batch,
    fields: Vec<ColumnBuilder>,
    counts: ColumnBuilder,
}

impl Plan {
    pub fn new(
        file: &Arc<CorpusFile>,
        table: &Table,
        roles: &Roles,
        request: &Request,
        meter: &Meter,
    ) -> (Self, Wanted) {
        let mut wanted = Wanted {
            is_count_table: roles.count.is_some(),
            chunk_bytes: request.frame_bytes.max(1),
            meter: meter.clone(),
            ..Wanted::new(Vec::new())
        };
        let text = |name: &String| (name.clone(), slots_of(&field_key(name), file, table, &mut wanted));
        let texts = roles.texts.iter().map(text).collect();
        wanted.texts = wanted.keys.len();
        let by_row = file.metadata().filter(|_| file.metadata_row.is_none());
        let count_slot = roles.count.as_ref().map(|key| wanted.slot(key));
        let (required, optional) = request.fields.split_at(request.fields.len() - request.optional);
        let mut feeds: Vec<Feed> = required.iter().map(|key| Feed::new(file, table, key, &mut wanted)).collect();
        let join = by_row.map(|metadata| Feed::new(file, table, &metadata.field, &mut wanted));
        wanted.required = wanted.keys.len();
        feeds.extend(optional.iter().map(|key| Feed::new(file, table, key, &mut wanted)));
        let plan = Self {
            file: file.clone(),
            texts,
            has_raw_cells: file.input.format.is_table() && roles.count.is_none(),
            count_slot,
            feeds,
            required: required.len(),
            join,
            notation: table.notation(),
            has_guards: roles.count.is_some() && file.input.format == Format::Delimited,
            text_bytes: (request.frame_bytes / 8 * 9).min(file.input.metered_bytes().try_into().unwrap_or(usize::MAX)),
        };
        (plan, wanted)
    }

    pub fn parse(&self, chunk: Chunk) -> Result<Batch, Diagnostic> {
        let mut draft = Draft {
            batch: Batch { text: String::with_capacity(self.text_bytes), ..Batch::default() },
            fields: self.feeds.iter().map(|_| ColumnBuilder::default()).collect(),
            counts: ColumnBuilder::default(),
        };
        chunk(&mut |row| {
            draft.batch.rows += 1;
            draft.batch.words_left_out += row.words_left_out;
            (0..self.texts.len()).try_for_each(|column| self.add(row, column, &mut draft))
        })?;
        let Draft { mut batch, fields, counts } = draft;
        batch.fields = self.feeds.iter().zip(fields).map(|(feed, column)| self.finish(feed, column)).collect();
        batch.counts = self.count_slot.map(|_| counts.finish(self.notation));
        if self.texts.is_empty() {
            // A file without even a header is one blank, as an empty text file is.
            (batch.rows, batch.blank) = (0, 1);
        }
        self.refuse_total(&batch)?;
        Ok(batch)
    }

    #[inline]
    fn add(&self, row: &Row, column: usize, draft: &mut Draft) -> Result<(), Diagnostic> {
        let batch = &mut draft.batch;
        let text = self.text(row, column, &mut batch.words_left_out);
        if text.is_empty() {
            batch.blank += 1;
            batch.blank_fields.resize_with(self.feeds.len(), Default::default);
            for (feed, values) in self.feeds[..self.required].iter().zip(&mut batch.blank_fields) {
                self.value(feed, row, column, None).map(|value| values.intern(value));
            }
            return Ok(());
        }
        let start = batch.text.len() as u32;
        batch.text.push_str(&text);
        let end =
            u32::try_from(batch.text.len()).map_err(|_| self.file.input.error("its rows are too long to read"))?;
        batch.text.push('\n');
        batch.documents.push(start..end);
        batch.words.extend(row.words.iter().map(|word| word.moved(start as usize)));
        if row.line > 0 {
            batch.lines.push(row.line.try_into().unwrap_or(u32::MAX));
        }
        let metadata_row = self.metadata_row(row, column)?;
        for (index, (feed, field)) in self.feeds.iter().zip(&mut draft.fields).enumerate() {
            if let Some(value) = self.value(feed, row, column, metadata_row) {
                let longest = if index < self.required { value.len() } else { LONGEST_OPTIONAL_BYTES };
                field.push(&value[..value.floor_char_boundary(longest)]);
            }
        }
        if let Some(slot) = self.count_slot {
            draft.counts.push(row.get(slot));
        }
        Ok(())
    }

    /// The text of a document, without tags and what `blank` and `clean` leave out, which is added to `words_left_out`.
    #[inline]
    fn text<'a>(&self, row: &'a Row, column: usize, words_left_out: &mut u64) -> Cow<'a, str> {
        let (options, slots) = (&self.file.options, &self.texts[column].1);
        let text = self.first_of(row, slots);
        if text.is_empty() {
            *words_left_out += slots.first().map_or(0, |&slot| count_words(row.get(slot)));
        }
        let is_plain = || options.clean.is_empty() && memchr::memchr(b'<', text.as_bytes()).is_none();
        if !self.has_raw_cells || is_plain() {
            return text.into();
        }
        let cleaned = options.cleaned(text);
        if let Cow::Owned(cleaned) = &cleaned {
            *words_left_out += words_lost(text, cleaned);
        }
        let readable = cleaned.contains('<').then(|| markup::cell(&cleaned)).flatten();
        match readable.map_or(cleaned, Cow::Owned) {
            Cow::Borrowed(text) => text.into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    #[inline]
    fn first_of<'a>(&self, row: &'a Row, slots: &[usize]) -> &'a str {
        let mut cells = slots.iter().map(|&slot| self.file.options.unless_blank(self.cell(row, slot)));
        cells.find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    #[inline]
    fn cell<'a>(&self, row: &'a Row, slot: usize) -> &'a str {
        let cell = row.get(slot);
        let is_guarded =
            |rest: &&str| self.has_guards && rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
        let guarded = cell.strip_prefix('\'').filter(is_guarded);
        guarded.unwrap_or(cell)
    }

    /// A field's value for the document in the text `column`, unless it is constant.
    #[inline]
    fn value<'a>(&'a self, feed: &Feed, row: &'a Row, column: usize, metadata_row: Option<usize>) -> Option<&'a str> {
        match feed {
            Feed::Constant(_) => None,
            Feed::Cells(slots) => Some(self.first_of(row, slots)),
            Feed::TextColumn => Some(&self.texts[column].0),
            Feed::Metadata(position) => Some(self.file.metadata()?.cell(metadata_row?, *position)),
        }
    }

    #[inline]
    fn metadata_row(&self, row: &Row, column: usize) -> Result<Option<usize>, Diagnostic> {
        let (Some(join), Some(metadata)) = (&self.join, self.file.metadata()) else { return Ok(None) };
        let found = metadata.row_for(self.value(join, row, column, None).unwrap_or_default());
        found.map(Some).map_err(|problem| problem.at(&self.file.place_of(row.line, &metadata.field)))
    }

    fn finish(&self, feed: &Feed, column: ColumnBuilder) -> Column {
        match (feed, self.file.metadata()) {
            (Feed::Constant(constant), _) => constant.clone(),
            (Feed::Metadata(_), Some(metadata)) => column.finish(metadata.notation()),
            _ => column.finish(self.notation),
        }
    }

    /// A spreadsheet's row of totals would be half of the corpus. Only when a batch ends in what may be one is the
    /// file read again, to see whether it is.
    fn refuse_total(&self, batch: &Batch) -> Result<(), Diagnostic> {
        let (Some(table), Some(count), Some(column)) = (self.file.table(), self.file.count_key(), &batch.counts) else {
            return Ok(());
        };
        // A note of the source may follow it, without a count.
        let last = (0..batch.documents.len()).rfind(|&row| !number::is_missing(column.values.get(column.code(row))));
        let term_of = |row: usize| &batch.text[batch.documents[row].start as usize..batch.documents[row].end as usize];
        let Some(last) = last.filter(|&row| is_total_label(term_of(row))) else { return Ok(()) };
        let (mut counts, mut last_line) = (ColumnBuilder::default(), 0);
        table.each_row(Wanted::new(vec![count.into()]), &mut |row| {
            if !number::is_missing(row.get(0)) {
                counts.push(row.get(0));
                last_line = row.line;
            }
            Ok(())
        })?;
        if u64::from(batch.lines[last]) != last_line {
            return Ok(());
        }
        let counts = counts.finish(self.notation);
        let numbers = number::read(&[&counts]).concat();
        let values: Vec<f64> = counts.codes.iter().filter_map(|&code| numbers[code as usize].clone().ok()).collect();
        refuse_total(term_of(last), &values, &table.place_of(last_line, count))
    }
}
