//! JSON arrays and JSON Lines, as a table with a row for each object and a column such as `user.name` for each value.
//!
//! The content decides which it is, since the extensions are used loosely. A bare string is a row with only `text`.

mod frame;
mod nested;
mod outline;
mod row;

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use self::nested::Levels;
use self::outline::Outline;
use self::row::Picker;
use super::{Chunk, Chunks, Header, Layout, Opened, Row, Sink, Table, Wanted};
use crate::corpus::blocks::{Block, Blocks, Limit, after_last_line, count_line_ends, lines};
use crate::corpus::evident::assignment_bytes;
use crate::corpus::input::{Input, Meter};
use crate::corpus::number::Notation;
use crate::corpus::settings::Settings;
use crate::diagnostic::Diagnostic;

const SAMPLE_BYTES: usize = 128 << 10;

/// The first row may be the whole of an export.
const FIRST_ROW: Limit = Limit { bytes: Limit::DOCUMENT.bytes, ..Limit::ROW };

#[derive(Clone, Copy, PartialEq)]
enum Json {
    /// A row on each line, so that any line end is a row's end.
    Lines,
    /// Rows one after another, each on any number of lines.
    Sequence,
    Array,
}

struct JsonTable {
    json: Json,
    /// The key of the list or object in which the rows lie. Empty for the file's own rows.
    rows_in: String,
    /// For a data frame, the keys by which its layout was told. It is read by way of JSON Lines.
    frame: Option<Vec<String>>,
    /// Whether its first rows took little reading, as those of an export that is one large object do not.
    has_short_start: bool,
}

pub(super) fn open(input: &Arc<Input>, settings: &Settings, expected: &[String]) -> Opened {
    let (mut json, mut outline, mut frame) = (Json::Lines, Outline::default(), None);
    let mut has_short_start = true;
    let mut blocks = blocks_of(input, &Meter::default(), SAMPLE_BYTES)?;
    if let Some(mut block) = blocks.next(FIRST_ROW, |bytes| Json::of(bytes).after_last_row(bytes, true))? {
        json = Json::of(&block.bytes);
        has_short_start = block.bytes.len() <= 8 * SAMPLE_BYTES;
        let mut text = block.take_text()?;
        if let Some(lines) = block.last.then(|| frame::as_lines(&text, expected)).flatten() {
            text = lines[..after_last_line(&lines.as_bytes()[..SAMPLE_BYTES.min(lines.len())]).unwrap_or(lines.len())]
                .into();
            (json, frame) = (Json::Lines, Some(expected.to_vec()));
        }
        json.each_row(&block, &text, |_, rest| {
            let mut values = Deserializer::from_str(rest).into_iter::<&RawValue>();
            values.next().transpose()?.inspect(|row| outline.add_row(row.get()));
            Ok(Ok(values.byte_offset()))
        })?;
    }
    let rows_in = outline.rows_in(expected, settings.rows_in.as_ref())?;
    let header = Header {
        names: outline.columns(&rows_in),
        notation: Notation::Point,
        is_sparse: true,
        listed_keys: outline.listed_keys(),
        rival_keys: if rows_in.is_empty() { outline.keys_in_lists(expected) } else { Vec::new() },
        ..Header::default()
    };
    Ok((header, Box::new(JsonTable { json, rows_in, frame, has_short_start })))
}

/// The blocks of the JSON itself, without the assignment that makes a script of it.
fn blocks_of(input: &Arc<Input>, meter: &Meter, block_bytes: usize) -> Result<Blocks, Diagnostic> {
    let mut blocks = Blocks::open(input, meter, block_bytes)?;
    blocks.skip(assignment_bytes(blocks.head()))?;
    Ok(blocks)
}

/// The bytes that a row took, or the caller's own problem with it, or else the parser's.
type Taken = serde_json::Result<Result<usize, Diagnostic>>;

