//! Tables that are not a header above rows: JSON with lists, data frames, missing headers and merged cells.

use super::documents::corpus;
use super::*;

fn documents(name: &str, content: impl AsRef<[u8]>, keys: &str, fields: &[&str]) -> Vec<String> {
    Study::new().with(name, content).read(&corpus(&format!("{{path: {name}, {keys}}}")), fields).documents
}

#[test]
fn rows_in_lists_have_their_own_values_and_those_around_them() {
    let file = r#"{"id": "top", "threads": [
        {"topic": "rain", "posts": [
            {"id": 1, "by": {"name": "Ann"}, "text": "wet"},
            {"text": "cold", "id": 2}]},
        {"posts": [{"text": "dry"}], "topic": "sun"}], "site": "town"}"#;
    let fields = ["id", "by.name", "threads.posts.id", "threads.topic", "site"];
    let expected = ["wet|1|Ann|1|rain|town", "cold|2||2|rain|town", "dry||||sun|town"];
    for keys in ["text_column: Threads.posts.text", "rows_in: threads.posts", ""] {
        assert_eq!(documents("a.json", file, keys, &fields), expected, "{keys}");
    }
    assert_eq!(read_file("a.json", file, &[]).lines, [3, 4, 5]);
}

#[test]
fn a_list_is_taken_for_the_rows_only_where_there_is_no_doubt() {
    let two = r#"{"asked": [{"text": "why"}], "answered": [{"text": "because"}]}"#;
    assert_says(&file_problem("a.json", two), "a.json: there is no column `text`", "`answered.text` and `asked.text`");
    let tags = r#"{"full_text": "rain again #wet", "tags": [{"text": "wet"}]}"#;
    assert_says(&file_problem("a.json", tags), "a.json: there is no column `text`", "`text_column`");
    assert_eq!(read_file("a.json", r#"{"text": "post", "replies": [{"text": "reply"}]}"#, &[]).documents, ["post"]);
    let misspelt = Study::new().with("a.json", two).problem(&corpus("{path: a.json, rows_in: askd}"));
    assert_says(&misspelt, "study.yaml:2:", "did you mean `asked`?");
}

#[test]
fn a_text_in_pieces_is_joined() {
    let file = "{\"text\": [\"un\", {\"type\": \"bold\", \"text\": \"believ\"}, \"able\"]}\n{\"text\": [\"two\", \"words\"]}\n\
                {\"text\": [{\"text\": \"a\"}, {\"text\": \"b\"}]}\n{\"text\": []}\n";
    assert_eq!(read_file("a.jsonl", file, &[]).documents, ["unbelievable", "two words", "a b"]);
    assert_says(
        &file_problem("a.jsonl", "{\"id\": 1, \"text\": [1, 2]}"),
        "a.jsonl:1:1: `text` holds a list",
        "outer.inner",
    );
}

#[test]
fn a_data_frame_is_read_in_each_of_its_layouts() {
    for file in [
        r#"{"id": {"10": 1, "2": 2}, "text": {"10": "red fox", "2": "owl"}}"#,
        r#"{"id": {"x": 1, "y": 2}, "text": {"x": "red fox", "y": "owl"}}"#,
        r#"{"10": {"id": 1, "text": "red fox"}, "2": {"id": 2, "text": "owl"}}"#,
        r#"{"a": {"id": 1, "text": "red fox"}, "b": {"id": 2, "text": "owl"}}"#,
        r#"{"id": [1, 2], "text": ["red fox", "owl"]}"#,
        r#"{"columns": ["id", "text"], "index": [0, 1], "data": [[1, "red fox"], [2, "owl"]]}"#,
        r#"{"schema": {"fields": [{"name": "id"}]}, "data": [{"id": 1, "text": "red fox"}, {"id": 2, "text": "owl"}]}"#,
    ] {
        assert_eq!(read_file("a.json", file, &["id"]).documents, ["red fox|1", "owl|2"], "{file}");
    }
}

#[test]
fn first_of_takes_the_first_column_that_holds_anything() {
    let keys = "text_column: {first_of: [long, absent, text]}, columns: {who: {first_of: [nick, name]}, n: name}";
    let csv = "text,long,name,nick\ncut,whole,Ann,\nshort,,Bo,B\n";
    let json = "{\"text\": \"cut\", \"long\": \"whole\", \"name\": \"Ann\"}\n{\"text\": \"short\", \"name\": \"Bo\", \"nick\": \"B\"}";
    for (name, file) in [("a.csv", csv), ("a.jsonl", json)] {
        assert_eq!(documents(name, file, keys, &["who", "n"]), ["whole|Ann|Ann", "short|B|Bo"]);
    }
    let study = Study::new().with("a.csv", csv);
    assert_says(
        &study.problem(&corpus("{path: a.csv, text_column: {first_of: [lnog, x]}}")),
        "study.yaml:2:",
        "`long`",
    );
}

#[test]
fn columns_go_by_position_without_a_header_and_rows_below_one_can_be_skipped() {
    assert_eq!(
        documents("a.csv", "7,text\n8,more\n", "header_row: none, text_column: 2", &["1"]),
        ["text|7", "more|8"]
    );
    assert_eq!(documents("a.csv", "one\ntwo\n", "header_row: none", &[]), ["one", "two"]);
    let file = "Survey\nid,text\n\nnumber,\"What do you\nthink?\"\n1,fine\n";
    let read = Study::new().with("a.csv", file).read(&corpus("{path: a.csv, skip_rows: 1}"), &["id"]);
    assert_eq!((read.documents, read.lines, read.rows), (vec!["fine|1".into()], vec![6], 1));
    let numbered = Study::new().with("a.csv", "7,text\n").problem(&corpus("{path: a.csv, text_column: 2}"));
    assert_says(&numbered, "study.yaml:2:", "`header_row: none`");
}

#[test]
fn a_bare_na_is_missing_only_where_quotes_would_have_marked_a_word() {
    let read = |file| read_file("a.csv", file, &["region"]).documents;
    assert_eq!(
        read("\"\",\"region\",\"text\"\n\"1\",NA,\"a\"\n\"2\",\"EU\",NA\n\"3\",\"NA\",\"NA\"\n"),
        ["a|", "NA|NA"]
    );
    assert_eq!(read("\"region\";\"text\";\"ok\"\nNA;\"a\";TRUE\n"), ["a|"]);
    assert_eq!(read("region,text\nNA,\"a, b\"\nEU,NA\n"), ["a, b|NA"]);
    assert_eq!(read("region,text\nNA,NA\n"), ["NA|NA"]);
    assert_eq!(read_file("a.csv", "term,count\n\",\",1\nNA,2\n", &[]).documents, [",|1", "NA|2"]);
}

#[test]
fn tags_in_a_cell_are_not_words() {
    let read = read_file("a.csv", "text\nFine.<br /><br />So <i>very</i> fine\n<p></p>\nI <3 a<b\n", &[]);
    assert_eq!((read.documents, read.blank), (["Fine.\n\nSo very fine", "I <3 a<b"].map(String::from).into(), 1));
}

/// A title over both columns, a header, a group merged over three rows, and a text merged over two.
#[test]
fn a_merged_cell_gives_its_value_to_every_row_but_a_merged_text_counts_once() {
    let rows = [
        ["Survey", ""],
        ["group", "text"],
        ["A", "red"],
        ["", "green"],
        ["", "blue"],
        ["B", "grey"],
        ["C", ""],
        ["", "tan"],
    ];
    let cell = |text: &str| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let cells: String = rows.iter().map(|row| format!("<row>{}</row>", row.map(cell).concat())).collect();
    let merged = ["A1:B1", "A3:A5", "B6:B7"].map(|region| format!("<mergeCell ref='{region}'/>")).concat();
    let sheet = format!("<worksheet><sheetData>{cells}</sheetData><mergeCells>{merged}</mergeCells></worksheet>");
    let relationship = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id='r' Type='{kind}' Target='{target}'/></Relationships>")
    };
    let xlsx = zipped(&[
        ("_rels/.rels", relationship("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name='S' sheetId='1' r:id='r'/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", relationship("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ]);
    let cell = |text: &str| {
        let rows = [("A", 3), ("grey", 2)].iter().find(|(merged, _)| *merged == text).map_or(1, |(_, rows)| *rows);
        format!(
            "<table:table-cell table:number-rows-spanned='{rows}' office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let cells: String =
        rows.iter().map(|row| format!("<table:table-row>{}</table:table-row>", row.map(cell).concat())).collect();
    let ods = zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        (
            "content.xml",
            format!("<office:spreadsheet><table:table table:name='S'>{cells}</table:table></office:spreadsheet>")
                .as_bytes(),
        ),
    ]);
    for (name, file) in [("a.xlsx", xlsx), ("a.ods", ods)] {
        assert_eq!(documents(name, &file, "", &["group"]), ["red|A", "green|A", "blue|A", "grey|B", "tan|"], "{name}");
        assert_eq!(documents(name, &file, "skip_rows: 3", &[]), ["grey", "tan"], "{name}");
    }
}
