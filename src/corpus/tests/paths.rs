//! Which files a path leads to.

use super::*;

fn published(study: &Study, paths: &[&str]) -> Vec<String> {
    let options = ReadOptions { paths: paths.iter().map(|written| key(written)).collect(), ..ReadOptions::default() };
    study.open(&options).unwrap().files.into_iter().map(|file| file.published).collect()
}

fn folder() -> Study {
    let names = [
        "b.TXT",
        "a.txt",
        "a/z.md",
        "x.log",
        "scan.png",
        ".hidden.txt",
        ".git/c.txt",
        "~$lock.docx",
        "site/.nojekyll",
        "site/index.html",
    ];
    names.iter().fold(Study::new(), |study, name| study.with(&format!("t/{name}"), "words"))
}

#[test]
fn a_folder_is_read_in_name_order_without_hidden_files_or_sites() {
    let study = folder();
    assert_eq!(published(&study, &["./t/"]), ["t/a/z.md", "t/a.txt", "t/b.TXT"]);
    let skipped = study.open(&path("t")).unwrap().skipped;
    assert_eq!(skipped.iter().map(|file| &file.published).collect::<Vec<_>>(), ["t/scan.png", "t/x.log"]);
    assert_says(&study.problem(&path("t/site")), "study.yaml:7:3", "built site");
}

#[test]
fn globs_match_files_and_folders_and_each_file_is_read_once() {
    let study = folder().with("t/q[1].txt", "words");
    assert_eq!(published(&study, &["t/?.txt"]), ["t/a.txt", "t/b.TXT"]);
    assert_eq!(published(&study, &["**/*.md"]), ["t/a/z.md"]);
    assert_eq!(published(&study, &["t/a*"]), ["t/a/z.md", "t/a.txt"]);
    assert_eq!(published(&study, &["t/*.log"]), ["t/x.log"]);
    assert_eq!(published(&study, &["t/q[1].txt"]), ["t/q[1].txt"]);
    assert_eq!(published(&study, &["t/b.TXT", "t/a/../?.txt", "t/a.txt"]), ["t/b.TXT", "t/a/../a.txt"]);
}

#[test]
fn paths_that_lead_nowhere_are_reported_together_with_suggestions() {
    let study = folder().with("speeches/a.png", "");
    let options =
        ReadOptions { paths: ["speaches/*.txt", "t/*.csv", "speeches"].map(key).into(), ..ReadOptions::default() };
    let problems = study.problem(&options);
    let problems: Vec<&str> = problems.lines().collect();
    assert_says(problems[0], "study.yaml:7:3: there is no file or folder `speaches`", "did you mean `speeches/*.txt`?");
    assert_says(problems[1], "study.yaml:7:3: `t/*.csv` matches no file", "`a.txt`");
    assert_says(problems[2], "study.yaml:7:3: `speeches` holds no file that can be read", "`speeches/a.png`");
}

#[test]
fn an_absolute_path_is_never_published() {
    let (study, elsewhere) = (folder(), folder());
    let absolute = |study: &Study, below| study.root().join(below).to_str().unwrap().to_owned();
    assert_eq!(published(&study, &[&absolute(&study, "t/a")]), ["t/a/z.md"]);
    assert_eq!(
        published(&study, &[&absolute(&elsewhere, "t/a"), &absolute(&elsewhere, "t/a.txt")]),
        ["a/z.md", "a.txt"]
    );
}

#[test]
fn a_path_through_the_home_folder_is_published_from_below_it() {
    let home = std::env::home_dir().and_then(|home| Some(home.file_name()?.to_str()?.to_owned()));
    let Some(home) = home else { return };
    let study = Study::new().with(&format!("users/{home}/data/a.txt"), "words").with("study/study.yaml", "");
    let source =
        Source::open(&path(&format!("../users/{home}/data")), &study.root().join("study"), &|_| false).unwrap();
    assert_eq!(source.files[0].published, "data/a.txt");
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_loops_end() {
    let study = Study::new().with("t/a.txt", "words").with("other/b.txt", "words");
    for (target, link) in
        [("..", "t/up"), (".", "t/self"), ("a.txt", "t/z.txt"), ("../other", "t/more"), ("gone", "t/broken")]
    {
        std::os::unix::fs::symlink(target, study.root().join(link)).unwrap();
    }
    assert_eq!(published(&study, &["t"]), ["t/a.txt", "t/more/b.txt"]);
}

#[test]
fn a_zip_archive_is_a_folder() {
    let study = Study::new()
        .with("all.zip", zipped(&[("b.txt", b"two"), ("x/a.txt", b"three"), ("a.txt", b"one"), ("i.png", b"")]));
    assert_eq!(study.read(&path("all.zip"), &["folder"]).documents, ["one|all", "two|all", "three|x"]);
    assert_eq!(study.open(&path("all.zip")).unwrap().skipped[0].published, "all.zip/i.png");
}

#[test]
fn a_key_that_applies_to_no_file_is_an_error() {
    let study = Study::new().with("t/a.txt", "prose").with("t/b.csv", "body\ncell\n");
    let text_columns = vec![key("body")];
    let documents = Some(Located::new(Documents::Line, &key("").place));
    let sheet = TableOptions { sheet: Some(key("1")), ..TableOptions::default() };
    let both = ReadOptions { text_columns, documents, ..path("t") };
    assert_eq!(study.read(&both, &[]).documents, ["prose", "cell"]);
    assert_eq!(study.open(&both).unwrap().document_noun(), "document");
    let only = |written| ReadOptions { paths: vec![key(written)], ..both.clone() };
    assert_says(&study.problem(&only("t/a.txt")), "study.yaml:7:3: `text_column` is for tables", "remove");
    assert_says(&study.problem(&only("t/b.csv")), "study.yaml:7:3: `documents` is for text files", "remove");
    assert_says(
        &study.problem(&ReadOptions { table: sheet, ..both }),
        "study.yaml:7:3: `sheet` is for workbooks",
        "remove",
    );
}