impl Json {
    fn of(start: &[u8]) -> Self {
        let start = start.trim_ascii_start();
        let first_line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        match start.first() {
            Some(b'[') => Self::Array,
            _ if serde_json::from_slice::<IgnoredAny>(first_line).is_ok() => Self::Lines,
            _ => Self::Sequence,
        }
    }

    /// Passes over what may lie between rows. `in_array` follows the brackets.
    fn next_row(self, bytes: &[u8], mut at: usize, in_array: &mut bool) -> Option<usize> {
        loop {
            match *bytes.get(at)? {
                b'[' if self == Self::Array && !*in_array => *in_array = true,
                b']' if *in_array => *in_array = false,
                byte if byte == b',' || byte == b';' || byte.is_ascii_whitespace() => {}
                _ => return Some(at),
            }
            at += 1;
        }
    }

    fn after_last_row(self, bytes: &[u8], first_block: bool) -> Option<usize> {
        if self == Self::Lines {
            return after_last_line(bytes).filter(|&end| !first_block || !bytes[..end].trim_ascii().is_empty());
        }
        // The parser takes a number that stops at its sign or point for a mistake, not for the end of its input.
        let bytes = &bytes[..bytes.iter().rposition(|byte| b"}\"\n".contains(byte))? + 1];
        let (mut end, mut in_array) = (0, self == Self::Array && !first_block);
        while let Some(start) = self.next_row(bytes, end, &mut in_array) {
            let mut values = Deserializer::from_slice(&bytes[start..]).into_iter::<IgnoredAny>();
            match values.next()? {
                Ok(_) => end = start + values.byte_offset(),
                Err(error) if error.is_eof() || end > 0 => break,
                // It is reported when the block is parsed.
                Err(_) => return Some(bytes.len()),
            }
        }
        Some(end)
    }

    /// Gives `read` the line of each row and the text that starts with it, which is empty for an empty line.
    fn each_row(self, block: &Block, text: &str, mut read: impl FnMut(u64, &str) -> Taken) -> Result<(), Diagnostic> {
        let bytes = text.as_bytes();
        let mut take = |line, rest: Range<usize>| match bytes[rest.clone()].first() {
            None | Some(b'{' | b'"') => {
                read(line, &text[rest.clone()]).map_err(|error| broken(block, bytes, rest.start, &error))?
            }
            Some(_) => Err(Diagnostic::new("a JSON object should start here")
                .at(&block.place_after(&bytes[..rest.start]))
                .hint("each row is an object such as `{\"text\": \"…\"}`, in an array or on its own line")),
        };
        if self == Self::Lines {
            for (line, range) in (block.line..).zip(lines(text)) {
                let mut start = self.next_row(&bytes[..range.end], range.start, &mut false).or(Some(range.end));
                while let Some(at) = start {
                    start = self.next_row(&bytes[..range.end], at + take(line, at..range.end)?, &mut false);
                }
            }
            return Ok(());
        }
        let (mut line, mut counted, mut end, mut in_array) = (block.line, 0, 0, self == Self::Array && !block.first);
        while let Some(start) = self.next_row(bytes, end, &mut in_array) {
            if self == Self::Array && !in_array {
                let problem = Diagnostic::new("this lies after the end of the JSON array");
                return Err(problem.at(&block.place_after(&bytes[..start])).hint("move it inside, or remove it"));
            }
            line += count_line_ends(&bytes[counted..start]);
            (counted, end) = (start, start + take(line, start..bytes.len())?);
        }
        if block.last && in_array {
            let problem = Diagnostic::new("the JSON array is never closed").at(&block.place_after(bytes));
            return Err(problem.hint("the file may be cut short; fetch or export it again"));
        }
        Ok(())
    }

    fn parse(self, mut block: Block, wanted: &Wanted, sink: Sink) -> Result<(), Diagnostic> {
        let text = block.take_text()?;
        let mut picker = Picker::new(wanted);
        self.each_row(&block, &text, |line, rest| {
            picker.row.start(line);
            let taken = if rest.is_empty() { 0 } else { picker.read(rest)? };
            Ok(match picker.nested_text {
                Some(slot) => Err(not_text(&block, line, &wanted.keys[slot])),
                None => sink(&picker.row).map(|()| taken),
            })
        })
    }

