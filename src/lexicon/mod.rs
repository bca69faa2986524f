//! Turns built-in and users' lexicons into scores. Knows nothing of corpora.

mod built_in;
mod categories;
mod dic;
mod dicx;
mod json;
mod labelled;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

pub use built_in::{BUILT_IN, BuiltIn};
pub use categories::{Categories, CategorySource, wildcard_start};
pub use labelled::Labelled;

use crate::corpus::{SingleFile, SourceFile, TableOptions};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::strings::Interner;
use crate::text::{Casing, entry, normalize};
use crate::wording::{inert, shortened};

/// A user's lexicon file.
#[derive(Clone, Debug, PartialEq)]
pub struct LexiconFile {
    pub path: Located<String>,
    /// A name, or a position from 1.
    pub term_column: Option<Located<String>>,
    pub score_column: Option<Located<String>>,
    pub category: Option<Located<String>>,
    pub table: TableOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    BuiltIn(&'static BuiltIn),
    File(Box<LexiconFile>),
    /// Inline scores alone.
    Inline,
    /// Many categories at once, which give no scores of their own.
    Categories(CategorySource),
}

/// A scale that a file is known to be on, which settles its usual reference and stop windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// labMT's happiness, in any language.
    Happiness,
    /// How much a word belongs to one category, where 0 is not at all.
    Membership,
}

/// What a user's file lists, with terms as written.
#[derive(Default)]
struct Listed {
    scores: Vec<(String, f64)>,
    /// In a file of categories, the entries of the other ones.
    others: Vec<String>,
    unscored: usize,
    is_category: bool,
    /// What the names of its columns say.
    scale: Option<Scale>,
}

impl Listed {
    /// Without terms that are blank once they are spelt, and with only scores that can be squared and summed.
    fn checked(mut self, path: &Located<String>) -> Result<Self, Diagnostic> {
        const LARGEST: f64 = 1e100;
        let all = self.scores.len();
        self.scores.retain(|(term, _)| !normalize(term).trim().is_empty());
        self.unscored += all - self.scores.len();
        if self.scores.is_empty() {
            let problem = path.error(format!("`{}` gives no term a score", path.value));
            return Err(problem.hint("each row needs a term and a number"));
        }
        if let Some((term, _)) = self.scores.iter().find(|(_, score)| score.abs() > LARGEST) {
            let (file, term) = (&path.value, shortened(term, 40));
            let problem = path.error(format!("in `{file}`, the score of `{}` is beyond ±{LARGEST:e}", inert(&term)));
            return Err(problem.hint("correct it, or leave it empty if it stands for no score"));
        }
        Ok(self)
    }
}

/// Distinct terms with their scores. A term without one still hides the wildcards that would match it.
#[derive(Debug, Default)]
struct Scores {
    terms: Interner,
    scores: Vec<Option<f64>>,
}

impl Scores {
    fn set(&mut self, term: &str, score: Option<f64>) {
        match self.scores.get_mut(self.terms.intern(term) as usize) {
            Some(old) => *old = score,
            None => self.scores.push(score),
        }
    }

    fn get(&self, term: &str) -> Option<Option<f64>> {
        self.terms.find(term).map(|number| self.scores[number as usize])
    }

    fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.terms.strings().iter().zip(&self.scores).filter_map(|(term, score)| Some((term, (*score)?)))
    }
}

/// Scores for terms.
#[derive(Debug, Default)]
pub struct Lexicon {
    /// The file that was read, and its digest.
    pub file: Option<(SourceFile, blake3::Hash)>,
    /// How many of the file's rows were skipped because their term or score is missing.
    pub unscored: usize,
    exact: Scores,
    /// Without their `*`. Only a dictionary of categories has them, since elsewhere `*` is part of emoticons such as `:*`.
    wildcards: Option<Scores>,
    is_category: bool,
    pub scale: Option<Scale>,
    /// Empty unless its origin is [`Origin::Categories`].
    pub categories: Categories,
}

