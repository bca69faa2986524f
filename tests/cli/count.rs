//! `count`: the table that it writes, and that a study of the table gives the results of the text.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::study::{Site, Study, assert_all_near, assert_near, number};

const POSTS: &str = "\
party,author,date,text
red,Ann,2022-01-31 23:30,The war is over. THE END
blue,Bob,2022-02-01 10:00,\"Happy, happy @Ann #metoo\"
,Cy,2022-02-01 10:45,the end
red,Ann,2022-03-05 08:00,the war
";

fn posts(corpus: &str, more: &str) -> Study {
    let corpora = format!("corpora:\n  a: {{path: posts.csv, date_column: date, {corpus}}}\n  b: b.txt");
    Study::new(&format!("{corpora}\ncomparisons: [{{pair: [a, b]}}]\n{more}")).file("posts.csv", POSTS)
}

/// The rows of the corpus `a` as CSV, with a space between them.
#[track_caller]
fn table(study: &Study, options: &[&str]) -> String {
    study.run(&[&["count", "--corpus", "a", "-o", "out.csv"], options].concat()).exits(0);
    let written = fs::read_to_string(study.path("out.csv")).unwrap();
    written.strip_prefix('\u{feff}').unwrap().lines().collect::<Vec<_>>().join(" ")
}

