//! A series in words. It names a period or a group only if they differ by more than chance, or else says that this is
//! not tested.

use super::lines::{BetweenLines, SeriesLine, Subject};
use super::standing::Leader;
use super::trend::TrendWords;
use super::view::SeriesView;
use crate::section::{Chance, imbalance};
use crate::wording::{capitalized, counted, inert, listed, plural};

/// How many lines of a series its finding speaks of, and how many rivals it names.
const NAMED: usize = 3;

impl SeriesView<'_, '_> {
    pub fn finding(&self) -> String {
        let (context, quantity, series) = (self.context, self.quantity, self.series);
        let values: Vec<f64> = self.points().map(|point| point.value).collect();
        let Some(&first) = values.first() else {
            return format!("No {} has text enough for a value.", context.part_noun());
        };
        if let ([line], [_]) = (&series.lines[..], &values[..]) {
            let position = line.points.iter().position(Option::is_some).unwrap_or_default();
            let (name, part) = (self.name(position), context.part_noun());
            if matches!(series.subject, Subject::Level | Subject::Rate) {
                let preposition = if context.is_in_time() { "in" } else { "for" };
                let value = format!("{} is {} {preposition} {name}", self.name_of(line), self.amount(first));
                return capitalized(&format!("{value}, the only {part} with a value."));
            }
        }
        if values.len() > 1 && values.iter().all(|&value| value == first) {
            return format!("{} is {} throughout.", quantity.opening(), quantity.amount(first));
        }
        let sentences = match (&series.between_lines, &series.lines[..]) {
            (Some(between), [gap]) if series.subject == Subject::Gap => self.of_gap(between, gap),
            (Some(between), _) => self.of_means(between),
            (None, [only]) => self.of_only_line(only),
            (None, _) => self.of_each_line(),
        };
        sentences.join(" ")
    }

    /// What the finding has no room for: each line's course, and the events.
    pub fn details(&self) -> Vec<String> {
        const MOST_LINES: usize = 6;
        let (series, trends) = (self.series, TrendWords(self));
        if series.subject == Subject::Gap && Chance::of(series.p_value()).is_within() {
            return Vec::new();
        }
        let of_line = |line: &SeriesLine| {
            let mut sentences = Vec::new();
            if series.lines.len() > 1 {
                sentences.extend(self.highest(line).filter(|_| series.between_lines.is_some()));
                sentences.extend(trends.overall(line, true));
            }
            sentences.extend(trends.across_events(line));
            sentences.join(" ")
        };
        self.telling_lines().take(MOST_LINES).map(of_line).filter(|paragraph| !paragraph.is_empty()).collect()
    }

    /// Those of which anything may be said.
    fn telling_lines(&self) -> impl Iterator<Item = &SeriesLine> {
        let is_tested = self.series.lines.iter().any(|line| line.standing.p_value.is_some());
        let tells = move |line: &&SeriesLine| match Chance::of(line.standing.p_value) {
            Chance::Beyond(_) => true,
            Chance::Within(_) => false,
            Chance::Untested => !is_tested,
        };
        self.series.lines.iter().filter(tells).filter(|line| line.points.iter().flatten().any(|own| own.count > 0.0))
    }

    /// `in 1960 (5.9)` or `for Bush (5.9)`.
    fn place(&self, line: &SeriesLine, position: usize) -> String {
        let preposition = if self.context.is_in_time() { "in" } else { "for" };
        let value = line.points[position].map(|point| format!(" ({})", self.amount(point.value))).unwrap_or_default();
        format!("{preposition} {}{value}", self.name(position))
    }

    fn rivals(&self, leader: &Leader, beyond: &str) -> String {
        rivals(leader, beyond, self.context.part_noun(), |position| self.name(position))
    }

    /// Whether the parts differ at all, by a test with this p-value.
    fn sureness(&self, p_value: Option<f64>) -> String {
        let (context, part) = (self.context, self.context.part_noun());
        let respect = match self.series.subject {
            Subject::Level => self.quantity.name.clone(),
            Subject::Rate if self.series.has_categories => "any category".into(),
            Subject::Rate => format!("the use of these {}", context.nouns()),
            Subject::Rest | Subject::Step | Subject::Gap => format!("its {}", context.nouns()),
        };
        match Chance::of(p_value) {
            Chance::Beyond(p) => {
                format!("The {} differ by more than chance ({}).", plural(part), context.p_in_words(p))
            }
            Chance::Within(p) => {
                format!("No {part} differs in {respect} by more than chance ({}).", context.p_in_words(p))
            }
            Chance::Untested => context.not_tested("this is"),
        }
    }