impl Lexicon {
    /// Reads `origin`, then applies each layer of inline `scores` in turn as corrections and additions.
    /// Entries are spelt by `text::entry`; those that then coincide within the file, or a layer, get their mean.
    pub fn load(
        origin: &Origin,
        scores: &[Vec<(String, f64)>],
        casing: Casing,
        root: &Path,
    ) -> Result<Self, Diagnostics> {
        let mut lexicon = Self::default();
        match origin {
            Origin::BuiltIn(built_in) => {
                built_in.scores().for_each(|(term, score)| lexicon.exact.set(term, Some(score)))
            }
            Origin::File(options) => lexicon.read(options, casing, root)?,
            Origin::Inline => {}
            Origin::Categories(source) => lexicon.read_categories(source, casing, root)?,
        }
        scores.iter().for_each(|layer| lexicon.apply(layer, casing));
        Ok(lexicon)
    }

    fn read(&mut self, options: &LexiconFile, casing: Casing, root: &Path) -> Result<(), Diagnostics> {
        let file = SingleFile::open(&options.path, &options.table, root)?;
        let text = file.text()?;
        let dictionary = text.as_ref().map(|(text, _)| dictionary(&file, text, options)).transpose()?.flatten();
        let (listed, digest) = match text {
            Some((_, digest)) if let Some(labelled) = dictionary => {
                self.wildcards = Some(Scores::default());
                (labelled.listed(options)?, digest)
            }
            Some((text, digest)) if let Ok(scores) = serde_json::from_str::<BTreeMap<String, f64>>(&text) => {
                let keys = [&options.term_column, &options.score_column, &options.category];
                if let Some(given) = keys.into_iter().flatten().next() {
                    return Err(given.error("this file only maps terms to scores").hint("remove this key").into());
                }
                (Listed { scores: scores.into_iter().collect(), ..Listed::default() }, digest)
            }
            _ => table::read(&file, options)?,
        };
        let listed = listed.checked(&options.path)?;
        listed.others.iter().for_each(|term| self.set(&entry(term, casing), None));
        self.apply(&listed.scores, casing);
        (self.file, self.unscored, self.is_category) =
            (Some((file.source().clone(), digest)), listed.unscored, listed.is_category);
        self.scale = self.scale_of(listed.scale, &options.path);
        Ok(())
    }

    /// labMT is also passed round as two columns without a header, and then only the file's name tells.
    fn scale_of(&self, by_columns: Option<Scale>, path: &str) -> Option<Scale> {
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let [lowest, highest] = self.range();
        if self.is_category || by_columns == Some(Scale::Membership) {
            return Some(Scale::Membership);
        }
        let is_labmt = by_columns == Some(Scale::Happiness) || name.contains("labmt");
        (is_labmt && lowest >= 1.0 && highest <= 9.0).then_some(Scale::Happiness)
    }

    fn read_categories(&mut self, source: &CategorySource, casing: Casing, root: &Path) -> Result<(), Diagnostics> {
        self.categories = match source {
            CategorySource::Inline(labelled) => Categories::inline(labelled, casing),
            CategorySource::File(options, wanted) => {
                let file = SingleFile::open(&options.path, &options.table, root)?;
                let (labelled, digest) = match file.text()? {
                    Some((text, digest)) if let Some(found) = dictionary(&file, &text, options)? => (found, digest),
                    _ => table::read_labelled(&file, options)?,
                };
                self.file = Some((file.source().clone(), digest));
                Categories::of_file(&labelled, options, wanted, casing)?
            }
        };
        // What a lexicon scores is never withheld. A wildcard may match a name, so only whole entries get a score.
        self.categories.entries().for_each(|(term, _)| self.exact.set(term, Some(1.0)));
        Ok(())
    }

    fn apply(&mut self, layer: &[(String, f64)], casing: Casing) {
        let (mut terms, mut sums) = (Interner::default(), Vec::new());
        for (term, score) in layer {
            match sums.get_mut(terms.intern(&entry(term, casing)) as usize) {
                Some((sum, count)) => (*sum, *count) = (*sum + score, *count + 1.0),
                None => sums.push((*score, 1.0)),
            }
        }
        terms.strings().iter().zip(sums).for_each(|(term, (sum, count))| self.set(term, Some(sum / count)));
    }