/// The exit code, output and messages of counting `documents` as the corpus `a`.
fn piped(study: &Study, options: &[&str], documents: &str) -> (Option<i32>, String, String) {
    let mut command = study.command(&[&["count", "--corpus", "a", "--stdin", "-o", "-"], options].concat());
    let output = command.write_stdin(documents).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn refusal(study: &Study, options: &[&str]) -> String {
    study.run(&[&["count", "--corpus", "a"], options].concat()).exits(1).stderr
}

#[test]
fn a_table_has_each_term_once_in_order() {
    assert_eq!(table(&posts("", ""), &[]), "term,count #metoo,1 '@ann,1 end,2 happy,2 is,1 over,1 the,4 war,2");
}

#[test]
fn rows_are_in_the_order_of_their_fields_with_blank_values_first() {
    let rows = table(&posts("", "text: {stop_words: english}"), &["--by", "party", "--by", "author", "--by", "PARTY"]);
    let expected = "party,author,term,count ,Cy,end,1 blue,Bob,#metoo,1 blue,Bob,'@ann,1 blue,Bob,happy,2 \
                    red,Ann,end,1 red,Ann,war,2";
    assert_eq!(rows, expected);
}

#[test]
fn the_corpus_is_filtered_and_may_be_divided_by_a_new_field_or_by_document() {
    let study = posts("where: {party: red}, fields: {long: {from: text, values: {yes: {matches: over}}}}", "");
    let expected = "long,document,term,count ,4,the,1 ,4,war,1 \
                    yes,1,end,1 yes,1,is,1 yes,1,over,1 yes,1,the,2 yes,1,war,1";
    assert_eq!(table(&study, &["--by", "long", "--by", "document"]), expected);
}

#[test]
fn a_token_is_left_out_or_lowercased_only_if_the_whole_study_agrees() {
    let terms = |text: &str, measure: &str| {
        let study = Study::pair(&format!("text: {text}\nmeasures: [jsd, {{type: entropy, text: {measure}}}]"));
        table(&study.file("a.txt", "The Wars the wars @Ann Coffin coffin"), &[])
    };
    let private = "{drop: [mentions], exclude: [Coffin], stop_words: english, stem: english, min_count: 9}";
    assert_eq!(terms(private, "{}"), "term,count wars,2");
    assert_eq!(terms(private, "{stop_words: none}"), "term,count the,2 wars,2");
    assert_eq!(terms(private, "{lowercase: false}"), "term,count Wars,1 coffin,1 wars,1");
    assert_eq!(terms("{exclude: [the, coffin]}", "{drop: [capitalized]}"), "term,count '@ann,1 Wars,1 wars,1");
}

#[test]
fn dates_are_rounded_down_in_the_zone_of_the_corpus() {
    let rows = "date,text\n2022-10-30T00:10Z,a\n2022-10-30T01:10Z,a\n2022-10-31T23:10Z,a\n2021,a\n,a\n";
    let study = posts("timezone: Europe/Berlin", "").file("posts.csv", rows);
    let every = |unit| table(&study, &["--every", unit]).replace(",a,", "=");
    let hours = "2022-10-30T02:00:00+01:00=1 2022-10-30T02:00:00+02:00=1 2022-11-01T00:00:00+01:00=1";
    assert_eq!(every("hour"), format!("date,term,count =1 2021=1 {hours}"));
    assert_eq!(every("day"), "date,term,count =1 2021=1 2022-10-30=2 2022-11-01=1");
    assert_eq!(every("month"), "date,term,count =1 2021=1 2022-10=2 2022-11=1");
    assert_eq!(every("year"), "date,term,count =1 2021=1 2022=3");
}

#[test]
fn a_field_that_would_pass_for_a_column_of_the_table_is_renamed() {
    let study = Study::of_corpus("t.csv").file("t.csv", "Term,count,@at,\"x, y\",word,text\n2nd,7,z,=1,w,hi hi\n");
    let by = ["--by", "Term", "--by", "count", "--by", "@at", "--by", "x, y", "--by", "word"];
    assert_eq!(table(&study, &by), "field_Term,field_count,field_@at,\"x, y\",word,term,count 2nd,7,z,'=1,w,hi,2");
    study.set_manifest(
        "corpora: {a: {path: out.csv, where: {field_term: 2nd, field_@at: z, 'x, y': '=1'}}, b: b.txt}\n\
         comparisons: [{pair: [a, b], measures: [proportion]}]",
    );
    assert_eq!(study.build().counts(), "hi=2");
}

/// Forty speeches by ten speakers over four years, in words that each step of `text` treats in its own way.
fn speeches() -> String {
    let words: Vec<&str> = "the The THE of war War wars happy Happy love hate peace agreed agree universities \
        generously ones on Coffin coffin I USA İzmir ISPARTA applause Applause [Applause] #MeToo #metoo @Ann NA na \
        null None NaN - -- '-- '@x ''=1 =SUM(A1) +1 1,000 1.50 007 1e5 true Total \"quoted\" a,b don’t don't U.S. \
        Q&amp;A https://t.co/Ab a@b.org 🎉 Ⓜ️ J\u{30c}x 東京 cafe\u{301} café"
        .split_whitespace()
        .collect();
    let speech = |index: usize| {
        let word = |at: usize| words[(at * at * (index % 2 + 1) + at * (index + 3) + index / 4) % words.len()];
        let text: Vec<&str> = (0..60 + 7 * index).map(word).chain(words.iter().copied().skip(index)).collect();
        let (party, speaker) = (["red", "blue"][index % 2], format!("speaker {}", index % 10));
        let date = format!("{}-0{}-15T12:00:00Z", 2000 + index / 10, 1 + index % 9);
        format!("{}\n", json!({"party": party, "speaker": speaker, "date": date, "text": text.join(" ")}))
    };
    (0..40).map(speech).collect()
}

const ANALYSES: &str = "
comparisons:
  - pair: [red, blue]
    measures: [jsd, proportion, entropy, rank_turbulence, log_odds, keyness, {type: lexicon, lexicon: labmt}]
timelines:
  - {corpus: a, every: year, against: none, measures: [jsd, entropy, {type: frequency, terms: [war, peace]}]}
groups:
  - {corpus: a, by: speaker, against: none, measures: [log_odds, similarity]}
uncertainty: {resamples: 19}
output: {figures: [svg]}";

/// The downloads that hold results, in which numbers are rounded to what the order of a sum cannot change.
fn results(site: &Site) -> BTreeMap<String, Vec<String>> {
    let tables = site.files.keys().filter(|name| name.ends_with(".csv") && !name.contains("audit"));
    let mut columns = BTreeMap::new();
    for table in tables {
        let header = site.text(table).trim_start_matches('\u{feff}').lines().next().unwrap();
        for name in header.split(',').filter(|name| !name.starts_with("documents")) {
            let rounded = |cell: String| cell.parse().map_or(cell, |value: f64| format!("{:.7}", value + 1.234e-9));
            let mut cells: Vec<String> = site.column(table, name).into_iter().map(rounded).collect();
            cells.sort();
            columns.insert(format!("{table} {name}"), cells);
        }
    }
    columns
}

/// Builds [`ANALYSES`] from the text and from its table in `file`, and compares every result.
#[track_caller]
fn assert_same_from_counts(text: &str, corpus: &str, file: &str) {
    let manifest = |path: &str| {
        format!(
            "corpora:\n  a: {{path: {path}, date_column: date, {corpus}}}\n  red: {{from: a, where: {{party: red}}}}\n  \
             blue: {{from: a, where: {{party: blue}}}}\ntext: {text}{ANALYSES}"
        )
    };
    let study = Study::new(&manifest("speeches.jsonl")).file("speeches.jsonl", speeches());
    let from_text = study.build();
    let by = ["--by", "party", "--by", "speaker", "--every", "day"];
    study.run(&[&["count", "--corpus", "a", "--deny-warnings", "-o", file], &by[..]].concat()).exits(0);
    study.set_manifest(&manifest(file));
    let from_counts = study.build();

    for (id, wanted) in from_text.analysis()["measures"].as_object().unwrap() {
        for key in ["/total", "/interval/0", "/interval/1", "/p_value"] {
            let found = |measure: &Value| Vec::from_iter(measure.pointer(key).and_then(Value::as_f64));
            assert_all_near(&found(from_counts.measure(id)), &found(wanted));
        }
    }
    assert!(number(&from_counts.measure("jsd")["total"]) > 0.0 && from_counts.measure("jsd")["interval"].is_array());
    let [wanted, got] = [&from_text, &from_counts].map(results);
    assert!(wanted.len() > 50);
    // How a sample falls among the jackknife's groups depends on the order in which units are met.
    let is_chance = |column: &str| text.contains("sample") && (column.ends_with("low") || column.ends_with("high"));
    wanted
        .iter()
        // A table's terms are in lower case, and so are shown so.
        .filter(|(column, _)| !is_chance(column) && !column.ends_with("shown_as"))
        .for_each(|(column, cells)| assert_eq!(got.get(column), Some(cells), "{column}"));
}

#[test]
fn counts_give_the_results_of_the_text_by_default() {
    assert_same_from_counts("{}", "", "counts.csv");
}

#[test]
fn counts_give_the_results_of_the_text_after_every_step() {
    let text = r"{remove: ['\[Applause\]', applause, '^[A-Z]+$', '^w'], drop: [numbers, emoji], stop_words: english,
        exclude: [Coffin], stem: english, min_count: 60, keep: [links]}";
    assert_same_from_counts(text, "", "counts.parquet");
}