    fn highest(&self, line: &SeriesLine) -> Option<String> {
        let leader = line.standing.highest.as_ref()?;
        let (place, whose, part) = (self.place(line, leader.position), self.whose(line), self.context.part_noun());
        let (claim, beyond) = match self.series.subject {
            Subject::Level | Subject::Rate => (format!("{} is highest {place}", self.name_of(line)), "above"),
            Subject::Step => {
                (format!("the largest change{whose} from the {part} before comes {place}"), "larger than in")
            }
            Subject::Gap => (format!("they are furthest apart {place}"), "further than in"),
            Subject::Rest => (format!("{} from the rest is highest {place}", self.quantity.mention()), "above"),
        };
        let allowing = if self.series.is_judged_by_proxy { "allowing for the amount of text, " } else { "" };
        Some(capitalized(&format!("{allowing}{claim}{}.", self.rivals(leader, beyond))))
    }

    /// Of a level, unless the highest is not even clearly above it.
    fn lowest(&self, line: &SeriesLine) -> Option<String> {
        let (highest, lowest) = (line.standing.highest.as_ref()?, line.standing.lowest.as_ref()?);
        let is_apart = highest.rivals.iter().flatten().all(|&rival| rival != lowest.position);
        (self.series.subject == Subject::Level && is_apart)
            .then(|| format!("It is lowest {}{}.", self.place(line, lowest.position), self.rivals(lowest, "below")))
    }