    fn set(&mut self, term: &str, score: Option<f64>) {
        match (&mut self.wildcards, term.strip_suffix('*').filter(|start| !start.is_empty())) {
            (Some(wildcards), Some(start)) => wildcards.set(start, score),
            _ => self.exact.set(term, score),
        }
    }

    /// The score of a term that is already spelt by `text::entry`. An exact entry beats a wildcard, and a longer
    /// wildcard a shorter.
    pub fn score(&self, term: &str) -> Option<f64> {
        let by_wildcard = || {
            let wildcards = self.wildcards.as_ref()?;
            term.char_indices().rev().find_map(|(at, last)| wildcards.get(&term[..at + last.len_utf8()]))
        };
        self.exact.get(term).or_else(by_wildcard).flatten()
    }

    fn scored(&self) -> impl Iterator<Item = (&str, f64)> {
        self.exact.iter().chain(self.wildcards.iter().flat_map(Scores::iter))
    }

    /// Every entry, in alphabetical order; a wildcard without its `*`.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        let mut entries: Vec<&str> = self.scored().map(|(term, _)| term).collect();
        entries.sort_unstable();
        entries.dedup();
        entries.into_iter()
    }

    /// The entries with a space in them.
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.scored().map(|(term, _)| term).filter(|term| term.contains(' '))
    }

    pub fn has_phrases(&self) -> bool {
        self.phrases().next().is_some()
    }

    /// The lowest and highest score. A category's includes the 0 of the words that it does not list.
    pub fn range(&self) -> [f64; 2] {
        let scores = self.scored().map(|(_, score)| score).chain(self.is_category.then_some(0.0));
        scores
            .map(|score| [score; 2])
            .reduce(|[low, high], [score, _]| [low.min(score), high.max(score)])
            .unwrap_or_default()
    }

    /// Whether it only lists a category's words, all with one score, as a `.dic` file does. The caller then scores
    /// every other token 0, since an average over the listed words alone would always be 1.
    pub fn is_category(&self) -> bool {
        self.is_category
    }
}

/// The categories of a file in one of the layouts that hold nothing else, or `None` for any other.
fn dictionary(file: &SingleFile, text: &str, options: &LexiconFile) -> Result<Option<Labelled>, Diagnostics> {
    let shown = &file.source().shown;
    let mut keys = vec![
        ("term_column", options.term_column.as_ref().map(|given| &given.place)),
        ("score_column", options.score_column.as_ref().map(|given| &given.place)),
    ];
    let (layout, labelled) = if file.has_extension("dicx") || dicx::is_dicx(text) {
        ("a .dicx file", dicx::read(file))
    } else if file.has_extension("dic") || dic::is_dic(text) {
        keys.push(("delimiter", options.table.delimiter.as_ref().map(|given| &given.place)));
        keys.push(("header_row", options.table.header_row.as_ref().map(|given| &given.place)));
        ("a .dic file", dic::read(text, shown))
    } else if json::maps_to_lists(text) {
        ("lists of categories", json::read(text, shown))
    } else {
        return Ok(None);
    };
    let mut problems = Diagnostics::default();
    for (key, place) in keys.into_iter().filter_map(|(key, place)| Some((key, place?))) {
        problems.push(Diagnostic::new(format!("`{key}` does not apply to {layout}")).at(place).hint("use `category`"));
    }
    problems.or(())?;
    Ok(Some(labelled?))
}

fn needs_category<'a>(options: &LexiconFile, names: impl Iterator<Item = &'a str>) -> Diagnostic {
    let message = format!("`{}` has several categories, so it needs `category`", options.path.value);
    options.path.error(message).suggest("", "categories", names)
}

fn no_category<'a>(options: &LexiconFile, given: &Located<String>, names: impl Iterator<Item = &'a str>) -> Diagnostic {
    given.error(format!("`{}` has no category `{}`", options.path.value, given.value)).suggest(
        given,
        "categories",
        names,
    )
}
