//! Each group's leading terms in words, as bars or clouds, and as a table.

use serde_json::Value;

use super::compute::{GroupLeaders, Leader, Leaders, ListedRows};
use crate::figure::{Bar, BarChart, BarPanel, Cloud, Clouds, Plot, Tip, Word};
use crate::measures::outcome::Outcome;
use crate::section::table::{Style, Table};
use crate::section::{Block, Context, Figure, FigureText, MOST_PANELS, MOST_PANELS_WITH_TIPS, Method, SectionBody};
use crate::section::{tip, withheld};
use crate::wording::{capitalized, plain, plural, significant};

/// About how many bars or words a figure of several panels has in all.
const BARS: usize = 120;
const WORDS: usize = 180;
const MOST_CLOUDS: usize = 6;
/// How many terms a sentence, and `results.json`, give for a group.
const NAMED: usize = 3;

/// A measure that shows each group's leading terms.
pub trait LeaderKind: Send + Sync {
    fn words(&self, context: &Context) -> LeaderWords;

    fn method(&self, context: &Context) -> Method;
}

pub struct LeaderWords {
    /// The heading of its section.
    pub title: String,
    /// The measure with its settings, as a figure's subtitle begins.
    pub variant: String,
    /// The score's column in a download.
    pub score_key: &'static str,
    pub score_name: String,
    pub elsewhere: Elsewhere,
    pub drawing: LeaderFigure,
}

/// What a score sets a term's count against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Elsewhere {
    /// Nothing, so the leading terms are only the commonest.
    Nothing,
    GroupsThatUseIt,
    UsesInTheRest,
}

pub enum LeaderFigure {
    /// Bars in one direction, with a sentence on what they mean.
    Bars(String),
    /// Bars to the right for what a group favours, and to the left for what it avoids.
    SignedBars,
    Clouds,
}

pub struct LeadersOutcome<K> {
    pub kind: K,
    pub leaders: Leaders,
}

impl<K: LeaderKind> Outcome for LeadersOutcome<K> {
    fn title(&self, context: &Context) -> String {
        self.kind.words(context).title
    }

    fn finding(&self, context: &Context) -> String {
        sentence(context, &self.kind.words(context), &self.leaders)
    }

    fn body<'a>(&'a self, context: &Context<'a>) -> SectionBody<'a> {
        let words = self.kind.words(context);
        SectionBody::of_blocks(vec![Block::new(
            figure(context, &words, &self.leaders),
            table(context, &words, &self.leaders),
        )])
    }

    fn method(&self, context: &Context) -> Method {
        self.kind.method(context)
    }

    fn json(&self, context: &Context) -> Value {
        let leading = |group: usize| self.leaders.groups[group].favoured.iter().take(NAMED);
        context.json_by_group(|group| leading(group).map(|row| context.term(row.term)).collect())
    }

    fn page_json(&self, _: &Context) -> Option<Value> {
        None
    }
}

/// Names the leading terms of two groups: the largest if the terms are only the commonest, or else the most
/// distinctive.
fn sentence(context: &Context, words: &LeaderWords, leaders: &Leaders) -> String {
    let is_commonest = words.elsewhere == Elsewhere::Nothing;
    let strength = |group: &usize| leaders.groups[*group].favoured.first().map_or(0.0, |row| row.score);
    let mut groups = context.shown_groups(if is_commonest { 2 } else { usize::MAX });
    groups.retain(|group| strength(group) > 0.0);
    groups.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    if groups.is_empty() {
        return format!("No {} stands out by this measure.", context.noun());
    }
    let few = |rows: &[Leader]| context.mention(rows.iter().take(NAMED).map(|row| row.term));
    let of_group = |&group: &usize| format!("{} for {}", few(&leaders.groups[group].favoured), context.name(group));
    let each = groups.iter().take(2).map(of_group).collect::<Vec<_>>().join("; and ");
    let (nouns, all) = (context.nouns(), context.groups_with_text().len());
    if context.focus().is_none() && all > 2 {
        let (which, parts) = (if is_commonest { "largest" } else { "most distinctive" }, plural(context.part_noun()));
        return format!("In the {which} of the {all} {parts}, the leading {nouns} are {each}.");
    }
    let avoided = match context.focus().map(|group| &leaders.groups[group].avoided) {
        Some(avoided) if !avoided.is_empty() => format!(", which most avoids {}", few(avoided)),
        Some(_) | None => String::new(),
    };
    let which = if is_commonest { "commonest" } else { "most distinctive" };
    format!("The {which} {nouns} are {each}{avoided}.")
}

fn figure(context: &Context, words: &LeaderWords, leaders: &Leaders) -> Figure {
    let (part, nouns) = (context.part_noun(), context.nouns());
    let shown =
        context.shown_groups(if matches!(words.drawing, LeaderFigure::Clouds) { MOST_CLOUDS } else { MOST_PANELS });
    let mut subtitle = words.variant.clone();
    let (plot, meaning) = match &words.drawing {
        LeaderFigure::Bars(meaning) => (bars(context, words, leaders, &shown, None), meaning.clone()),
        LeaderFigure::SignedBars => {
            subtitle += &format!(", each {part} against the rest");
            let meaning = format!(
                "Bars to the right are {nouns} that a {part} uses more than all the others together, and bars to the \
                 left those that it uses less, or never."
            );
            (bars(context, words, leaders, &shown, Some(["Avoids".into(), "Favours".into()])), meaning)
        }
        LeaderFigure::Clouds => {
            let meaning = "Size shows weight within one cloud, and position means nothing. The table has the numbers.";
            (clouds(context, words, leaders, &shown), meaning.into())
        }
    };
    let omission = context.omission(shown.len());
    let text = FigureText {
        suffix: "",
        title: context.main_group_title(&words.title),
        subtitle: vec![subtitle + "."],
        footnotes: vec![omission.footnote],
        caption: meaning + &omission.sentence,
    };
    context.figure(text, plot)
}

