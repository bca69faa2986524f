//! Which unit an analysis takes where the manifest gives none.

use std::fs;
use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::json;

use crate::formats::workbook;
use crate::study::{Site, Study};

/// Ten people write six posts each, in turn. The first five are on side `a`.
#[derive(Clone, Copy)]
struct Post(usize);

fn posts() -> impl Iterator<Item = Post> {
    (0..60).map(Post)
}

impl Post {
    fn person(self) -> usize {
        self.0 % 10
    }

    fn turn(self) -> usize {
        self.0 / 10
    }

    fn side(self) -> &'static str {
        if self.person() < 5 { "a" } else { "b" }
    }

    fn name(self) -> String {
        format!("zq{}", self.person())
    }

    fn text(self) -> String {
        format!("{}{}tea", "good ".repeat(self.person()), "bad ".repeat(self.turn()))
    }
}

fn table(header: &str, cells: impl Fn(Post) -> String) -> String {
    let rows: String = posts().map(|post| format!("{},{},{}\n", post.side(), cells(post), post.text())).collect();
    format!("side,{header},text\n{rows}")
}

fn sides_of(path: &str, corpus: &str) -> String {
    format!(
        "corpora:
  all: {{path: {path}, {corpus}}}
  a: {{from: all, where: {{side: a}}}}
  b: {{from: all, where: {{side: b}}}}
comparisons: [{{id: c, pair: [a, b], measures: [jsd]}}]"
    )
}

fn compare(corpus: &str, table: String) -> Site {
    Study::new(&sides_of("t.csv", corpus)).file("t.csv", table).build()
}

/// The first corpus's unit and how it was found, as in `mp structure`.
fn unit(site: &Site) -> String {
    let corpus = &site.analysis()["corpora"][0];
    format!("{} {}", corpus["unit"].as_str().unwrap_or("-"), corpus["unit_found_by"].as_str().unwrap())
}

fn unit_of(header: &str, cells: impl Fn(Post) -> String) -> String {
    unit(&compare("", table(header, cells)))
}

/// Six values that each occur on both sides, so that only a name can make them units.
fn crossed(post: Post) -> String {
    format!("v{}", post.turn())
}

#[test]
fn a_person_with_an_id_or_a_name_is_the_unit_however_it_is_written() {
    let names =
        "handle,member,respondent,participant,author-name,sender,writer,user_name,reviewer_id,Author Name,authorId";
    for name in names.split(',') {
        assert_eq!(unit_of(name, crossed), format!("{} name", name.to_lowercase()));
    }
    let row = |post: Post| json!({"side": post.side(), "user": {"screen_name": crossed(post)}, "text": post.text()});
    let rows: String = posts().map(|post| format!("{}\n", row(post))).collect();
    let site = Study::new(&sides_of("t.jsonl", "")).file("t.jsonl", rows).build();
    assert_eq!(unit(&site), "user.screen_name name");
    assert!(site.text("c/index.html").contains(" users"));
}

#[test]
fn other_facts_about_a_person_are_not_taken_by_name() {
    let header = "user_location,author_gender,in_reply_to_user_id,member_since";
    assert_eq!(unit_of(header, |post| vec![crossed(post); 4].join(",")), "- default");
}

#[test]
fn names_are_tried_in_order_until_one_has_five_values_a_side() {
    let thrice = |post| vec![crossed(post); 3].join(",");
    assert_eq!(unit_of("author_id,member,speaker", thrice), "speaker name");
    assert_eq!(unit_of("member,author_name,author_id", thrice), "author_id name");
    assert_eq!(unit_of("author,member", |post| format!("x{},{}", post.turn() % 4, crossed(post))), "member name");
}

