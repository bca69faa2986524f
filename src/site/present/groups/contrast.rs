//! Log-odds, keyness and rank turbulence between two sides: the funnel, the diamond and their table.

use super::{Scene, extremes, tip};
use crate::analysis::{Contrast, ContrastRow, ContrastScores, Unranked};
use crate::figure::{Axis, AxisKind, Bar, Diamond, Guide, NamedPoint, Plot, RankedTerm, Scatter, Tip};
use crate::manifest::GroupKind;
use crate::site::present::{Block, Figure, withheld};
use crate::site::table::{Cell, Style, Table};
use crate::wording::{capitalized, counted, plain, significant};

pub fn sentence(scene: Scene, contrast: &Contrast) -> String {
    let favours = |side: usize| {
        let terms = scene.mention(contrast.leaders[side].iter().take(3).map(|row| row.term));
        (!terms.is_empty()).then(|| format!("{terms} for {}", scene.voice.labels[side]))
    };
    let sides: Vec<String> = [1, 0].into_iter().filter_map(favours).collect();
    let nouns = scene.voice.nouns();
    match contrast.total {
        _ if sides.is_empty() && contrast.withheld.terms > 0 => {
            format!("Neither side favours any of the {nouns} that are shown.")
        }
        _ if sides.is_empty() => format!("The two sides do not differ: they favour the same {nouns}."),
        Some(total) => format!(
            "The rankings diverge by {}. The {nouns} that rise most are {}.",
            significant(total, 3),
            sides.join("; and ")
        ),
        None => format!("The most distinctive {nouns} are {}.", sides.join("; and ")),
    }
}

pub fn details(scene: Scene, contrast: &Contrast) -> Option<String> {
    let threshold = match scene.kind {
        GroupKind::LogOdds {} => "a z-score beyond ±1.96",
        GroupKind::Keyness {} => "a q-value of 0.05 or less",
        _ => return None,
    };
    let ([first, second], labels) = (contrast.notable.map(|terms| plain(terms as f64)), &scene.voice.labels);
    Some(format!(
        "Of {}, those with {threshold} number {second} for {} and {first} for {}. That treats every use as \
         independent, while {} come in bursts, so read the scores as a ranking and not as tests.",
        counted(contrast.terms() as f64, scene.voice.noun()),
        labels[1],
        labels[0],
        scene.voice.nouns()
    ))
}

pub fn blocks<'a>(scene: Scene<'a, '_>, contrast: &'a Contrast) -> Vec<Block<'a>> {
    let figure = match contrast.total {
        Some(total) => diamond(scene, contrast, total),
        None => funnel(scene, contrast),
    };
    vec![Block { figure, table: Some(table(scene, contrast)), ..Block::default() }]
}

/// The leaders of the two sides in turn, so that neither takes all the labels. A page of its own gets fewer, to stay small.
fn in_turn<'a>(scene: Scene, contrast: &'a Contrast) -> impl Iterator<Item = &'a ContrastRow> + use<'a> {
    let [first, second] = &contrast.leaders;
    let each = if scene.voice.page.is_some() { scene.top() } else { first.len().max(second.len()) };
    (0..each).flat_map(|index| [second.get(index), first.get(index)]).flatten()
}

fn tip_of(scene: Scene, row: &ContrastRow) -> Tip {
    let (labels, [first, second]) = (&scene.voice.labels, row.counts.map(|count| counted(count, "use")));
    let score = match row.scores {
        ContrastScores::LogOdds(scores) => ("z", significant(scores.z, 3)),
        ContrastScores::Keyness { keyness, .. } => ("G²", significant(keyness.g2, 3)),
        ContrastScores::Ranks { ranks, .. } => ("Ranks", ranks.map(plain).join(" and ")),
    };
    tip(&scene.outcome.term(row.term), [(&*labels[0], first), (&*labels[1], second), score])
}

fn sizes(scene: Scene, contrast: &Contrast) -> String {
    let side = |side: usize| {
        format!("{} in {}", counted(contrast.sizes[side].round(), scene.voice.noun()), scene.voice.labels[side])
    };
    format!("{} and {}.", side(0), side(1))
}

