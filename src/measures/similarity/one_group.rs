//! The page of one group or pair: the nearest groups, and what two of them share.

use serde_json::{Value, json};

use super::compute::{Neighbour, Neighbours};
use super::options::Similarity;
use super::shared::{common_ground, dot, dot_figure, pair_sentence};
use super::words::TITLE;
use crate::measures::outcome::Outcome;
use crate::section::table::{Style, Table};
use crate::section::{Block, Context, Method, SectionBody};
use crate::wording::listed;

pub struct NeighboursOutcome {
    pub options: Similarity,
    pub neighbours: Neighbours,
}

impl NeighboursOutcome {
    fn nearest<'a>(&'a self, context: &Context<'a>) -> Block<'a> {
        const WHAT: &str = "The nearest groups";
        let (metric, nearest) = (self.options.metric, &self.neighbours.nearest);
        let dot = |&Neighbour { group, value }: &Neighbour| dot(context, metric, context.name(group), value, group);
        let caption = "Each dot is another group, with the most alike at the top.";
        let figure = dot_figure(context, &self.options, WHAT, nearest.iter().map(dot).collect(), caption);
        let mut table = Table { folded: true, ..context.short_table("", WHAT, nearest.len()) };
        let group_cell = context.group_cell();
        table.both("other", "Group", Style::Name, move |row| group_cell(nearest[row].group));
        table.both("value", metric.axis(), metric.style(), move |row| nearest[row].value);
        Block::new(figure, table)
    }
}

impl Outcome for NeighboursOutcome {
    fn title(&self, _: &Context) -> String {
        TITLE.into()
    }

    fn finding(&self, context: &Context) -> String {
        let metric = self.options.metric;
        let (Some(group), [first, others @ ..]) = (context.focus(), &self.neighbours.nearest[..]) else {
            return pair_sentence(context, metric, &self.neighbours.common_ground);
        };
        if others.is_empty() {
            return pair_sentence(context, metric, &self.neighbours.common_ground);
        }
        let (own, nearest, amount) = (context.name(group), context.name(first.group), metric.amount(first.value));
        let next = listed(others.iter().take(2).map(|other| context.name(other.group)));
        context.ranking(|| format!("The nearest to {own} is {nearest}, with {amount}, and then {next}."))
    }

    fn body<'a>(&'a self, context: &Context<'a>) -> SectionBody<'a> {
        let mut blocks = Vec::new();
        if self.neighbours.nearest.len() > 1 {
            blocks.push(self.nearest(context));
        }
        blocks.extend(common_ground(context, self.options.metric, &self.neighbours.common_ground, "shared"));
        SectionBody::of_blocks(blocks)
    }

    fn method(&self, context: &Context) -> Method {
        self.options.method(context)
    }

    fn json(&self, _: &Context) -> Value {
        json!({"value": self.neighbours.common_ground.value})
    }

    /// Only the page of a pair has one value.
    fn page_json(&self, context: &Context) -> Option<Value> {
        context.focus().is_none().then(|| self.json(context))
    }
}
