//! A measure: its type, its options and its figure.

use std::sync::Arc;

use serde::Serialize;

use super::corpus::Corpus;
use super::group_measure::{GroupMeasure, group_measure};
use super::lexicon::{self, LexiconSpec};
use super::named::Named;
use super::output::{FigureOptions, figure_options};
use super::text::{self, TextSettings};
use super::{Notes, identifier};
use crate::diagnostic::{Located, Place};
use crate::measure::{Entropy, Jsd, Kld, Missing, Normalization, Reference, Weights};
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug, Serialize)]
pub struct Measure {
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    pub place: Place,
    #[serde(skip)]
    pub notes: Option<Notes>,
    #[serde(flatten)]
    pub kind: MeasureKind,
    pub text: TextSettings,
    pub figure: FigureOptions,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum MeasureKind {
    Shift(ShiftOptions),
    /// The rates of chosen terms over time.
    Frequency {
        terms: Vec<Located<String>>,
    },
    Group(GroupMeasure),
}

#[derive(Clone, Debug, Serialize)]
pub struct ShiftOptions {
    #[serde(flatten)]
    pub scores: Scores,
    pub reference: Reference,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrases: Option<Phrases>,
}

/// What supplies a word shift's scores.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Scores {
    Proportion {},
    Entropy(Entropy),
    Kld(Kld),
    Jsd(Jsd),
    Lexicon(LexiconOptions),
}

#[derive(Clone, Debug, Serialize)]
pub struct LexiconOptions {
    /// For the first and the second corpus; the same one twice unless two were given.
    pub lexicons: [Arc<LexiconSpec>; 2],
    pub stop_windows: Vec<[f64; 2]>,
    pub missing: Missing,
}

impl LexiconOptions {
    pub fn has_two(&self) -> bool {
        !Arc::ptr_eq(&self.lexicons[0], &self.lexicons[1])
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Phrases {
    /// `None` is the square root of the number of tokens.
    pub min_support: Option<f64>,
}

impl MeasureKind {
    pub fn name(&self) -> &'static str {
        match self {
            MeasureKind::Shift(shift) => shift.scores.name(),
            MeasureKind::Frequency { .. } => "frequency",
            MeasureKind::Group(measure) => measure.kind.name(),
        }
    }

    /// What in it a count table cannot serve.
    pub fn need_of_running_text(&self) -> Option<&'static str> {
        match self.as_group() {
            Some(measure) => measure.kind.need_of_running_text(),
            None => self.as_shift()?.phrases.map(|_| "`phrases`"),
        }
    }

    pub fn as_group(&self) -> Option<&GroupMeasure> {
        if let MeasureKind::Group(measure) = self { Some(measure) } else { None }
    }

    pub fn as_shift(&self) -> Option<&ShiftOptions> {
        if let MeasureKind::Shift(shift) = self { Some(shift) } else { None }
    }
}

impl Scores {
    pub fn name(&self) -> &'static str {
        match self {
            Scores::Proportion {} => "proportion",
            Scores::Entropy(_) => "entropy",
            Scores::Kld(_) => "kld",
            Scores::Jsd(_) => "jsd",
            Scores::Lexicon(_) => "lexicon",
        }
    }
}

/// The kind of analysis that a measure is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Within {
    Comparison,
    Timeline,
    Groups,
}

/// What a measure inherits.
pub struct Scope<'a> {
    pub within: Within,
    pub text: &'a TextSettings,
    pub figure: &'a FigureOptions,
    pub lexicons: &'a Named<LexiconSpec>,
    pub corpora: &'a Named<Corpus>,
}

const TYPES: [&str; 14] = [
    "proportion",
    "entropy",
    "kld",
    "jsd",
    "lexicon",
    "log_odds",
    "keyness",
    "rank_turbulence",
    "frequency",
    "tf_idf",
    "similarity",
    "typicality",
    "complexity",
    "word_cloud",
];

/// The measures that `list` gives, or else the default ones, which are placed at `owner`.
pub fn measures(list: Option<Item>, owner: Item, scope: &Scope) -> Option<Vec<Measure>> {
    const MOST_MEASURES: usize = 100;
    let Some(list) = list else {
        let defaults: &[&str] = match scope.within {
            Within::Comparison => &["jsd", "proportion"],
            Within::Timeline => &["jsd"],
            Within::Groups => &["log_odds", "similarity"],
        };
        return defaults.iter().map(|name| owner.no_keys(|keys| options(name, keys, scope))).collect();
    };
    if list.members().is_empty() {
        return list.expected("at least one measure, as in `[jsd]`");
    }
    list.at_most(MOST_MEASURES, list.members().len(), "measure")?;
    let measures = list.each(|item| measure(item, scope))?;
    super::require_distinct_ids(list, "measure", measures.iter().map(|measure| (measure.id.as_str(), &measure.place)));
    Some(measures)
}

