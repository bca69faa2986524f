//! Delimited text as people save it, count tables and word lists.

use proptest::prelude::*;

use super::*;

#[test]
fn every_way_of_saving_a_table_gives_the_same_documents() {
    let variants = [
        "id,text\n1,one\n2,\"two, too\"\n",
        "\u{feff}ID , Text \r\n1,one\r\n2,\"two, too\"",
        "id,text\r1,one\r2,\"two, too\"\r",
        "id;text\n1;one\n2;two, too\n",
        "id|text\n1|one\n2|two, too\n",
        "id\ttext\n1\tone\n2\ttwo, too\n",
        "sep=;\nid;text\n1;one\n2;two, too\n",
        "id, text\n1, one\n2, \"two, too\" \n",
        "\"id\",\"text\"\n\"1\",\"one\"\n\n,\n  \n\"2\",\"two, too\"\n\n",
        "Text\n\nid,text\n1,one\n2,\"two, too\"\n",
        "A survey,\n,\nid,text\n1,one\n2,\"two, too\"\n",
        "# Exported: Monday, at noon\nid,text\n1,one\n2,\"two, too\"\n",
        "id,text,,\n1,one\n2,\"two, too\",,\n",
        "id,text\n1,one,\n2,\"two, too\",\n",
        ",id,text\n0,1,one\n1,2,\"two, too\"\n",
    ];
    for content in variants {
        assert_eq!(read_file("a.csv", content, &["id"]).documents, ["one|1", "two, too|2"], "{content:?}");
    }
}

#[test]
fn rows_are_numbered_by_their_first_line_and_all_are_accounted_for() {
    let read = read_file("a.csv", "Title\n\nid,text\n1,\"a\r\nb\rc\"\n\n2, \n3,d\n", &[]);
    assert_eq!((read.lines, read.rows, read.blank), (vec![4, 9], 4, 2));
}

#[test]
fn a_single_column_keeps_its_commas() {
    let read = read_file("a.csv", "Answers\n\ntext\nyes, well\nno, never\n\"two\nlines\"\ntext\n", &[]);
    assert_eq!(read.documents, ["yes, well", "no, never", "two\nlines", "text"]);
}

#[test]
fn quotes_that_are_only_text_stay() {
    let read = read_file("a.csv", "text,id\n5\" disks,1\n\"Hi\" she said,2\n", &["id"]);
    assert_eq!(read.documents, ["5\" disks|1", "\"Hi\" she said|2"]);
    let read = read_file("a.tsv", "id\ttext\n1\t\"never closed\n2\tends\"\n3\t\"real\nbreak\"\n4\t\"\n", &["id"]);
    assert_eq!(read.documents, ["\"never closed|1", "ends\"|2", "real\nbreak|3", "\"|4"]);
}

#[test]
fn a_malformed_table_is_placed_and_not_quoted() {
    let cases = [
        (
            "id,text\n1,one\n2,secret, words\n3,x\n",
            "a.csv:3:3: this row has 3 cells, but the table has 2",
            "`delimiter`",
        ),
        ("id,text,party\n1,one,D\n2,secret\n3,x,R\n", "a.csv:3:3: this row has 2 cells", "`delimiter`"),
        ("id,text\n1,one\n2,\"secret\n3,three\n", "a.csv:3:2: the quote that opens this cell is never closed", "close"),
        ("id,text\n1,\"secret\n2,\"two\"\n3,x\n", "a.csv:2:2: the quote that opens this cell is never closed", "close"),
        ("id,texts\n1,secret\n", "a.csv:1:1: there is no column `text`", "`texts`? choose one with `text_column`"),
        ("1,secret words that go on for a good deal longer than a name\n", "a.csv:1:1", "`text_column`"),
        ("a,b\nid,text\n1,secret\n", "a.csv:1:1: there is no column `text`", "`header_row: 2`"),
        ("text,Text\na,secret\n", "a.csv:1:2: columns 1 and 2 are both named `text`", "rename"),
        ("", "a.csv: the table is empty", "export"),
    ];
    for (content, start, remedy) in cases {
        let problem = file_problem("a.csv", content);
        assert_says(&problem, start, remedy);
        assert!(!problem.contains("secret"), "{problem}");
    }
}

#[test]
fn the_table_keys_settle_what_the_file_does_not() {
    let study = Study::new().with("a.txt", b"a:b\nid:text\n1:caf\xe9\n");
    let table = TableOptions {
        encoding: vec![(key("*"), key("latin-1"))],
        delimiter: Some(key(":")),
        header_row: Some(HeaderRow::At(2).into()),
        ..TableOptions::default()
    };
    assert_eq!(study.read(&ReadOptions { table: table.clone(), ..path("a.txt") }, &["id"]).documents, ["café|1"]);
    let table = TableOptions { header_row: Some(HeaderRow::At(9).into()), ..table };
    assert_says(&study.problem(&ReadOptions { table, ..path("a.txt") }), "row 9 of `a.txt` is empty", "from 1");
}