fn tip_of(context: &Context, words: &LeaderWords, row: &Leader, panels: usize) -> Tip {
    if panels > MOST_PANELS_WITH_TIPS {
        return Tip::default();
    }
    tip(&context.term(row.term), [("Uses", plain(row.count)), (&words.score_name, significant(row.score, 3))])
}

fn bars(
    context: &Context,
    words: &LeaderWords,
    leaders: &Leaders,
    shown: &[usize],
    directions: Option<[String; 2]>,
) -> Plot {
    let each = context.top().min(BARS / shown.len().max(3));
    let bar = |row: &Leader| Bar {
        term: context.term(row.term),
        value: row.score,
        link: None,
        tip: tip_of(context, words, row, shown.len()),
    };
    let panel = |&group: &usize| {
        let GroupLeaders { favoured, avoided, .. } = &leaders.groups[group];
        let avoided = &avoided[..avoided.len().min(each * 2 / 5)];
        let rows = favoured.iter().take(each - avoided.len()).chain(avoided.iter().rev());
        BarPanel { group: context.panel_heading(group), bars: rows.map(bar).collect() }
    };
    let panels = shown.iter().map(panel).collect();
    Plot::Bars(BarChart { panels, axis: words.score_name.clone(), directions, as_percent: false, unsigned: false })
}

fn clouds(context: &Context, words: &LeaderWords, leaders: &Leaders, shown: &[usize]) -> Plot {
    let each = if shown.len() > 1 { WORDS / shown.len() } else { usize::MAX };
    let word = |row: &Leader| Word {
        term: context.term(row.term),
        weight: row.score,
        tip: tip_of(context, words, row, shown.len()),
    };
    let cloud = |&group: &usize| Cloud {
        group: context.panel_heading(group),
        words: leaders.groups[group].favoured.iter().take(each).map(word).collect(),
    };
    let seed = context.resampling.unwrap_or_default().seed;
    Plot::Clouds(Clouds { panels: shown.iter().map(cloud).collect(), weight: words.score_name.clone(), seed })
}

fn table<'a>(context: &Context<'a>, words: &LeaderWords, leaders: &'a Leaders) -> Table<'a> {
    let (text, parts) = (context.text, plural(context.part_noun()));
    let own = context.focus().map(|group| &leaders.groups[group]);
    let (first, then) = own.map_or((&leaders.rows[..], &[][..]), |own| (&own.favoured[..], &own.avoided[..]));
    let at = move |row: usize| first.get(row).unwrap_or_else(|| &then[row - first.len()]);
    let rows = first.len() + then.len();
    let (caption, all_rows, term_style) = match own {
        Some(_) => (format!("The leading {}", context.nouns()), rows, Style::Name),
        None => (format!("The largest scores across all {parts}"), leaders.all_rows, Style::Text),
    };
    let mut table = Table { all_rows, folded: true, ..context.short_table("", &caption, rows) };

    context.add_group_column(&mut table, move |row| at(row).group as usize);
    table.both("term", &capitalized(context.noun()), term_style, move |row| text.name(at(row).term));
    table.both("count", "Uses", Style::Count, move |row| at(row).count);
    table.both(words.score_key, &words.score_name, Style::Digits(4), move |row| at(row).score);
    let elsewhere = move |row| at(row).elsewhere;
    match words.elsewhere {
        Elsewhere::Nothing => {}
        Elsewhere::GroupsThatUseIt => {
            table.both("df", &format!("{} that use it", capitalized(&parts)), Style::Count, elsewhere);
        }
        Elsewhere::UsesInTheRest => table.both("count_rest", "Uses in the rest", Style::Count, elsewhere),
    }
    table.data("tokens", move |row| leaders.groups[at(row).group as usize].tokens);
    let has_every_term = own.is_none() && leaders.listing == ListedRows::EveryTerm && rows == all_rows;
    if has_every_term {
        table.add_unranked(&withheld_rows(context, leaders));
    }
    table
}

/// For each group, the row that makes its counts add up to its size.
fn withheld_rows<'a>(context: &Context<'a>, leaders: &Leaders) -> Vec<withheld::Row<'a>> {
    let row = |(group, own): (usize, &GroupLeaders)| {
        let uses = own.withheld.uses;
        let sums = [("count", uses), ("per_million", 1e6 * uses / own.tokens), ("tokens", own.tokens)];
        let mut row = withheld::row(own.withheld.terms, sums)?;
        row.push(("group", context.group_cell()(group)));
        Some(row)
    };
    leaders.groups.iter().enumerate().filter_map(row).collect()
}
