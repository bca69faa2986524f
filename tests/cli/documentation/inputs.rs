//! Made-up files for the paths that the documentation's manifests name.

use std::io::{Cursor, read_to_string};

use shiftreport::random::Random;

use crate::formats::{gzip, workbook, zip};
use crate::study::Study;

/// The corpora that parts of manifests take for granted.
pub const USUAL_CORPORA: &str = "
  added: added.csv
  news: news.csv
  speeches: {path: dated.csv, date_column: year}
  novels: dated.csv";

const WORDS: &str = "the of and we happy war peace good bad harm vietnam iraq shall ukraine gas prices tariff health \
                     care jobs ahab queequeg whale coffin billion love terror";
const PRESIDENTS: [&str; 6] = [
    "1964_lyndon_b_johnson_d",
    "1970_richard_nixon_r",
    "1994_william_j_clinton_d",
    "2002_george_w_bush_r",
    "2010_barack_obama_d",
    "2011_barack_obama_d",
];

const SOURCES: [&str; 2] = ["Twitter Web Client", "Twitter for iPhone"];

/// Sentences of [`WORDS`], which differ for each `index`.
fn prose(index: usize) -> String {
    let (words, mut random): (Vec<_>, _) = (WORDS.split(' ').collect(), Random::new(1, "prose", index));
    let mut sentence = || [(); 10].map(|()| words[random.below(words.len() as u64) as usize]).join(" ");
    [(); 5].map(|()| format!("The {}.", sentence())).join(" ")
}

/// Six rows, each with its `fields` and then its text.
fn table(header: &str, fields: impl Fn(usize) -> String) -> String {
    (0..6).fold(format!("{header}\n"), |table, row| format!("{table}{},{}\n", fields(row), prose(row + header.len())))
}

fn party(row: usize) -> &'static str {
    ["D", "R"][row % 2]
}

fn posts() -> String {
    table("created_at,posted,account,party,text", |row| {
        format!("2022-0{}-{}T14:05:00Z,31/01/22 09:30,office-{row},{}", 2 + row / 2, 10 + row, party(row))
    })
}

fn speeches() -> String {
    let line = |row| serde_json::json!({"text": prose(row), "president": row, "party": party(row).to_lowercase()});
    (0..6).map(|row| format!("{}\n", line(row))).collect()
}

fn with_sheet(name: &str, workbook: Vec<u8>) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let count = archive.len();
    let member = |index| {
        let file = archive.by_index(index).unwrap();
        (file.name().unwrap().into_owned(), read_to_string(file).unwrap().replace("Answers", name))
    };
    let members: Vec<_> = (0..count).map(member).collect();
    zip(&members.iter().map(|(path, xml)| (&path[..], &xml[..])).collect::<Vec<_>>())
}

fn survey(manifest: &str) -> Vec<u8> {
    if manifest.contains("header_row: 3") {
        return with_sheet(
            "Wave 2",
            workbook(&[&["Survey", "2022"], &["Wave", "2"], &["id", "answer"], &["1", &prose(1)]]),
        );
    }
    let header = ["Respondent", "Score", "What went well?", "What should change?"];
    workbook(&[&header, &["1", "3", &prose(1), &prose(2)], &["2", "10", &prose(3), &prose(4)]])
}

/// Writes the table `output` of the documents in the file `input`, as the guide to count tables does.
fn count(study: &Study, (input, documents): (&str, String), options: &str, output: &str) {
    let dates = if options.contains("--every") { ", date_column: created_at" } else { "" };
    study.write(input, documents);
    study.write(
        "private.yaml",
        format!("corpora: {{all: {{path: {input}{dates}}}}}\ngroups: [{{corpus: all, by: party}}]"),
    );
    study.write(output, "");
    let command = format!("count private.yaml --corpus all --by party {options} -o {output}");
    study.run(&command.split(' ').collect::<Vec<_>>()).exits(0);
}

