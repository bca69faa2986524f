//! Each step of `text`, by the terms that it leaves.

use crate::study::{Study, assert_near, number};

fn terms(settings: &str, text: &str) -> String {
    Study::pair(&format!("measures: [proportion]\ntext: {{{settings}}}")).file("a.txt", text).build().counts()
}

#[test]
fn remove_is_case_sensitive_and_leaves_a_space() {
    assert_eq!(terms(r"remove: [Coffin, '\[.*?\]']", "Coffin coffin up[Applause]hill"), "coffin=1 hill=1 up=1");
}

#[test]
fn replace_follows_remove_adds_up_and_may_use_groups() {
    let study = Study::pair(
        r"text: {replace: {'(?i)new york': new_york, '(?<name>\w+)-(\d+)': '${name}_$2'}}
measures: [{type: proportion, text: {remove: [G-7], replace: {new_york: nyc}}}]",
    );
    assert_eq!(study.file("a.txt", "New York G-7 Covid-19").build().counts(), "covid_19=1 nyc=1");
    Study::pair("text: {replace: {(a): $1st}}").fails_at("study.yaml:3:23", &["no group `1st`"]);
}

#[test]
fn one_word_has_one_term() {
    let text = "ﬁrst first 𝐅𝐢𝐫𝐬𝐭 ｆｉｒｓｔ fi\u{ad}\r\n  rst ❤\u{fe0f} ❤ late.First";
    assert_eq!(terms("", text), "first=6 late=1 ❤=2");
    assert_eq!(terms("tokenizer: whitespace", "ﬁ\u{ad}\nrst"), "rst=1 ﬁ\u{ad}=1");
}

#[test]
fn lists_and_lexicons_meet_every_spelling() {
    assert_eq!(terms("exclude: [❤\u{fe0f}, ☀, ﬁrst]", "❤ ☀\u{fe0f} first left"), "left=1");
    for tokenizer in ["words", "whitespace"] {
        let study = Study::pair(&format!(
            "text: {{tokenizer: {tokenizer}}}
lexicons: {{own: {{scores: {{❤\u{fe0f}: 9, ☀: 7, happy: 2}}}}}}
measures: [{{type: lexicon, lexicon: own}}]"
        ));
        let site = study.file("a.txt", "❤ ☀\u{fe0f} 𝐇appy").build();
        assert_near(number(&site.measure("own")["averages"][0]), 6.0);
    }
}

#[test]
fn a_broken_word_is_joined_wherever_a_block_ends_and_is_quoted_in_its_place() {
    // Nearly all of its white space is within a word, and it fills more than one block.
    let text = format!("{}the end", "gov\u{ad}\nern\u{ad}\nme\u{ad}\nnt ".repeat(60_000));
    let study = Study::of_corpus("a.txt").file("a.txt", text);
    assert_eq!(study.build().counts(), "end=1 government=60000 the=1");
    assert!(study.run(&["context", "--corpus", "a", "end"]).exits(0).stdout.ends_with(" government the end\n"));
}

#[test]
fn a_kept_link_keeps_its_case_and_its_ending() {
    let (settings, text) = ("keep: [links, emails], stem: english", "https://t.co/Aings https://t.co/aings Me@a.farms");
    assert_eq!(terms(settings, text), "https://t.co/Aings=1 https://t.co/aings=1 me@a.farms=1");
    let study = Study::pair("text: {keep: [links]}").file("a.txt", "See https://t.co/Ab");
    let table = study.run(&["count", "--corpus", "a", "-o", "-"]).exits(0).stdout;
    assert!(table.contains("\"https://t.co/Ab\"") && table.contains("\"see\""), "{table}");
}

