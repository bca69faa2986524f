//! Past each limit that the book states, a refusal comes within a cap on memory and processor time.

use std::io::Write;

use super::build_after;
use crate::study::{BINARY, PAIR, Run, Study};

/// The cap on memory counts what the allocator reserves, which is 1 GiB from the start.
const CAPS: &str = "ulimit -d 2500000 && ulimit -t 20 && export RAYON_NUM_THREADS=2";

#[track_caller]
fn assert_refused(study: &Study, file: &str, words: &str) {
    let said = build_after(study, CAPS).exits(1).stderr;
    let shown = &said[..said.floor_char_boundary(1000)];
    assert!([words, &format!("--> {file}"), "hint: "].iter().all(|part| said.contains(part)), "{shown}");
    assert!(said.len() < 50_000 && !study.path("_site/index.html").exists(), "{shown}");
}

#[track_caller]
fn assert_manifest_refused(manifest: &str, words: &str) {
    assert_refused(&Study::new(manifest), "study.yaml", words);
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_manifests_size() {
    assert_manifest_refused(&format!("{PAIR}#{}", " ".repeat(4 << 20)), "limit of 4 MiB");
    let directives = lines(100_000, |n| format!("%TAG !t{n}! t"));
    assert_manifest_refused(&format!("{directives}---\n{PAIR}"), "over the limit of 1,000");
    assert_refused(&Study::pair("intro: long.md").file("long.md", " ".repeat(5 << 20)), "long.md", "limit of 4 MiB");
}

#[test]
fn a_manifests_nesting() {
    let plain = ["[".repeat(1_000_000), "{a: ".repeat(200), "- ".repeat(10_000), "&a [*a]".into()];
    let seemingly_closed = ["[\"]\",", "{'}': ", "[ #]\n"].map(|level| level.repeat(600_000));
    for nested in plain.into_iter().chain(seemingly_closed) {
        assert_manifest_refused(&format!("title:\n {nested}"), "limit of 128 levels");
    }
}

#[test]
fn what_aliases_stand_for() {
    let doubling = lines(40, |n| format!("- &a{} [*a{n}, *a{n}]", n + 1));
    let repeated = |value: &str| format!("- &a {value}\n- [{}]", "*a,".repeat(20_000));
    let (wide, long) = (repeated(&format!("[{}]", "x,".repeat(20_000))), repeated(&"x".repeat(1 << 20)));
    let number = repeated(&format!("1.{}", "1".repeat(1 << 20)));
    for manifest in [format!("- &a0 x\n{doubling}"), wide, long, number] {
        assert_manifest_refused(&manifest, "limit of 500,000 values or 16 MiB");
    }
}

/// YAML that is over a limit, with the words that name the limit.
fn excessive_yaml() -> [(String, &'static str); 2] {
    let doubling = lines(40, |n| format!("a{0}: &a{0} [*a{n}, *a{n}]", n + 1));
    [(format!("a0: &a0 x\n{doubling}"), "limit of 500,000 values"), ("[".repeat(50_000), "limit of 128 levels")]
}

#[test]
fn a_palettes_aliases_and_nesting() {
    for (yaml, words) in excessive_yaml() {
        let study = Study::pair("output: {theme: mine}").file("mine/palette.yaml", yaml);
        assert_refused(&study, "mine/palette.yaml", words);
    }
}

#[test]
fn the_aliases_and_nesting_of_a_measure_on_the_command_line() {
    for (yaml, words) in excessive_yaml() {
        let study = Study::pair("");
        let mut shell = study.program("sh");
        shell.args(["-c", &format!("{CAPS} && exec \"$0\" compare a.txt b.txt --measure \"$1\""), BINARY, &yaml]);
        let said = Run::of(shell).exits(1).stderr;
        assert!([words, "--> --measure:", "hint: "].iter().all(|part| said.contains(part)), "{said}");
    }
}

#[test]
fn the_parts_of_a_study() {
    let corpora = |more: String| format!("comparisons: [{{pair: [c0, c1]}}]\ncorpora:\n  c0: a.txt\n{more}");
    let many = lines(2000, |n| format!("  c{}: a.txt", n + 1));
    assert_manifest_refused(&corpora(many), "2,001 corpora, over the limit of 2,000");
    let chain = lines(1999, |n| format!("  c{}: {{from: c{}}}", 1999 - n, 1998 - n));
    assert_manifest_refused(&corpora(chain), "`from` is over the limit of 50");
    let comparisons = lines(1001, |n| format!("- {{id: c{n}, pair: [a, a]}}"));
    assert_manifest_refused(&format!("corpora: {{a: a.txt}}\ncomparisons:\n{comparisons}"), "1,001 analyses, over");
    assert_manifest_refused(
        &format!("{PAIR}measures: [{}]", "jsd,".repeat(101)),
        "101 measures, over the limit of 100",
    );
}

#[test]
fn the_problems_that_are_sought() {
    assert_manifest_refused(&lines(30_000, |n| format!("k{n}: 1")), "500 problems or more");
    let notes = Study::pair("intro: n.md").file("n.md", "`a` {{ }}\n\n".repeat(30_000));
    assert_refused(&notes, "n.md", "500 problems or more");
}

#[test]
fn a_formulas_length() {
    let notes = |text: String| Study::pair("intro: n.md").file("n.md", text);
    assert_refused(&notes(format!("${}x$", "\\left(".repeat(50_000))), "n.md", "limit of 2,000 characters");
    assert_refused(&notes(format!("{{{{ {} }}}}", "x".repeat(100_000))), "n.md", "nothing here is named");
    for deepest in
        [format!("{}x{}", "{ ".repeat(660), "}".repeat(660)), "\\bf".repeat(660) + " x", "\\hat".repeat(499) + " x"]
    {
        build_after(&notes(format!("${deepest}$")), CAPS).exits(0);
    }
}

/// `mebibytes` of `unit`, after `head`. Frames of Zstandard may follow one another, so one serves for all.
fn packed(head: &[u8], unit: &[u8], mebibytes: usize) -> Vec<u8> {
    let pack = |bytes: &[u8]| zstd::encode_all(bytes, 1).unwrap();
    [pack(head), pack(&unit.repeat((1 << 20) / unit.len())).repeat(mebibytes)].concat()
}

#[test]
fn an_archives_expansion() {
    let study = Study::of_corpus("a.md.zst").file("a.md.zst", packed(b"", b"word", 4000));
    assert_refused(&study, "a.md.zst", "over 500 times its size");
}

#[test]
fn a_tokens_length() {
    let long = "a".repeat((64 << 10) + 1);
    for (name, text) in [("a.txt", format!("one {long} two")), ("a.csv", format!("term,count\n{long},1\n"))] {
        assert_refused(&Study::of_corpus(name).file(name, text), name, "aaa` is over the limit of 64 KiB");
    }
}

#[test]
fn a_rows_size() {
    let study = Study::of_corpus("a.jsonl");
    let mut file = std::fs::File::create(study.path("a.jsonl")).unwrap();
    // The rest is a hole, which takes no room on disk.
    file.write_all(format!("{}{{\"text\": \"", "{\"text\": \"a\"}\n".repeat(200_000)).as_bytes()).unwrap();
    file.set_len(4 << 30).unwrap();
    assert_refused(&study, "a.jsonl:200001", "row is over the limit of 256 MiB");
}

#[test]
fn periods_lines_groups_and_pages() {
    let divided = |rows: usize, analysis: &str| {
        let table = lines(rows, |n| format!("{n},{}-01-01,word", 1900 + n % 100));
        Study::new(&format!("corpora: {{a: {{path: t.csv, date_column: date}}}}\n{analysis}"))
            .file("t.csv", format!("id,date,text\n{table}"))
    };
    assert_refused(&divided(100, "timelines: [{corpus: a, every: day}]"), "t.csv", "more than 10,000 days");
    for (rows, analysis, words) in [
        (1, "timelines: [{corpus: a, segments: 10001}]", "from 2 to 10,000"),
        (61, "timelines: [{corpus: a, every: year, by: id}]", "60"),
        (200_001, "groups: [{corpus: a, by: document}]", "200,001 groups, over the limit of 200,000"),
        (200, "groups: [{corpus: a, by: document, against: each}]", "20,100 pages, over the limit of 20,000"),
    ] {
        assert_refused(&divided(rows, analysis), "study.yaml", words);
    }
}
