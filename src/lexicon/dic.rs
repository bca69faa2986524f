//! LIWC's `.dic` layout: a `%` line, numbered categories, another `%` line, then entries with their numbers.

use super::Labelled;
use crate::corpus::lines;
use crate::diagnostic::{Diagnostic, Place};

struct Category<'a> {
    number: u64,
    /// Without the gloss in `posemo (Positive Emotions)`.
    name: &'a str,
}

pub(super) fn is_dic(text: &str) -> bool {
    let mut fences = lines(text).map(|line| text[line].trim()).filter(|line| !line.is_empty()).map(|line| line == "%");
    fences.next() == Some(true) && fences.any(|is_fence| is_fence)
}

pub(super) fn read(text: &str, file: &str) -> Result<Labelled, Diagnostic> {
    let problem = |line, message: &str| Diagnostic::new(message).at(&Place::at(file, line, 1));
    if !is_dic(text) {
        return Err(problem(1, "a .dic file starts with its categories, between two lines of `%`"));
    }
    let mut rows = (1..)
        .zip(lines(text))
        .map(|(number, line)| (number, text[line].trim()))
        .filter(|(_, row)| !row.is_empty())
        .skip(1);
    let category =
        |(line, row)| category(row).ok_or_else(|| problem(line, "a category's line has a number, then a name"));
    let categories: Vec<Category> =
        rows.by_ref().take_while(|&(_, row)| row != "%").map(category).collect::<Result<_, _>>()?;
    let mut labelled = Labelled {
        names: categories.iter().map(|category| category.name.to_owned()).collect(),
        numbers: categories.iter().map(|category| category.number).collect(),
        entries: Vec::new(),
    };
    for (line, row) in rows {
        let (term, numbers) =
            entry(row).ok_or_else(|| problem(line, "an entry's line has a term, then its categories' numbers"))?;
        let own = (0..categories.len()).filter(|&position| numbers.contains(&categories[position].number));
        labelled.entries.push((term.into(), own.collect()));
    }
    Ok(labelled)
}

fn category(row: &str) -> Option<Category<'_>> {
    let (number, name) = row.split_once(char::is_whitespace)?;
    Some(Category { number: number.parse().ok()?, name: name.split(" (").next()?.trim() })
}

/// A term, which may be a phrase, and the numbers of its categories.
fn entry(row: &str) -> Option<(&str, Vec<u64>)> {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let mut term = row.split('\t').next()?.trim_end();
    while !row.contains('\t')
        && let Some((start, _)) = term.rsplit_once(' ').filter(|(_, last)| is_number(last))
    {
        term = start.trim_end();
    }
    // LIWC 2007 makes a few entries depend on a neighbour, as in `<of>131/125`. A word alone takes the last branch.
    let mut in_condition = false;
    let mut numbers = Vec::new();
    for word in row[term.len()..].split_whitespace() {
        in_condition |= word.starts_with(['(', '<']);
        match (in_condition, word.rsplit_once('/')) {
            (false, _) => numbers.push(word.parse().ok()?),
            (true, otherwise) => numbers.extend(otherwise.and_then(|(_, number)| number.parse::<u64>().ok())),
        }
        in_condition &= !word.contains([')', '>']);
    }
    (term.len() < row.len()).then_some((term, numbers))
}
