//! The same three documents give the same numbers in every format and variant.

use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::json;

use crate::study::Study;

const TEXTS: [&str; 3] = ["We won, at \"last\"", "café; we & they", "last 🎉"];
const CSV: &str = "id,text\n1,\"We won, at \"\"last\"\"\"\n2,café; we & they\n3,last 🎉\n";

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn bzip(text: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each of `texts`, escaped as XML, between `open` and `close`.
fn tagged(texts: &[&str], open: &str, close: &str) -> String {
    texts.iter().map(|text| format!("{open}{}{close}", text.replace('&', "&amp;"))).collect()
}

/// An xlsx file with the one sheet `Answers`.
pub fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        format!(r#"<Relationships><Relationship Id="r1" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let row = |cells: &&[&str]| format!("<row>{}</row>", tagged(cells, r#"<c t="inlineStr"><is><t>"#, "</t></is></c>"));
    let rows: String = rows.iter().map(row).collect();
    let sheets = r#"<sheets><sheet name="Answers" sheetId="1" r:id="r1"/></sheets>"#;
    zip(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{KINDS}">{sheets}</workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn docx() -> Vec<u8> {
    const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    let body = tagged(&TEXTS, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>");
    zip(&[("word/document.xml", &format!(r#"<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>"#))])
}

/// Each text is one glyph, of which the file says what it stands for.
fn pdf() -> String {
    let line = |text: &str| {
        let units: String = text.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        format!("/Span << /ActualText <FEFF{units}> >> BDC (x) Tj EMC 0 -40 Td ")
    };
    let page = format!("BT /F 10 Tf 72 500 Td {}ET", TEXTS.map(line).concat());
    format!(
        "%PDF-1.7\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n2 0 obj << /Type /Pages /Kids [3 0 R] >> endobj\n\
         3 0 obj << /Type /Page /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >> endobj\n\
         4 0 obj << /Length {} >> stream\n{page}\nendstream endobj\n\
         5 0 obj << /Subtype /Type1 /BaseFont /Helvetica >> endobj\ntrailer << /Root 1 0 R >>",
        page.len()
    )
}

fn parquet() -> Vec<u8> {
    let schema = Arc::new(parse_message_type("message rows { required binary text (UTF8); }").unwrap());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<ByteArrayType>().write_batch(&TEXTS.map(ByteArray::from), None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    file.into_inner().unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// `table`, which has commas between its cells and none within them, as people save it.
fn variants(table: &str) -> Vec<Vec<u8>> {
    let (header, rows) = table.split_once('\n').unwrap();
    let texts = [
        table.to_owned(),
        table.replace(',', ";"),
        table.replace(',', "\t"),
        table.replace('\n', "\r\n"),
        table.replace('\n', "\n\n"),
        format!("\u{feff}{table}"),
        format!("A title above the table\n\n{table}"),
        format!(" {} \n{rows}", header.to_uppercase().replace(',', " , ")),
    ];
    texts.map(Vec::from).into_iter().chain([utf16(table, u16::to_le_bytes), utf16(table, u16::to_be_bytes)]).collect()
}

#[track_caller]
fn assert_reads(name: &str, keys: &str, bytes: impl AsRef<[u8]>) {
    let site = Study::of_corpus(&format!("{{path: {name}, {keys}}}")).file(name, &bytes).build();
    let file = format!("{name}: {}", String::from_utf8_lossy(bytes.as_ref()));
    assert_eq!(site.counts(), "at=1 café=1 last=2 they=1 we=2 won=1 🎉=1", "{file}");
    assert_eq!(site.analysis()["corpora"][0]["documents"], 3, "{file}");
}

#[test]
fn every_format_of_running_text() {
    let page = format!("<style>p {{}}</style><script>hidden()</script>{}", tagged(&TEXTS, "<p>", "</p>"));
    let markdown = "# We *won*, at \"last\"\n\n[café](menu.html); we &amp; they\n\n- last 🎉\n";
    assert_reads("t.txt", "documents: paragraph", TEXTS.join("\n\n"));
    assert_reads("t.txt", "documents: line", utf16(&TEXTS.join("\r\n"), u16::to_le_bytes));
    assert_reads("t.md", "documents: paragraph", markdown);
    assert_reads("t.html", "documents: paragraph", page);
    assert_reads("t.docx", "documents: paragraph", docx());
    assert_reads("t.pdf", "documents: paragraph", pdf());
    assert_reads("t.odt", "documents: paragraph", zip(&[("content.xml", &tagged(&TEXTS, "<text:p>", "</text:p>"))]));
    let tei = format!("<TEI><teiHeader>title</teiHeader><text>{}</text></TEI>", tagged(&TEXTS, "<p>", "</p>"));
    assert_reads("t.xml", "documents: paragraph", tei);
    assert_reads("t.srt", "documents: paragraph", tagged(&TEXTS, "1\n00:00:01,000 --> 00:00:02,000\n", "\n\n"));
    let words = |text: &str| text.split(' ').map(|form| format!("1\t{form}{}\n", "\t_".repeat(8))).collect::<String>();
    assert_reads("t.conllu", "", TEXTS.map(|text| format!("# newdoc\n{}\n", words(text))).concat());
    let cues = tagged(&TEXTS, "\n\n00:01.000 --> 00:02.000\n<v Ann>", "</v>");
    assert_reads("t.vtt", "documents: paragraph", format!("WEBVTT{cues}"));
}

#[test]
fn every_format_of_table() {
    let objects = TEXTS.map(|text| json!({"text": text}));
    assert_reads("t.csv", "", CSV);
    assert_reads("t.csv", "", CSV.replace("won, at", "won,\nat"));
    assert_reads("t.tsv", "", format!("id\ttext\n1\t{}\n2\t{}\n3\t{}\n", TEXTS[0], TEXTS[1], TEXTS[2]));
    assert_reads("t.json", "", format!("{:#}", json!(objects)));
    assert_reads("t.jsonl", "", objects.map(|object| object.to_string()).join("\n"));
    assert_reads("t.xlsx", "", workbook(&[&["text"], &TEXTS[..1], &TEXTS[1..2], &TEXTS[2..]]));
    assert_reads("t.parquet", "", parquet());
}

#[test]
fn every_compression() {
    let (head, tail) = CSV.split_at(12);
    assert_reads("t.csv.gz", "", [gzip(head), gzip(tail)].concat());
    assert_reads("t.csv.bz2", "", bzip(CSV));
    assert_reads("t.csv.zst", "", zstd::encode_all(CSV.as_bytes(), 0).unwrap());
    assert_reads("t.zip", "", zip(&[("inner/t.csv", CSV)]));
    assert_reads("t.zip", "", zip(&[("1.txt", TEXTS[0]), ("2.txt", TEXTS[1]), ("3.txt", TEXTS[2])]));
}

#[test]
fn a_corpus_in_every_variant() {
    for bytes in variants("id,text\n1,\"We won at\nlast\"\n2,café we & they\n3,last 🎉\n") {
        assert_reads("t.csv", "", bytes);
    }
}

#[test]
fn a_lexicon_in_every_variant() {
    let with_decimal_commas = b"word;score\nhappy;7,5\nwar;1,5\n".to_vec();
    for bytes in variants("word,score\nhappy,7.5\nwar,1.5\n").into_iter().chain([with_decimal_commas]) {
        let study = Study::pair("lexicons: {own: l.csv}\nmeasures: [{type: lexicon, lexicon: own}]");
        let site = study.file("l.csv", &bytes).build();
        assert_eq!(site.measure("own")["averages"][0], 6.0, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_stop_list_in_every_variant() {
    for bytes in variants("word,source\nwar,mine\nthe,mine\n") {
        let study = Study::pair("text: {stop_words: s.csv}\nmeasures: [proportion]").file("a.txt", "mine war title");
        assert_eq!(
            study.file("s.csv", &bytes).build().counts(),
            "mine=1 title=1",
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}
