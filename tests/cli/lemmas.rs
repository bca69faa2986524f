//! Lemmas from tables, elision and emoticons, by the terms that they leave.

use crate::study::{Study, assert_near, number};

fn study(settings: &str, text: &str) -> Study {
    Study::pair(&format!("measures: [proportion]\ntext: {{{settings}}}")).file("a.txt", text)
}

fn terms(settings: &str, text: &str) -> String {
    study(settings, text).build().counts()
}

#[test]
fn english_joins_forms_and_possessives_but_not_other_words() {
    let text = "Biden’s children went, Biden goes. The child's news is new, and boring.";
    assert_eq!(terms("lemmas: english", text), "and=1 be=1 biden=2 boring=1 child=2 go=2 new=1 news=1 the=1");
    assert_eq!(terms("lemmas: english, lowercase: false", "Went WENT went Men's"), "GO=1 Go=1 Man=1 go=1");
    assert_eq!(terms("lemmas: english, ngrams: 2", "cats ran, cat runs"), "cat run=2 run cat=1");
}

#[test]
fn lists_match_the_form_or_the_lemma() {
    assert_eq!(terms("lemmas: english, exclude: [go, ran]", "went goes ran runs"), "run=1");
    assert_eq!(terms("lemmas: english, stop_words: [cat]", "cats dogs"), "dog=1");
}

#[test]
fn a_lexicon_scores_lemmas_unless_its_own_text_turns_them_off() {
    let average = |own: &str| {
        let study = Study::pair(&format!(
            "text: {{lemmas: english}}
lexicons: {{own: {{scores: {{love: 8, war: 2}}}}}}
measures: [{{type: lexicon, lexicon: own{own}}}]"
        ));
        number(&study.file("a.txt", "loved loves war").build().measure("own")["averages"][0])
    };
    assert_near(average(""), 6.0);
    assert_near(average(", text: {lemmas: none}"), 2.0);
}

#[test]
fn a_typed_term_finds_every_form_and_is_quoted_as_written() {
    let run = study("lemmas: english", "She went. He goes. Dogs bark.").run(&["context", "--corpus", "a", "gone"]);
    let quoted = run.exits(0).stdout;
    assert_eq!(quoted.matches("Dogs bark").count(), 2, "{quoted}");
    assert!(quoted.contains("went") && quoted.contains("goes"), "{quoted}");
}

#[test]
fn a_table_has_the_form_first_unless_its_header_says_otherwise() {
    let tables = [
        "chevaux\tcheval\nAimait\taimer\naimait\tother\n",
        "# A note\nchevaux,cheval\r\naimait,aimer\r\n",
        "Lemma;tag;Form\ncheval;N;chevaux\naimer;V;aimait\n",
    ];
    for table in tables {
        let site = study("lemmas: fr.txt", "Chevaux cheval aimait Zola's").file("fr.txt", table).build();
        assert_eq!(site.counts(), "aimer=1 cheval=2 zola's=1", "{table}");
        assert!(site.text("results.json").contains(blake3::hash(table.as_bytes()).to_hex().as_str()));
        assert!(!site.files_with("Words were replaced by their lemmas, from").is_empty());
    }
}

#[test]
fn a_bad_table_is_an_error_at_its_line() {
    let with = |table: &str| study("lemmas: fr.tsv", "un mot").file("fr.tsv", table);
    with("yeux\toeil\nchevaux\nva\taller\n").fails_at("fr.tsv:2:1", &["no lemma"]);
    with("yeux\toeil\nva\taller\nsuis\têtre\tV\n").fails_at("fr.tsv:3:1", &["3 cells"]);
    with("mot\tlemma\nva\taller\n").fails_at("fr.tsv:1:1", &["header"]);
    let reversed: String = ('a'..='l').map(|ending| format!("aimer\taim{ending}\n")).collect();
    with(&reversed).fails_at("fr.tsv:1:1", &["first column", "header"]);
    Study::pair("text: {lemmas: french}").fails_at("study.yaml:3:16", &["no built-in table"]);
}

#[test]
fn a_private_count_table_joins_the_forms_that_the_text_does() {
    let study = study("lemmas: english", "aardvarks aardvark zebras happy war");
    let rest = "text: {lemmas: english}\ncomparisons: [{pair: [a, b], measures: [proportion]}]";
    let types = |a: &str| {
        study.set_manifest(&format!("corpora: {{a: {a}, b: b.txt}}\n{rest}"));
        study.build().analysis()["corpora"][0]["types"].clone()
    };
    assert_eq!(types("a.txt"), 4);
    study.run(&["count", "--corpus", "a", "-o", "out.csv"]).exits(0);
    assert_eq!(types("out.csv"), 4);
}

#[test]
fn a_language_parts_its_elided_words_and_its_stop_list_has_them() {
    let text = "L’amour d'aujourd'hui, jusqu'à l'amour";
    assert_eq!(terms("language: fr", text), "amour=2 aujourd'hui=1 d'=1 jusqu'=1 l'=2 à=1");
    assert_eq!(terms("language: fr, stop_words: french", text), "amour=2 aujourd'hui=1");
    assert_eq!(terms("language: it, stop_words: it", "dell'amore un'amica"), "amica=1 amore=1");
    assert_eq!(terms("language: ca, stop_words: ca", "l'home d'acció"), "acció=1 home=1");
    assert_eq!(terms("language: en", "l'amour"), "l'amour=1");
    assert_eq!(terms("language: fr, tokenizer: whitespace", "l'amour"), "l'amour=1");
}

#[test]
fn emoticons_that_stand_alone_are_tokens_of_the_class_emoji() {
    let text = "so :) :))). :D &lt;3 (see 8) a:) 3";
    assert_eq!(terms("", text), "3=1 8=1 :)=2 :d=1 <3=1 a=1 see=1 so=1");
    assert_eq!(terms("drop: [emoji]", text), "3=1 8=1 a=1 see=1 so=1");
    assert_eq!(terms("drop: [numbers, capitalized]", text), ":)=2 :d=1 <3=1 a=1 see=1 so=1");
}

#[test]
fn vader_scores_emoticons() {
    let study = Study::pair("measures: [{type: lexicon, lexicon: vader}]").file("a.txt", "table :) chair :D :(");
    assert_near(number(&study.build().measure("vader")["averages"][0]), (2.0 + 2.3 - 1.9) / 3.0);
}
