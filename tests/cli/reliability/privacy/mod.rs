//! What a site and a count table keep to themselves.

mod baseline;
mod count;
mod names;
mod planted;
mod terms;

use crate::study::{Site, Study};

const PUBLIC: &str = "output: {private: false, figures: [svg]}";

/// Twenty posts in `posts.csv`, which are red and blue in turn, by five authors and in two years. Each has a few
/// common words, and then the text of any of `extra` that has its number.
fn posts(extra: &[(usize, &str)]) -> String {
    let row = |n: usize| {
        let own: Vec<&str> = extra.iter().filter(|&&(at, _)| at == n).map(|&(_, text)| text).collect();
        let (party, common) = [("red", "we want war war"), ("blue", "we want peace")][n % 2];
        format!("{n},{party},a{},{},{common} {}\n", n % 5, 2000 + n / 10, own.join(" "))
    };
    format!("id,party,author,year,text\n{}", (0..20).map(row).collect::<String>())
}

/// The corpora `posts`, `red` and `blue`, with `more` in the manifest.
fn parties(more: &str) -> String {
    format!(
        "corpora:
  posts: {{path: posts.csv, date_column: year}}
  red: {{from: posts, where: {{party: red}}}}
  blue: {{from: posts, where: {{party: blue}}}}
{more}"
    )
}

fn study_of(extra: &[(usize, &str)], more: &str) -> Study {
    Study::new(&parties(more)).file("posts.csv", posts(extra))
}

/// A table's terms in alphabetical order, without their repeats.
#[track_caller]
fn terms(site: &Site, table: &str) -> String {
    let terms: std::collections::BTreeSet<String> = site.column(table, "term").into_iter().collect();
    Vec::from_iter(terms).join(", ")
}
