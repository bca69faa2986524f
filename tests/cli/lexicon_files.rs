//! Every layout of categories gives the same results, and a file's scale and a text's language are heeded.

use serde_json::json;

use crate::study::{Study, assert_near, number};

/// In each, *war* is in `anger` and `fear`, and *happy* and *peace* are in `joy`.
const LAYOUTS: [(&str, &str); 7] = [
    ("titled.csv", "My dictionary\nanger,DicTerm,fear,joy\nX,wa*,x,\n,happy,,X\n,peace,,X\n"),
    ("l.dic", "%\n1\tanger\n2\tfear\n3\tjoy\n%\nwa*\t1\t2\nhappy\t3\npeace\t3\n"),
    ("l.dicx", "DicTerm,anger,fear,joy\nwa*,X,X,\nhappy,,,X\npeace,,,X\n"),
    ("l.json", r#"{"war": ["anger", "fear"], "happy": ["joy"], "peace": ["joy"], "the": []}"#),
    ("l.csv", "word,sentiment\nwar,anger\nwar,fear\nhappy,joy\npeace,joy\n"),
    ("l.txt", "war\tanger\t1\nwar\tfear\t1\nwar\tjoy\t0\nhappy\tanger\t0\nhappy\tjoy\t1\npeace\tjoy\t1\n"),
    ("l.tsv", "word\tanger\tfear\tjoy\nwar\t1\t1\t0\nhappy\t0\t0\t1\npeace\t0\t0\t1\n"),
];

fn study(lexicon: &str, measure: &str, (name, content): (&str, &str)) -> Study {
    let manifest = format!("lexicons: {{own: {{path: {name}, {lexicon}}}}}\nmeasures: [{{lexicon: own, {measure}}}]");
    Study::pair(&manifest).file(name, content)
}

#[test]
fn every_layout_gives_all_its_categories_or_the_chosen_ones() {
    for file in LAYOUTS {
        let site = study("", "type: categories", file).build();
        assert_eq!(site.column("a-vs-b/own.csv", "category"), ["anger", "fear", "joy"], "{}", file.0);
        assert_eq!(site.numbers("a-vs-b/own.csv", "count_1"), [1.0, 1.0, 3.0], "{}", file.0);
    }
    let site = study("", "type: categories, categories: [Joy]", LAYOUTS[1]).build();
    assert_eq!(site.numbers("a-vs-b/own.csv", "count_2"), [2.0]);
    study("", "type: categories, categories: [jyo]", LAYOUTS[1]).fails_at("study.yaml:4:58", &["no category `jyo`"]);
}

#[test]
fn a_category_s_reference_is_0_in_every_layout_unless_one_is_given() {
    for file in LAYOUTS {
        let site = study("category: anger", "type: lexicon", file).build();
        assert_eq!(number(&site.measure("own")["reference"]), 0.0, "{}", file.0);
    }
    let site = study("category: anger, reference: 0.5", "type: lexicon", LAYOUTS[1]).build();
    assert_eq!(number(&site.measure("own")["reference"]), 0.5);
    assert_near(number(&site.measure("own")["total"]), 0.25);
}

#[test]
fn a_bad_dictionary_is_an_error_at_its_line() {
    let fails = |file, place, words| study("", "type: categories", file).fails_at(place, &[words]);
    fails(("l.dicx", "DicTerm,anger,joy\nwar,X,\nhappy,,yes\n"), "l.dicx:3:3", "`yes` is no mark");
    fails(("l.json", "{\"war\": [\"anger\"],\n\"happy\": 3}"), "l.json:2:10", "not a list of categories");
    fails(("l.csv", "word,anger,joy\nwar,X,\nhappy,,X\n"), "study.yaml:3:24", "`DicTerm`");
    fails(("l.csv", "word,score\nwar,2\nhappy,8\n"), "study.yaml:3:24", "has no categories");
}

#[test]
fn a_labmt_file_has_labmt_s_reference_and_stop_window() {
    let settings = |lexicon, file| {
        let site = study(lexicon, "type: lexicon", file).build();
        (number(&site.measure("own")["reference"]), site.measure("own")["settings"]["stop_windows"].clone())
    };
    let headed = ("l.txt", "Word\tHappRank\tHavg\tStDev\nhappy\t1\t8\t0.9\npeace\t2\t5.5\t1.1\nwar\t3\t2\t1.2\n");
    let bare = "happy\t8\nwar\t2\n";
    assert_eq!(settings("", headed), (5.0, json!([[4.0, 6.0]])));
    assert_eq!(settings("", ("labMT_French.tsv", bare)), (5.0, json!([[4.0, 6.0]])));
    assert_eq!(settings("stop_windows: []", headed), (5.0, json!([])));
    assert_eq!(settings("", ("other.tsv", bare)), (6.5, json!([])));
}

#[test]
fn a_built_in_lexicon_on_another_language_is_doubtful() {
    let build = |sentence: &str, lexicon: &str| {
        let side = |word: &str| {
            let row = |row: usize| format!("{row},{sentence} {word} {}\n", ["", "nice"][row % 2]);
            format!("id,text\n{}", (0..12).map(row).collect::<String>())
        };
        let manifest = format!(
            "corpora: {{a: a.csv, b: b.csv}}\nlexicons: {{own: {{scores: {{super: 3, terrible: -3, nice: 1}}}}}}
comparisons: [{{pair: [a, b], measures: [{{type: lexicon, id: x, lexicon: {lexicon}}}]}}]"
        );
        Study::new(&manifest).file("a.csv", side("super")).file("b.csv", side("terrible")).build()
    };
    let french = "je pense que le film et la musique de ce pays ne sont pas pour nous une histoire";
    let site = build(french, "afinn");
    assert_eq!(site.measure("x")["verdict"], "doubtful");
    assert!(site.messages.contains("the AFINN lexicon is English, and the text looks like French"));
    assert_eq!(build(french, "own").measure("x")["verdict"], "holds");
    let english = "I think that the film and the music of this war are not for us to die in";
    assert!(!build(english, "afinn").warnings().contains(&"other-language"));
    assert!(build(&"영화 음악 ".repeat(8), "afinn").messages.contains("is in another script"));
}
