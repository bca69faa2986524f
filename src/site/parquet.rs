//! A table's download as Parquet, which holds terms exactly as they were counted.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use crate::diagnostic::Diagnostic;
use crate::section::table::{Cell, Column, SHOWN_AS, Style, Table};

/// Counts of terms may be fractional, so a column's type cannot be told from its values without changing with them.
const WHOLE: [&str; 5] = ["rank", "period", "n", "documents", "types"];
const ROWS_PER_GROUP: usize = 1 << 18;

pub fn write(table: &Table) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    write_to(table, &mut bytes)
        .map_err(|error| Diagnostic::new(format!("cannot write `{}` as Parquet: {error}", table.name)))?;
    Ok(bytes)
}

pub fn write_to(table: &Table, out: &mut (dyn Write + Send)) -> Result<(), ParquetError> {
    let columns: Vec<(&str, &Column, Physical)> = table
        .downloaded_columns()
        .into_iter()
        .filter_map(|column| Some((column.key?, column, physical(column, table.rows))))
        .collect();
    let field = |&(key, _, physical): &(&str, &Column, Physical)| {
        let logical = (physical == Physical::BYTE_ARRAY).then_some(LogicalType::String);
        let field = Type::primitive_type_builder(key, physical).with_repetition(Repetition::OPTIONAL);
        field.with_logical_type(logical).build().map(Arc::new)
    };
    let schema = Type::group_type_builder("table").with_fields(columns.iter().map(field).collect::<Result<_, _>>()?);
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema.build()?), Arc::new(properties))?;
    for first in (0..table.rows).step_by(ROWS_PER_GROUP) {
        let mut group = file.next_row_group()?;
        for &(_, column, physical) in &columns {
            let Some(mut writer) = group.next_column()? else { break };
            let cells = (first..table.rows.min(first + ROWS_PER_GROUP)).map(&column.cell);
            let number = |cell| if let Cell::Number(number) = cell { Some(number) } else { None };
            match physical {
                Physical::BOOLEAN => fill::<BoolType>(&mut writer, cells.map(flag)),
                Physical::INT64 => fill::<Int64Type>(&mut writer, cells.map(|cell| Some(number(cell)? as i64))),
                Physical::DOUBLE => fill::<DoubleType>(&mut writer, cells.map(number)),
                _ => fill::<ByteArrayType>(&mut writer, cells.map(text)),
            }?;
            writer.close()?;
        }
        group.close()?;
    }
    file.close().map(drop)
}

fn physical(column: &Column, rows: usize) -> Physical {
    let key = column.key.unwrap_or_default();
    match (0..rows).map(&column.cell).find(|cell| *cell != Cell::Empty) {
        Some(Cell::Text(_) | Cell::Link(..)) => Physical::BYTE_ARRAY,
        Some(Cell::Flag(_)) => Physical::BOOLEAN,
        None if key == "term" || key == SHOWN_AS || matches!(column.heading, Some((_, Style::Text))) => {
            Physical::BYTE_ARRAY
        }
        _ if WHOLE.contains(&key) => Physical::INT64,
        _ => Physical::DOUBLE,
    }
}

fn flag(cell: Cell) -> Option<bool> {
    if let Cell::Flag(flag) = cell { Some(flag) } else { None }
}

fn text(cell: Cell) -> Option<ByteArray> {
    if let Cell::Text(text) | Cell::Link(text, _) = cell { Some(ByteArray::from(&*text)) } else { None }
}

fn fill<T: DataType>(
    writer: &mut SerializedColumnWriter,
    values: impl Iterator<Item = Option<T::T>>,
) -> Result<usize, ParquetError> {
    let mut levels = Vec::new();
    let present: Vec<T::T> = values.inspect(|value| levels.push(i16::from(value.is_some()))).flatten().collect();
    writer.typed::<T>().write_batch(&present, Some(&levels), None)
}
