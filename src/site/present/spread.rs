//! The JSD among many periods or groups: its finding, its figure after Lu et al., its table and its heat map.

use super::voice::Voice;
use super::{Block, Figure, imbalance, periods, series, tip, withheld};
use crate::analysis::{Matrix, Named, PhraseReport, SpreadReport, Unranked};
use crate::figure::{HeatMap, Peak, Peaks, Plot};
use crate::measure::SpreadRow;
use crate::measure::phrases::WINDOW_TOKENS;
use crate::site::prose::{code, on_screen, term, terms};
use crate::site::table::{Cell, Style, Table};
use crate::wording::{self, capitalized, counted, inert, percent, plain, plural, significant};

pub fn sentence(voice: &Voice, report: &SpreadReport) -> String {
    let (parts, labels) = (plural(voice.part_noun()), periods::labels(voice));
    if report.bars.is_empty() && report.total > 0.0 {
        return format!(
            "The {parts} diverge by {}, all of it through withheld {}.",
            voice.amount(report.total),
            voice.nouns()
        );
    }
    if report.bars.is_empty() {
        return format!("The {parts} do not differ: they use the same {} in the same proportions.", voice.nouns());
    }
    let mut leaders: Vec<&Named<SpreadRow>> = Vec::new();
    for bar in &report.bars {
        if leaders.len() < 3 && leaders.iter().all(|leader| leader.row.peak != bar.row.peak) {
            leaders.push(bar);
        }
    }
    let leaders =
        wording::listed(leaders.iter().map(|bar| format!("{} ({})", term(&bar.name), inert(labels[bar.row.peak]))));
    let filled = report.sizes.iter().filter(|&&size| size > 0.0).count();
    format!(
        "The {} diverge by {}, above all through {leaders}.",
        counted(filled as f64, voice.part_noun()),
        voice.amount(report.total)
    )
}

