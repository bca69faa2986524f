//! Parquet: decodes only the wanted columns, a bounded run of rows at a time. A row's line is its number.
//!
//! A struct's members are columns such as `user.name`. Lists and maps are not columns.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::parquet_cells::{Cells, Decoder};
use super::{Chunk, Chunks, Header, Layout, Opened, Row, Sink, Table, Wanted};
use crate::corpus::input::{Input, Meter, Reader};
use crate::corpus::number::Notation;
use crate::diagnostic::Diagnostic;

const KIND: &str = "Parquet file";

struct Parquet;

pub(super) fn open(input: &Input) -> Opened {
    let file = seekable(input, &Meter::default())?;
    let columns = file.metadata().file_metadata().schema_descr().columns().iter();
    let names = columns.map(|column| if column.max_rep_level() == 0 { column.path().string() } else { String::new() });
    Ok((Header { names: names.collect(), notation: Notation::Point, ..Header::default() }, Box::new(Parquet)))
}

/// The format is read from its end, so a compressed or archived file is first unpacked into a temporary one.
fn seekable(input: &Input, meter: &Meter) -> Result<SerializedFileReader<File>, Diagnostic> {
    let file = if input.is_plain() {
        File::open(&input.path)
    } else {
        let mut content = input.open(meter)?;
        tempfile::tempfile().and_then(|mut file| io::copy(&mut content, &mut file).map(|_| file))
    };
    let file = file.map_err(|error| input.unreadable(&error))?;
    input.guarded(KIND, || SerializedFileReader::new(file).map_err(|error| input.damaged(KIND, error)))
}

impl Layout for Parquet {
    fn has_cheap_sample(&self, input: &Input) -> bool {
        input.is_plain()
    }

    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let input = table.input.clone();
        let mut framer = Framer {
            positions: table.positions(&wanted)?,
            file: seekable(&input, &wanted.meter)?,
            undigested: input.is_plain().then(|| input.open(&wanted.meter)).transpose()?,
            scratch: vec![0; input.file.bytes.clamp(1, 128 << 10) as usize],
            wanted,
            decoders: Vec::new(),
            next_group: 0,
            rows_left: 0,
            rows_read: 0,
        };
        Ok(Box::new(std::iter::from_fn(move || input.guarded(KIND, || framer.next(&input)).transpose())))
    }
}

struct Framer {
    file: SerializedFileReader<File>,
    wanted: Wanted,
    positions: Vec<usize>,
    /// The file from start to end, which is read in step with the rows for the sake of its digest alone.
    undigested: Option<Reader>,
    scratch: Vec<u8>,
    /// For each slot, in the current row group. An optional column has none once it has failed.
    decoders: Vec<Option<Decoder>>,
    next_group: usize,
    rows_left: usize,
    rows_read: u64,
}

impl Framer {
    fn next(&mut self, input: &Arc<Input>) -> Result<Option<Chunk>, Diagnostic> {
        let first_line = self.rows_read + 1;
        let (rows, columns) = self.decode(input).map_err(|error| input.damaged(KIND, error))?;
        let all_rows = self.file.metadata().file_metadata().num_rows().max(1);
        let share = if rows == 0 { f64::INFINITY } else { self.rows_read as f64 / all_rows as f64 };
        self.digest_up_to((share * input.file.bytes as f64) as u64).map_err(|error| input.unreadable(&error))?;
        let (input, lines, required) = (input.clone(), first_line..first_line + rows as u64, self.wanted.required);
        Ok((rows > 0).then(|| Box::new(move |sink: Sink| parse(&input, lines, columns, required, sink)) as Chunk))
    }

    /// The next rows of one row group, and how many they are; none at the end.
    fn decode(&mut self, input: &Input) -> Result<(usize, Vec<Option<Cells>>), ParquetError> {
        const MOST_AT_ONCE: usize = 256;
        while self.rows_left == 0 && self.next_group < self.file.num_row_groups() {
            let group = self.file.get_row_group(self.next_group)?;
            let decoder = |(slot, &at): (usize, &usize)| {
                let open =
                    || Ok(Decoder::new(group.get_column_reader(at)?, group.metadata().column(at).column_descr()));
                attempt(input, slot < self.wanted.required, open)
            };
            self.decoders = self.positions.iter().enumerate().map(decoder).collect::<Result<_, ParquetError>>()?;
            self.rows_left = usize::try_from(group.metadata().num_rows())?;
            self.next_group += 1;
        }
        let mut columns: Vec<_> = self.decoders.iter().map(|decoder| decoder.as_ref().map(Decoder::cells)).collect();
        let (mut rows, mut bytes) = (0, 0);
        while self.rows_left > 0 && bytes < self.wanted.chunk_bytes {
            // The steps grow, so that a few very long rows do not overshoot by much.
            let step = (rows + 1).min(MOST_AT_ONCE).min(self.rows_left);
            for (slot, (decoder, cells)) in self.decoders.iter_mut().zip(&mut columns).enumerate() {
                let Some((reader, own)) = decoder.as_mut().zip(cells.as_mut()) else { continue };
                match attempt(input, slot < self.wanted.required, || reader.read(step, own))? {
                    Some(read) => bytes += read,
                    None => (*decoder, *cells) = (None, None),
                }
            }
            (rows, bytes, self.rows_left) = (rows + step, bytes + step, self.rows_left - step);
        }
        self.rows_read += rows as u64;
        Ok((rows, columns))
    }

    fn digest_up_to(&mut self, bytes: u64) -> io::Result<()> {
        while self.wanted.meter.bytes() < bytes
            && let Some(reader) = &mut self.undigested
            && reader.read(&mut self.scratch)? > 0
        {}
        Ok(())
    }
}

/// What `read` gives, or `None` if it fails for a column that is not required.
fn attempt<T>(
    input: &Input,
    is_required: bool,
    read: impl FnOnce() -> Result<T, ParquetError>,
) -> Result<Option<T>, ParquetError> {
    if is_required { read().map(Some) } else { Ok(input.guarded(KIND, || Ok(read().ok())).unwrap_or(None)) }
}

fn parse(
    input: &Input,
    lines: Range<u64>,
    mut columns: Vec<Option<Cells>>,
    required: usize,
    sink: Sink,
) -> Result<(), Diagnostic> {
    let mut row = Row::new(columns.len());
    for line in lines {
        row.start(line);
        for (slot, cells) in columns.iter_mut().enumerate() {
            let written = cells.as_mut().and_then(|cells| row.write(slot, |out| cells.write_next(out)));
            if written.is_none() && slot < required {
                return Err(Diagnostic::new(
                    "a value in this row is neither valid UTF-8 nor a number or date in range",
                )
                .at(&input.place(line, 0))
                .hint("export the column as text"));
            }
        }
        sink(&row)?;
    }
    Ok(())
}