#[test]
fn counts_give_the_results_of_the_text_where_case_matters() {
    assert_same_from_counts("{lowercase: false, exclude: [Coffin], language: tr}", "", "counts.csv");
    assert_same_from_counts("{drop: [capitalized]}", "", "counts.csv");
}

#[test]
fn counts_give_the_results_of_the_text_for_terms_like_formulas_and_missing_values() {
    assert_same_from_counts("{tokenizer: whitespace, remove: [a@b.org]}", "", "counts.csv");
}

#[test]
fn counts_give_the_results_of_the_text_when_it_is_sampled_or_pooled() {
    assert_same_from_counts("{sample: smallest}", "", "counts.csv");
    assert_same_from_counts("{}", "pool: units, unit: speaker", "counts.parquet");
}

#[test]
fn pooled_counts_are_rescaled_if_the_table_has_no_units() {
    let study = Study::of_corpus("{path: t.csv, unit: who, pool: units}").file("t.csv", "who,text\nx,a a a b\ny,b\n");
    assert_eq!(table(&study, &[]), "term,count a,1.875 b,3.125");
    assert!(refusal(&study, &["-o", "-", "--deny-warnings"]).contains("--by who"));
    assert_eq!(table(&study, &["--by", "who", "--deny-warnings"]), "who,term,count x,a,3 x,b,1 y,b,1");
}

