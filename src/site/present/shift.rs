//! A word shift's graph and table.

use super::voice::Voice;
use super::{Block, audit, evidence, finding, sensitivity, spread, tip, withheld};
use crate::analysis::{Bar, Named, ShiftReport, Unranked};
use crate::figure::{Chart, Insets, Plot, ShiftBar, ShiftDetail, ShiftGraph, Tip};
use crate::manifest::Scores;
use crate::measure::Row;
use crate::site::prose::on_screen;
use crate::site::table::{Cell, Style, Table};
use crate::wording::{self, percent, plain, significant};

pub fn blocks<'a>(voice: &Voice<'a>, report: &'a ShiftReport) -> Vec<Block<'a>> {
    let main = Block {
        figure: voice.figure("", chart(voice, report), caption(voice, report)),
        table: Some(table(voice, report)),
        ..Block::default()
    };
    let phrases = report.phrases.as_ref().map(spread::together);
    let sensitivity = report.sensitivity.iter().flat_map(|found| sensitivity::blocks(voice, report, found));
    [main].into_iter().chain(phrases).chain(sensitivity).chain(audit::block(voice, report)).collect()
}

pub fn chart(voice: &Voice, report: &ShiftReport) -> Chart {
    let shift = &report.shift;
    let legend_title = format!("In {}, compared with {}", voice.labels[1], voice.labels[0]);
    let has_total = !shift.points_to_corpus && !matches!(voice.scores(), Some(Scores::Proportion {}));
    let graph = ShiftGraph {
        labels: [voice.labels[0].clone(), voice.labels[1].clone()],
        directions: voice.directions(shift.points_to_corpus),
        axis: match () {
            () if has_bigrams(report) => "Contribution, as a share of the divergence of single terms",
            () if shift.points_to_corpus => "Share of the divergence",
            () if shift.is_trajectory => "Contribution, as a share of the total",
            () => "Share of all contributions",
        }
        .into(),
        bars: report.bars.iter().map(|own| bar(voice, report, own)).collect(),
        detail: report.detailed.then(|| ShiftDetail {
            sums: shift.kind_sums.map(|sum| shift.share_of(sum)),
            legend: voice.kinds(),
            legend_title,
        }),
        direction_sums: shift.direction_sums.map(|sum| shift.share_of(sum)),
        total: has_total.then(|| {
            (
                shift.share_of(shift.total),
                format!("{}{}", if shift.total > 0.0 { "+" } else { "" }, voice.number_like(shift.total, shift.total)),
            )
        }),
        insets: insets(voice, report),
    };
    voice.chart(voice.figure_title(), &subtitle(voice, report), &footnotes(voice, report), Plot::Shift(graph))
}

fn has_bigrams(report: &ShiftReport) -> bool {
    report.bars.iter().any(|bar| bar.term.n == 2)
}

/// The cumulative curve, marked at the last single term shown, and the sizes of the two texts.
fn insets(voice: &Voice, report: &ShiftReport) -> Option<Insets> {
    let (shift, has_bigrams) = (&report.shift, has_bigrams(report));
    let singles = || report.bars.iter().filter(|bar| bar.term.n == 1).map(|bar| &bar.term.row);
    let last = singles().take_while(|row| has_bigrams || row.rank <= report.bars.len()).last()?;
    voice.measure.spec.figure.insets.then(|| {
        let rank = if has_bigrams { shift.rank_near(last.cumulative_share).max(singles().count()) } else { last.rank };
        Insets {
            cumulative: shift.curve.clone(),
            trajectory: shift.is_trajectory,
            shown: (rank, last.cumulative_share),
            sizes: report.tokens,
            size_unit: voice.nouns(),
        }
    })
}

fn subtitle(voice: &Voice, report: &ShiftReport) -> Vec<String> {
    let (total, [of_first, of_second]) = (voice.amount(report.shift.headline), finding::averages(voice, report));
    let test = report
        .evidence
        .as_ref()
        .and_then(|evidence| evidence.test)
        .map(|test| format!("p = {}", evidence::p_value(test.significance.p_value)));
    let trust: Vec<String> =
        evidence::interval(voice, report).into_iter().chain(test).filter(|_| report.shift.scale > 0.0).collect();
    let trust = if trust.is_empty() { String::new() } else { format!(" ({})", trust.join("; ")) };
    let (first, second) = (&voice.labels[0], &voice.labels[1]);
    match voice.scores() {
        Some(Scores::Proportion {}) => vec![format!("{total} of the {} differ{trust}.", voice.nouns())],
        Some(Scores::Jsd(_) | Scores::Kld(_)) => {
            vec![format!("{}: {}{trust}.", voice.axis(), voice.number_like(report.shift.total, report.shift.total))]
        }
        _ => vec![
            format!("{}: {of_first} for {first}, {of_second} for {second}.", voice.axis()),
            format!("Difference: {total}{trust}."),
        ],
    }
}

