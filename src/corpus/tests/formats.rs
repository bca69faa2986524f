//! The same rows in every format, and what each format adds.

use super::*;

const CSV: &str = "id,text,party\n1,\"We won, at \"\"last\"\"\",D\n2,\"Two\nlines; café\",R\n3,,D\n4,#tag 🎉,\n";
const JSON_LINES: &str = r##"{"id":1,"text":"We won, at \"last\"","party":"D"}
{"party":"R","id":2,"Text":"Two\nlines; caf\u00e9","more":[{"text":"no"}]}
{"id":3,"text":null,"party":"D"}
{"id":4,"text":"#tag \ud83c\udf89"}
"##;
const PARQUET: &[u8] = include_bytes!("rows.parquet");
const WORKBOOK: &[u8] = include_bytes!("rows.xlsx");

fn every_format() -> Vec<(&'static str, Vec<u8>)> {
    let array = format!("[{}]", JSON_LINES.trim().replace('\n', ","));
    let indented = serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&array).unwrap()).unwrap();
    let (head, tail) = CSV.as_bytes().split_at(20);
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(CSV.as_bytes()).unwrap();
    vec![
        ("a.csv", CSV.into()),
        ("a.CSV", utf16(CSV)),
        ("a.jsonl", JSON_LINES.into()),
        ("a.json", JSON_LINES.replace('\n', "\r\n").into()),
        ("a.json", JSON_LINES.replace("{\"", "{\n  \"").into()),
        ("a.json", array.into()),
        ("a.ndjson", indented.into()),
        ("a.parquet", PARQUET.into()),
        ("a.parquet.gzip", PARQUET.into()),
        ("a.xlsx", WORKBOOK.into()),
        ("a.csv.gz", [gzip(head), gzip(tail)].concat()),
        ("a.csv.bz2", bzip2.finish().unwrap()),
        ("a.jsonl.zst", zstd::encode_all(JSON_LINES.as_bytes(), 1).unwrap()),
        ("a.parquet.gz", gzip(PARQUET)),
        ("b.zip", zipped(&[("in/a.csv", CSV.as_bytes()), ("__MACOSX/in/._a.csv", b"\0")])),
        ("b.zip", zipped(&[("a.csv.gz", &gzip(CSV.as_bytes()))])),
        ("b.zip", zipped(&[("a.xlsx", WORKBOOK)])),
    ]
}

#[test]
fn the_same_rows_in_every_format_give_the_same_documents() {
    for (name, content) in every_format() {
        let read = read_file(name, content, &["id", "party", "file"]);
        assert_eq!(read.documents, ["We won, at \"last\"|1|D|a", "Two\nlines; café|2|R|a", "#tag 🎉|4||a"], "{name}");
        assert_eq!((read.rows, read.blank), (4, 1), "{name}");
    }
}

#[test]
fn the_digest_is_of_the_file_as_stored() {
    let request = Request { fields: Vec::new(), optional: 0, cuts: Cuts::Never, frame_bytes: 16 };
    let digest = |name: &str, content: &[u8]| {
        let study = Study::new().with(name, content);
        study.open(&path(name)).unwrap().frames(0, &request).digest().unwrap()
    };
    for (name, content) in every_format().into_iter().filter(|(name, _)| !name.ends_with("zip")) {
        assert_eq!(digest(name, &content), blake3::hash(&content), "{name}");
    }
    assert_eq!(digest("a.zip", &zipped(&[("a.txt", b"words")])), blake3::hash(b"words"));
}

#[test]
fn a_binary_format_that_is_cut_short_is_an_error() {
    let is_binary =
        |name: &str| !name.to_lowercase().ends_with("csv") && !name.ends_with("json") && !name.ends_with("jsonl");
    for (name, content) in every_format().into_iter().filter(|(name, _)| is_binary(name)) {
        assert_says(&file_problem(name, &content[..content.len() - 9]), name, "damaged or cut short");
    }
}

#[test]
fn a_damaged_byte_never_panics_and_a_zip_notices_it() {
    let request = Request { fields: Vec::new(), optional: 0, cuts: Cuts::Never, frame_bytes: 64 };
    let read = |name: &str, content: &[u8], at: usize| {
        let mut content = content.to_vec();
        content[at] ^= 0x55;
        let study = Study::new().with(name, content);
        study.open(&path(name)).and_then(|source| read_all(&source, &request))
    };
    for (name, content) in every_format() {
        let steps = (0..content.len()).step_by(content.len() / 40 + 1);
        assert!(steps.filter(|&at| read(name, &content, at).is_err()).count() > 0, "{name}");
    }
    assert!(read("a.zip", &zipped(&[("a.txt", b"a few words of text")]), 40).is_err());
}

#[test]
fn an_archive_that_expands_without_measure_is_refused() {
    let bomb = zstd::encode_all(&*"word ".repeat(1 << 20).into_bytes(), 1).unwrap().repeat(60);
    let study = Study::new().with("a.txt.zst", bomb);
    let request = Request { fields: Vec::new(), optional: 0, cuts: Cuts::AtWhiteSpace, frame_bytes: 1 << 20 };
    let problem = study.open(&path("a.txt.zst")).unwrap().frames(0, &request).digest().unwrap_err();
    assert_says(&study.shown(problem), "a.txt.zst: the archive expands", "unpack it");
}

#[test]
fn parquet_values_read_as_they_would_print() {
    let fields = ["day", "instant", "clock", "price", "share", "flag", "big", "user.name"];
    assert_eq!(
        read_file("a.parquet", include_bytes!("typed.parquet"), &fields).documents,
        [
            "a|1790-01-08|2022-01-31T14:30:00Z|2022-01-31T14:30:00|-0.05|0.1|true|18446744073709551615|ann",
            "b||1969-12-31T23:59:59Z||1234.50|2|false|0|",
        ]
    );
}