fn measure(item: Item, scope: &Scope) -> Option<Measure> {
    let type_of = |item: Item| {
        let name = item.text()?;
        TYPES.into_iter().find(|known| item.is(known)).or_else(|| {
            let problem = item.error(format!("there is no measure `{}`", name.value));
            item.fail(match scope.lexicons.lookup(&name) {
                Some(_) => {
                    problem.hint(format!("to use that lexicon, write `{{type: lexicon, lexicon: {}}}`", name.value))
                }
                None if ["sentiment", "happiness", "mood"].iter().any(|word| item.is(word)) => {
                    problem.hint("that takes a lexicon, as in `{type: lexicon, lexicon: labmt}`")
                }
                None => problem.suggest(&name, "measures", TYPES),
            })
        })
    };
    if !item.is_map() {
        let name = type_of(item)?;
        return item.no_keys(|keys| options(name, keys, scope));
    }
    item.keys("this measure", |keys| match keys.item("type") {
        Some(written) => options(type_of(written).or_else(|| keys.abandon())?, keys, scope),
        None => {
            keys.abandon::<()>();
            keys.missing(&["type"], "{type: jsd}")
        }
    })
}

fn options(name: &str, keys: &mut Keys, scope: &Scope) -> Option<Measure> {
    let mut text = text::nested(keys, scope.text, scope.lexicons);
    let mut figure = scope.figure.clone();
    figure_options(keys, &mut figure);
    let notes = keys.get("notes", Notes::read);
    let reserved = if scope.within == Within::Groups { "groups" } else { "periods" };
    let id = keys.get("id", |item| identifier(item, reserved));
    let kind = match name {
        "proportion" | "entropy" | "kld" | "jsd" | "lexicon" => MeasureKind::Shift(shift(name, keys, scope)?),
        "frequency" if scope.within == Within::Timeline => frequency(keys)?,
        _ => MeasureKind::Group(group_measure(name, keys, scope)?),
    };
    let mut default_id = name.to_owned();
    match kind.as_shift() {
        Some(ShiftOptions { scores: Scores::Lexicon(options), .. }) => {
            (text.words.lowercase, text.words.stem, text.ngrams.value) = (true, None, 1);
            let [first, second] = &options.lexicons;
            default_id =
                if options.has_two() { format!("{}-vs-{}", first.name, second.name) } else { first.name.clone() };
        }
        Some(ShiftOptions { phrases: Some(_), .. }) if *text.ngrams > 1 => {
            let problem = text.ngrams.error("`phrases` mixes single terms with bigrams, so `ngrams` must be 1");
            return keys.owner.fail(problem.hint("remove one of the two, or give this measure `text: {ngrams: 1}`"));
        }
        Some(ShiftOptions { scores: Scores::Proportion {}, .. })
            if figure.normalization == Normalization::Trajectory =>
        {
            if let Some(item) = keys.item("normalization") {
                let problem = item.error("a `trajectory` divides by the total, and that of `proportion` is always 0");
                return item.fail(problem.hint("remove `normalization`"));
            }
            figure.normalization = Normalization::Variation;
        }
        _ => {}
    }
    let place = keys.item("id").unwrap_or(keys.owner).place().clone();
    Some(Measure {
        id: id.unwrap_or_else(|| super::default_id(&default_id, reserved)),
        place,
        notes,
        kind,
        text,
        figure,
    })
}

fn frequency(keys: &mut Keys) -> Option<MeasureKind> {
    const MOST_LINES: usize = 24;
    let terms = keys.require("terms", "{type: frequency, terms: [war, peace]}", |item| match item.members().len() {
        1..=MOST_LINES => item.each(Item::text),
        _ => item.expected(&format!("from 1 to {MOST_LINES} terms")),
    });
    Some(MeasureKind::Frequency { terms: terms? })
}