#[test]
fn ngrams_are_counted_whole_and_a_lexicon_gets_a_table_of_its_own() {
    let measures = "measures: [jsd, {type: lexicon, lexicon: labmt}]";
    let study = Study::pair(&format!("text: {{ngrams: 2, stem: english, stop_words: english}}\n{measures}"));
    study.write("a.txt", "Happy wars of the happy war");
    assert_eq!(table(&study, &[]), "term,count happi war,2 war happi,1");
    assert!(refusal(&study, &["-o", "-", "--deny-warnings"]).contains("--analysis a-vs-b/labmt"));
    assert_eq!(table(&study, &["--analysis", "a-vs-b/labmt", "--deny-warnings"]), "term,count happy,2 war,1 wars,1");

    let wanted = number(&study.build().measure("jsd")["total"]);
    table(&study, &[]);
    study.run(&["count", "--corpus", "b", "-o", "b.csv"]).exits(0);
    study.set_manifest("corpora: {a: out.csv, b: b.csv}\ncomparisons: [{pair: [a, b]}]");
    assert_near(number(&study.build().measure("jsd")["total"]), wanted);
}

#[test]
fn a_count_table_is_summed_over_the_columns_that_are_not_asked_for() {
    let study =
        Study::of_corpus("t.csv").file("t.csv", "year,term,count\n1,Bus Drivers,2\n2,bus drivers,0.5\n2,x,NA\n");
    assert_eq!(table(&study, &[]), "term,count bus drivers,2.5");
    assert!(refusal(&study, &["--by", "document", "-o", "-"]).contains("has no documents"));
}

#[test]
fn standard_input_stands_in_for_files_that_need_not_exist() {
    let study = Study::of_corpus("{path: gone/, documents: line, name_fields: '(?<year>.+)', where: {lang: en}}");
    fs::remove_file(study.path("b.txt")).unwrap();
    let documents = r#"{"text": "To be, to be", "lang": "en", "user": {"name": "A \"B\""}}
        {"text": "sein", "lang": "de"}
        {"text": "@Ann 1", "lang": "en", "user": {"name": null}}"#;
    let expected = r#"{"user.name":null,"term":"1","count":1}
{"user.name":null,"term":"@ann","count":1}
{"user.name":"A \"B\"","term":"be","count":2}
{"user.name":"A \"B\"","term":"to","count":2}
"#;
    let (code, rows, _) = piped(&study, &["--by", "user.name"], documents);
    assert_eq!((code, rows.as_str()), (Some(0), expected));
}

#[test]
fn the_tables_of_parts_add_up_to_that_of_the_whole() {
    let study = posts("where: {party: red}", "text: {min_count: 3, sample: 10, stop_words: english, stem: english}");
    let sums = |parts: &[String]| {
        let mut sums = BTreeMap::new();
        for part in parts {
            let (code, rows, messages) =
                piped(&study, &["--by", "speaker", "--every", "month", "--deny-warnings"], part);
            assert_eq!(code, Some(0), "{messages}");
            for row in rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()) {
                let key = ["speaker", "date", "term"].map(|key| row[key].as_str().unwrap().to_owned());
                *sums.entry(key).or_insert(0) += row["count"].as_u64().unwrap();
            }
        }
        sums
    };
    // The second part is filtered to nothing, and the third is empty.
    let lines: Vec<String> = speeches().split_inclusive('\n').map(String::from).collect();
    let parts = [0..1, 1..2, 2..2, 2..17, 17..40].map(|part| lines[part].concat());
    let whole = sums(&[speeches()]);
    assert!(whole.len() > 500);
    assert_eq!(sums(&parts), whole);
}

#[test]
fn standard_input_is_read_past_its_sample_and_for_a_field_that_comes_late() {
    let mut documents = "{\"text\": \"one two two\"}\n".repeat(60_000);
    documents.push_str("{\"text\": \"one\", \"late\": 7}");
    let study = Study::pair("");
    assert_eq!(
        piped(&study, &[], &documents).1,
        "{\"term\":\"one\",\"count\":60001}\n{\"term\":\"two\",\"count\":120000}\n"
    );
    let rows = piped(&study, &["--by", "late"], &documents).1;
    assert!(rows.ends_with("\"count\":120000}\n{\"late\":\"7\",\"term\":\"one\",\"count\":1}\n"), "{rows}");
}

#[test]
fn bad_input_is_placed_and_gives_no_row() {
    for (documents, words) in [
        ("{\"text\": \"a\"}\n{\"text\": \"b", "<stdin>:2:"),
        ("{\"body\": \"a\"}", "no column `text`"),
        ("a b", "<stdin>:1:1"),
    ] {
        let (code, rows, messages) = piped(&Study::pair(""), &[], documents);
        assert!(code == Some(1) && rows.is_empty() && messages.contains(words), "{messages}");
    }
}

