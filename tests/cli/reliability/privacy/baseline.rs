//! What `changes.md` repeats of an earlier build, and what it still notices.

use std::fs;

use serde_json::Value;

use super::{PUBLIC, parties, posts};
use crate::study::{Site, Study};

const NOTHING: &str = "Nothing: the inputs, totals, findings and top terms are as they were";

fn changes(study: &Study) -> String {
    study.run(&["build", "--baseline", "_site/results.json"]).exits(0);
    Site::read(&study.path("_site")).text("changes.md").to_owned()
}

const LETTERS: &str = r"corpora:
  all: {path: letters/, name_fields: '(?<side>[ab])\d', where: {file: {not: [nobody]}}}
  a: {from: all, where: {side: a}}
  b: {from: all, where: {side: b}}
text: {remove: [zork], stop_words: [we], exclude: list.txt}
comparisons: [{pair: [a, b], measures: [{type: jsd, top: 4}, log_odds]}]
groups: [{corpus: all, by: side, against: none, measures: [tf_idf]}]";

/// Twenty letters, of which two have a secret that ranks high.
fn letters(more: &str) -> Study {
    let study = Study::new(&format!("{LETTERS}\n{more}")).file("list.txt", "quux\n");
    for n in 0..20 {
        let own = if n < 2 { format!("secret{n} ").repeat(4) } else { String::new() };
        let (side, words) = [("a", "war"), ("b", "peace")][n % 2];
        study.write(&format!("letters/{side}{n} Mueller.txt"), format!("we zork quux want w{} {words} {own}", n % 3));
    }
    study
}

/// A study whose site is as version 0.1.0 wrote it: all spelt out, and without the keys that came later.
fn built_by_0_1_0() -> Study {
    fn forget(value: &mut Value) {
        if let Value::Object(keys) = value {
            keys.retain(|key, _| !["private", "replace", "removed_passages"].contains(&key.as_str()));
            keys.values_mut().for_each(forget);
        }
    }
    let study = letters(PUBLIC);
    let mut results = study.build().results;
    assert!(["secret0", "Mueller", "zork"].iter().all(|secret| results.to_string().contains(secret)));
    forget(&mut results);
    fs::remove_dir_all(study.path("_site")).unwrap();
    study.write("old.json", results.to_string());
    study.set_manifest(LETTERS);
    study
}

fn changes_since_0_1_0(study: &Study) -> String {
    study.run(&["build", "--baseline", "old.json"]).exits(0);
    let changes = Site::read(&study.path("_site")).text("changes.md").to_owned();
    assert!(["secret", "Mueller", "zork", "quux"].iter().all(|secret| !changes.contains(secret)), "{changes}");
    changes
}

#[test]
fn the_private_form_of_the_same_results_is_no_change() {
    let changes = changes_since_0_1_0(&built_by_0_1_0());
    assert!(changes.contains(NOTHING), "{changes}");
}

#[test]
fn changes_to_a_folder_and_a_list_are_told_without_what_older_results_spelt() {
    let study = built_by_0_1_0();
    fs::remove_file(study.path("letters/a0 Mueller.txt")).unwrap();
    study.write("letters/a20 Mueller.txt", "war");
    study.write("letters/b21 Mueller.txt", "peace");
    study.write("list.txt", "plugh\n");
    study.set_manifest(&LETTERS.replace("[zork]", "[zork, quux]"));
    let changes = changes_since_0_1_0(&study);
    let lines = [
        "- ‘letters/’ changed, and has 21 files instead of 20",
        "- 1 file changed: ‘list.txt’",
        "- **a-vs-b/jsd** has other settings for ‘text’",
        "Left: 1 term that the site no longer shows",
    ];
    lines.iter().for_each(|line| assert!(changes.contains(line), "no `{line}` in\n{changes}"));
}

#[test]
fn one_private_build_notices_another_list_of_the_same_length_and_an_edited_file() {
    let study = letters("");
    study.build();
    assert!(changes(&study).contains(NOTHING));
    study.set_manifest(&LETTERS.replace("[we]", "[war]"));
    let told = changes(&study);
    assert!(told.contains("- **a-vs-b/jsd** takes out 10 tokens instead of 20 by ‘stop\\_words’"), "{told}");
    assert!(!told.contains("‘war’"), "{told}");
    study.write("letters/a4 Mueller.txt", "war");
    assert!(changes(&study).contains("- ‘letters/’ changed, and still has 20 files"));
    study.set_manifest(&format!("{}\n{PUBLIC}", LETTERS.replace("[we]", "[war]")));
    assert!(!changes(&study).contains("### Inputs"));
}

#[test]
fn a_term_or_group_that_the_author_has_since_taken_out_is_not_named() {
    let analysis = "groups: [{id: g, corpus: posts, by: author, against: none, measures: [jsd, log_odds]}]";
    let extra = [(1, "mueller mueller"), (6, "mueller mueller")];
    let study = Study::new(&parties(analysis)).file("posts.csv", posts(&extra).replace(",a3,", ",Kowalski,"));
    let site = study.build();
    assert!(site.measure("jsd")["finding"].as_str().unwrap().contains("mueller"));
    let manifest = parties(&format!("{analysis}\ntext: {{exclude: [mueller]}}"));
    study.set_manifest(&manifest.replace("date_column: year", "where: {author: {not: Kowalski}}"));
    let changes = changes(&study);
    assert!(changes.contains("- 1 group removed, in **g**") && changes.contains("  - After: "), "{changes}");
    assert!(!changes.contains("mueller") && !changes.contains("Kowalski"), "{changes}");
}