pub fn details(voice: &Voice, report: &SpreadReport) -> Vec<String> {
    let singles = report.bars.iter().filter(|bar| bar.n == 1);
    let share = singles.clone().map(|bar| bar.row.contribution).sum::<f64>() / report.total;
    let mut sentences = Vec::new();
    if !report.bars.is_empty() && report.phrases.is_none() {
        sentences.push(format!(
            "The {} shown make up {} of it.",
            counted(singles.count() as f64, voice.noun()),
            percent(share)
        ));
    }
    if let Some(times) = imbalance(report.sizes.iter().copied().filter(|&size| size > 0.0)) {
        let (part, times) = (voice.part_noun(), plain(times.round()));
        sentences.push(format!(
            "The largest {part} has {times} times the text of the smallest, and divergence depends on the amount of \
             text; {} evens that out.",
            code("sample")
        ));
    }
    vec![sentences.join(" ")].into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

pub fn blocks<'a>(voice: &Voice<'a>, report: &'a SpreadReport) -> Vec<Block<'a>> {
    let main = Block { figure: figure(voice, report), table: Some(table(voice, report)), ..Block::default() };
    let steps = report.steps.as_ref().map(|steps| Block {
        heading: Some(format!("From one {} to the next", voice.part_noun())),
        paragraphs: vec![series::sentence(voice, steps)],
        ..series::block(voice, steps, "previous")
    });
    let matrix = report.matrix.as_ref().and_then(|matrix| heat_map(voice, report, matrix));
    [Some(main), report.phrases.as_ref().map(together), steps, matrix].into_iter().flatten().collect()
}

fn figure(voice: &Voice, report: &SpreadReport) -> Option<Figure> {
    let (labels, part, noun) = (periods::labels(voice), voice.part_noun(), voice.noun());
    let peak = |bar: &Named<SpreadRow>| {
        let values = [
            ("Peaks in", labels[bar.row.peak].to_owned()),
            ("Contribution", significant(bar.row.contribution, 3)),
            ("Uses in all", plain(bar.row.count)),
        ];
        Peak { term: bar.name.clone(), period: bar.row.peak, value: bar.row.contribution, tip: tip(&bar.name, values) }
    };
    let links = if voice.page.is_none() {
        periods::links(voice.analysis, 0, labels.len(), &voice.measure.spec.id)
    } else {
        vec![None; labels.len()]
    };
    let linked = if links.iter().any(Option::is_some) {
        on_screen(&format!(" Select a {part} to open its own page."))
    } else {
        String::new()
    };
    let axis =
        format!("Contribution to the divergence{}", voice.unit().map(|unit| format!(" ({unit})")).unwrap_or_default());
    let plot = Plot::Peaks(Peaks {
        periods: periods::axis(voice, &report.sizes),
        terms: report.bars.iter().map(peak).collect(),
        axis,
        links,
    });
    let shown = counted(report.bars.len() as f64, noun);
    let subtitle = format!(
        "The {shown} that most set the {} apart, out of a Jensen–Shannon divergence of {}.",
        plural(part),
        voice.amount(report.total)
    );
    let title = match voice.measure.spec.figure.title {
        Some(_) => voice.figure_title(),
        None => format!("What marks each {part}: {}", voice.whole()),
    };
    let caption = format!(
        "A {noun} stands once, under the {part} that uses it at the highest rate, and its bar is as long as its \
         contribution to the divergence among all {}. A {part} with no {noun} is one in which none of the largest \
         peaks.{linked}",
        plural(part)
    );
    voice.figure("", voice.chart(title, &[subtitle], &[], plot), caption)
}

fn table<'a>(voice: &Voice<'a>, report: &'a SpreadReport) -> Table<'a> {
    let rows = if voice.page.is_some() { &report.bars } else { &report.rows };
    let mut table = Table::new(&voice.file_name(""), &format!("Each {}'s contribution", voice.noun()), rows.len());
    table.all_rows = report.all_rows;
    table.both("rank", "Rank", Style::Count, |index| index + 1);
    table.both("term", &capitalized(voice.noun()), Style::Name, move |index| rows[index].name.as_str());
    table.both("count", "Count", Style::Count, move |index| rows[index].row.count);
    table.both("contribution", "Contribution", Style::Digits(4), move |index| rows[index].row.contribution);
    let (labels, in_time) = (periods::labels(voice), periods::timeline(voice).is_some());
    if in_time {
        table.data("peak", move |index| rows[index].row.peak + 1);
    }
    table.both(if in_time { "peak_label" } else { "peak" }, "Peak", Style::Text, move |index| {
        labels[rows[index].row.peak]
    });
    if in_time {
        table.page("Rate of use over time", Style::Text, move |index| {
            report.shares.get(index).map(|shares| Cell::Spark(shares))
        });
    }
    if report.phrases.is_some() {
        table.data("n", move |index| rows[index].n);
        table.both("shown", "In the figure", Style::Text, move |index| rows[index].shown);
    }
    let Unranked { terms, counts: [count, _], contribution, .. } = report.withheld;
    table.add_unranked(withheld::row(terms, [("count", count), ("contribution", contribution)]).as_slice());
    table
}

pub fn together<'a>(phrases: &PhraseReport) -> Block<'a> {
    let (least, about) = (plain(phrases.min_support.ceil()), if phrases.estimated { "about " } else { "" });
    let paragraph = match phrases.together.is_empty() {
        true => format!(
            "No two of the terms shown share as many as {least} passages of up to {WINDOW_TOKENS} words. A lower {} \
             would list rarer sets.",
            code("min_support")
        ),
        false => format!(
            "The largest sets of the terms shown that occur together in at least {least} passages of up to \
             {WINDOW_TOKENS} words:"
        ),
    };
    let items = phrases
        .together
        .iter()
        .map(|(set, support)| format!("{}, in {about}{}", terms(set), counted(support.round(), "passage")));
    Block {
        heading: Some("Terms that travel together".into()),
        paragraphs: vec![paragraph],
        items: items.collect(),
        ..Block::default()
    }
}

fn heat_map<'a>(voice: &Voice<'a>, report: &'a SpreadReport, matrix: &'a Matrix) -> Option<Block<'a>> {
    let axis = periods::merged(periods::axis(voice, &report.sizes), matrix.merged);
    let count = Some(axis.periods.len()).filter(|&count| count > 2)?;
    let value = |row: usize, column: usize| matrix.values[row.max(column)].get(row.min(column)).copied().flatten();
    let cells: Vec<(usize, usize, f64)> = (0..count)
        .flat_map(|row| (0..row).filter_map(move |column| Some((column, row, value(row, column)?))))
        .collect();
    let mut table = Table::new(&voice.file_name("heatmap"), "", cells.len());
    let (cells, merged) = (std::sync::Arc::new(cells), matrix.merged);
    let [first, second, values] = [(); 3].map(|()| cells.clone());
    table.data("period", move |index| first[index].0 * merged + 1);
    table.data("other", move |index| second[index].1 * merged + 1);
    table.data("value", move |index| values[index].2);

    let (part, parts) = (axis.noun.clone(), plural(&axis.noun));
    let values = (0..count * count).map(|cell| value(cell / count, cell % count)).collect();
    let plot = Plot::HeatMap(HeatMap { periods: axis, values, axis: voice.axis() });
    let title = format!("Every {part} against every other: {}", voice.whole());
    let caption = format!(
        "Each cell is the divergence between two {parts}. A block of low values along the diagonal is a stretch with \
         a vocabulary of its own; a stripe is a {part} unlike the rest, or one with little text."
    );
    let chart = voice.chart(title, &[format!("{} between each two {parts}.", voice.axis())], &[], plot);
    Some(Block {
        heading: Some(format!("All {parts} against each other")),
        figure: voice.figure("heatmap", chart, caption),
        table: Some(table),
        ..Block::default()
    })
}
