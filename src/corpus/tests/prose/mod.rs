//! Text files: documents, cuts, encodings and markup.

mod html;
mod office;
mod pdf;
mod subtitles;
mod xml;

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::corpus::blocks::{Blocks, Limit};
use crate::corpus::input::{Input, Meter};
use crate::corpus::markup::{self, Excerpt};
use crate::diagnostic::Diagnostic;

fn split(name: &str, content: impl AsRef<[u8]>, documents: Documents) -> Read {
    Study::new().with(name, content).read(&ReadOptions { documents: Some(documents.into()), ..path(name) }, &[])
}

/// What `read` makes of a study's only file.
fn read_input<T>(name: &str, content: impl AsRef<[u8]>, read: impl Fn(&Arc<Input>) -> T) -> T {
    let study = Study::new().with(name, content);
    read(&crate::corpus::paths::single(&key(name), study.root()).unwrap().into())
}

/// A file's readable text, with `|` between paragraphs.
fn text_of(name: &str, content: impl AsRef<[u8]>) -> String {
    read_input(name, content, |input| markup::readable(input, &Meter::default())).unwrap().unwrap().replace("\n\n", "|")
}

/// Each excerpt as `line: text name=value`, with `|` between paragraphs.
fn shown(excerpts: Result<Vec<Excerpt>, Diagnostic>) -> Vec<String> {
    let show = |Excerpt { line, text, fields }: Excerpt| {
        let fields: String = fields.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("{line}: {}{fields}", text.replace("\n\n", "|"))
    };
    excerpts.unwrap().into_iter().map(show).collect()
}

#[test]
fn files_paragraphs_and_lines_end_alike_on_every_system() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "\n one two\nthree \n \u{a0}\n\nfour\n".replace('\n', end);
        let lines = split("a.txt", &text, Documents::Line);
        assert_eq!((lines.documents, lines.blank), (vec!["one two".into(), "three".into(), "four".into()], 3));
        assert_eq!(split("a.txt", &text, Documents::Paragraph).documents, [&format!("one two{end}three"), "four"]);
        assert_eq!(split("a.txt", &text, Documents::File).documents, [text.trim()]);
    }
}

#[test]
fn a_blank_file_is_counted() {
    for documents in [Documents::File, Documents::Paragraph, Documents::Line] {
        for name in ["a.txt", "a.md", "a.html", "a.xml", "a.srt", "a.vtt", "a.docx", "a.odt", "a.pdf"] {
            assert_eq!(split(name, "", documents.clone()), Read { blank: 1, ..Read::default() }, "{name}");
        }
    }
}

#[test]
fn a_long_document_is_cut_only_where_the_request_allows() {
    let study = Study::new().with("a.txt", "aa bb cc\ndd ee");
    let source = study.open(&path("a.txt")).unwrap();
    let pieces = |cuts| {
        let request = Request { fields: Vec::new(), optional: 0, cuts, frame_bytes: 6 };
        source.frames(0, &request).map(|frame| frame.unwrap().parse().unwrap().text).collect::<Vec<_>>()
    };
    assert_eq!(pieces(Cuts::AtWhiteSpace), ["aa bb", " cc", "\ndd ee"]);
    assert_eq!(pieces(Cuts::AtLineEnds), ["aa bb cc", "\ndd ee"]);
    assert_eq!(pieces(Cuts::Never), ["aa bb cc\ndd ee"]);
}

#[test]
fn a_stretch_with_no_end_stops_at_the_limit() {
    let study = Study::new().with("a.txt", vec![b'x'; 3 << 20]);
    let input = crate::corpus::paths::single(&key("a.txt"), study.root()).unwrap().into();
    let mut blocks = Blocks::open(&input, &Default::default(), 1000).unwrap();
    let problem = blocks.next(Limit { bytes: 2 << 20, ..Limit::ROW }, |_| None).err().unwrap();
    assert_says(&study.shown(problem), "a.txt:1:1: this row is over the limit of 2 MiB", "never closed");
}

#[test]
fn encodings_come_from_a_mark_or_the_manifest_and_are_never_guessed() {
    let study = Study::new()
        .with("t/a.txt", b"fine\r\nna\xefve")
        .with("t/b.txt", utf16("wide é"))
        .with("t/jp.txt", b"\x93\x8c\x8b\x9e");
    assert_says(&study.problem(&path("t/a.txt")), "t/a.txt:2:3: these bytes are not valid UTF-8", "`encoding`");
    let with = |pairs: &[(&str, &str)]| {
        let encoding = pairs.iter().map(|(glob, label)| (key(glob), key(label))).collect();
        ReadOptions { table: TableOptions { encoding, ..TableOptions::default() }, ..path("t") }
    };
    assert_eq!(
        study.read(&with(&[("jp*", "Shift_JIS"), ("*", "cp1252")]), &[]).documents,
        ["fine\r\nnaïve", "wide é", "東京"]
    );
    assert_says(
        &study.problem(&with(&[("*", "euc-jp")])),
        "t/a.txt:2:3: these bytes are not valid EUC-JP",
        "`encoding`",
    );
    assert_says(&study.problem(&with(&[("*", "windows-1522")])), "study.yaml:7:3", "did you mean `windows-1252`?");
    assert_says(&study.problem(&with(&[("c.txt", "latin1")])), "study.yaml:7:3: `c.txt` matches no file", "`a.txt`");
}

#[test]
fn a_named_file_is_text_unless_it_evidently_is_not() {
    assert_eq!(read_file("notes.log", "words\0", &["file"]).documents, ["words\0|notes"]);
    assert_says(&file_problem("a.txt", "%PDF-1.7"), "a.txt: the file is not text: it is a PDF", "`.pdf`");
    assert_says(&file_problem("a.txt", &utf16("no mark")[2..]), "a.txt: the file is not text", "`encoding: utf-16`");
}

#[test]
fn a_git_lfs_pointer_is_refused_and_prose_about_one_is_not() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for name in ["a.txt", "a.md", "a.html", "a.xml", "a.srt", "a.csv", "a.jsonl"] {
        let start = format!("{name}: the file is not text: it is a Git LFS pointer");
        assert_says(&file_problem(name, pointer), &start, "`git lfs pull`");
    }
    let prose = "version https://git-lfs.github.com/spec/v1 is its first line";
    assert_eq!(read_file("a.txt", prose, &[]).documents, [prose]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_word_is_lost_or_split_whatever_the_frame(text in "[aé \r\n\u{a0}\u{3000}]{0,40}") {
        for documents in [Documents::File, Documents::Paragraph, Documents::Line] {
            let joined = split("a.txt", &text, documents).documents.join(" ");
            prop_assert!(joined.split_whitespace().eq(text.split_whitespace()));
        }
    }
}
