//! Whether a line rose or fell, in words: from its first third to its last, and across each event.

use super::lines::{SeriesLine, Subject};
use super::standing::Trend;
use super::view::SeriesView;
use crate::section::Quantity;
use crate::wording::{capitalized, counted, inert, plain};

pub struct TrendWords<'v, 'a, 'c>(pub &'v SeriesView<'a, 'c>);

impl TrendWords<'_, '_, '_> {
    /// Unless it `stands_alone`, it follows a sentence about the same line.
    pub fn overall(&self, line: &SeriesLine, stands_alone: bool) -> Option<String> {
        let trend = line.standing.trend.as_ref()?;
        // That the steps stay alike is no news beside which of them is the largest.
        if self.0.series.subject == Subject::Step && !trend.change.is_clear() {
            return None;
        }
        let runs = match trend.periods[0] {
            1 => trend.ends.map(|position| self.0.name(position)),
            count => [format!("the first {}", self.periods(count)), format!("the last {}", plain(count as f64))],
        };
        self.change(line, trend, stands_alone, runs).map(|sentence| capitalized(&sentence))
    }

    pub fn across_events(&self, line: &SeriesLine) -> Vec<String> {
        const MOST_EVENTS: usize = 12;
        let across = |(trend, (_, label)): (&Option<Trend>, &(f64, String))| {
            let trend = trend.as_ref()?;
            let [before, after] = trend.periods.map(|count| self.periods(count));
            let change =
                self.change(line, trend, true, [format!("the {before} before"), format!("the {after} after")])?;
            Some(format!("Across “{}”, {change}", inert(label)))
        };
        line.standing.events.iter().zip(&self.0.context.parts.events).filter_map(across).take(MOST_EVENTS).collect()
    }

    /// `6 weeks`, or `week`.
    fn periods(&self, count: usize) -> String {
        let noun = self.0.context.part_noun();
        if count == 1 { noun.into() } else { counted(count as f64, noun) }
    }

    /// A sentence without its capital, about the change between two runs of periods that are called `from` and `to`.
    fn change(&self, line: &SeriesLine, trend: &Trend, stands_alone: bool, [from, to]: [String; 2]) -> Option<String> {
        let (view, whose) = (self.0, self.0.whose(line));
        let (subject, [fell, rose]) = match view.series.subject {
            Subject::Level | Subject::Rate => {
                (if stands_alone { view.name_of(line) } else { "it".into() }, ["fell", "rose"])
            }
            Subject::Gap => ("the gap".into(), ["narrowed", "widened"]),
            Subject::Step => {
                (format!("the change{whose} from one {} to the next", view.context.part_noun()), ["shrank", "grew"])
            }
            Subject::Rest => ("the distance from the rest".into(), ["shrank", "grew"]),
        };
        let (change, Some([low, high])) = (trend.change.change, trend.change.interval) else {
            let [before, after] = trend.means.map(|mean| view.number(mean));
            let unit = view.quantity.unit_suffix();
            let sentence = format!("{subject} averages {before}{unit} in {from}, and {after} in {to}.");
            return (!view.series.is_judged_by_proxy).then_some(sentence);
        };
        let proxy = Quantity { is_share: true, ..Quantity::plain(String::new()) };
        let (quantity, of) =
            if view.series.is_judged_by_proxy { (&proxy, " of distinguishability") } else { (view.quantity, "") };
        let number = |value: f64| quantity.difference_like(value, 10.0 * change.abs().max(high - change));
        let unit = format!("{}{of}", quantity.difference_suffix());
        if !trend.change.is_clear() {
            let interval =
                format!("a change of {}{unit}; 95% interval {} to {}", number(change), number(low), number(high));
            return Some(format!("{subject} neither {rose} nor {fell} clearly from {from} to {to} ({interval})."));
        }
        let (verb, ends) = if change > 0.0 { (rose, [low, high]) } else { (fell, [-high, -low]) };
        let [size, least, most] = [change.abs(), ends[0], ends[1]].map(number);
        Some(format!("{subject} {verb} by {size}{unit} from {from} to {to} (95% interval {least} to {most})."))
    }
}
