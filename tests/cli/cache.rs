//! A cached build is a cold one, sooner.

use std::fs::{self, File};
use std::sync::atomic::{AtomicU64, Ordering};

use shiftreport::pipeline::Project;
use shiftreport::study;
use shiftreport::tape::Limits;

use crate::study::{Site, Study};

const TAPE: &str = ".shiftreport-cache/study.yaml.tape";
const INDEX: &str = ".shiftreport-cache/study.yaml.index";

const MANIFEST: &str = "
corpora:
  posts: {path: posts/, date_column: date, drop_duplicates: true, excerpts: true}
  red: {from: posts, where: {party: red}}
  blue: {from: posts, where: {party: blue, text: {not: {matches: w7}}}}
comparisons: [{pair: [red, blue], measures: [jsd, {type: lexicon, lexicon: afinn}]}]
timelines: [{corpus: posts, every: month, measures: [{type: frequency, terms: [generously]}], against: none}]
uncertainty: {resamples: 19}
output: {figures: [svg], top: 5}";

fn posts(file: usize, extra: &str) -> String {
    let post = |n: usize| {
        let (party, mood) = (["red", "blue"][n % 2], ["Good", "bad https://t.co/x", "good bad"][n * file % 3]);
        format!("2022-0{}-15,{party},{mood} w{} w{} {extra}\n", file + 1, n % 11, n * n % 17)
    };
    format!("date,party,text\n{}2022-01-01,red,\n", (0..30).map(post).collect::<String>())
}

fn study() -> Study {
    (0..4).fold(Study::new(MANIFEST), |study, file| study.file(&format!("posts/{file}.csv"), posts(file, "")))
}

/// Builds, and asserts that so many files came from the cache and that the site is what a build without one gives.
#[track_caller]
fn build_reusing(study: &Study, files: usize) -> Site {
    let site = study.build();
    let said = site.messages.split_once("Reused").and_then(|(_, rest)| rest.split_whitespace().nth(3)?.parse().ok());
    assert_eq!(said.unwrap_or(0), files, "{}", site.messages);
    let cold = study.run(&["build", "--no-cache", "-o", "cold"]).exits(0);
    assert!(!cold.stderr.contains("Reused"));
    site.assert_same_as(&Site::read(&study.path("cold")));
    site
}

#[test]
fn only_changed_files_are_tokenised_again() {
    let study = study();
    build_reusing(&study, 0);
    build_reusing(&study, 4);
    study.write("posts/2.csv", posts(2, "new"));
    study.write("posts/00.csv", posts(5, "first"));
    build_reusing(&study, 3);
    fs::remove_file(study.path("posts/3.csv")).unwrap();
    build_reusing(&study, 4);
}

#[test]
fn an_edit_that_keeps_the_size_and_date_is_seen() {
    let study = Study::of_corpus("a.txt");
    assert_eq!(study.build().counts(), "happy=3 war=1");
    let modified = study.path("a.txt").metadata().unwrap().modified().unwrap();
    study.write("a.txt", "happy happy sappy war");
    File::options().write(true).open(study.path("a.txt")).unwrap().set_modified(modified).unwrap();
    assert_eq!(study.build().counts(), "happy=2 sappy=1 war=1");
}

#[test]
fn it_survives_a_move_to_a_fresh_checkout() {
    let (old, fresh) = (study(), study());
    old.build();
    fs::rename(old.path(".shiftreport-cache"), fresh.path(".shiftreport-cache")).unwrap();
    build_reusing(&fresh, 4);
}

#[test]
fn later_steps_reuse_the_tape_and_earlier_ones_do_not() {
    let study = study();
    study.build();
    study.set_manifest(&format!("# A new line\n{MANIFEST}\ntext: {{stop_words: [bad], ngrams: 2}}"));
    build_reusing(&study, 4);
    let changes = [
        ("uncertainty:", "text: {remove: [Good]}\nuncertainty:"),
        ("uncertainty:", "text: {tokenizer: whitespace}\nuncertainty:"),
        ("uncertainty:", "text: {keep: [links]}\nuncertainty:"),
        ("matches: w7", "matches: w8"),
        ("path: posts/,", "path: posts/, encoding: latin1,"),
        ("{party: red}", "{file: [0, 1]}"),
        ("drop_duplicates: true", "drop_duplicates: false"),
    ];
    for (old, new) in changes {
        study.set_manifest(MANIFEST);
        study.build();
        study.set_manifest(&MANIFEST.replace(old, new));
        build_reusing(&study, 0);
    }
}

