//! Known exports, and the keys that they are written in: frames do not matter, and other files are left alone.

#![no_main]

use shiftreport::corpus::ReadOptions;
use shiftreport_fuzz::{pick, read};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let name = if content.starts_with(b"StartDate") || pick(content, 8) == 0 { "a.csv" } else { "a.txt" };
    let fields = ["author", "date", "id", "name"];
    let found = read(content, &corpus(name, ""), &fields);
    if let Ok(found) = &found {
        let cells = found.texts.len() as u64 + found.blank;
        assert!(found.rows == 0 || cells.is_multiple_of(found.rows), "{found:?}");
        assert!(found.texts.iter().all(|text| !text.is_empty() && text == text.trim()), "{found:?}");
        if found.export.is_none() && found.rows + found.texts.len() as u64 > 0 {
            assert_eq!(Ok(found), read(content, &corpus(name, "export: none"), &fields).as_ref());
        }
    }
    let keys = [
        "export: whatsapp",
        "export: nexis, documents: line",
        "export: gutenberg",
        r"documents: {pattern: '(?m)^(?<author>\w*):?'}",
        r"documents: {pattern: '(?<id>\d)|(?<text>\pL*)'}, clean: {'\s+': ' '}",
        "rows_in: messages",
        "text_column: {first_of: [messages.text, text]}",
        "header_row: none, skip_rows: 1, text_column: 1",
    ];
    let _ = read(content, &corpus(name, keys[pick(content, keys.len() * 7) / 7]), &fields);
});

fn corpus(name: &str, keys: &str) -> ReadOptions {
    let manifest =
        format!("corpora:\n  a: {{path: {name}, {keys}}}\n  b: {{from: a}}\ncomparisons: [{{pair: [a, b]}}]");
    let (study, problems) = shiftreport::study::parse("study.yaml", &manifest, "".as_ref());
    assert_eq!(problems.to_string(), "");
    study.corpora[0].read.clone()
}
