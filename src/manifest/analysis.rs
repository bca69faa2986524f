//! The analyses: what all share, comparisons and timelines.

use std::sync::Arc;

use super::corpus::Corpus;
use super::filter::{Duration, DurationUnit, parse_duration};
use super::groups::{Groups, Members};
use super::lexicon::LexiconSpec;
use super::measure::{self, Measure, Scope, Within};
use super::named::Named;
use super::output::FigureOptions;
use super::text::{self, TextSettings};
use super::{Notes, default_id, identifier};
use crate::diagnostic::{Located, Place};
use crate::yaml::{Item, Keys};

/// The most periods that a timeline may have.
pub const MOST_PERIODS: usize = 10_000;

/// The folder of the site's style sheet and fonts, which no analysis may take.
pub const ASSETS_FOLDER: &str = "assets";

#[derive(Clone, Debug)]
pub struct Analysis {
    pub id: String,
    pub place: Place,
    pub title: Option<String>,
    pub notes: Option<Notes>,
    pub text: TextSettings,
    pub measures: Vec<Measure>,
    pub design: Design,
}

/// What an analysis sets side by side.
#[derive(Clone, Debug)]
pub enum Design {
    Comparison([Arc<Corpus>; 2]),
    Timeline(Box<Timeline>),
    Groups(Box<Groups>),
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub corpus: Arc<Corpus>,
    pub periods: Located<Periods>,
    /// The first day of a period of `N days`.
    pub start: Option<Located<String>>,
    /// Dates, or segments' numbers, with their labels.
    pub events: Vec<(Located<String>, String)>,
    pub lines: Option<Lines>,
    /// `None` leaves it to the number of pages.
    pub against: Option<Located<Against>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Periods {
    Every(Every),
    Segments(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Every {
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
    Decade,
    Days(u16),
}

/// What gives a timeline a line per group.
#[derive(Clone, Debug)]
pub enum Lines {
    By(Located<String>),
    /// Several corpora, of which `Timeline::corpus` is the first and sets the calendar.
    Corpora(Vec<Arc<Corpus>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Against {
    Previous,
    First,
    Rest,
    None,
}

impl Analysis {
    /// Its own `text` settings, and then each measure's.
    pub fn texts(&self) -> impl Iterator<Item = &TextSettings> {
        [&self.text].into_iter().chain(self.measures.iter().map(|measure| &measure.text))
    }

    /// Each setting that a count table cannot serve, with its place.
    pub fn needs_of_running_text(&self) -> Vec<(&'static str, &Place)> {
        let ngrams = self.texts().filter(|text| *text.ngrams > 1).map(|text| ("`ngrams`", &text.ngrams.place));
        let measures =
            self.measures.iter().filter_map(|measure| Some((measure.kind.need_of_running_text()?, &measure.place)));
        let segments = match &self.design {
            Design::Timeline(timeline) if matches!(*timeline.periods, Periods::Segments(_)) => {
                Some(("`segments`", &timeline.periods.place))
            }
            _ => None,
        };
        ngrams.chain(measures).chain(segments).collect()
    }
}

impl Design {
    pub fn corpora(&self) -> Vec<&Arc<Corpus>> {
        match self {
            Design::Comparison(pair) => pair.iter().collect(),
            Design::Timeline(timeline) => match &timeline.lines {
                Some(Lines::Corpora(corpora)) => corpora.iter().collect(),
                _ => vec![&timeline.corpus],
            },
            Design::Groups(groups) => match &groups.members {
                Members::By(corpus, _) => vec![corpus],
                Members::Corpora(corpora) => corpora.iter().collect(),
            },
        }
    }

    /// The field whose values are the groups.
    pub fn by(&self) -> Option<&Located<String>> {
        match self {
            Design::Timeline(timeline) => match &timeline.lines {
                Some(Lines::By(field)) => Some(field),
                _ => None,
            },
            Design::Groups(groups) => match &groups.members {
                Members::By(_, field) => Some(field),
                Members::Corpora(_) => None,
            },
            Design::Comparison(_) => None,
        }
    }

    /// The field that names documents.
    pub fn name_by(&self) -> Option<&Located<String>> {
        if let Design::Groups(groups) = self { groups.name_by.as_ref() } else { None }
    }
}

/// What the study gives each of its analyses.
pub struct Defaults<'a> {
    pub corpora: &'a Named<Corpus>,
    pub lexicons: &'a Named<LexiconSpec>,
    pub text: &'a TextSettings,
    pub figure: &'a FigureOptions,
    /// The measures of a comparison that lists none.
    pub measures: Option<Item<'a>>,
}

impl Defaults<'_> {
    pub fn scope<'a>(&'a self, within: Within, text: &'a TextSettings) -> Scope<'a> {
        Scope { within, text, figure: self.figure, lexicons: self.lexicons, corpora: self.corpora }
    }
}

pub fn comparison(item: Item, defaults: &Defaults) -> Option<Analysis> {
    if !item.is_map() {
        return item.expected("a list of maps, each as in `- pair: [first, second]`");
    }
    item.keys("a comparison", |keys| {
        let pair = keys.require("pair", "pair: [first, second]", |item| {
            item.two("two corpora, as in `[first, second]`", |item| defaults.corpora.find(item))
        });
        let design = pair.map(|pair| (format!("{}-vs-{}", pair[0].name, pair[1].name), Design::Comparison(pair)));
        analysis(keys, Within::Comparison, design, defaults)
    })
}

pub fn timeline(item: Item, defaults: &Defaults) -> Option<Analysis> {
    item.keys("a timeline", |keys| {
        let start = keys.get("start", Item::text);
        let events = keys.get("events", Item::entries).unwrap_or_default();
        let events = events.into_iter().filter_map(|(date, label)| Some((date, label.string()?))).collect();
        let choices = [
            ("previous", Against::Previous),
            ("first", Against::First),
            ("rest", Against::Rest),
            ("none", Against::None),
        ];
        let against = keys.get("against", |item| item.choice(&choices).map(|against| item.locate(against)));
        let (divided, periods) = (divided(keys, defaults), periods(keys));
        let design = divided.zip(periods).and_then(|((mut corpus, mut lines), periods)| {
            if matches!(*periods, Periods::Every(_)) {
                corpus = corpus.dated(&periods.place);
                if let Some(Lines::Corpora(corpora)) = &mut lines {
                    corpora.iter_mut().for_each(|corpus| *corpus = corpus.dated(&periods.place));
                }
            }
            let timeline = Timeline { corpus, periods, start, events, lines, against };
            let id = format!("{}-timeline", timeline.corpus.name);
            let design = Design::Timeline(Box::new(timeline));
            check_timeline(item, &design).map(|()| (id, design))
        });
        analysis(keys, Within::Timeline, design, defaults)
    })
}

pub fn divided(keys: &mut Keys, defaults: &Defaults) -> Option<(Arc<Corpus>, Option<Lines>)> {
    match (keys.item("corpus"), keys.item("by"), keys.item("corpora")) {
        (Some(corpus), by, None) => Some((defaults.corpora.find(corpus)?, by.and_then(Item::text).map(Lines::By))),
        (None, None, Some(list)) => {
            let corpora = corpus_list(list, defaults)?;
            Some((corpora[0].clone(), Some(Lines::Corpora(corpora))))
        }
        (.., Some(list)) => {
            list.fail(list.error("`corpora` stands instead of `corpus` and `by`").hint("remove one or the other"))
        }
        (None, _, None) => keys.missing(&["corpus"], "corpus: speeches"),
    }
}

pub fn corpus_list(list: Item, defaults: &Defaults) -> Option<Vec<Arc<Corpus>>> {
    let corpora = list.flawless(|| list.each(|item| defaults.corpora.find(item)))?;
    let repeats = corpora.iter().map(|corpus| &corpus.name).collect::<foldhash::HashSet<_>>().len() < corpora.len();
    if list.members().len() < 2 || repeats {
        return list.expected("a list of two or more different corpora");
    }
    (corpora.len() == list.members().len()).then_some(corpora)
}

fn periods(keys: &mut Keys) -> Option<Located<Periods>> {
    match (keys.item("every"), keys.item("segments")) {
        (Some(item), None) => every(item).map(|every| item.locate(Periods::Every(every))),
        (None, Some(item)) => item.whole(2..=MOST_PERIODS).map(|count| item.locate(Periods::Segments(count))),
        (Some(item), Some(_)) => {
            item.fail(item.error("a timeline cannot have both `every` and `segments`").hint("remove one of them"))
        }
        (None, None) => keys.missing(&["every", "segments"], "every: year"),
    }
}

fn every(item: Item) -> Option<Every> {
    match item.scalar().filter(|text| text.starts_with(|c: char| c.is_ascii_digit())).map(parse_duration) {
        Some(Some(Duration { count: count @ 1.., unit: DurationUnit::Day })) => Some(Every::Days(count)),
        Some(_) => {
            item.expected("`hour`, `day`, `week`, `month`, `quarter`, `year`, `decade`, or days, as in `14 days`")
        }
        None => item.choice(&[
            ("hour", Every::Hour),
            ("day", Every::Day),
            ("week", Every::Week),
            ("month", Every::Month),
            ("quarter", Every::Quarter),
            ("year", Every::Year),
            ("decade", Every::Decade),
        ]),
    }
}

fn check_timeline(item: Item, design: &Design) -> Option<()> {
    let Design::Timeline(timeline) = design else { return Some(()) };
    if let Some(start) =
        timeline.start.as_ref().filter(|_| !matches!(*timeline.periods, Periods::Every(Every::Days(_))))
    {
        let hint = "remove it; to leave out earlier documents, give the corpus a `where`";
        return item.fail(start.error("`start` applies only to `every: N days`").hint(hint));
    }
    Some(())
}

/// Reads the keys that all analyses share, even when `design`, with its default id, is flawed.
pub fn analysis(
    keys: &mut Keys,
    within: Within,
    design: Option<(String, Design)>,
    defaults: &Defaults,
) -> Option<Analysis> {
    let id = keys.get("id", |item| identifier(item, ASSETS_FOLDER));
    let (title, notes) = (keys.get("title", Item::string), keys.get("notes", Notes::read));
    let text = text::nested(keys, defaults.text, defaults.lexicons);
    let list = keys.item("measures").or(defaults.measures.filter(|_| within == Within::Comparison));
    let measures = measure::measures(list, keys.owner, &defaults.scope(within, &text));
    let (name, design) = design?;
    let place = keys.item("id").unwrap_or(keys.owner).place().clone();
    let id = id.unwrap_or_else(|| default_id(&name, ASSETS_FOLDER));
    Some(Analysis { id, place, title, notes, text, measures: measures?, design })
}