fn shift(name: &str, keys: &mut Keys, scope: &Scope) -> Option<ShiftOptions> {
    let mut reference = Reference::Score(0.0);
    let mut phrases = None;
    let scores = match name {
        "proportion" => Scores::Proportion {},
        "kld" => Scores::Kld(kld(keys)?),
        "lexicon" => Scores::Lexicon(lexicon_options(keys, scope, &mut reference)?),
        "entropy" => Scores::Entropy(entropy(keys)),
        _ => {
            phrases = phrases_of(keys);
            let default = if scope.within == Within::Comparison { Weights::Equal } else { Weights::Auto };
            let weights = keys.get("weights", |item| weights(item, scope.within)).unwrap_or(default);
            Scores::Jsd(Jsd { entropy: entropy(keys), weights })
        }
    };
    if matches!(scores, Scores::Entropy(_) | Scores::Jsd(_)) {
        keys.set("reference", &mut reference, lexicon::reference);
    }
    Some(ShiftOptions { scores, reference, phrases })
}

pub fn base(item: Item) -> Option<f64> {
    if item.is("e") { Some(std::f64::consts::E) } else { item.number_if("a number above 1, or `e`", |base| base > 1.0) }
}

fn entropy(keys: &mut Keys) -> Entropy {
    let alpha =
        keys.get("alpha", |item| item.number_if("a number above 0, up to 100", |alpha| alpha > 0.0 && alpha <= 100.0));
    let alpha = alpha.unwrap_or(1.0);
    if let Some(base) = keys.item("base").filter(|_| alpha != 1.0) {
        base.report(base.error("`base` has no meaning unless `alpha` is 1").hint("remove one of the two"));
    }
    Entropy { alpha, base: keys.get("base", base).unwrap_or(2.0) }
}

fn kld(keys: &mut Keys) -> Option<Kld> {
    let drop_unseen = keys.get("unseen", |item| item.choice(&[("drop", true), ("error", false)])).unwrap_or(false);
    let (smoothing, base) = (keys.get("smoothing", Item::positive), keys.get("base", base).unwrap_or(2.0));
    if drop_unseen && smoothing.is_some() {
        let problem = keys.owner.error("`unseen: drop` and `smoothing` are two remedies for the same thing");
        return keys.owner.fail(problem.hint("remove one of them"));
    }
    Some(Kld { base, drop_unseen, smoothing })
}

fn weights(item: Item, within: Within) -> Option<Weights> {
    if !item.is_list() || within != Within::Comparison {
        return item.choice(&[("auto", Weights::Auto), ("equal", Weights::Equal), ("size", Weights::Size)]);
    }
    let [first, second] = item.two("`equal`, `size` or two numbers", Item::positive)?;
    Some(Weights::Given([first / (first + second), second / (first + second)]))
}

fn phrases_of(keys: &mut Keys) -> Option<Phrases> {
    let min_support = keys.get("min_support", |item| item.number_if("a number, 1 or more", |support| support >= 1.0));
    if keys.get("phrases", Item::flag) == Some(true) {
        return Some(Phrases { min_support });
    }
    let item = keys.item("min_support")?;
    item.fail(item.error("`min_support` has no effect without phrases").hint("add `phrases: true`"))
}

fn lexicon_options(keys: &mut Keys, scope: &Scope, reference: &mut Reference) -> Option<LexiconOptions> {
    let given = keys.get("reference", lexicon::reference);
    let stop_windows = keys.get("stop_windows", lexicon::stop_windows);
    let choices = [("borrow", Missing::Borrow), ("exclude", Missing::Exclude), ("error", Missing::Error)];
    let missing = keys.get("missing", |item| item.choice(&choices)).unwrap_or(Missing::Borrow);
    let lexicons = keys.require("lexicon", "{type: lexicon, lexicon: labmt}", |item| {
        if !item.is_map() {
            return scope.lexicons.find(item).map(|lexicon| [lexicon.clone(), lexicon]);
        }
        if scope.within != Within::Comparison {
            return item.fail(item.error("two lexicons need a pair of corpora").hint("name one lexicon here"));
        }
        item.keys("a pair of lexicons", |keys| {
            let first = keys.require("first", "first: socialsent-1960", |item| scope.lexicons.find(item));
            let second = keys.require("second", "second: socialsent-2000", |item| scope.lexicons.find(item));
            Some([first?, second?])
        })
    })?;
    let [first, second] = &lexicons;
    if keys.item("reference").is_none() && first.reference != second.reference {
        let item = keys.item("lexicon")?;
        let message = format!(
            "`{}` and `{}` are on different scales: their references are {} and {}",
            first.name, second.name, first.reference, second.reference
        );
        let hint = "use two lexicons on one scale; if these are, give this measure a `reference`";
        return item.fail(item.error(message).hint(hint));
    }
    *reference = given.unwrap_or(first.reference);
    Some(LexiconOptions { stop_windows: stop_windows.unwrap_or_else(|| first.stop_windows.clone()), lexicons, missing })
}