fn footnotes(voice: &Voice, report: &ShiftReport) -> Vec<String> {
    let mut settings = Vec::new();
    if report.detailed && !matches!(voice.scores(), Some(Scores::Proportion {} | Scores::Kld(_))) {
        settings.push(format!("Reference score {}.", plain(report.shift.reference)));
    }
    if let Some(windows) = voice.lexicon().map(|options| &options.stop_windows).filter(|windows| !windows.is_empty()) {
        settings.push(format!("Words that score {} are left out.", super::formula::windows(windows)));
    }
    if voice.lexicon().is_some() && !voice.is_category() {
        let [first, second] = [0, 1].map(|side| percent(report.shift.sizes[side] / report.tokens[side]));
        settings.push(format!("The scored words are {first} and {second} of the two texts."));
    }
    let borrowed = report
        .bars
        .iter()
        .any(|bar| bar.term.row.borrowed)
        .then(|| "* Only one lexicon scores this word, and lends its score to the other.".to_owned());
    [settings.join(" ")].into_iter().chain(borrowed).chain(audit::footnote(voice, report)).collect()
}

fn bar(voice: &Voice, report: &ShiftReport, bar: &Bar) -> ShiftBar {
    let (shift, row) = (&report.shift, &bar.term.row);
    // A bar of the JSD points to a corpus, so its length and whisker are mirrored rather than negative.
    let mirror = if shift.points_to_corpus && !row.points_right { -1.0 } else { 1.0 };
    let least = if shift.points_to_corpus { 0.0 } else { f64::NEG_INFINITY };
    let ends = bar.interval.map(|ends| ends.map(|end| mirror * shift.share_of(end.max(least))));
    ShiftBar {
        rank: row.rank,
        term: bar.term.name.clone(),
        borrowed: row.borrowed,
        value: mirror * shift.share_of(row.contribution),
        frequency_part: shift.share_of(row.frequency_part),
        score_part: shift.share_of(row.score_part),
        high_scoring: row.high_scoring,
        used_more: row.p[1] > row.p[0],
        interval: ends.map(|[a, b]| [a.min(b), a.max(b)]),
        flagged: audit::is_marked(voice, bar),
        tip: tip_of(voice, report, bar),
    }
}

fn tip_of(voice: &Voice, report: &ShiftReport, bar: &Bar) -> Tip {
    let row = &bar.term.row;
    let share = percent(report.shift.share_of(row.contribution).abs());
    let labels = [0, 1].map(|side| wording::shortened(&voice.labels[side], 30));
    let mut values = vec![("Contribution", format!("{} ({share})", significant(row.contribution, 3)))];
    values.extend(bar.interval.map(|ends| ("95% interval", ends.map(|end| significant(end, 2)).join(" to "))));
    values
        .extend([0, 1].map(|side| (&*labels[side], format!("{} ({})", plain(row.counts[side]), percent(row.p[side])))));
    if voice.lexicon().is_some() {
        let [first, second] = row.scores.map(plain);
        values.push(("Score", if first == second { first } else { format!("{first}, then {second}") }));
    }
    tip(&bar.term.name, values)
}

fn caption(voice: &Voice, report: &ShiftReport) -> String {
    let noun = voice.noun();
    if report.bars.is_empty() && report.withheld.terms > 0 && report.shift.scale > 0.0 {
        return format!("Every {noun} that contributes is withheld, so there are no bars.");
    }
    if report.bars.is_empty() {
        return format!("No {noun} contributes anything, so there are no bars.");
    }
    let [left, right] = voice.lowercase_directions(report.shift.points_to_corpus);
    let verb = |direction: String| if direction.starts_with("more") { format!("is {direction}") } else { direction };
    let mut sentences = vec![format!(
        "Each bar is one {noun}, largest first. One that points left {}; one that points right {}.",
        verb(left),
        verb(right)
    )];
    if report.detailed {
        sentences.push("Its colour says why, as the legend spells out.".into());
        if report.bars.iter().any(|bar| bar.term.row.frequency_part * bar.term.row.score_part < 0.0) {
            sentences.push(
                "Where a change in use and a change in score pull against each other, the lengths that cancel are \
                 faded."
                    .into(),
            );
        }
    }
    sentences.push(format!("The bars at the top add up all {}.", wording::counted(report.shift.terms as f64, noun)));
    if voice.measure.spec.figure.insets {
        sentences
            .push("Below, the curve shows how much the bars shown explain, beside the sizes of the two texts.".into());
        sentences.extend((report.withheld.terms > 0).then(|| format!("It ends with the withheld {}.", voice.nouns())));
    }
    if report.bars.iter().any(|bar| bar.interval.is_some()) {
        sentences.push("Whiskers are 95% intervals, not adjusted for these being the largest bars.".into());
    }
    if report.bars.iter().any(audit::has_excerpts) {
        sentences.push(on_screen(&format!("Select a bar to read the {noun} in use.")));
    }
    sentences.join(" ")
}

