//! Lexicons in tables: works out which columns hold the terms, the scores and any categories.
//!
//! The layouts that authors ship are known by their shape. Any other file with several columns of numbers stops and
//! asks for `score_column`.

use std::collections::{BTreeSet, HashSet};

use super::{Labelled, LexiconFile, Listed, Scale, needs_category, no_category};
use crate::corpus::number::{self, Notation, is_missing, is_number};
use crate::corpus::{Column, Grid, Record, SingleFile, Unreadable, commonest, field_key, ragged, refuse_total};
use crate::diagnostic::{Diagnostic, Located, Place};
use crate::wording::{counted, inert, listed};

const TERM_NAMES: &[&str] = &["term", "word", "token", "terms", "words", "english word"];
const SCORE_NAMES: &[&str] = &["score", "happs", "havg", "happiness_average", "mean", "value", "sentiment", "polarity"];
const LABMT_NAMES: &[&str] = &["happs", "havg", "happiness_average"];
const MOST_CATEGORIES: usize = 100;
const NRC_EMOTIONS: &[&str] =
    &["anger", "anticipation", "disgust", "fear", "joy", "negative", "positive", "sadness", "surprise", "trust"];

struct Table<'a> {
    options: &'a LexiconFile,
    file: &'a str,
    /// Without cells if the file has no header.
    header: Record,
    rows: Vec<Record>,
    notation: Notation,
    /// For each column, whether it mostly holds numbers.
    numeric: Vec<bool>,
}

pub(super) fn read(file: &SingleFile, options: &LexiconFile) -> Result<(Listed, blake3::Hash), Diagnostic> {
    let (table, digest) = open(file, options)?;
    Ok((if table.rows.is_empty() { Listed::default() } else { table.listed()? }, digest))
}

/// All the categories of a long table, or of a wide one of 0s and 1s.
pub(super) fn read_labelled(file: &SingleFile, options: &LexiconFile) -> Result<(Labelled, blake3::Hash), Diagnostic> {
    let (table, digest) = open(file, options)?;
    Ok((if table.rows.is_empty() { Labelled::default() } else { table.labelled()? }, digest))
}

fn open<'a>(file: &'a SingleFile, options: &'a LexiconFile) -> Result<(Table<'a>, blake3::Hash), Diagnostic> {
    let is_start = |row: &Record| {
        row.filled() > 1 && (names_a_column(row, options) || row.cells.iter().any(|cell| is_number(cell)))
    };
    let grid = file.grid(&is_start)?;
    let digest = grid.digest;
    Ok((Table::new(grid, &file.source().shown, options)?, digest))
}

fn names_a_column(row: &Record, options: &LexiconFile) -> bool {
    let given = options.term_column.iter().chain(&options.score_column).map(|name| name.as_str());
    given.chain(TERM_NAMES.iter().copied()).any(|name| !row.positions_of(name).is_empty())
}

impl<'a> Table<'a> {
    fn new(grid: Grid, file: &'a str, options: &'a LexiconFile) -> Result<Self, Diagnostic> {
        let Grid { mut rows, notation, .. } = grid;
        rows.retain(|row| row.filled() > 1 || !row.is_comment());
        let is_wordy = |row: &Record| !row.cells.iter().any(|cell| is_number(cell));
        // A row of group names may stand above the header.
        if let [groups, header, _, ..] = rows.as_slice()
            && !grid.has_header
            && [groups, header].into_iter().all(is_wordy)
            && !names_a_column(groups, options)
            && names_a_column(header, options)
        {
            rows.remove(0);
        }
        let cells = rows.iter().map(Record::extent).max().unwrap_or(0);
        let is_numeric = |position| {
            let values = || {
                rows.iter()
                    .skip(usize::from(rows.len() > 1))
                    .map(|row| row.cell(position))
                    .filter(|cell| !is_missing(cell))
            };
            let numbers = values().filter(|cell| is_number(cell)).count();
            numbers > 0 && 2 * numbers >= values().count()
        };
        let numeric: Vec<bool> = (0..cells).map(is_numeric).collect();
        let has_header = rows.first().is_some_and(|first| grid.has_header || is_header(first, &numeric, options));
        let header = if has_header { rows.remove(0) } else { Record::default() };
        let mut table = Self { options, file, header, rows, notation, numeric };
        table.mend_labmt_header();
        table.check_widths()?;
        Ok(table)
    }

