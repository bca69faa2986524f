//! Turns YAML into a checked [`Study`]: defaults filled in, names linked and choices as enums.
//!
//! It knows nothing of any other file's contents.

mod analysis;
mod corpus;
mod exports;
mod filter;
mod group_measure;
mod groups;
mod lexicon;
mod measure;
mod named;
mod output;
mod reading;
mod schema;
mod text;

use std::cell::RefCell;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use analysis::{ASSETS_FOLDER, Against, Analysis, Design, Every, Lines, MOST_PERIODS, Periods, Timeline};
pub use corpus::Corpus;
pub use filter::{Derived, Duration, DurationUnit, Filter, TEXT_FIELD, Test};
pub use group_measure::{GroupKind, GroupMeasure, Metric, PriorOptions, PriorSource, Weighting};
pub use groups::{Groups, Members, Rivals};
pub use lexicon::LexiconSpec;
pub use measure::{LexiconOptions, Measure, MeasureKind, Phrases, Scores, ShiftOptions};
pub use output::{BASE_URL_FORM, FigureFormat, FigureOptions, Output, Resampling, TableFormat, Top, base_url};
pub use schema::schema;
pub use text::{Sample, TextSettings, WordList, WordSettings, file_name_of};

use self::analysis::Defaults;
use crate::diagnostic::{Diagnostic, Diagnostics, Located, Place};
use crate::yaml::{self, Item, Keys};

/// The most that a manifest or a file of notes may hold.
const MOST_BYTES: u64 = 4 << 20;
const MOST_ANALYSES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The folder that paths are relative to.
    pub root: PathBuf,
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub intro: Option<Notes>,
    pub corpora: Vec<Arc<Corpus>>,
    /// Those that the manifest defines, after the built-in ones.
    pub lexicons: Vec<Arc<LexiconSpec>>,
    pub text: TextSettings,
    pub analyses: Vec<Analysis>,
    pub uncertainty: Option<Resampling>,
    pub output: Output,
}

/// Markdown, written in the manifest or in a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Notes {
    Inline(Located<String>),
    File(Located<String>),
}

impl Notes {
    fn read(item: Item) -> Option<Notes> {
        let text = item.text()?;
        let is_path = !text.contains('\n') && text.to_lowercase().ends_with(".md");
        Some(if is_path { Notes::File(text) } else { Notes::Inline(text) })
    }
}

