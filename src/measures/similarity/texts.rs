//! The groups' texts as they are written, for edit distance.

use crate::diagnostic::Diagnostic;
use crate::measures::measure::Job;
use crate::passages::{self, Piece};
use crate::wording;

/// The most characters that edit distance takes of one group, and of all together.
const MOST_IN_ONE: usize = 5000;
const MOST_IN_ALL: usize = 150_000;

/// The documents of each of `groups`, joined by spaces. Fails unless they are short.
pub fn short_texts(job: &Job, groups: &[usize]) -> Result<Vec<String>, Diagnostic> {
    let table = &job.counted.table;
    // A token has a character at least, so whole books are refused without being read again.
    let tokens: Vec<usize> = groups.iter().map(|&group| table.losses[group].tokens as usize).collect();
    require_short(job, groups, &tokens)?;

    let keep = |found: &mut Vec<(usize, String)>, piece: &Piece| found.push((piece.bin, piece.text.trim().to_owned()));
    let mut documents = vec![Vec::new(); table.bins.len()];
    for (group, text) in passages::visit_text(&table.division.portions.iter().collect::<Vec<_>>(), keep)?.concat() {
        documents[group].push(text);
    }
    let texts: Vec<String> = groups.iter().map(|&group| documents[group].join(" ")).collect();
    let lengths: Vec<usize> = texts.iter().map(|text| text.chars().count()).collect();
    require_short(job, groups, &lengths)?;
    Ok(texts)
}

fn require_short(job: &Job, groups: &[usize], lengths: &[usize]) -> Result<(), Diagnostic> {
    let (what, limit) = match lengths.iter().position(|&length| length > MOST_IN_ONE) {
        Some(long) => (format!("`{}` has", wording::shortened(&job.parts.names[groups[long]], 60)), MOST_IN_ONE),
        None if lengths.iter().sum::<usize>() > MOST_IN_ALL => ("the groups together have".into(), MOST_IN_ALL),
        None => return Ok(()),
    };
    let limit = wording::plain(limit as f64);
    let message = format!("edit distance is for short texts such as titles, and {what} more than {limit} characters");
    Err(job.error(message).hint("use `metric: jsd` or `cosine` for longer ones"))
}