    /// Eight of labMT's files leave the rank out of their header, which puts `Havg` above it.
    fn mend_labmt_header(&mut self) {
        let has_ranks = self.rows.iter().all(|row| row.cell(1).parse::<u32>().is_ok());
        let is_short = commonest(self.rows.iter().map(Record::extent)) > self.header.extent();
        if self.header.positions_of("havg") == [1] && has_ranks && is_short {
            self.header.cells.insert(1, "rank".into());
        }
    }

    fn check_widths(&self) -> Result<(), Diagnostic> {
        let usual = commonest(self.rows.iter().map(|row| row.cells.len()));
        let width = if self.header.cells.is_empty() { usual } else { self.header.cells.len() };
        match self.rows.iter().find(|row| row.extent() > width || row.cells.len() < usual.min(width).min(2)) {
            Some(row) => Err(ragged(self.file, row.line, row.cells.len(), width)),
            None => Ok(()),
        }
    }

    fn column(&self, position: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(position))
    }

    fn positions(&self, numeric: bool) -> impl Iterator<Item = usize> {
        (0..self.numeric.len()).filter(move |&position| self.numeric[position] == numeric)
    }

    fn name(&self, position: usize) -> String {
        field_key(self.header.cell(position))
    }

    fn listed(&self) -> Result<Listed, Diagnostic> {
        let term = self.term_position()?;
        let category = self.category_position(term)?;
        let rows: Vec<&Record> = match category.zip(self.options.category.as_ref()) {
            Some((position, given)) => {
                self.rows.iter().filter(|row| field_key(row.cell(position)) == field_key(given)).collect()
            }
            None => self.rows.iter().collect(),
        };
        if category.is_some() && self.positions(true).next().is_none() && self.options.score_column.is_none() {
            return Ok(members(&rows, term));
        }
        let score = self.score_position(term, category.is_some())?;
        let scale = if category.is_some() || self.options.category.is_some() && self.holds_flags(score) {
            Some(Scale::Membership)
        } else {
            LABMT_NAMES.contains(&self.name(score).as_str()).then_some(Scale::Happiness)
        };
        Ok(Listed { scale, ..self.scores(&rows, term, score)? })
    }

    fn holds_flags(&self, position: usize) -> bool {
        self.column(position).all(|cell| is_missing(cell) || ["0", "1", "0.0", "1.0"].contains(&cell))
    }

    fn labelled(&self) -> Result<Labelled, Diagnostic> {
        let term = self.term_position()?;
        let mut labelled = Labelled::default();
        for (name, listed) in self.each_category(term)? {
            let category = labelled.category(name);
            let members = listed.scores.into_iter().filter(|&(_, score)| score > 0.0);
            labelled.entries.extend(members.map(|(term, _)| (term, vec![category])));
        }
        Ok(labelled)
    }

    fn each_category(&self, term: usize) -> Result<Vec<(&str, Listed)>, Diagnostic> {
        let names = |position| self.column(position).filter(|cell| !cell.is_empty()).collect::<BTreeSet<_>>();
        let has_labels = |&position: &usize| position != term && (1..=MOST_CATEGORIES).contains(&names(position).len());
        let flags: Vec<usize> = self.positions(true).filter(|&at| at != term && self.holds_flags(at)).collect();
        let labels = self.positions(false).filter(has_labels).min_by_key(|&position| names(position).len() == 1);
        match labels {
            Some(position) if names(position).iter().all(|name| name.eq_ignore_ascii_case("x")) => {
                let problem = self.options.path.error(format!("`{}` marks its categories with `X`", self.file));
                Err(problem.hint("head its column of terms `DicTerm`, as a .dicx file does"))
            }
            Some(position) if flags.len() < 2 => {
                let has_scores = self.positions(true).next().is_some();
                let score = has_scores.then(|| self.score_position(term, true)).transpose()?;
                let of_name = |name| {
                    let rows: Vec<&Record> = self.rows.iter().filter(|row| row.cell(position) == name).collect();
                    Ok((name, score.map_or_else(|| Ok(members(&rows, term)), |at| self.scores(&rows, term, at))?))
                };
                names(position).into_iter().map(of_name).collect()
            }
            _ if !flags.is_empty() && !self.header.cells.is_empty() => {
                let rows: Vec<&Record> = self.rows.iter().collect();
                flags.into_iter().map(|at| Ok((self.header.cell(at), self.scores(&rows, term, at)?))).collect()
            }
            _ => Err(self.options.path.error(format!("`{}` has no categories", self.file)).hint(
                "it needs a column of their names, or a column of 0s and 1s for each; scores suit `type: lexicon`",
            )),
        }
    }

    fn scores(&self, rows: &[&Record], term: usize, score: usize) -> Result<Listed, Diagnostic> {
        let values = rows.iter().map(|row| row.cell(score)).collect();
        let numbers = number::read(&[&Column { values, codes: Vec::new(), notation: self.notation }]).concat();
        let place = |row: &Record| Place::at(self.file, row.line, score as u64 + 1);
        let mut listed = Listed::default();
        for (row, number) in rows.iter().zip(numbers) {
            match number {
                Ok(number) if !row.cell(term).is_empty() => listed.scores.push((row.cell(term).into(), number)),
                Ok(_) | Err(Unreadable::Missing) => listed.unscored += 1,
                Err(problem) => return Err(number::explain(&problem, row.cell(score)).at(&place(row))),
            }
        }
        // A note of the source may follow a row of totals, without a score.
        if let Some(last) = rows.iter().rfind(|row| !is_missing(row.cell(score))) {
            let values: Vec<f64> = listed.scores.iter().map(|&(_, score)| score).collect();
            refuse_total(last.cell(term), &values, &place(last))?;
        }
        Ok(listed)
    }

    /// The column that the user gives by name or position.
    fn given(&self, given: &Located<String>) -> Result<usize, Diagnostic> {
        let numbered = given.trim().parse::<usize>().ok().filter(|number| (1..=self.numeric.len()).contains(number));
        let problem = given.error(format!("`{}` has no column `{}`", self.file, given.value));
        match (numbered, self.header.positions_of(given).as_slice()) {
            (Some(number), _) => Ok(number - 1),
            (None, &[position]) => Ok(position),
            (None, []) if self.header.cells.is_empty() => {
                let columns = counted(self.numeric.len() as f64, "column");
                Err(problem.hint(format!("it has no header, so give a position; it has {columns}{}", self.vad_note())))
            }
            (None, []) => Err(self.header.suggest(problem, given)),
            (None, _) => Err(given
                .error(format!("several columns are named `{}`", given.value))
                .hint("give its position, from 1")),
        }
    }

    fn vad_note(&self) -> &'static str {
        let may_be_vad = self.header.cells.is_empty() && self.numeric == [false, true, true, true];
        if may_be_vad { " (in NRC VAD, 2 is valence, 3 arousal and 4 dominance)" } else { "" }
    }

    fn holds_emotions(&self, position: usize) -> bool {
        self.rows.len() > 1 && self.column(position).all(|cell| NRC_EMOTIONS.contains(&cell))
    }

    fn term_position(&self) -> Result<usize, Diagnostic> {
        if let Some(given) = &self.options.term_column {
            return self.given(given);
        }
        let named = (0..self.numeric.len()).find(|&position| TERM_NAMES.contains(&self.name(position).as_str()));
        let distinct = |position| self.column(position).filter(|cell| !cell.is_empty()).collect::<HashSet<_>>().len();
        let most = self.positions(false).map(distinct).max().unwrap_or(0);
        // The first column of words, unless it is one of a few labels.
        let first = self.positions(false).find(|&position| 2 * distinct(position) >= most.max(1));
        Ok(named.or(first).unwrap_or(0))
    }

    /// The column of categories, in a long file.
    fn category_position(&self, term: usize) -> Result<Option<usize>, Diagnostic> {
        let names = |position| self.column(position).filter(|cell| !cell.is_empty()).collect::<BTreeSet<_>>();
        let mut candidates = self
            .positions(false)
            .filter(|&position| position != term && (1..=MOST_CATEGORIES).contains(&names(position).len()));
        let Some(given) = &self.options.category else {
            let terms = self.column(term).collect::<HashSet<_>>().len();
            let has_numbers = self.positions(true).next().is_some();
            let is_long = |&position: &usize| {
                let pairs = self.column(term).zip(self.column(position)).collect::<HashSet<_>>().len();
                let repeats = 4 * pairs >= 5 * terms || (!has_numbers && names(position).len() < terms);
                names(position).len() > 1 && (repeats || self.holds_emotions(position))
            };
            return candidates
                .find(is_long)
                .map_or(Ok(None), |position| Err(needs_category(self.options, names(position).into_iter())));
        };
        let candidates: Vec<usize> = candidates.collect();
        let has_it = |&&position: &&usize| names(position).iter().any(|name| field_key(name) == field_key(given));
        match (candidates.iter().find(has_it), candidates.first()) {
            (Some(&position), _) => Ok(Some(position)),
            // In a wide file, each category is a column.
            (None, _) if self.options.score_column.is_none() && !self.header.positions_of(given).is_empty() => Ok(None),
            (None, Some(&position)) => Err(no_category(self.options, given, names(position).into_iter())),
            (None, None) => {
                Err(given.error(format!("`{}` has no category `{}`", self.file, given.value)).hint(format!(
                    "it has no column of categories; choose among its scores with `score_column`{}",
                    self.vad_note()
                )))
            }
        }
    }

    fn score_position(&self, term: usize, is_long: bool) -> Result<usize, Diagnostic> {
        let as_column = self.options.category.as_ref().filter(|_| !is_long);
        let Some(given) = self.options.score_column.as_ref().or(as_column) else { return self.evident_score(term) };
        let is_labmt = LABMT_NAMES.iter().any(|name| !self.header.positions_of(name).is_empty());
        match self.given(given)? {
            position if position == term => {
                Err(given.error("this column holds the terms").hint("choose another, or set `term_column`"))
            }
            position if is_labmt && self.name(position).contains("rank") => {
                Err(given.error("this column of labMT holds ranks, not scores").hint("remove `score_column`"))
            }
            position => Ok(position),
        }
    }

    fn evident_score(&self, term: usize) -> Result<usize, Diagnostic> {
        let is_aside = |position: usize| {
            let name = self.name(position);
            let is_index = !self.header.cells.is_empty() && name.is_empty();
            is_index
                || name.contains("rank")
                || ["id", "index", "sd", "std", "stdev", "stddev"].contains(&name.as_str())
        };
        let numeric: Vec<usize> =
            self.positions(true).filter(|&position| position != term && !is_aside(position)).collect();
        let named: Vec<usize> =
            (0..self.numeric.len()).filter(|&position| SCORE_NAMES.contains(&self.name(position).as_str())).collect();
        match (numeric.as_slice(), named.as_slice()) {
            (_, &[only]) if only != term && (self.numeric[only] || numeric.is_empty()) => Ok(only),
            (&[only], _) => Ok(only),
            (&[mean, deviation], _) if self.is_mean_and_deviation(mean, deviation) => Ok(mean),
            ([], _) => Err(Diagnostic::new("no column holds scores")
                .at(&Place::file(self.file))
                .hint("each row needs a term and a number; if spaces separate them, set `delimiter: space`")),
            _ => {
                let label = |&position: &usize| match self.header.cell(position) {
                    "" => format!("`{}`", position + 1),
                    name => format!("`{}`", inert(name)),
                };
                let columns = listed(numeric.iter().map(label));
                let problem = self
                    .options
                    .path
                    .error(format!("the columns {columns} of `{}` could each be the score", self.file));
                Err(problem.hint(format!("choose one with `score_column`{}", self.vad_note())))
            }
        }
    }

    /// VADER and SocialSent have no header: a term, a signed mean with decimals, then its standard deviation.
    fn is_mean_and_deviation(&self, mean: usize, deviation: usize) -> bool {
        let has_negatives = |position| self.column(position).any(|cell| cell.starts_with(['-', '−']));
        let has_ratings = self.column(3).all(|cell| cell.starts_with('['));
        let has_decimals = self.column(mean).any(|cell| cell.contains(['.', ',']));
        let fits = has_ratings || (has_negatives(mean) && has_decimals && !has_negatives(deviation));
        self.header.cells.is_empty() && (mean, deviation) == (1, 2) && fits
    }
}

/// The terms of `rows` as one category.
fn members(rows: &[&Record], term: usize) -> Listed {
    let scores = rows.iter().filter(|row| !row.cell(term).is_empty()).map(|row| (row.cell(term).into(), 1.0));
    Listed { scores: scores.collect(), is_category: true, ..Listed::default() }
}

/// A header has a name, and no number, above a column of numbers. It may have a year, if the user asks for that.
fn is_header(first: &Record, numeric: &[bool], options: &LexiconFile) -> bool {
    let above_numbers =
        || (0..numeric.len()).filter(|&position| numeric[position]).map(|position| first.cell(position));
    let is_position = |given: &str| given.parse::<usize>().is_ok_and(|number| number <= numeric.len());
    let is_asked_for =
        options.score_column.iter().any(|given| !is_position(given) && !first.positions_of(given).is_empty());
    // A first score that is mistyped should be reported, not taken for a name.
    let is_name =
        |cell: &str| !is_missing(cell) && cell.contains(char::is_alphabetic) && !cell.split(' ').any(is_number);
    let has_names = above_numbers().any(is_name) || names_a_column(first, options);
    is_asked_for || (has_names && !above_numbers().any(is_number))
}