fn funnel(scene: Scene, contrast: &Contrast) -> Option<Figure> {
    let (voice, noun, is_keyness) = (scene.voice, scene.voice.noun(), matches!(scene.kind, GroupKind::Keyness {}));
    let (axis, level, meaning) = match is_keyness {
        true => ("Log-likelihood G², with the sign of the difference", 10.83, "G² = ±10.83, or p = 0.001"),
        false => ("Log-odds z-score", 1.96, "z = ±1.96"),
    };
    let point = |row: &ContrastRow| NamedPoint {
        term: scene.outcome.term(row.term),
        at: row.position(),
        tip: tip_of(scene, row),
    };
    let plot = Plot::Scatter(Scatter {
        x: Axis::new("Uses on both sides together", AxisKind::Log),
        y: Axis::new(axis, AxisKind::Linear),
        cloud: contrast.cloud.iter().map(|&(position, _)| position).collect(),
        cloud_meaning: format!("a {noun}"),
        named: in_turn(scene, contrast).map(point).collect(),
        directions: Some([0, 1].map(|side| format!("Favoured by {}", voice.labels[side]))),
        guide: Some((Guide::Levels(vec![-level, level]), meaning.into())),
    });
    let subtitle = format!("{}, from {}", super::method::variant(voice), sizes(scene, contrast));
    let caption = format!(
        "Each point is a {noun}: the further right, the more it is used, and the further from zero, the surer it is \
         that one side favours it. Those above zero mark {}, and those below are what it avoids, compared with {}.",
        voice.labels[1], voice.labels[0]
    );
    voice.figure("", voice.chart(voice.figure_title(), &[subtitle], &[], plot), caption)
}

fn diamond(scene: Scene, contrast: &Contrast, total: f64) -> Option<Figure> {
    const MOST_BARS: usize = 30;
    let (voice, noun, nouns) = (scene.voice, scene.voice.noun(), scene.voice.nouns());
    let present = |position: [f64; 2]| position.map(|rank| (rank > 0.0).then_some(rank));
    let named = |row: &ContrastRow| RankedTerm {
        term: scene.outcome.term(row.term),
        ranks: present(row.position()),
        tip: tip_of(scene, row),
    };
    let bar = |row: &ContrastRow| Bar {
        term: scene.outcome.term(row.term),
        value: row.scores.value() / total,
        link: None,
        tip: tip_of(scene, row),
    };
    let plot = Plot::Diamond(Diamond {
        labels: [0, 1].map(|side| voice.labels[side].clone()),
        directions: [0, 1].map(|side| format!("Higher in {}", voice.labels[side])),
        ranks: contrast
            .cloud
            .iter()
            .flat_map(|&(position, terms)| std::iter::repeat_n(present(position), terms))
            .collect(),
        named: in_turn(scene, contrast).map(named).collect(),
        bars: contrast
            .rows
            .iter()
            .filter(|row| row.scores.value() != 0.0)
            .take(scene.top().min(MOST_BARS))
            .map(bar)
            .collect(),
        axis: "Share of the divergence".into(),
    });
    let subtitle =
        format!("{} is {}, from {}", super::method::variant(voice), significant(total, 3), sizes(scene, contrast));
    let caption = format!(
        "The diamond places each {noun} by its rank on each side, with the commonest at the top. Those on its middle \
         line rank the same; the further to one side, the higher they rank there. The bars are the {nouns} that add \
         most to the divergence."
    );
    voice.figure("", voice.chart(voice.figure_title(), &[subtitle], &[], plot), caption)
}