#[test]
fn a_setting_that_looks_at_other_documents_is_a_warning_on_standard_input() {
    let document = "{\"text\": \"a b\", \"date\": \"2022-01-01\"}";
    for setting in ["drop_duplicates: true", "span: [0, 0.5]", "where: {date: {last: 1 week}}", "pool: units"] {
        let (code, rows, messages) = piped(&posts(setting, ""), &["--deny-warnings"], document);
        assert!(code == Some(1) && rows.is_empty() && messages.contains("warning["), "{setting}: {messages}");
        assert_eq!(piped(&posts(setting, ""), &[], document).0, Some(0));
    }
}

#[test]
fn terms_that_would_not_be_read_back_are_a_warning() {
    let study = Study::pair("text: {tokenizer: whitespace}").file("a.txt", "bell\u{7} bell\u{8}");
    assert!(refusal(&study, &["-o", "out.csv", "--deny-warnings"]).contains("control characters in 2 of the terms"));
    assert!(!study.path("out.csv").exists());
    study.run(&["count", "--corpus", "a", "-o", "out.parquet", "--deny-warnings"]).exits(0);
    let study = Study::pair("text: {tokenizer: {pattern: '[^;]+'}}").file("a.txt", "oslo; rome");
    assert!(refusal(&study, &["-o", "-", "--deny-warnings"]).contains("1 term will be spelt otherwise"));
}

#[test]
fn addresses_are_cut_or_withheld_unless_the_study_keeps_them() {
    let rows = "author,date,text\nann@b.org,2022,ask bob@b.org\nann@a.org,2022,hi\n";
    let study = posts("", "text: {tokenizer: whitespace}").file("posts.csv", rows);
    let written = table(&study, &["--by", "author", "--deny-warnings"]);
    assert!(written.starts_with("author,term,count ann@…,hi,1 ann@… (2),ask,1 ann@… (2),~withheld-"), "{written}");
    assert!(study.run(&["count", "-c", "a", "--by", "author", "-o", "-"]).stderr.contains("cut to `name@…`"));
    let study = posts("", "text: {tokenizer: whitespace, keep: [emails]}").file("posts.csv", rows);
    let kept = "author,term,count ann@a.org,hi,1 ann@b.org,ask,1 ann@b.org,bob@b.org,1";
    assert_eq!(table(&study, &["--by", "author", "--deny-warnings"]), kept);
}

#[test]
fn addresses_among_the_terms_or_values_of_a_public_table_are_a_warning() {
    let public = |text: &str| format!("{text}\noutput: {{private: false}}");
    let study =
        |text: &str| posts("", &public(text)).file("posts.csv", "author,date,text\nann@a.org,2022,ask bob@b.org\n");
    assert_eq!(table(&study(""), &["--deny-warnings"]), "term,count ask,1");
    let options = ["--by", "author", "-o", "-", "--deny-warnings"];
    assert!(refusal(&study(""), &options).contains("e-mail address in 1 of"));
    let messages = refusal(&study("text: {tokenizer: whitespace}"), &options);
    assert!(messages.contains("e-mail address in 2 of") && !messages.contains(".org"));
}

#[test]
fn groups_as_small_as_a_sentence_are_a_warning() {
    let study = Study::of_corpus("{path: a.txt, documents: line}").file("a.txt", "I am unwell\n".repeat(20));
    assert!(refusal(&study, &["--by", "document", "-o", "-", "--deny-warnings"]).contains("20 of the 20 groups"));
}

#[test]
fn the_text_is_never_a_field() {
    assert!(refusal(&posts("", ""), &["--by", "text", "-o", "-"]).contains("the documents' text"));
    let study = posts("text_column: [text, author]", "");
    assert!(refusal(&study, &["--by", "Author", "-o", "-"]).contains("the documents' text"));
}

#[test]
fn wrong_names_get_a_suggestion() {
    let study = posts("", "");
    assert!(study.run(&["count", "--corpus", "aa", "-o", "-"]).exits(1).stderr.contains("did you mean `a`?"));
    assert!(refusal(&study, &["--by", "pary", "-o", "-"]).contains("did you mean `party`?"));
    assert!(refusal(&study, &["--analysis", "a-vs-c", "-o", "-"]).contains("did you mean `a-vs-b`?"));
    assert!(refusal(&Study::pair(""), &["--every", "day", "-o", "-"]).contains("`date_column`"));
    assert!(refusal(&posts("wher: 1", ""), &["-o", "-"]).contains("did you mean `where`?"));
    assert!(study.run(&["count", "--corpus", "a", "-o", "out.xlsx"]).exits(2).stderr.contains(".csv or .parquet"));
}