#[test]
fn a_nested_field_gives_the_results_of_naming_it_and_the_author_is_told() {
    let study = Study::new(&sides_of("t.csv", "")).file("t.csv", table("mp", Post::name));
    let (found, given) = (study.build(), compare("unit: mp", table("mp", Post::name)));
    assert_eq!([unit(&found), unit(&given)], ["mp structure", "mp given"]);
    for key in ["interval", "p_value"] {
        assert!(!given.measure("jsd")[key].is_null());
        assert_eq!(found.measure("jsd")[key], given.measure("jsd")[key]);
    }
    assert!(found.messages.contains("Took `mp` as the unit of `c`, since each of its values keeps to one side"));
    assert!(!given.messages.contains("Took"));
    let mut build = study.command(&["build"]);
    build.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md").assert().success();
    assert!(fs::read_to_string(study.path("summary.md")).unwrap().contains("Took \\`mp\\` as the unit"));
}

#[test]
fn a_unit_on_either_corpus_switches_the_search_off() {
    assert_eq!(unit(&compare("unit: document", table("mp", Post::name))), "- given");
    let manifest = sides_of("t.csv", "").replace("where: {side: b}", "where: {side: b}, unit: mp");
    let site = Study::new(&manifest).file("t.csv", table("mp", Post::name)).build();
    assert_eq!(unit(&site), "- default");
    assert!(site.messages.contains("Took each document as a unit of `c`"));
}

#[test]
fn the_coarsest_field_is_taken_and_text_before_numbers() {
    let speech = |post: Post| format!("{}x{}", post.name(), post.turn() % 2);
    assert_eq!(unit_of("debate,mp", |post| format!("{},{}", speech(post), post.name())), "mp structure");
    assert_eq!(unit_of("debate,seat", |post| format!("{},{}", speech(post), post.person())), "debate structure");
    assert_eq!(unit_of("seat", |post| post.person().to_string()), "seat structure");
}

#[test]
fn a_field_must_repeat_and_have_five_values_a_side_and_nine_tenths_of_the_text() {
    assert_eq!(unit_of("lang", crossed), "- default");
    assert_eq!(unit_of("post", |post| format!("p{}", post.0 % 40)), "post structure");
    assert_eq!(unit_of("post", |post| format!("p{}", if post.0 == 59 { 59 } else { post.0 % 40 })), "- default");
    assert_eq!(unit_of("mp", |post| format!("zq{}", post.person().max(1))), "- default");
    // Of 480 words, the first eight posts have 36, nine have 45 and ten have 55.
    for other in ["", "both"] {
        let but_first = |count| move |post: Post| if post.0 < count { other.into() } else { post.name() };
        assert_eq!(unit_of("mp", but_first(9)), "mp structure");
        assert_eq!(unit_of("mp", but_first(10)), "- default");
    }
}

#[test]
fn dates_measurements_and_fields_tested_by_range_are_passed_over() {
    assert_eq!(unit_of("sent", |post| format!("2020-01-1{}", post.person())), "- default");
    assert_eq!(unit_of("jahr", |post| format!("199{}", post.person())), "- default");
    assert_eq!(unit_of("share", |post| format!("0.{}5", post.person())), "- default");
    let seats = || table("seat", |post| post.person().to_string());
    assert_eq!(unit(&compare("where: {seat: {max: 20}}", seats())), "- default");
    assert_eq!(unit(&compare("fields: {row: {from: seat, values: {front: {max: 4}}}}", seats())), "- default");
    assert_eq!(unit(&compare("where: {seat: {not: 20}}", seats())), "seat structure");
}

fn analyse(analysis: &str, table: String) -> String {
    unit(&Study::new(&format!("corpora: {{all: t.csv}}\n{analysis}")).file("t.csv", table).build())
}

#[test]
fn groups_are_sides_and_those_with_five_values_must_hold_half_the_text() {
    let groups = |by: &str, table| analyse(&format!("groups: [{{corpus: all, by: {by}, measures: [jsd]}}]"), table);
    let teams = |teams: [usize; 10]| table("team,mp", move |post| format!("t{},{}", teams[post.person()], post.name()));
    assert_eq!(groups("side", table("mp", Post::name)), "mp structure");
    assert_eq!(groups("team", teams([0, 0, 0, 1, 1, 2, 2, 2, 2, 2])), "mp structure");
    assert_eq!(groups("team", teams([0, 0, 0, 0, 0, 1, 1, 2, 2, 2])), "- default");
    assert_eq!(groups("member", table("member,member_id", |post| format!("{0},{0}", post.name()))), "- default");
    let speakers =
        |office: fn(Post) -> usize| table("office,speaker", move |post| format!("o{},{}", office(post), post.name()));
    assert_eq!(groups("office", speakers(Post::person)), "- default");
    assert_eq!(groups("office", speakers(|post| post.person() / 2)), "speaker name");
}