#[test]
fn parquets_rarer_types_and_last_dates_are_read() {
    let read = |content: &[u8], fields| read_file("a.parquet", content, fields).documents;
    assert_eq!(
        read(include_bytes!("rare.parquet"), &["half", "wide", "day", "int96"]),
        [
            format!("a|1.5|-2.{}|9999-12-31|9999-12-31T23:59:59Z", "0".repeat(38)),
            format!("b|-65504|{0}.{0}|0001-01-01|1969-12-31T23:59:59Z", "9".repeat(38)),
        ]
    );
    assert_eq!(read(include_bytes!("interval.parquet"), &["wait", "kind"]), ["a|P14M3DT1.5S|x"]);
}

#[test]
fn a_workbook_gives_iso_dates_and_its_own_row_numbers() {
    let read = read_file("a.xlsx", WORKBOOK, &["when", "share"]);
    let values: Vec<_> = read.documents.iter().map(|document| document.split_once('|').unwrap().1).collect();
    assert_eq!(values, ["2022-01-31|0.3", "2022-01-31T14:30:00|", "|true"]);
    assert_eq!(read.lines, [4, 5, 7]);
}

#[test]
fn every_kind_of_workbook_gives_the_same_values_and_passes_over_a_hidden_sheet() {
    let workbooks: [(&str, &[u8]); 4] = [
        ("a.xlsx", include_bytes!("typed.xlsx")),
        ("a.xls", include_bytes!("typed.xls")),
        ("a.xlsb", include_bytes!("typed.xlsb")),
        ("a.ods", include_bytes!("typed.ods")),
    ];
    for (name, content) in workbooks {
        let read = read_file(name, content, &["day", "clock", "time", "length", "number"]);
        let expected = [
            "café 🎉\nline two|1790-01-08|2022-01-31T14:30:00|14:30:00|36:00:00|0.3",
            "x & <y>|9999-12-31|2022-01-31T23:59:59|00:00:00|01:30:00|",
        ];
        assert_eq!(
            (read.documents, read.lines, read.blank),
            (expected.map(String::from).into(), vec![4, 6], 1),
            "{name}"
        );
        assert_says(&file_problem(name, &content[..content.len() / 2]), name, "damaged or cut short");
    }
}

#[test]
fn a_sheet_is_chosen_by_name_or_position_when_several_fit() {
    let study = Study::new().with("a.xlsx", WORKBOOK);
    let options = |sheet: Option<&str>| ReadOptions {
        text_columns: vec![key("answer")],
        table: TableOptions { sheet: sheet.map(key), ..TableOptions::default() },
        ..path("a.xlsx")
    };
    assert_says(&study.problem(&options(None)), "a.xlsx: the sheets `2021` and `2022`", "`sheet`");
    assert_eq!(study.read(&options(Some("2022")), &[]).documents, ["from 2022"]);
    assert_eq!(study.read(&options(Some("3")), &[]).documents, ["from 2021"]);
    assert_says(&study.problem(&options(Some("Row"))), "study.yaml:7:3", "did you mean `Rows`?");
}

#[test]
fn json_reaches_nested_and_late_keys() {
    let early = "{\"post\":{\"Body\":\"a\"},\"user\":{\"name\":\"ann\",\"tags\":[1, 2]},\"id\":12345678901234567890}\n";
    let late = "{\"post.body\":\"half \\ud83d\",\"user\":null,\"rare\":true}";
    let padding = format!("{{\"padding\":\"{}\"}}\n", "x".repeat(200_000));
    let study = Study::new().with("dump", [early, &padding, late].concat());
    let options = ReadOptions { text_columns: vec![key("post.body")], ..path("dump") };
    let read = study.read(&options, &["user.name", "user.tags", "id", "rare"]);
    assert_eq!(read.documents, ["a|ann|[1, 2]|12345678901234567890|", "half \u{fffd}||||true"]);
    assert_eq!(read.lines, [1, 3]);
    assert_says(&study.try_read(&options, &["user.nam"]).unwrap_err(), "study.yaml:7:3", "`user.name`?");
}

#[test]
fn an_array_of_strings_is_a_column_of_text() {
    assert_eq!(read_file("a.json", r#"["one", "", "two"]"#, &[]).documents, ["one", "two"]);
}

#[test]
fn broken_json_is_placed_and_not_quoted() {
    let cases = [
        ("{\"text\":\"a\"}\n{\"text\":\"secret\n{\"text\":\"c\"}\n", "a.json:2:15: this is not valid JSON", "mend"),
        ("{\"text\":\"a\"}\n{\"text\": secret}\n", "a.json:2:10: this is not valid JSON", "mend"),
        ("{\"text\":\"a\"}\n{\"text\": NaN}\n", "a.json:2:10", "`null`"),
        ("[{\"text\":\"a\"},\n{\"text\":\"b\"},\n", "a.json:3:1: the JSON array is never closed", "cut short"),
        ("[{\"text\":\"a\"}]\n\"secret\"\n", "a.json:2:1: this lies after the end of the JSON array", "move it"),
        ("[{\"text\":\"a\"},\n[\"secret\"]]", "a.json:2:1: a JSON object should start here", "each row"),
        ("{\"text\":\"a\"}\n{\"text\":[[\"secret\"]]}", "a.json:2:1: `text` holds a list", "`text_column`"),
    ];
    for (content, start, remedy) in cases {
        let problem = file_problem("a.json", content);
        assert_says(&problem, start, remedy);
        assert!(!problem.contains("secret"), "{problem}");
    }
}
