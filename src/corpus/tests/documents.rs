//! Documents by pattern, element and turn, and the keys that clean a file.

use super::*;

/// The reading keys of a corpus, as a manifest gives them.
pub(super) fn corpus(keys: &str) -> ReadOptions {
    let manifest = format!("corpora:\n  a: {keys}\n  b: {{from: a}}\ncomparisons: [{{pair: [a, b]}}]");
    let (study, problems) = crate::study::parse("study.yaml", &manifest, "".as_ref());
    assert_eq!(problems.to_string(), "");
    study.corpora[0].read.clone()
}

const TRANSCRIPT: &str = "Recorded live\n\nHOST: Good evening.\nAnd welcome.\r\nGUEST:\nGUEST: Glad to be here.\n";

#[test]
fn each_match_is_a_document_with_its_groups_as_fields() {
    let options = corpus(r"{path: a.txt, documents: {pattern: '(?m)^(?<Who>[A-Z]+): ?(?<text>.*)$'}}");
    let read = Study::new().with("a.txt", TRANSCRIPT).read(&options, &["who", "file"]);
    assert_eq!(read.documents, ["Good evening.|HOST|a", "Glad to be here.|GUEST|a"]);
    assert_eq!((read.lines, read.blank, read.words_left_out), (vec![3, 6], 1, 7));
}

#[test]
fn without_a_text_group_a_match_heads_the_text_up_to_the_next() {
    let options = corpus(r"{path: a.txt, documents: {pattern: '(?m)^(?<who>[A-Z]+):'}}");
    let read = Study::new().with("a.txt", TRANSCRIPT).read(&options, &["who"]);
    assert_eq!(read.documents, ["Good evening.\nAnd welcome.|HOST", "Glad to be here.|GUEST"]);
    assert_eq!(read.words_left_out, 5);
}

#[test]
fn a_file_in_which_the_pattern_finds_nothing_is_named() {
    let options = corpus(r"{path: ., documents: {pattern: '^CHAPTER'}}");
    let study = Study::new().with("a.txt", "CHAPTER one").with("b.txt", "Preface\nCHAPTER two").with("c.txt", " \n");
    assert_says(&study.problem(&options), "b.txt: the pattern of `documents` matches nothing", "(?m)");
}

#[test]
fn an_element_is_a_document_with_its_attributes_as_fields() {
    let play = "<play>\n<sp who='Ann'><l>Stay.</l></sp>\n<sp who='Bo' aside='yes'><l>I go.</l></sp></play>";
    let study = Study::new().with("a.xml", play).with("b.xml", "<play><sp who='Cy'>Hm.</sp></play>");
    let read = study.read(&corpus("{path: ., documents: {element: sp}}"), &["who", "aside"]);
    assert_eq!(
        (read.documents, read.lines),
        (["Stay.|Ann|", "I go.|Bo|yes", "Hm.|Cy|"].map(String::from).into(), vec![2, 3, 1])
    );
    let misspelt = study.problem(&corpus("{path: a.xml, documents: {element: sps}}"));
    assert_says(&misspelt, "study.yaml:2:", "did you mean `sp`?");
}

#[test]
fn subtitles_give_a_document_for_each_turn_or_as_documents_says() {
    let cues = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>One.\n\n00:03.000 --> 00:04.000\n<v Ann>Two.\n\n00:05.000 --> 00:06.000\n<v Bo>Three.\n";
    let study = Study::new().with("a.vtt", cues).with("a.txt", cues);
    for name in ["a.vtt", "a.txt"] {
        assert_eq!(study.read(&path(name), &["speaker"]).documents, ["One.\n\nTwo.|Ann", "Three.|Bo"]);
    }
    assert_eq!(study.read(&corpus("{path: a.vtt, documents: paragraph}"), &[]).documents, ["One.", "Two.", "Three."]);
}

#[test]
fn clean_comes_before_a_file_is_divided_and_blank_empties_texts_and_fields() {
    let study = Study::new()
        .with("a.txt", "From: Ann\n\nfirst\n\n-- \nSent from\n\nmy phone")
        .with("a.csv", "who,text\n-99,so [sic] it is\nBo,-99\n");
    let letter = corpus(
        r"{path: a.txt, documents: paragraph, head_fields: 'From: (?<who>.*)', clean: {'\AFrom.*': '', '(?s)-- \n.*': ''}}",
    );
    let read = study.read(&letter, &["who"]);
    assert_eq!((read.documents, read.words_left_out), (vec!["first|Ann".into()], 7));
    let read = study.read(&corpus(r"{path: a.csv, blank: -99, clean: {' \[sic\]': ''}}"), &["who"]);
    assert_eq!((read.documents, read.blank, read.words_left_out), (vec!["so it is|".into()], 1, 2));
    assert_says(
        &study.problem(&corpus("{path: a.txt, head_fields: 'To: (?<who>.*)'}")),
        "study.yaml:2:",
        "start of `a.txt`",
    );
}

#[test]
fn markup_and_json_are_never_read_as_prose_whatever_the_name() {
    let files = [
        "<!DOCTYPE html><p class=x>red <b>fox</b></p>",
        "<div id=main>red fox</div>",
        "<!-- notes -->\n<notes>\n <note>red fox</note></notes>",
        "<?xml version='1.0'?><doc kind='a'>red fox</doc>",
        "{\"id\": 1, \"text\": \"red fox\"}\n",
        "[\n {\"text\": \"red fox\"}\n]",
        "var posts =\n [{\"text\": \"red fox\"}];",
        "1\n00:00:01,000 --> 00:00:02,000\nred fox\n",
    ];
    for (content, name) in files.into_iter().flat_map(|content| [(content, "a.txt"), (content, "a.php")]) {
        assert_eq!(read_file(name, content, &[]).documents, ["red fox"], "{content}");
    }
    assert_says(&file_problem("a.tex", "% draft\n\\documentclass{article}\n"), "a.tex: the file is LaTeX", "PDF");
    for prose in [
        "[1] See above.",
        "[\"Yes\"] she said.",
        "{sic} \"so\": it went",
        "<s> red fox </s>",
        "<3 you",
        "<I><A> yes </I>",
        "Let x = [1, 2]",
        "It = \"so\"",
        "1\n2 --> 3",
        "% of \\ votes",
    ] {
        assert_eq!(read_file("a.txt", prose, &[]).documents, [prose]);
    }
}

#[test]
fn a_pointer_to_a_large_file_is_refused_in_every_format() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for name in ["a.txt", "a.csv", "a.json", "a.txt.gz", "a.zip", "a.xlsx", "a.parquet", "a.docx", "a.odt", "a.xml"] {
        let problem = file_problem(name, pointer);
        assert!(problem.contains("Git LFS pointer") && problem.contains("git lfs pull"), "{problem}");
    }
}