#[test]
fn a_timeline_s_sides_are_its_lines_or_else_its_periods() {
    let timeline = |more: &str, year: fn(Post) -> usize| {
        let table = table("date,mp", |post| format!("200{}-01-01,{}", year(post), post.name()));
        analyse(&format!("timelines: [{{corpus: all, every: year, measures: [entropy], {more}}}]"), table)
    };
    assert_eq!(timeline("by: side", Post::turn), "mp structure");
    assert_eq!(timeline("", Post::turn), "- default");
    assert_eq!(timeline("", |post| post.person() / 5), "mp structure");
}

#[test]
fn files_folders_and_what_is_known_of_them_are_fields() {
    let of = |keys: &str, path: fn(Post) -> String| {
        let corpora = format!("corpora: {{a: {{path: a, {keys}}}, b: {{path: b, {keys}}}}}");
        let study = Study::new(&format!("{corpora}\ncomparisons: [{{pair: [a, b], measures: [jsd]}}]"));
        posts().for_each(|post| study.write(&format!("{}/{}.txt", post.side(), path(post)), post.text() + "\n\ntea"));
        let rows: String = posts().map(|post| format!("{},{}\n", path(post), post.name())).collect();
        unit(&study.file("m.csv", format!("key,mp\n{rows}")).build())
    };
    let number = |post: Post| post.0.to_string();
    assert_eq!(of("", number), "- default");
    assert_eq!(of("documents: paragraph", number), "file structure");
    assert_eq!(of("documents: paragraph", |post| format!("{}/{}", post.name(), post.0)), "folder structure");
    assert_eq!(of("name_fields: '(?<mp>.+)-'", |post| format!("{}-{}", post.name(), post.0)), "mp structure");
    assert_eq!(of("name_fields: '(?<writer>.+)-'", |post| format!("{}-{}", crossed(post), post.0)), "writer name");
    assert_eq!(of("metadata: {path: m.csv}", number), "mp structure");
}

#[test]
fn a_count_table_by_the_unit_gives_the_text_s_results() {
    let study = Study::new(&sides_of("t.csv", "")).file("t.csv", table("mp", Post::name));
    let text = study.build();
    study.run(&["count", "--corpus", "all", "--by", "side", "--by", "mp", "-o", "counts.csv"]).exits(0);
    study.set_manifest(&sides_of("counts.csv", ""));
    let counts = study.build();
    assert_eq!(unit(&counts), "mp structure");
    for key in ["interval", "p_value"] {
        assert_eq!(counts.measure("jsd")[key], text.measure("jsd")[key]);
    }
    study.set_manifest("corpora: {all: counts.csv}\ngroups: [{corpus: all, by: side, measures: [typicality]}]");
    let groups = study.build();
    assert_eq!((unit(&groups).as_str(), groups.files_with("zq1")), ("mp structure", vec![]));
}

#[test]
fn a_unit_found_by_structure_is_never_named_on_the_site() {
    let rows = || table("mp", Post::name).replace("zq3,", "zq3,whale whale whale whale ");
    assert!(!compare("excerpts: true, unit: mp", rows()).files_with("zq3").is_empty());
    assert_eq!(compare("excerpts: true", rows()).files_with("zq3"), [""; 0]);
}

