//! CSV, TSV and JSON: frames do not matter, every row is accounted for, and `csv` and `serde_json` agree with us.

#![no_main]

use serde_json::Value;
use shiftreport_fuzz::{path, pick, read};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let is_json = matches!(content.trim_ascii_start(), [b'{' | b'[', ..]);
    let found = read(content, &path(if is_json { "a.json" } else { "a.csv" }), &["id", "user.name"]);
    if let Ok(found) = &found {
        assert!(found.texts.len() as u64 + found.blank == found.rows || found.rows == 0, "{found:?}");
        assert!(found.lines.is_sorted());
    }
    let Some(text) = str::from_utf8(content).ok().filter(|text| !text.contains('\0')) else { return };
    // Tags in a cell, and a lone `NA`, are not read as they are written.
    if text.contains('<') || text.contains("NA") || text.contains("\\u003") {
        return;
    }
    if !is_json {
        check_written_table(text);
    } else if let Some(expected) = json_texts(text) {
        assert_eq!(found.unwrap().texts, expected);
    }
});

/// Takes cells from `text`, has `csv` write them as RFC 4180 says, and reads them back with no setting.
fn check_written_table(text: &str) {
    let choice = pick(text.as_bytes(), 16);
    let (delimiter, text_is_last) = (b",;|\t"[choice % 4], choice & 4 == 0);
    let end = if choice & 8 == 0 { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let cells = reader.records().flatten().flat_map(|record| Vec::from_iter(record.iter().map(String::from)));
    // Quotes in TSV may be only text, so lines that are whole rows without them have two readings.
    let cells: Vec<String> =
        cells.filter(|cell| delimiter != b'\t' || !cell.contains('\t') || !cell.contains(['\r', '\n'])).collect();
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).terminator(end).from_writer(Vec::new());
    for [id, text] in [["id", "text"]].into_iter().chain(cells.iter().map(|cell| ["7", cell])) {
        writer.write_record(if text_is_last { [id, text] } else { [text, id] }).unwrap();
    }
    let written = writer.into_inner().unwrap();
    let found = read(&written, &path("a.csv"), &["id"]);
    let found = found.unwrap_or_else(|problems| panic!("{problems} in {:?}", str::from_utf8(&written)));
    assert_eq!(found.texts, Vec::from_iter(cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())));
    assert!(found.values.iter().all(|values| values == &["7"]) && found.rows == cells.len() as u64);
}

/// The documents that `serde_json` finds, if every row is an object with one `text`, which is a string.
fn json_texts(json: &str) -> Option<Vec<String>> {
    let values: Vec<Value> = serde_json::Deserializer::from_str(json).into_iter().collect::<Result<_, _>>().ok()?;
    let rows = if let [Value::Array(rows)] = values.as_slice() { rows } else { &values };
    let texts: Vec<&str> = rows.iter().map(|row| Some(row["text"].as_str()?.trim())).collect::<Option<_>>()?;
    let has_rivals = json.to_lowercase().matches("text").count() != rows.len();
    (!rows.is_empty() && !has_rivals)
        .then(|| texts.into_iter().filter(|text| !text.is_empty()).map(Into::into).collect())
}
