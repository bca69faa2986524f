//! Doubts that do not stop a build go to the terminal and into `results.json`.

use crate::study::Study;

const DAYS: &str = "date,text\n2022-01-01,x y z\n2022-01-02,x\n2022-01-03,x y y\n";

fn timeline(keys: &str) -> Study {
    let manifest =
        format!("corpora: {{a: {{path: t.csv, date_column: date}}}}\ntimelines: [{{corpus: a, every: day, {keys}}}]");
    Study::new(&manifest).file("t.csv", DAYS)
}

#[track_caller]
fn assert_warns(study: Study, code: &str, words: &str) {
    let site = study.build();
    assert!(site.warnings().contains(&code), "{:?}", site.warnings());
    let heading = format!("warning[{code}]");
    assert!(site.messages.lines().any(|line| line.contains(&heading) && line.contains(words)), "{}", site.messages);
}

#[test]
fn a_sound_study_has_none() {
    assert_eq!(Study::pair("uncertainty: false").build().warnings(), [""; 0]);
}

#[test]
fn too_few_documents_to_test() {
    assert_warns(Study::pair(""), "few-documents", "1 document");
}

#[test]
fn sides_that_share_documents() {
    let corpora = "corpora: {a: t.csv, b: {from: a, where: {date: {not: 2022-01-01}}}}\ncomparisons: [{pair: [a, b]}]";
    assert_warns(Study::new(corpora).file("t.csv", DAYS), "shared-documents", "2 documents");
}

#[test]
fn one_side_over_a_hundred_times_the_other() {
    assert_warns(Study::pair("").file("a.txt", "x ".repeat(404)), "unequal-sizes", "101 times");
    assert!(!Study::pair("").file("a.txt", "x ".repeat(400)).build().warnings().contains(&"unequal-sizes"));
}

#[test]
fn a_lexicon_that_scores_almost_nothing() {
    let study = Study::pair("measures: [{type: lexicon, lexicon: afinn}]");
    assert_warns(study.file("a.txt", format!("happy {}", "x ".repeat(199))), "low-coverage", "0.50%");
}

#[test]
fn files_in_no_readable_format() {
    assert_warns(Study::of_corpus("d").file("d/x.txt", "x").file("d/y.rtf", "{\\rtf1}"), "skipped-files", "y.rtf");
}

#[test]
fn an_event_outside_the_timeline() {
    assert_warns(timeline("events: {1999-01-01: Launch}"), "event-outside", "Launch");
}

#[test]
fn a_followed_term_that_never_occurs() {
    assert_warns(timeline("measures: [{type: frequency, terms: [absent]}]"), "absent-term", "`absent`");
}

#[test]
fn periods_too_small_for_the_sample() {
    assert_warns(timeline("text: {sample: 2}"), "small-periods", "1 day");
}

#[test]
fn a_listed_word_that_the_tokenizer_splits() {
    assert_warns(Study::pair("text: {exclude: [well-known]}"), "unmatched-entry", "`well-known`");
}

#[test]
fn labmt_on_text_that_is_not_english() {
    let study = Study::pair("measures: [{type: lexicon, lexicon: labmt}]").file("a.txt", "happy zzz qqq ".repeat(400));
    assert_warns(study, "low-coverage", "knows only 33%");
}

#[test]
fn a_listed_value_that_no_document_has() {
    let study = |test: &str| {
        let corpora = format!(
            "corpora: {{a: {{path: t.csv, where: {{party: {test}}}}}, b: {{path: t.csv, where: {{party: tory}}}}}}"
        );
        Study::new(&format!("{corpora}\ncomparisons: [{{pair: [a, b]}}]"))
            .file("t.csv", "party,text\nLabour,x y\nGreen,x z\nTory,y z\n")
    };
    assert_warns(study("[labour, Gren]"), "unmatched-value", "`Gren`");
    assert_warns(study("{not: Tori}"), "unmatched-value", "`Tori`");
    assert!(!study("[labour, GREEN, '']").build().warnings().contains(&"unmatched-value"));
}

#[test]
fn text_that_was_encoded_twice_is_named_by_every_command_that_counts() {
    let study = Study::of_corpus("t.csv").file("t.csv", "text\nfine\nI donâ€™t\n");
    for arguments in [&["build"][..], &["compare", "t.csv", "b.txt"], &["count", "--corpus", "a", "-o", "-"]] {
        let said = study.run(arguments).exits(0).stderr;
        assert!(["warning[encoded-twice]", "--> t.csv:3", "UTF-8"].iter().all(|part| said.contains(part)), "{said}");
    }
    // The second time, it comes from the cache.
    assert_warns(study, "encoded-twice", "1 file of `a`");
    assert_warns(Study::of_corpus("{path: a.txt, encoding: latin1}").file("a.txt", "café"), "encoded-twice", "twice");
}

#[test]
fn text_that_is_sound_repaired_left_out_or_seldom_garbled_raises_nothing() {
    let is_quiet = |study: Study| !study.build().warnings().contains(&"encoded-twice");
    assert!(is_quiet(Study::pair("").file("a.txt", "NÃO «IRMÃ» AMANHÃ…")));
    assert!(is_quiet(Study::pair("text: {replace: {â€™: ’}}").file("a.txt", "donâ€™t")));
    assert!(is_quiet(Study::of_corpus("{path: t.csv, where: {n: 1}}").file("t.csv", "n,text\n1,fine\n2,cafÃ©\n")));
    assert!(is_quiet(Study::pair("").file("a.txt", "fine ".repeat(10_000) + "cafÃ©")));
}

#[test]
fn unspaced_script_under_the_whitespace_tokenizer() {
    let study = |settings: &str, text: &str| Study::pair(settings).file("a.txt", text);
    let (whitespace, sentence) = ("text: {tokenizer: whitespace}", "今天天气很好，我们一起去公园。");
    assert_warns(study(whitespace, sentence), "unspaced-script", "`whitespace`");
    assert_warns(study(&format!("measures: [{{type: jsd, {whitespace}}}]"), sentence), "unspaced-script", "`a`");
    for quiet in [study(whitespace, "中华人民共和国 成立 了 。"), study("", sentence)] {
        assert!(!quiet.build().warnings().contains(&"unspaced-script"));
    }
}