#[test]
fn exclude_reads_the_files_that_stop_words_reads_and_other_names_are_words() {
    let lists = [("n.json", r#"["fox"]"#), ("n.jsonl", r#"{"word": "fox"}"#), ("n.lst", "fox"), ("lists/n", "fox")];
    for (name, list) in lists {
        let study = Study::pair(&format!("text: {{exclude: {name}}}")).file(name, list);
        assert_eq!(study.file("a.txt", "red fox").build().counts(), "red=1", "{name}");
    }
    assert_eq!(terms("exclude: node.js", "node.js U.S. fox"), "fox=1 u.s=1");
    assert_eq!(terms("exclude: u.s", "node.js U.S. fox"), "fox=1 node.js=1");
    Study::pair("text: {exclude: gone.json}").fails_at("study.yaml:3:17", &["gone.json"]);
}

#[test]
fn words_are_split_at_unicode_boundaries() {
    assert_eq!(terms("", "U.S. 1,000 don’t don't well-known &amp;"), "1,000=1 don't=2 known=1 u.s=1 well=1");
    assert_eq!(terms("", "wow🎉🎉#win @Someone #東京"), "#win=1 #東京=1 @someone=1 wow=1 🎉=2");
}

#[test]
fn a_flag_a_skin_tone_and_a_joined_emoji_are_one_token_each() {
    assert_eq!(terms("", "🇺🇦👍🏽👩\u{200d}🔬"), "🇺🇦=1 👍🏽=1 👩\u{200d}🔬=1");
}

#[test]
fn scripts_without_spaces_are_split_and_vowel_signs_stay_on() {
    assert_eq!(terms("", "我们喜欢音乐"), "喜欢=1 我们=1 音乐=1");
    assert_eq!(terms("", "ฉันกินข้าว"), "กิน=1 ข้าว=1 ฉัน=1");
    assert_eq!(terms("", "हिन्दी भाषा cafe\u{301} café"), "café=2 भाषा=1 हिन्दी=1");
}

#[test]
fn links_and_addresses_go_whole_or_stay_whole() {
    let text = "see https://example.org/a?b=1 me@example.org";
    assert_eq!(terms("", text), "see=1");
    assert_eq!(terms("keep: [links, emails]", text), "https://example.org/a?b=1=1 me@example.org=1 see=1");
}

#[test]
fn the_other_tokenizers_split_as_they_are_told() {
    assert_eq!(terms("tokenizer: whitespace", "Well-known, don’t"), "don’t=1 well-known,=1");
    assert_eq!(terms("tokenizer: {pattern: '[a-z]{2}'}", "abcde"), "ab=1 cd=1");
}

#[test]
fn drop_takes_out_one_class_at_a_time() {
    let all = ["#tag=1", "@name=1", "12=1", "rome=1", "🎉=1"];
    for (class, gone) in ["hashtags", "mentions", "numbers", "capitalized", "emoji"].into_iter().zip(all) {
        let left: Vec<_> = all.into_iter().filter(|&term| term != gone).collect();
        assert_eq!(terms(&format!("drop: [{class}]"), "#tag 12 @name Rome 🎉"), left.join(" "));
    }
}

#[test]
fn casing_may_be_kept_or_turkish() {
    assert_eq!(terms("lowercase: false", "Rome rome"), "Rome=1 rome=1");
    assert_eq!(terms("", "İzmir ILIK"), "ilik=1 izmir=1");
    assert_eq!(terms("language: tr", "İzmir ILIK"), "izmir=1 ılık=1");
}

#[test]
fn stop_words_are_a_language_a_list_or_a_file_in_any_spelling() {
    assert_eq!(terms("stop_words: english", "The good don’t sleep"), "good=1 sleep=1");
    assert_eq!(terms("stop_words: [DON’T]", "don't sleep"), "sleep=1");
    let study = Study::pair("text: {stop_words: stop.txt}").file("stop.txt", "\u{feff}Cafe\u{301}\r\n");
    assert_eq!(study.file("a.txt", "café noir").build().counts(), "noir=1");
}

#[test]
fn a_vocabulary_keeps_only_a_lexicons_words() {
    assert_eq!(terms("vocabulary: afinn", "a happy table"), "happy=1");
}

#[test]
fn stems_join_the_forms_of_a_word() {
    assert_eq!(terms("stem: english", "running runs run"), "run=3");
}

#[test]
fn ngrams_cross_stop_words_but_not_excluded_words_or_documents() {
    assert_eq!(
        terms("ngrams: 2, stop_words: [of], exclude: [x]", "state of union, now x then"),
        "state union=1 union now=1"
    );
    let study = Study::new(
        "corpora: {a: {path: a.txt, documents: line}, b: b.txt}\ncomparisons: [{pair: [a, b], text: {ngrams: 2}}]",
    );
    assert_eq!(study.file("a.txt", "p q\nr s\n").build().counts(), "p q=1 r s=1");
}

#[test]
fn min_count_is_over_both_sides() {
    assert_eq!(terms("min_count: 2", "peace rare twice twice"), "peace=1 twice=2");
}

#[test]
fn a_sample_draws_the_same_amount_from_each_side() {
    assert_eq!(terms("sample: smallest", &"x ".repeat(50)), "x=4");
    assert_eq!(terms("sample: 3", &"x ".repeat(50)), "x=3");
}

#[test]
fn inner_settings_replace_outer_ones_but_exclusions_add_up() {
    let study = Study::pair(
        "text: {stop_words: [p], exclude: [r]}\nmeasures: [{type: proportion, text: {stop_words: [q], exclude: [s]}}]",
    );
    assert_eq!(study.file("a.txt", "p q r s t").build().counts(), "p=1 t=1");
}

#[test]
fn a_lexicon_matches_single_lowercased_unstemmed_words() {
    let study = Study::pair(
        "text: {lowercase: false, stem: english, ngrams: 2}
lexicons: {own: {scores: {happy: 8, war: 2}}}
measures: [{type: lexicon, lexicon: own}]",
    );
    assert_near(number(&study.file("a.txt", "HAPPY War").build().measure("own")["averages"][0]), 5.0);
}