    /// Says so if a value that was not weighed lies beyond those that are named.
    fn left_aside<'l>(&self, mut lines: impl Iterator<Item = &'l SeriesLine>) -> Option<String> {
        let hides_one = |line: &SeriesLine| {
            let value = |leader: &Option<Leader>| Some(line.points[leader.as_ref()?.position]?.value);
            let low = value(&line.standing.lowest).filter(|_| self.series.subject == Subject::Level);
            let is_beyond = |own: f64| {
                value(&line.standing.highest).is_some_and(|high| own > high) || low.is_some_and(|low| own < low)
            };
            let aside =
                line.points.iter().enumerate().filter(|(at, _)| line.standing.candidates.binary_search(at).is_err());
            aside.filter_map(|(_, point)| *point).any(|point| is_beyond(point.value))
        };
        let parts = plural(self.context.part_noun());
        let partial =
            if self.context.parts.periods.iter().any(|period| period.partial) { "are partial or " } else { "" };
        lines.any(hides_one).then(|| format!("This leaves aside {parts} that {partial}have too little text."))
    }

    fn size_caveat(&self) -> Option<String> {
        imbalance(self.points().map(|point| point.tokens))
            .filter(|_| self.follows_size && !self.context.is_sampled())?;
        let (name, part) = (self.quantity.opening(), self.context.part_noun());
        Some(format!("{name} also follows the amount of text, which varies more than twofold from {part} to {part}."))
    }

    /// All that may be said of the one line whose parts differ, or are not tested.
    fn course(&self, line: &SeriesLine) -> Vec<String> {
        let Some(highest) = self.highest(line) else { return Vec::from_iter(self.range()) };
        let others = [self.lowest(line), TrendWords(self).overall(line, false), self.left_aside([line].into_iter())];
        [highest].into_iter().chain(others.into_iter().flatten()).chain(self.size_caveat()).collect()
    }

    fn range(&self) -> Option<String> {
        let values = || self.points().map(|point| point.value);
        let (low, high) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
        let from = if low == high { "is".into() } else { format!("runs from {} to", self.number(low)) };
        Some(format!("{} {from} {}.", self.quantity.opening(), self.amount(high)))
    }

    fn of_only_line(&self, line: &SeriesLine) -> Vec<String> {
        let sureness = self.sureness(line.standing.p_value);
        if Chance::of(line.standing.p_value).is_within() {
            return vec![sureness];
        }
        [self.course(line), vec![sureness]].concat()
    }

    fn of_each_line(&self) -> Vec<String> {
        let named = || self.telling_lines().take(NAMED);
        let mut sentences: Vec<String> = named().filter_map(|line| self.highest(line)).collect();
        sentences.extend(self.left_aside(named()));
        if self.telling_lines().count() > NAMED {
            let others = if self.series.has_categories { "others" } else { "other lines" };
            sentences.push(format!("The figure has the {others}."));
        }
        let is_by_category = self.series.has_categories && self.context.parts.lines.is_empty();
        let noun = if is_by_category { "category" } else { "line" };
        let (p_value, all) = (self.series.p_value(), counted(self.series.lines.len() as f64, noun));
        sentences.push(match (Chance::of(p_value), self.telling_lines().count()) {
            (Chance::Beyond(_), telling) if telling < self.series.lines.len() => {
                format!(
                    "The {} differ by more than chance on {telling} of the {all}.",
                    plural(self.context.part_noun())
                )
            }
            _ => self.sureness(p_value),
        });
        sentences
    }

    fn of_gap(&self, between: &BetweenLines, gap: &SeriesLine) -> Vec<String> {
        let (context, nouns) = (self.context, self.context.nouns());
        let opening = match Chance::of(between.standing.p_value) {
            Chance::Within(p) => {
                return vec![format!(
                    "The groups do not differ in their {nouns} by more than chance ({}).",
                    context.p_in_words(p)
                )];
            }
            Chance::Beyond(p) => {
                format!("The groups differ in their {nouns} by more than chance ({}).", context.p_in_words(p))
            }
            Chance::Untested => "The groups are compared within each ".to_owned() + context.part_noun() + ".",
        };
        let mut sentences = vec![opening];
        match Chance::of(gap.standing.p_value) {
            Chance::Within(_) => sentences.push(self.sureness(gap.standing.p_value)),
            Chance::Beyond(_) => sentences.extend(self.course(gap)),
            Chance::Untested => sentences.extend(self.course(gap).into_iter().chain([self.sureness(None)])),
        }
        sentences
    }

    /// How the lines of several groups stand to each other, which matters more than any one of their points.
    fn of_means(&self, BetweenLines { means, standing }: &BetweenLines) -> Vec<String> {
        let (context, quantity) = (self.context, self.quantity);
        let sureness = match Chance::of(standing.p_value) {
            Chance::Within(p) => {
                let (name, p) = (&quantity.name, context.p_in_words(p));
                return vec![format!("The groups do not differ in {name} by more than chance ({p}).")];
            }
            Chance::Beyond(p) => format!("The groups differ by more than chance ({}).", context.p_in_words(p)),
            Chance::Untested => context.not_tested("this is"),
        };
        let (Some(highest), Some(lowest)) = (&standing.highest, &standing.lowest) else { return vec![sureness] };
        let name = |line: usize| inert(&context.parts.lines[line]).into_owned();
        let with_mean = |leader: &Leader| {
            format!("{} ({})", name(leader.position), self.amount(means[leader.position].unwrap_or_default()))
        };
        let (subject, high, low) = (quantity.opening(), with_mean(highest), with_mean(lowest));
        let claim = if standing.candidates.len() > 2 {
            let (above, below) = (rivals(highest, "above", "group", name), rivals(lowest, "below", "group", name));
            format!("{subject} is highest on average for {high}{above}. It is lowest for {low}{below}.")
        } else if highest.rivals.as_ref().is_some_and(|rivals| !rivals.is_empty()) {
            format!("{subject} is not clearly higher on average for {high} than for {low}.")
        } else {
            format!("{subject} is higher on average for {high} than for {low}.")
        };
        [claim].into_iter().chain(self.size_caveat()).chain([sureness]).collect()
    }
}

/// `, though not clearly above Y and Z`, or nothing for a clear leader. Each rival is a `noun` that has a `name`.
pub fn rivals(leader: &Leader, beyond: &str, noun: &str, name: impl Fn(usize) -> String) -> String {
    let rivals = match leader.rivals.as_deref() {
        None | Some([]) => return String::new(),
        Some(few) if few.len() <= NAMED => listed(few.iter().map(|&rival| name(rival))),
        Some(many) => counted(many.len() as f64, &format!("other {noun}")),
    };
    format!(", though not clearly {beyond} {rivals}")
}
