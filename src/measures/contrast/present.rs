//! A contrast between two sides: its finding, its table, and what its figures share.

use serde_json::{Value, json};

use super::compute::{Contrast, ContrastRow, TermScores};
use crate::figure::Tip;
use crate::math::Unranked;
use crate::measures::outcome::Outcome;
use crate::section::table::{Style, Table};
use crate::section::{Block, Context, Figure, Method, SectionBody, tip, withheld};
use crate::wording::{capitalized, counted, plain, significant};

/// The keys that a contrast may have in `results.json`.
pub const RESULT_KEYS: &[&str] = &["total", "terms", "top", "groups"];

/// No method has a default, so that a new contrast cannot speak in another's words.
pub trait ContrastKind: Send + Sync + 'static {
    type Scores: TermScores;

    fn pair_words(&self, context: &Context) -> ContrastWords<Self::Scores>;

    fn figure(&self, view: &ContrastView<Self::Scores>) -> Figure;

    fn pair_method(&self, context: &Context) -> Method;
}

pub struct ContrastWords<S> {
    /// The heading of its section.
    pub title: String,
    /// The measure with its settings, as a figure's subtitle begins.
    pub variant: String,
    /// What a notable term has, if any is called so: `a z-score beyond ±1.96`.
    pub threshold: Option<&'static str>,
    pub columns: Vec<ScoreColumn<S>>,
    /// The label and the text that a tip gives for a term's scores.
    pub tip: fn(S) -> (&'static str, String),
}

pub struct ScoreColumn<S> {
    key: &'static str,
    heading: String,
    style: Style,
    cell: fn(S) -> f64,
}

impl<S> ScoreColumn<S> {
    pub fn new(key: &'static str, heading: &str, style: Style, cell: fn(S) -> f64) -> Self {
        Self { key, heading: heading.into(), style, cell }
    }
}

/// A contrast on one page, with the words for it.
pub struct ContrastView<'a, 'c, S> {
    pub context: &'c Context<'a>,
    pub words: ContrastWords<S>,
    pub contrast: &'a Contrast<S>,
}

impl<'a, S: TermScores> ContrastView<'a, '_, S> {
    /// The leaders of the two sides in turn, so that neither takes all the labels. A page below the analysis's own gets
    /// fewer, to stay small.
    pub fn leaders_in_turn(&self) -> impl Iterator<Item = &'a ContrastRow<S>> + use<'a, S> {
        let [first, second] = &self.contrast.leaders;
        let each = if self.context.page.is_some() { self.context.top() } else { first.len().max(second.len()) };
        (0..each).flat_map(|index| [second.get(index), first.get(index)]).flatten()
    }

    pub fn tip(&self, row: &ContrastRow<S>) -> Tip {
        let uses = |side: usize| (self.context.labels[side].as_str(), counted(row.counts[side], "use"));
        tip(&self.context.term(row.term), [uses(0), uses(1), (self.words.tip)(row.scores)])
    }

    /// `1,000 words in A and 2,000 words in B.`
    pub fn sizes(&self) -> String {
        let context = self.context;
        let size = |side: usize| counted(self.contrast.sizes[side].round(), context.noun());
        format!("{} in {} and {} in {}.", size(0), context.labels[0], size(1), context.labels[1])
    }

    fn details(&self) -> Option<String> {
        let (context, threshold) = (self.context, self.words.threshold?);
        let [first, second] = self.contrast.notable.map(|terms| plain(terms as f64));
        Some(format!(
            "Of {}, those with {threshold} number {second} for {} and {first} for {}. That treats every use as \
             independent, while {} come in bursts, so read the scores as a ranking and not as tests.",
            counted(self.contrast.terms() as f64, context.noun()),
            context.labels[1],
            context.labels[0],
            context.nouns()
        ))
    }

    fn table(&self) -> Table<'a> {
        let (context, contrast) = (self.context, self.contrast);
        let (rows, text, noun) = (&contrast.rows, context.text, context.noun());
        let caption = format!("Each {noun}'s scores");
        let mut table = Table { all_rows: contrast.all_rows, ..context.short_table("", &caption, contrast.table_rows) };
        table.both("rank", "Rank", Style::Count, |row| row + 1);
        table.both("term", &capitalized(noun), Style::Name, move |row| text.name(rows[row].term));
        for (side, key) in ["count_1", "count_2"].into_iter().enumerate() {
            let heading = format!("Uses in {}", context.labels[side]);
            table.both(key, &heading, Style::Count, move |row| rows[row].counts[side]);
        }
        for &ScoreColumn { key, ref heading, style, cell } in &self.words.columns {
            table.both(key, heading, style, move |row| cell(rows[row].scores));
        }
        let Unranked { terms, counts, contribution, .. } = contrast.withheld;
        let sums = [("count_1", counts[0]), ("count_2", counts[1]), ("contribution", contribution)];
        table.add_unranked(withheld::row(terms, sums).as_slice());
        table
    }
}

pub struct PairOutcome<K: ContrastKind> {
    pub kind: K,
    pub contrast: Contrast<K::Scores>,
}

impl<K: ContrastKind> Outcome for PairOutcome<K> {
    fn title(&self, context: &Context) -> String {
        self.kind.pair_words(context).title
    }

    fn finding(&self, context: &Context) -> String {
        let (contrast, nouns) = (&self.contrast, context.nouns());
        let favoured = |side: usize| {
            let terms = context.mention(contrast.leaders[side].iter().take(3).map(|row| row.term));
            (!terms.is_empty()).then(|| format!("{terms} for {}", context.labels[side]))
        };
        let sides = [1, 0].into_iter().filter_map(favoured).collect::<Vec<_>>().join("; and ");
        if sides.is_empty() && contrast.withheld.terms > 0 {
            return format!("Neither side favours any of the {nouns} that are shown.");
        }
        if sides.is_empty() {
            return format!("The two sides do not differ: they favour the same {nouns}.");
        }
        match contrast.total.map(|total| significant(total, 3)) {
            Some(total) => format!("The rankings diverge by {total}. The {nouns} that rise most are {sides}."),
            None => format!("The most distinctive {nouns} are {sides}."),
        }
    }

    fn body<'a>(&'a self, context: &Context<'a>) -> SectionBody<'a> {
        let view = ContrastView { context, words: self.kind.pair_words(context), contrast: &self.contrast };
        let blocks = vec![Block::new(self.kind.figure(&view), view.table())];
        SectionBody { details: view.details().into_iter().collect(), ..SectionBody::of_blocks(blocks) }
    }

    fn method(&self, context: &Context) -> Method {
        self.kind.pair_method(context)
    }

    fn json(&self, context: &Context) -> Value {
        const LISTED: usize = 10;
        let row = |row: &ContrastRow<K::Scores>| json!({"term": context.term(row.term), "value": row.scores.value()});
        let top: Vec<Value> = self.contrast.rows.iter().take(LISTED).map(row).collect();
        json!({"total": self.contrast.total, "terms": self.contrast.terms(), "top": top})
    }

    fn page_json(&self, _: &Context) -> Option<Value> {
        Some(json!({"total": self.contrast.total?}))
    }
}