/// Reads a manifest or a file of notes, in UTF-8 or as its byte order mark says.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let shown = path.display().to_string();
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| Diagnostic::new(format!("cannot read `{shown}`: {error}")).hint("check the path"))?;
    if bytes.len() as u64 > MOST_BYTES {
        let problem = Diagnostic::new(format!("this file is over the limit of {} MiB", MOST_BYTES >> 20));
        return Err(problem.at(&Place::file(&shown)).hint("move long word lists and scores to files of their own"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(before) = text.split(char::REPLACEMENT_CHARACTER).next().filter(|_| malformed) {
        let place = Place::file(&shown).after(before);
        return Err(Diagnostic::new("these bytes are not UTF-8").at(&place).hint("save the file as UTF-8"));
    }
    Ok(text.into_owned())
}

/// The study in `source`, and its problems. If there are any, the study holds only the parts that are sound,
/// which are worth checking against their files but not building.
pub fn parse(file: &str, source: &str, root: &Path) -> (Study, Diagnostics) {
    let problems = RefCell::default();
    let study = match yaml::parse(file, source) {
        Ok(node) if matches!(node.value, yaml::Value::Map(_)) => {
            Item::root(&node, root, &problems).keys("a study", study)
        }
        Ok(node) => {
            let problem = Diagnostic::new("this is not a manifest").at(&node.place);
            Item::root(&node, root, &problems)
                .fail(problem.hint("a manifest is a YAML map with `corpora` and `comparisons`"))
        }
        Err(problem) => return (Study::default(), problem.into()),
    };
    let mut found: Diagnostics = problems.into_inner();
    found.0.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
    let mut distinct = Diagnostics::default();
    distinct.push(found);
    (Study { root: root.to_owned(), ..study.unwrap_or_default() }, distinct)
}

fn study(keys: &mut Keys) -> Option<Study> {
    let title = keys.get("title", Item::string);
    let authors = keys.get("authors", |item| item.each(Item::string)).unwrap_or_default();
    let intro = keys.get("intro", Notes::read);
    let uncertainty = keys.get("uncertainty", output::uncertainty).unwrap_or(Some(Resampling::default()));
    let output = keys.get("output", output::output).unwrap_or_default();
    let lexicons = lexicon::lexicons(keys.item("lexicons"));
    let text = text::nested(keys, &TextSettings::default(), &lexicons);
    let (measures, comparisons, timelines) = (keys.item("measures"), keys.item("comparisons"), keys.item("timelines"));
    let groups = keys.item("groups");
    let section = keys.require("corpora", "corpora: {first: a.txt, second: b.txt}", Some)?;
    let corpora = corpus::corpora(Some(section));
    let defaults = Defaults { corpora: &corpora, lexicons: &lexicons, text: &text, figure: &output.figure, measures };

    let lists: Vec<Item> = [comparisons, timelines, groups].into_iter().flatten().collect();
    let listed = lists.iter().map(|list| list.members().len()).sum();
    lists.first().unwrap_or(&keys.owner).at_most(MOST_ANALYSES, listed, "analysis")?;
    let mut analyses = Vec::new();
    analyses.extend(
        comparisons.and_then(|list| list.each(|item| analysis::comparison(item, &defaults))).unwrap_or_default(),
    );
    analyses
        .extend(timelines.and_then(|list| list.each(|item| analysis::timeline(item, &defaults))).unwrap_or_default());
    analyses.extend(groups.and_then(|list| list.each(|item| groups::groups(item, &defaults))).unwrap_or_default());
    if listed == 0 {
        keys.missing::<()>(&["comparisons", "timelines", "groups"], "comparisons: [{pair: [first, second]}]");
    }
    if measures.is_some() {
        // They are checked even if every comparison lists its own.
        measure::measures(measures, keys.owner, &defaults.scope(measure::Within::Comparison, &text));
    }
    require_distinct_ids(
        keys.owner,
        "analysis",
        analyses.iter().map(|analysis| (analysis.id.as_str(), &analysis.place)),
    );
    let (corpora, lexicons) = (corpora.all().collect(), lexicons.all().collect());
    Some(Study { root: PathBuf::new(), title, authors, intro, corpora, lexicons, text, analyses, uncertainty, output })
}

fn fits_an_id(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// Whether `id` would clash with a file of the site, or name a device on Windows.
fn is_reserved(id: &str, reserved: &str) -> bool {
    let id = id.to_lowercase();
    let numbered =
        id.len() == 4 && (id.starts_with("com") || id.starts_with("lpt")) && id.ends_with(|c: char| c.is_ascii_digit());
    numbered || [reserved, "con", "prn", "aux", "nul"].contains(&id.as_str())
}

/// An id, which becomes the name of a file or folder.
fn identifier(item: Item, reserved: &str) -> Option<String> {
    let id = item.string()?;
    if id.is_empty() || id.len() > 100 || !id.chars().all(fits_an_id) {
        return item.expected("up to 100 letters, digits, `-` and `_`");
    }
    if is_reserved(&id, reserved) {
        return item.fail(item.error(format!("`{id}` is a reserved file name")).hint("choose another id"));
    }
    Some(id)
}

/// `name` as an id, or as the name of any other file or folder of the site.
pub fn default_id(name: &str, reserved: &str) -> String {
    let mut id: String = name.chars().map(|c| if fits_an_id(c) { c } else { '-' }).collect();
    id.truncate(id.floor_char_boundary(100));
    if id.is_empty() || is_reserved(&id, reserved) { id + "_" } else { id }
}

fn require_distinct_ids<'a>(item: Item, noun: &str, ids: impl Iterator<Item = (&'a str, &'a Place)>) {
    let mut lines = foldhash::HashMap::default();
    for (id, place) in ids {
        if let Some(line) = lines.insert(id.to_lowercase(), place.line) {
            let hint = format!("the {noun} on line {line} has it too, ignoring case; give one of them another `id`");
            item.report(Diagnostic::new(format!("the id `{id}` is repeated")).at(place).hint(hint));
        }
    }
}