/// Where in [`kind_list`] the meaning of a row's colour stands: by its two kinds of part, or by its direction.
fn kind_of(row: &Row, detailed: bool) -> usize {
    match row.kinds() {
        [frequency, score] if detailed => {
            3 * if row.frequency_part == 0.0 { 0 } else { frequency + 1 }
                + if row.score_part == 0.0 { 0 } else { score - 3 }
        }
        _ if row.contribution == 0.0 => 0,
        _ => 1 + usize::from(row.points_right),
    }
}

fn kind_list(voice: &Voice, report: &ShiftReport) -> Vec<String> {
    let mut list = vec![String::new()];
    if report.detailed {
        let kinds = voice.kinds();
        let of_frequency = [None, kinds[0].as_deref(), kinds[1].as_deref(), kinds[2].as_deref(), kinds[3].as_deref()];
        let both = of_frequency
            .into_iter()
            .flat_map(|frequency| [None, kinds[4].as_deref(), kinds[5].as_deref()].map(|score| [frequency, score]));
        list = both.map(|parts| parts.into_iter().flatten().collect::<Vec<_>>().join("; ")).collect();
    } else {
        list.extend(voice.lowercase_directions(report.shift.points_to_corpus));
    }
    list[0] = "no contribution".into();
    list
}

fn table<'a>(voice: &Voice<'a>, report: &'a ShiftReport) -> Table<'a> {
    let is_cut_to_bars = voice.page.is_some();
    let named = move |index: usize| -> &'a Named<Row> {
        if is_cut_to_bars { &report.bars[index].term } else { &report.rows[index] }
    };
    let row = move |index| &named(index).row;
    let rows = if is_cut_to_bars { report.bars.len() } else { report.rows.len() };
    let mut table = Table::new(&voice.file_name(""), &format!("Each {}'s contribution", voice.noun()), rows);
    table.all_rows = report.all_rows;
    table.both("rank", "Rank", Style::Count, move |index| row(index).rank);
    table.both("term", &wording::capitalized(voice.noun()), Style::Name, move |index| named(index).name.as_str());
    table.page("Contribution", Style::Digits(3), move |index| row(index).contribution);
    table.page("Share", Style::Percent(3), move |index| report.shift.share_of(row(index).contribution));
    for (side, key) in ["count_1", "count_2"].into_iter().enumerate() {
        table.both(key, &format!("Count, {}", voice.labels[side]), Style::Count, move |index| row(index).counts[side]);
    }
    for (side, key) in ["p_1", "p_2"].into_iter().enumerate() {
        table.data(key, move |index| row(index).p[side]);
    }
    for (side, key) in ["score_1", "score_2"].into_iter().enumerate() {
        table.data(key, move |index| row(index).scores[side]);
        match voice.lexicon() {
            Some(options) if options.has_two() => {
                table.page(&format!("Score, {}", voice.labels[side]), Style::Digits(3), move |index| {
                    row(index).scores[side]
                })
            }
            Some(_) if side == 0 => table.page("Score", Style::Digits(3), move |index| row(index).scores[0]),
            _ => {}
        }
    }
    table.data("frequency_part", move |index| row(index).frequency_part);
    table.data("score_part", move |index| row(index).score_part);
    table.data("contribution", move |index| row(index).contribution);
    table.data("share", move |index| row(index).share);
    table.data("cumulative_share", move |index| row(index).cumulative_share);
    let kinds = kind_list(voice, report);
    table.data("kind", move |index| kinds[kind_of(row(index), report.detailed)].clone());
    table.data("borrowed", move |index| row(index).borrowed);
    if voice.measure.spec.kind.as_shift().is_some_and(|shift| shift.phrases.is_some()) {
        table.data("n", move |index| named(index).n);
        table.both("shown", "In the figure", Style::Text, move |index| named(index).shown);
    }
    table.add_unranked(withheld_row(report).as_slice());
    table
}

fn withheld_row<'a>(report: &ShiftReport) -> Option<Vec<(&'static str, Cell<'a>)>> {
    let (Unranked { terms, counts, p, frequency_part, score_part, contribution }, shift) =
        (report.withheld, &report.shift);
    let share = shift.share_of(contribution);
    let sums = [
        ("count_1", counts[0]),
        ("count_2", counts[1]),
        ("p_1", p[0]),
        ("p_2", p[1]),
        ("frequency_part", frequency_part),
        ("score_part", score_part),
        ("contribution", contribution),
        ("Contribution", contribution),
        ("share", share),
        ("Share", share),
        ("cumulative_share", shift.whole_share()),
    ];
    withheld::row(terms, sums)
}
