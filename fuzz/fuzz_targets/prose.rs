//! Text and every marked-up format: frames do not matter, and no word of plain text is lost or split.

#![no_main]

use std::io::{Cursor, Write};

use shiftreport::corpus::{Documents, ReadOptions};
use shiftreport_fuzz::{allow_caught_panics, key, path, pick, read};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let documents = [Documents::File, Documents::Paragraph, Documents::Line][pick(content, 3)].clone();
    let words = |name, content: &[u8]| {
        let texts =
            read(content, &ReadOptions { documents: Some(key(documents.clone())), ..path(name) }, &[]).ok()?.texts;
        assert!(texts.iter().all(|text| !text.is_empty() && text == text.trim()), "{texts:?}");
        Some(words_of(&texts.join(" ")))
    };
    for name in ["a.md", "a.html", "a.xml", "a.vtt"] {
        words(name, content);
    }
    if content.starts_with(b"%PDF-") {
        allow_caught_panics();
        words("a.pdf", content);
    }
    words("a.docx", &docx(content));
    words("a.odt", &zipped("content.xml", content));
    words("a.txt", content);
    let Ok(text) = str::from_utf8(content) else { return };
    // With a sentence before it, no text is evidently in another format.
    let text = &format!("It says: {text}");
    let Some(found) = words("a.txt", text.as_bytes()) else { return };
    assert_eq!(found, words_of(text));
    if !text.contains('\0') {
        let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
        assert_eq!(words("a.html", format!("<p>{escaped}</p>").as_bytes()).as_ref(), Some(&found));
        assert_eq!(words("a.xml", format!("<TEI>{escaped}</TEI>").as_bytes()).as_ref(), Some(&found));
        let odt = zipped("content.xml", format!("<text:p>{escaped}</text:p>").as_bytes());
        assert_eq!(words("a.odt", &odt).as_ref(), Some(&found));
        assert_eq!(words("a.docx", &docx(format!("<w:p><w:t>{escaped}</w:t></w:p>").as_bytes())), Some(found));
    }
});

fn words_of(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn docx(body: &[u8]) -> Vec<u8> {
    zipped("word/document.xml", body)
}

fn zipped(name: &str, body: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file(name, stored).unwrap();
    archive.write_all(body).unwrap();
    archive.finish().unwrap().into_inner()
}