/// A study of `manifest`, with the files that it names.
pub fn study_of(manifest: &str) -> Study {
    let study = Study::new(manifest);
    let names = |path: &str| manifest.contains(&format!(" {path}"));
    let files: [(&str, Vec<u8>); 28] = [
        ("added.csv", table("id,text", |row| row.to_string()).into()),
        ("news.csv", table("number,text", |row| row.to_string()).into()),
        ("dated.csv", table("year,author,text", |row| format!("{},{}", 1900 + row / 2, party(row))).into()),
        ("articles.csv", table("newspaper,text", |row| format!("paper-{}", row % 3)).into()),
        ("tickets.csv", table("opened,text", |row| format!("2022-0{}-{}", 1 + row / 3, 20 + row)).into()),
        ("posts.csv", posts().into()),
        ("posts.csv.gz", gzip(&posts().replacen("text", "body", 1))),
        ("speeches.txt", format!("Ann\t{}\nBo\t{}\n", prose(0), prose(1)).into()),
        ("chat.txt", format!("31/01/22, 14:30 - Ann: {}\n31/01/22, 14:31 - Bo: {}\n", prose(0), prose(1)).into()),
        (
            "survey.csv",
            format!("StartDate,ResponseId,Q2\nStart Date,Response ID,Why?\n2022-01-31,R_1,{}\n", prose(0)).into(),
        ),
        ("novel.txt", format!("CHAPTER I\n{}\nCHAPTER II\n{}\n", prose(0), prose(1)).into()),
        ("debate.txt", format!("HOST: {}\nGUEST: {}\n", prose(0), prose(1)).into()),
        ("play.xml", format!("<play><sp who='Ann'>{}</sp></play>", prose(0)).into()),
        ("text/speeches.jsonl", speeches().into()),
        ("text/passages.csv", table("year,coin,text", |row| format!("{},{}", 1900 + row / 4 * 10, party(row))).into()),
        (
            "text/tweets.csv",
            table("created_at,source,text", |row| format!("{}-01-01,{}", 2015 + row / 2, SOURCES[row % 2])).into(),
        ),
        ("survey.xlsx", survey(manifest)),
        ("more-letters.zip", zip(&[("1900.txt", &prose(0))])),
        ("letters.csv", "filename,year\n1801,1914\n1802,1919\n".into()),
        (
            "romans.csv",
            (0..6)
                .fold("filename,author,gender\n".to_owned(), |rows, n| {
                    format!("{rows}{n},a{n},{}\n", ["F", "M"][n % 2])
                })
                .into(),
        ),
        ("lemmes.txt", "form\tlemma\namours\tamour\n".into()),
        (
            "reviews.csv",
            table("stars,text", |row| format!("{}", 1 + row % 2 * 4)).replace("ahab", "slow cast plot").into(),
        ),
        ("first-counts.csv", "term,count\nhappy,3\nwar,1\n".into()),
        ("second-counts.csv", "term,count\nHappy,1\nwar,2\n".into()),
        ("my-scores.csv", "word,score\nhappy,8\nwar,2\n".into()),
        ("NRC-VAD-Lexicon.txt", "happy\t1.0\t0.7\t0.8\nwar\t0.0\t0.9\t0.6\n".into()),
        ("NRC-Emotion-Intensity-Lexicon.txt", "happy\tjoy\t0.8\nlove\tjoy\t0.9\nwar\tfear\t0.9\n".into()),
        ("mfd2.0.dic", "%\n1\tcare.virtue\n2\tcare.vice\n%\ncare\t1\nharm*\t2\n".into()),
    ];
    files.into_iter().filter(|(path, _)| names(path)).for_each(|(path, contents)| study.write(path, contents));

    let folders: [(&str, &[&str]); 9] = [
        ("speeches/johnson/", &["1", "2"]),
        ("speeches/bush/", &["3", "4"]),
        ("speeches/", &["5"]),
        ("johnson/", &["1", "2"]),
        ("bush/", &["3", "4"]),
        ("2021/", &["1"]),
        ("2022/", &["2"]),
        ("letters/", &["1801", "1802"]),
        ("novels/", &["Julius Caesar", "genji_jp"]),
    ];
    let texts = folders.into_iter().chain([("text/", &PRESIDENTS[..])]).filter(|(folder, _)| names(folder));
    let texts = texts.flat_map(|(folder, files)| files.iter().map(move |file| format!("{folder}{file}.txt")));
    texts.enumerate().for_each(|(index, path)| study.write(&path, prose(index)));

    if names("romans/") {
        (0..6).for_each(|index| {
            study.write(&format!("romans/{index}.txt"), prose(index).replacen(". ", " l'amour. ", 1))
        });
    }
    if names("counts.parquet") {
        count(&study, ("posts.csv", posts()), "--by account --every month", "counts.parquet");
    }
    if names("counts/") {
        count(&study, ("speeches.jsonl", speeches()), "--by president", "counts/all/0.parquet");
    }
    study
}