#[test]
fn no_input_of_the_study_is_written_over_or_added_to() {
    let manifest = "corpora: {a: texts/, b: 'other/*.csv'}\ncomparisons: [{pair: [a, b]}]\ntext: {exclude: list.csv}";
    let files = ["texts/x.csv", "other/y.csv", "list.csv"];
    let study = files.iter().fold(Study::new(manifest), |study, name| study.file(name, "text\nhi\n"));
    for name in files.into_iter().chain(["texts/../list.csv"]) {
        assert!(refusal(&study, &["-o", name]).contains("is an input of the study"), "{name}");
        assert_eq!(fs::read_to_string(study.path(name)).unwrap(), "text\nhi\n");
    }
    assert!(refusal(&study, &["-o", "texts/new/counts.csv"]).contains("part of the corpus"));
    assert!(!study.path("texts/new").exists());
}

#[test]
fn a_failure_leaves_the_earlier_table_and_nothing_else() {
    let study = Study::pair("");
    study.run(&["count", "--corpus", "a", "-o", "new/out.csv"]).exits(0);
    for (text, words) in [(&b"caf\xe9"[..], "not valid UTF-8"), (b"...", "no term to count")] {
        study.write("a.txt", text);
        assert!(refusal(&study, &["-o", "new/out.csv"]).contains(words));
    }
    assert_eq!(fs::read_to_string(study.path("new/out.csv")).unwrap(), "\u{feff}term,count\nhappy,3\nwar,1\n");
    study.write("new/folder.csv/kept", "");
    assert!(study.run(&["count", "--corpus", "b", "-o", "new/folder.csv"]).exits(1).stderr.contains("cannot write"));
    assert_eq!(fs::read_dir(study.path("new")).unwrap().count(), 2);
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_on_the_order_of_documents() {
    let written = |threads: &str, documents: String| {
        let study = Study::of_corpus("t.jsonl").file("t.jsonl", documents);
        let mut command = study.command(&["count", "--corpus", "a", "--by", "date", "-o", "out.parquet"]);
        command.env("RAYON_NUM_THREADS", threads).assert().success();
        fs::read(study.path("out.parquet")).unwrap()
    };
    let documents = speeches().repeat(30);
    assert!(written("1", documents.clone()) == written("4", documents.split_inclusive('\n').rev().collect()));
}

#[test]
fn pages_speak_of_a_tables_units_and_not_of_documents_or_of_steps_that_it_skips() {
    let text = "text: {remove: [x], stop_words: english}\nmeasures: [{type: lexicon, lexicon: labmt}]";
    let page = |corpora: &str| {
        let study = Study::new(&format!("corpora: {corpora}\ncomparisons: [{{pair: [a, b]}}]\n{text}"));
        let study =
            study.file("t/1.csv", "speech,term,count\nx,war,2\n").file("t/2.csv", "speech,term,count\ny,love,3\n");
        study.file("u.csv", "speech,term,count\nz,love,4\n").build().text("a-vs-b/index.html").to_owned()
    };
    let plain = page("{a: t/, b: u.csv}");
    assert!(plain.contains("is a table of counts (5 terms)") && plain.contains("Stop words were taken out first"));
    assert!(!plain.contains("2 documents") && !plain.contains("Matches of"));
    assert!(page("{a: {path: t/, unit: speech}, b: {path: u.csv, unit: speech}}").contains("5 terms from 2 speeches"));
}

#[test]
fn a_field_that_was_not_counted_by_is_not_taken_for_a_slip_of_the_pen() {
    let study = Study::of_corpus("{path: a.csv, unit: account}").file("a.csv", "party,term,count\nred,war,2\n");
    let run =
        study.run(&["check"]).exits(1).reports("study.yaml:2:26", &["no field `account`", "`party`", "--by account"]);
    assert!(!run.stderr.contains("did you mean"), "{}", run.stderr);
}
