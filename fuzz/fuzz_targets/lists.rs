//! Lexicons in tables, JSON, `.dic` and `.dicx` files, word lists and tables of metadata.

#![no_main]

use shiftreport::corpus::{Metadata, ReadOptions, Source, TableOptions, read_word_list};
use shiftreport::lexicon::{CategorySource, Lexicon, LexiconFile, Origin};
use shiftreport::text::Casing;
use shiftreport_fuzz::{Scratch, assert_placed, key, path, pick};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let name = ["a.txt", "a.csv"][pick(content, 2)];
    let found = read(name, content);
    // As Windows saves it. A quoted entry would hold the line end itself.
    if let Some(text) = str::from_utf8(content).ok().filter(|text| !text.contains(['\r', '"', '\0', '\u{feff}']))
        && found != Lists::default()
    {
        assert_eq!(read(name, format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()), found);
    }
});

type Scores = Vec<(String, Option<f64>)>;

#[derive(Debug, Default, PartialEq)]
struct Lists {
    lexicons: [Option<Scores>; 3],
    categories: Option<Vec<(String, Vec<usize>)>>,
    words: Option<Vec<String>>,
    is_metadata: bool,
}

fn read(name: &str, content: &[u8]) -> Lists {
    let scratch = Scratch::with(name, content).and("good.md", "A document.");
    let lexicon = |(score_column, category): (Option<&str>, Option<&str>)| {
        let (score_column, category, table) = (score_column.map(key), category.map(key), TableOptions::default());
        let file = LexiconFile { path: key(name), term_column: None, score_column, category, table };
        let lexicon = Lexicon::load(&Origin::File(file.into()), &[], Casing::Standard, scratch.root());
        lexicon.inspect_err(assert_placed).ok().as_ref().map(scores)
    };
    let words = read_word_list(&key(name), scratch.root())
        .ok()
        .map(|(words, ..)| Vec::from_iter(words.into_iter().map(|word| word.value)));
    assert!(words.iter().flatten().all(|word| !word.is_empty() && word == word.trim()), "{words:?}");
    let metadata = Metadata { path: key(name), key: None, field: None, table: TableOptions::default() };
    let source = Source::open(&ReadOptions { metadata: Some(metadata), ..path("good.md") }, scratch.root(), &|_| false);
    Lists {
        lexicons: [(None, None), (Some("3"), None), (None, Some("joy"))].map(lexicon),
        categories: categories(name, &scratch),
        words,
        is_metadata: source.inspect_err(assert_placed).is_ok(),
    }
}

fn categories(name: &str, scratch: &Scratch) -> Option<Vec<(String, Vec<usize>)>> {
    let table = TableOptions::default();
    let file = LexiconFile { path: key(name), term_column: None, score_column: None, category: None, table };
    let origin = Origin::Categories(CategorySource::File(file.into(), Vec::new()));
    let lexicon = Lexicon::load(&origin, &[], Casing::Standard, scratch.root()).inspect_err(assert_placed).ok()?;
    let categories = &lexicon.categories;
    let checked = |(term, own): (&str, &[usize])| {
        assert!(categories.of(term) == own && own.iter().all(|&at| at < categories.names.len()), "{term:?}");
        (term.to_owned(), own.to_vec())
    };
    Some(categories.entries().map(checked).collect())
}

fn scores(lexicon: &Lexicon) -> Scores {
    let [low, high] = lexicon.range();
    assert!(low.is_finite() && high.is_finite() && lexicon.entries().next().is_some(), "{low} to {high}");
    let scored = |term: &str| {
        let score = lexicon.score(term);
        assert!(!term.is_empty() && score.is_none_or(|score| (low..=high).contains(&score)), "{term:?}");
        (term.to_owned(), score)
    };
    lexicon.entries().map(scored).collect()
}