fn table<'a>(scene: Scene<'a, '_>, contrast: &'a Contrast) -> Table<'a> {
    let (rows, outcome, labels, noun) = (&contrast.rows, scene.outcome, &scene.voice.labels, scene.voice.noun());
    let mut table = scene.table("", &format!("Each {noun}'s scores"), contrast.table_rows);
    table.all_rows = contrast.all_rows;
    table.both("rank", "Rank", Style::Count, |row| row + 1);
    table.both("term", &capitalized(noun), Style::Name, move |row| outcome.term(rows[row].term));
    for (side, key) in ["count_1", "count_2"].into_iter().enumerate() {
        table.both(key, &format!("Uses in {}", labels[side]), Style::Count, move |row| rows[row].counts[side]);
    }
    let digits = Style::Digits(4);
    let columns = match scene.kind {
        GroupKind::Keyness {} => vec![
            ("g2", "G²".into(), digits),
            ("chi2", "χ²".into(), digits),
            ("log_ratio", "Log ratio".into(), Style::Digits(3)),
            ("q", "q".into(), Style::Digits(2)),
        ],
        GroupKind::RankTurbulence(_) => vec![
            ("rank_1", format!("Rank in {}", labels[0]), Style::Count),
            ("rank_2", format!("Rank in {}", labels[1]), Style::Count),
            ("contribution", "Contribution".into(), digits),
        ],
        _ => vec![("log_odds", "Log-odds".into(), Style::Digits(3)), ("z", "z".into(), digits)],
    };
    for (column, (key, heading, style)) in columns.into_iter().enumerate() {
        table.both(key, &heading, style, move |row| match rows[row].scores {
            ContrastScores::LogOdds(scores) => [scores.log_odds, scores.z][column],
            ContrastScores::Keyness { keyness, q } => [keyness.g2, keyness.chi2, keyness.log_ratio, q][column],
            ContrastScores::Ranks { ranks, contribution } => [ranks[0], ranks[1], contribution][column],
        });
    }
    let Unranked { terms, counts, contribution, .. } = contrast.withheld;
    let sums = [("count_1", counts[0]), ("count_2", counts[1]), ("contribution", contribution)];
    table.add_unranked(withheld::row(terms, sums).as_slice());
    table
}

pub fn totals_sentence(scene: Scene, totals: &[Option<f64>]) -> String {
    let told = |(group, total): (usize, f64)| format!("{} ({})", scene.name(group), significant(total, 3));
    match (scene.outcome.focus.and_then(|group| Some((group, totals[group]?))), extremes(totals.iter().copied())) {
        (Some((group, total)), _) => {
            format!("The ranking of {} diverges from that of the rest by {}.", scene.name(group), significant(total, 3))
        }
        (_, Some([high, low])) if high.1 == low.1 => {
            format!(
                "Each {}'s ranking diverges from that of the rest by {}.",
                scene.voice.part_noun(),
                significant(high.1, 3)
            )
        }
        (_, Some([high, low])) => {
            format!(
                "The ranking of {} is furthest from the rest's for {} and nearest for {}.",
                scene.voice.nouns(),
                told(high),
                told(low)
            )
        }
        _ => "There is no text to rank.".into(),
    }
}

pub fn totals_block<'a>(scene: Scene<'a, '_>, totals: &'a [Option<f64>]) -> Block<'a> {
    let (voice, part, sizes) = (scene.voice, scene.voice.part_noun(), &scene.outcome.roster.sizes);
    let groups = scene.outcome.focus.map_or(0..totals.len(), |group| group..group + 1);
    let (mut table, first) =
        (scene.table("", &format!("The divergence of each {part} from the rest"), groups.len()), groups.start);
    table.folded = true;
    scene.group_column(&mut table, move |row| first + row);
    table.both("value", "Divergence", Style::Digits(3), move |row| Cell::from(totals[first + row]));
    table.both("tokens", &capitalized(&scene.voice.nouns()), Style::Count, move |row| sizes[first + row].tokens);
    let figure = || {
        let values: Vec<_> = totals.iter().map(|total| total.map(|total| (total, None))).collect();
        let (plot, note) = scene.dots("Rank-turbulence divergence", &values);
        let subtitle = format!("{} between each {part} and all the others.", super::method::variant(voice));
        let caption = format!(
            "Each dot is one {part}. One with little text lacks most {}, which alone sets it far from the rest.",
            scene.voice.nouns()
        );
        voice.figure("", voice.chart(voice.figure_title(), &[subtitle], note.as_slice(), plot), caption)
    };
    Block { figure: scene.outcome.focus.is_none().then(figure).flatten(), table: Some(table), ..Block::default() }
}