    fn parse_nested(self, mut block: Block, wanted: &Wanted, levels: &Levels, sink: Sink) -> Result<(), Diagnostic> {
        let text = block.take_text()?;
        let mut reader = levels.reader();
        self.each_row(&block, &text, |mut line, rest| {
            let mut values = Deserializer::from_str(rest).into_iter::<&RawValue>();
            let Some(outer) = values.next().transpose()? else { return Ok(Ok(0)) };
            let mut counted = 0;
            let mut take = |member: &str, row: &mut Row, nested_text: Option<usize>| {
                let start = member.as_ptr().addr() - rest.as_ptr().addr();
                line += count_line_ends(&rest.as_bytes()[counted..start]);
                (counted, row.line) = (start, line);
                nested_text.map_or_else(|| sink(row), |slot| Err(not_text(&block, line, &wanted.keys[slot])))
            };
            Ok(reader.read(outer.get(), 0, &mut take)?.map(|()| values.byte_offset()))
        })
    }
}

fn not_text(block: &Block, line: u64, key: &str) -> Diagnostic {
    Diagnostic::new(format!("`{key}` holds a list or an object here, not text"))
        .at(&block.input.place(line, 0))
        .hint("name the text inside an object as `outer.inner` in `text_column`")
}

/// `error` is from parsing the row at `start`. Syntax errors never quote the input.
fn broken(block: &Block, bytes: &[u8], start: usize, error: &serde_json::Error) -> Diagnostic {
    let lines_before = bytes[start..].split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let offset = start + lines_before.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let (cause, remedy) = match error.is_eof() {
        true => {
            ("it ends in the middle of a value", "mend or remove the row; if it is the last, the file is cut short")
        }
        false if bytes[offset.min(bytes.len())..].starts_with(b"NaN") => {
            ("it has `NaN`", "write `null` for a missing value, as `to_json` in pandas does")
        }
        false => (cause.split(" at line ").next().unwrap_or_default(), "mend or remove the row"),
    };
    let place = block.place_after(&bytes[..offset.min(bytes.len())]);
    Diagnostic::new(format!("this is not valid JSON: {cause}")).at(&place).hint(remedy)
}

impl Layout for JsonTable {
    fn has_cheap_sample(&self, _: &Input) -> bool {
        self.has_short_start
    }

    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let (json, input, mut first) = (self.json, &table.input, true);
        let mut blocks = match &self.frame {
            Some(expected) => {
                let lines = frame::as_lines(&Blocks::whole_text(input, &wanted.meter)?, expected);
                let lines = lines
                    .ok_or_else(|| input.error("this file changed while it was being read").hint("build again"))?;
                Blocks::of_text(input, lines, wanted.chunk_bytes)
            }
            None => blocks_of(input, &wanted.meter, wanted.chunk_bytes)?,
        };
        let levels = (!self.rows_in.is_empty()).then(|| Arc::new(Levels::new(&self.rows_in, table, &wanted)));
        let wanted = Arc::new(wanted);
        Ok(Box::new(std::iter::from_fn(move || {
            let is_first = std::mem::take(&mut first);
            let limit = if is_first { FIRST_ROW } else { Limit::ROW };
            let block = blocks.next(limit, |bytes| json.after_last_row(bytes, is_first)).transpose()?;
            let (wanted, levels) = (wanted.clone(), levels.clone());
            let parse = move |block, sink: Sink| match levels {
                Some(levels) => json.parse_nested(block, &wanted, &levels, sink),
                None => json.parse(block, &wanted, sink),
            };
            Some(block.map(|block| Box::new(move |sink: Sink| parse(block, sink)) as Chunk))
        })))
    }
}