#[test]
fn a_field_is_found_in_a_sorted_file_and_among_many_values_in_random_order() {
    let of = |person: fn(usize) -> usize| {
        let row = |row: usize| format!("{},p{row},zq{},post {row}\n", ["a", "b"][person(row) % 2], person(row));
        unit(&compare("", format!("side,post,mp,text\n{}", (0..50_000).map(row).collect::<String>())))
    };
    assert_eq!(of(|row| row / 5000), "mp structure");
    assert_eq!(of(|row| xxhash_rust::xxh3::xxh3_64(&row.to_le_bytes()) as usize % 30_000), "mp structure");
}

#[test]
fn awkward_columns_neither_fail_nor_warn() {
    let quiet = compare("", table("mp", Post::name));
    let check = |site: Site| assert_eq!((unit(&site), site.warnings()), (unit(&quiet), quiet.warnings()));
    let long = |post: Post| "é".repeat(if post.0 == 50 { 500_000 } else { 1 });
    check(compare("", table("member,Member,,note,mp", |post| format!("1,2,3,x{},{}", long(post), post.name()))));

    let (whole, manifest) = (table("mp", Post::name), sides_of("d", ""));
    let wider = table("mp,member", |post| format!("{},{}", post.name(), crossed(post)));
    check(Study::new(&manifest).file("d/1.csv", wider).file("d/2.csv", &whole).build());

    let cells: Vec<Vec<&str>> = whole.lines().map(|line| line.split(',').collect()).collect();
    check(
        Study::new(&manifest).file("d/t.xlsx", workbook(&cells.iter().map(Vec::as_slice).collect::<Vec<_>>())).build(),
    );

    let row = |post: Post| {
        let odd = [r#"{"x": 1}"#, r#"{"\ud800": 1}"#, "[1]", "null"][post.0 % 4];
        format!(r#"{{"side": "{}", "mp": "{}", "odd": {odd}, "text": "{}"}}"#, post.side(), post.name(), post.text())
    };
    check(Study::new(&manifest).file("d/t.jsonl", posts().map(row).collect::<Vec<_>>().join("\n")).build());
    check(Study::new(&manifest).file("d/t.parquet", parquet_with_bytes()).build());
}

/// Its column `member` is no UTF-8.
fn parquet_with_bytes() -> Vec<u8> {
    let schema =
        "message rows { required binary side; required binary mp; required binary text; required binary member; }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    let columns: [fn(Post) -> Vec<u8>; 4] =
        [|post| post.side().into(), |post| post.name().into(), |post| post.text().into(), |_| vec![0xff]];
    for cell in columns {
        let cells: Vec<ByteArray> = posts().map(|post| cell(post).into()).collect();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&cells, None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    file.into_inner().unwrap()
}

#[test]
fn the_cache_keeps_the_candidates_and_standard_input_is_counted_by_a_named_unit() {
    let study = Study::new(&sides_of("t.csv", "")).file("t.csv", table("mp", Post::name));
    let (cold, warm) = (study.build(), study.build());
    assert!(warm.messages.contains("Reused"));
    warm.assert_same_as(&cold);

    let count = |corpus: &str| {
        study.set_manifest(&sides_of("t.csv", corpus));
        let row = |post: Post| format!("{}\n", json!({"member": post.name(), "odd": [1], "text": post.text()}));
        let mut command = study.command(&["count", "--corpus", "all", "--stdin", "-o", "-"]);
        command.write_stdin(posts().map(row).collect::<String>()).assert().success().get_output().stdout.clone()
    };
    assert_eq!(count("pool: units"), count("pool: units, unit: member"));
}

#[test]
fn the_terminal_s_lines_are_bounded_and_absent_without_resampling() {
    let comparisons: Vec<String> = (0..9).map(|id| format!("{{id: c{id}, pair: [a, b], measures: [jsd]}}")).collect();
    let manifest = format!("corpora: {{a: a.txt, b: b.txt}}\ncomparisons: [{}]", comparisons.join(", "));
    let said = Study::new(&manifest).build().messages;
    assert_eq!(said.matches("Took each document").count(), 7);
    assert!(said.contains("Took units for 2 more analyses"));
    assert!(!Study::pair("uncertainty: false").build().messages.contains("Took"));
}