#[test]
fn a_change_of_metadata_is_seen() {
    let study = Study::of_corpus("{path: a/, metadata: {path: meta.csv}, where: {side: x}}");
    let study = study.file("a/1.txt", "one").file("a/2.txt", "two").file("meta.csv", "file,side\n1,x\n2,y\n");
    assert_eq!(study.build().counts(), "one=1");
    study.write("meta.csv", "file,side\n1,y\n2,x\n");
    assert_eq!(study.build().counts(), "two=1");
}

#[test]
fn words_that_only_an_earlier_version_had_change_nothing() {
    // Its stem is gone with the file, so the term is taken as typed, for the stem that it is of another word.
    let study = study().file("posts/0.csv", posts(0, "agre")).file("posts/1.csv", posts(1, "agreed"));
    study.set_manifest(&format!("{}\ntext: {{stem: english}}", MANIFEST.replace("generously", "agre")));
    study.build();
    study.write("posts/0.csv", posts(0, ""));
    assert!(!build_reusing(&study, 3).warnings().contains(&"absent-term"));
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let study = study();
    type Damage = fn(&mut Vec<u8>);
    let (flip, cut): (Damage, Damage) = (|bytes| bytes[9] ^= 1, |bytes| bytes.truncate(bytes.len() / 2));
    for (name, damage, reused) in [(TAPE, flip, 3), (TAPE, cut, 0), (INDEX, flip, 0), (INDEX, cut, 0)] {
        study.build();
        let mut bytes = fs::read(study.path(name)).unwrap();
        damage(&mut bytes);
        study.write(name, bytes);
        build_reusing(&study, reused);
        build_reusing(&study, 4);
    }
}

#[test]
fn it_stays_within_a_few_times_its_fresh_size() {
    let study = study();
    let size = || study.path(TAPE).metadata().unwrap().len();
    study.build();
    let fresh = size();
    for edit in 0..10 {
        study.write("posts/0.csv", posts(0, &format!("e{edit}")));
        study.build();
        assert!(size() < 2 * fresh + fresh / 4, "{} of {fresh}", size());
    }
    fs::rename(study.path("study.yaml"), study.path("other.yaml")).unwrap();
    study.run(&["build", "other.yaml"]).exits(0);
    assert!(!study.path(TAPE).exists());
}

#[test]
fn it_is_kept_out_of_git_and_the_site() {
    let study = study();
    assert_eq!(study.build().files_with("shiftreport-cache"), [""; 0]);
    assert_eq!(fs::read_to_string(study.path(".shiftreport-cache/.gitignore")).unwrap(), "*\n");
}

#[test]
fn a_study_builds_where_no_cache_can_be_written() {
    let study = study().file(".shiftreport-cache", "a file in the way");
    build_reusing(&study, 0);
    build_reusing(&study, 0);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_cache_is_never_written_through() {
    let study = study();
    study.build();
    fs::rename(study.path(TAPE), study.path("own")).unwrap();
    std::os::unix::fs::symlink(study.path("own"), study.path(TAPE)).unwrap();
    let before = fs::read(study.path("own")).unwrap();
    study.write("posts/0.csv", posts(0, "new"));
    build_reusing(&study, 0);
    assert_eq!(fs::read(study.path("own")).unwrap(), before);
}

#[test]
fn other_commands_and_no_cache_write_none() {
    let study = study();
    let context = ["context", "--corpus", "red", "good"];
    let cold = study.run(&context).exits(0).stdout;
    for arguments in [&["check"][..], &["build", "--no-cache"], &["compare", "a.txt", "b.txt", "-o", "out"]] {
        study.run(arguments).exits(0);
    }
    assert!(!study.path(".shiftreport-cache").exists());
    study.build();
    assert_eq!(study.run(&context).exits(0).stdout, cold);
}

#[test]
fn fifty_comparisons_read_their_corpus_once() {
    let part = |n: usize| format!("  c{n}: {{from: all, span: [{}, {}]}}\n", n as f64 / 100.0, (n + 1) as f64 / 100.0);
    let pair = |n: usize| format!("  - {{pair: [c{}, c{}], text: {{stop_words: [w{n}]}}}}\n", 2 * n, 2 * n + 1);
    let (parts, pairs): (String, String) = ((0..100).map(part).collect(), (0..50).map(pair).collect());
    let manifest = format!("corpora:\n  all: a.txt\n{parts}comparisons:\n{pairs}uncertainty: false");
    let study = Study::new("").file("a.txt", "one two three ".repeat(100));
    let (project, read) = (Project::parse("study.yaml", &manifest, &study.path(""), None), AtomicU64::new(0));
    let progress = |bytes| _ = read.fetch_add(bytes, Ordering::Relaxed);
    let report = study::run(&project.open().unwrap(), Limits::default(), &progress).unwrap();
    assert_eq!((report.analyses.len(), read.into_inner()), (50, 1400));
}