#[test]
fn a_count_table_is_found_by_its_columns() {
    let read = read_file("a.csv", "Word;Count;area\ntext;1.234,5;x\n'@ann;NA;y\n'tis;2;y\n", &["area"]);
    assert_eq!(read.documents, ["text|x|1.234,5", "@ann|y|NA", "'tis|y|2"]);
    assert_eq!(read_file("a.csv", "word,count,text\na,1,b\n", &[]).documents, ["b"]);
    assert_says(&file_problem("a.csv", "word,n\na,1\n"), "a.csv:1:1", "`count_column`");
}

#[test]
fn an_empty_part_of_a_count_table_is_one_blank() {
    let study = Study::new().with("c/0.csv", "").with("c/1.csv", "job,n\nnurse,3\n");
    let options = ReadOptions { term_column: Some(key("job")), count_column: Some(key("N")), ..path("c") };
    let read = study.read(&options, &["job"]);
    assert_eq!((read.documents, read.blank), (vec!["nurse|nurse|3".into()], 1));
    assert_eq!(study.open(&options).unwrap().place_of(1, 2, None).column, 2);
}

#[test]
fn a_row_of_totals_is_refused_but_the_word_is_not() {
    assert_says(
        &file_problem("a.csv", "term,count\na,1\nb,2\nTotal,3\n"),
        "a.csv:4:2: this row is the total",
        "delete",
    );
    assert_eq!(read_file("a.csv", "term,count\na,1\nb,2\nTotal,4\n", &[]).documents.len(), 3);
}

#[test]
fn a_column_of_distinct_values_keeps_every_one() {
    let rows: String = (0..700).map(|row| format!("{},x\n", row % 600)).collect();
    let expected: Vec<String> = (0..700).map(|row| format!("x|{}", row % 600)).collect();
    assert_eq!(read_file("a.csv", format!("id,text\n{rows}"), &["id"]).documents, expected);
}

#[test]
fn word_lists_come_in_lines_columns_and_commas() {
    let words = |name: &str, content: &[u8]| {
        read_word_list(&key(name), Study::new().with(name, content).root())
            .unwrap()
            .0
            .iter()
            .map(|word| word.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(words("a.txt", b"# My list\nword\n\"\n,\n1,000\n#tag\n\nnull\r\n"), "word \" , 1,000 #tag null");
    assert_eq!(words("a.txt", b"word, the,of"), "word the of");
    assert_eq!(words("a.txt", b"the, of, a\nand\nor\n"), "the of a and or");
    assert_eq!(words("a.csv", b"Word\n\"the\"\nof\n"), "the of");
    assert_eq!(words("a.csv", b"the\nword\n"), "the word");
    assert_eq!(words("a.csv", b"lexicon,word\nSMART,the\nSMART,of\n"), "the of");
    assert_eq!(words("a.json", b"[\"the\", \"of\"]"), "the of");
    assert_eq!(words("list", &utf16("the\r\ncafé")), "the café");
}

#[test]
fn a_row_of_totals_is_refused_also_above_a_note() {
    let problem = file_problem("a.csv", "term,count\na,1\nb,2\nTotal,3\nSource: the census,\nSee also,-\n");
    assert_says(&problem, "a.csv:4:2: this row is the total", "delete it");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn cells_quoted_by_the_standard_come_back(cells in prop::collection::vec("x[a,;\" \r\né]{0,8}y", 1..8), end in "\n|\r\n|\r") {
        let rows: String = cells.iter().map(|cell| format!("1,\"{}\"{end}", cell.replace('"', "\"\""))).collect();
        prop_assert_eq!(read_file("a.csv", format!("id,text{end}{rows}"), &[]).documents, cells);
    }

    #[test]
    fn any_rows_are_all_accounted_for_or_refused_whatever_the_frame(
        rows in prop::collection::vec(("(a|\"| |\"\"){0,3}", "(a|\"| |\r|\n|~){0,4}", "\n|\r\n|\r"), 0..6),
        delimiter in ",|\t",
    ) {
        let rows: String = rows.iter().map(|(id, text, end)| format!("{id}~{text}{end}")).collect();
        let table = TableOptions { delimiter: Some(key(&delimiter)), header_row: Some(HeaderRow::At(1).into()), ..TableOptions::default() };
        let study = Study::new().with("a.csv", format!("id~text\n{rows}").replace('~', &delimiter));
        if let Ok(read) = study.try_read(&ReadOptions { table, ..path("a.csv") }, &["id"]) {
            prop_assert_eq!(read.documents.len() as u64 + read.blank, read.rows);
        }
    }
}
