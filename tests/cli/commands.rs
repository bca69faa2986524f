//! `check`, `compare`, `context` and `lexicons`, and wrong usage.

use crate::study::{Site, Study, assert_near, number};

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [&["biuld"][..], &["compare", "a.txt"], &["build", "--nonsense"]] {
        assert!(Study::pair("").run(arguments).exits(2).stderr.contains("Usage"));
    }
}

#[test]
fn a_missing_manifest_is_named() {
    assert!(Study::pair("").run(&["build", "other.yaml"]).exits(1).stderr.contains("other.yaml"));
}

#[test]
fn paths_are_relative_to_the_manifest() {
    let study = Study::pair("").file("inner/s.yaml", "corpora: {a: x.txt, b: ../b.txt}\ncomparisons: [{pair: [a, b]}]");
    study.write("inner/x.txt", "inner");
    study.run(&["build", "inner/s.yaml"]).exits(0);
    assert_eq!(Site::read(&study.path("inner/_site")).counts(), "inner=1");
}

#[test]
fn check_writes_nothing() {
    let study = Study::pair("");
    assert!(study.run(&["check"]).exits(0).stderr.contains("no problems"));
    assert_eq!(std::fs::read_dir(study.path("")).unwrap().count(), 3);
}

#[test]
fn compare_draws_bars_without_colour_or_files() {
    let study = Study::pair("");
    let shown = study.run(&["compare", "a.txt", "b.txt"]).exits(0).stdout;
    assert!(["0.250 bits", "peace", "█"].iter().all(|part| shown.contains(part)), "{shown}");
    assert!(!shown.contains('\x1b') && !study.path("_site").exists());
}

#[test]
fn compare_writes_a_site_when_given_a_folder() {
    let study = Study::pair("").file("own.csv", "happy,8\nwar,2\npeace,7\n");
    study.run(&["compare", "a.txt", "b.txt", "--measure", "own.csv", "-o", "out"]).exits(0);
    assert_near(number(&Site::read(&study.path("out")).measure("own")["total"]), -1.75);
}

#[test]
fn compare_names_a_missing_file() {
    assert!(Study::pair("").run(&["compare", "a.txt", "gone.txt"]).exits(1).stderr.contains("gone.txt"));
}

#[test]
fn context_shows_each_use_with_its_source() {
    let study = Study::of_corpus("t.csv").file("t.csv", "text\nThe War is over.\nNo wars here.\nA cold war began.\n");
    let run = study.run(&["context", "--corpus", "a", "war"]).exits(0);
    assert_eq!(run.stdout, "t.csv, line 2:    The War is over.\nt.csv, line 4: A cold war began.\n");
    assert!(run.stderr.contains("2 uses"));
    let phrase = study.run(&["context", "--corpus", "a", "cold war"]).exits(0);
    assert_eq!(phrase.stdout, "t.csv, line 4: A cold war began.\n");
}

#[test]
fn context_takes_a_manifest_before_its_options() {
    let run = Study::pair("").run(&["context", "study.yaml", "--corpus", "a", "war"]).exits(0);
    assert_eq!(run.stdout, "a.txt: happy happy happy war\n");
}

#[test]
fn lexicons_lists_each_with_its_credit() {
    let listed = Study::pair("").run(&["lexicons"]).exits(0).stdout;
    for part in
        ["labmt", "Dodds", "afinn", "Nielsen", "vader", "Hutto", "socialsent-1850", "socialsent-2000", "Hamilton"]
    {
        assert!(listed.contains(part), "{part}");
    }
}
