//! Each group's leading terms as bars or clouds, their table, and where tf-idf and log-odds disagree.

use super::{MOST_PANELS, MOST_PANELS_WITH_TIPS, Scene, bars, tip};
use crate::analysis::{Disputed, GroupLeaders, Leader, Leaders};
use crate::figure::{Axis, AxisKind, Bar, BarPanel, Cloud, Clouds, Guide, NamedPoint, Plot, Scatter, Tip, Word};
use crate::manifest::{GroupKind, Weighting};
use crate::site::present::{Block, Figure, withheld};
use crate::site::table::{Cell, Style, Table};
use crate::wording::{self, capitalized, plain, plural, significant};

/// About how many bars or words a figure of several panels has in all.
const BARS: usize = 120;
const WORDS: usize = 180;
const MOST_CLOUDS: usize = 6;

/// The score's column in a download, and its name.
fn score(scene: Scene) -> (&'static str, String) {
    match scene.kind {
        GroupKind::Keyness {} => ("g2", "Signed G²".into()),
        GroupKind::Frequency {} => ("per_million", format!("Uses per million {}", scene.voice.nouns())),
        GroupKind::TfIdf(_) => ("tf_idf", "Tf-idf".into()),
        GroupKind::WordCloud { weighting: Weighting::Count } => ("weight", "Uses".into()),
        GroupKind::WordCloud { weighting: Weighting::TfIdf } => ("weight", "Tf-idf".into()),
        GroupKind::WordCloud { weighting: Weighting::LogOdds } => ("weight", "Log-odds z-score".into()),
        _ => ("z", "Log-odds z-score".into()),
    }
}

fn is_plain(scene: Scene) -> bool {
    matches!(scene.kind, GroupKind::Frequency {} | GroupKind::WordCloud { weighting: Weighting::Count })
}

pub fn sentence(scene: Scene, leaders: &Leaders) -> String {
    let nouns = scene.voice.nouns();
    let few = |rows: &[Leader]| scene.mention(rows.iter().take(3).map(|row| row.term));
    let lead = if is_plain(scene) { "commonest" } else { "most distinctive" };
    let strength = |group: &usize| leaders.groups[*group].favoured.first().map_or(0.0, |row| row.score);
    let mut groups = scene.shown(if is_plain(scene) { 2 } else { usize::MAX });
    groups.retain(|group| strength(group) > 0.0);
    groups.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    let each = groups
        .iter()
        .take(2)
        .map(|&group| format!("{} for {}", few(&leaders.groups[group].favoured), scene.name(group)));
    let avoided =
        scene.outcome.focus.map(|group| few(&leaders.groups[group].avoided)).filter(|terms| !terms.is_empty());
    let avoided = avoided.map(|terms| format!(", which most avoids {terms}")).unwrap_or_default();
    match groups.is_empty() {
        true => format!("No {} stands out by this measure.", scene.voice.noun()),
        false if scene.outcome.focus.is_none() && scene.filled().len() > 2 => {
            let (why, parts) = (
                if is_plain(scene) { "largest" } else { "most distinctive" },
                wording::plural(scene.voice.part_noun()),
            );
            format!(
                "In the {why} of the {} {parts}, the leading {nouns} are {}.",
                scene.filled().len(),
                each.collect::<Vec<_>>().join("; and ")
            )
        }
        false => format!("The {lead} {nouns} are {}{avoided}.", each.collect::<Vec<_>>().join("; and ")),
    }
}

pub fn blocks<'a>(scene: Scene<'a, '_>, leaders: &'a Leaders) -> Vec<Block<'a>> {
    let figure =
        if let GroupKind::WordCloud { .. } = scene.kind { clouds(scene, leaders) } else { panels(scene, leaders) };
    let main = Block { figure, table: Some(table(scene, leaders)), ..Block::default() };
    [Some(main), disputes(scene, leaders)].into_iter().flatten().collect()
}

fn tip_of(scene: Scene, row: &Leader, panels: usize) -> Tip {
    if panels > MOST_PANELS_WITH_TIPS {
        return Tip::default();
    }
    tip(&scene.outcome.term(row.term), [("Uses", plain(row.count)), (&score(scene).1, significant(row.score, 3))])
}

fn panels(scene: Scene, leaders: &Leaders) -> Option<Figure> {
    let (voice, shown, part, noun, nouns) =
        (scene.voice, scene.shown(MOST_PANELS), scene.voice.part_noun(), scene.voice.noun(), scene.voice.nouns());
    let (each, is_signed) = (scene.top().min(BARS / shown.len().max(3)), scene.kind.is_contrast());
    let panel = |&group: &usize| {
        let GroupLeaders { favoured, avoided, .. } = &leaders.groups[group];
        let avoided = &avoided[..avoided.len().min(each * 2 / 5)];
        let bar = |row: &Leader| Bar {
            term: scene.outcome.term(row.term),
            value: row.score,
            link: None,
            tip: tip_of(scene, row, shown.len()),
        };
        let rows = favoured.iter().take(each - avoided.len()).chain(avoided.iter().rev());
        BarPanel { group: scene.panel_heading(group), bars: rows.map(bar).collect() }
    };
    let directions = is_signed.then(|| ["Avoids".into(), "Favours".into()]);
    let plot = bars(shown.iter().map(panel).collect(), score(scene).1, directions);
    let [footnote, omitted] = scene.omission(shown.len());
    let meaning = match scene.kind {
        GroupKind::Frequency {} => format!("Each bar is the rate of one of a {part}'s commonest {nouns}."),
        GroupKind::TfIdf(_) => format!(
            "A bar is long when a {part} uses a {noun} often and few others use it at all. One that all use scores 0, \
             however unevenly."
        ),
        _ => format!(
            "Bars to the right are {nouns} that a {part} uses more than all the others together, and bars to the left \
             those that it uses less, or never."
        ),
    };
    let subtitle = format!(
        "{}.",
        super::method::variant(voice)
            + &if is_signed { format!(", each {part} against the rest") } else { String::new() }
    );
    voice.figure(
        "",
        voice.chart(scene.heading("", &super::title(voice, scene.kind)), &[subtitle], &[footnote], plot),
        meaning + &omitted,
    )
}

fn clouds(scene: Scene, leaders: &Leaders) -> Option<Figure> {
    let (voice, shown) = (scene.voice, scene.shown(MOST_CLOUDS));
    let each = if shown.len() > 1 { WORDS / shown.len() } else { usize::MAX };
    let word = |row: &Leader| Word {
        term: scene.outcome.term(row.term),
        weight: row.score,
        tip: tip_of(scene, row, shown.len()),
    };
    let cloud = |&group: &usize| Cloud {
        group: scene.panel_heading(group),
        words: leaders.groups[group].favoured.iter().take(each).map(word).collect(),
    };
    let seed = voice.report.uncertainty.unwrap_or_default().seed;
    let plot = Plot::Clouds(Clouds { panels: shown.iter().map(cloud).collect(), weight: score(scene).1, seed });
    let [footnote, omitted] = scene.omission(shown.len());
    let caption =
        format!("Size shows weight within one cloud, and position means nothing. The table has the numbers.{omitted}");
    let subtitle = super::method::variant(voice) + ".";
    voice.figure(
        "",
        voice.chart(scene.heading("", &super::title(voice, scene.kind)), &[subtitle], &[footnote], plot),
        caption,
    )
}

fn table<'a>(scene: Scene<'a, '_>, leaders: &'a Leaders) -> Table<'a> {
    let (outcome, noun, nouns, parts) =
        (scene.outcome, scene.voice.noun(), scene.voice.nouns(), plural(scene.voice.part_noun()));
    let (first, then) = match outcome.focus.map(|group| &leaders.groups[group]) {
        Some(own) => (&own.favoured[..], &own.avoided[..]),
        None => (&leaders.rows[..], &[][..]),
    };
    let at = move |row: usize| first.get(row).unwrap_or_else(|| &then[row - first.len()]);
    let caption = if outcome.focus.is_some() {
        format!("The leading {nouns}")
    } else {
        format!("The largest scores across all {parts}")
    };
    let mut table = scene.table("", &caption, first.len() + then.len());
    (table.all_rows, table.folded) = (if outcome.focus.is_some() { table.rows } else { leaders.all_rows }, true);
    scene.group_column(&mut table, move |row| at(row).group as usize);
    let style = if outcome.focus.is_some() { Style::Name } else { Style::Text };
    table.both("term", &capitalized(noun), style, move |row| outcome.term(at(row).term));
    table.both("count", "Uses", Style::Count, move |row| at(row).count);
    let (key, heading) = score(scene);
    table.both(key, &heading, Style::Digits(4), move |row| at(row).score);
    match scene.kind {
        _ if is_plain(scene) => {}
        GroupKind::TfIdf(_) | GroupKind::WordCloud { weighting: Weighting::TfIdf } => {
            table.both("df", &format!("{} that use it", capitalized(&parts)), Style::Count, move |row| {
                at(row).elsewhere
            });
        }
        _ => table.both("count_rest", "Uses in the rest", Style::Count, move |row| at(row).elsewhere),
    }
    table.data("tokens", move |row| leaders.groups[at(row).group as usize].tokens);
    let is_cloud = matches!(scene.kind, GroupKind::WordCloud { .. });
    if outcome.focus.is_none() && !is_cloud && table.rows == table.all_rows {
        table.add_unranked(&withheld_rows(scene, leaders));
    }
    table
}

/// For each group, the row that makes its counts add up to its size.
fn withheld_rows<'a>(scene: Scene<'a, '_>, leaders: &Leaders) -> Vec<Vec<(&'static str, Cell<'a>)>> {
    let row = |(group, own): (usize, &GroupLeaders)| {
        let uses = own.withheld.uses;
        let sums = [("count", uses), ("per_million", 1e6 * uses / own.tokens), ("tokens", own.tokens)];
        let mut row = withheld::row(own.withheld.terms, sums)?;
        row.push(("group", scene.outcome.cell(group, scene.id())));
        Some(row)
    };
    leaders.groups.iter().enumerate().filter_map(row).collect()
}

/// From each end of a group's disputed terms, those that the end's measure ranks higher: log-odds, then tf-idf.
fn ends(disputed: &[Disputed], each: usize) -> impl Iterator<Item = &Disputed> {
    let by_odds = disputed.iter().take(each).filter(|row| row.ranks[1] < row.ranks[0]);
    by_odds.chain(disputed.iter().rev().take(each).filter(|row| row.ranks[0] < row.ranks[1]))
}

fn disputes<'a>(scene: Scene<'a, '_>, leaders: &'a Leaders) -> Option<Block<'a>> {
    let (outcome, shown, noun, nouns) =
        (scene.outcome, scene.shown(MOST_PANELS), scene.voice.noun(), scene.voice.nouns());
    let each = (MOST_PANELS / shown.len().max(1)).max(2);
    let rows = shown.iter().flat_map(|&group| ends(&leaders.groups[group].disputed, each).map(move |row| (group, row)));
    let rows = std::sync::Arc::new(Some(rows.collect::<Vec<_>>()).filter(|rows| !rows.is_empty())?);
    let mut table = scene.table("ranks", &format!("The {nouns} whose two ranks differ most"), rows.len());
    let column = |cell: fn(&Disputed) -> f64| {
        let rows = rows.clone();
        move |row: usize| cell(rows[row].1)
    };
    let [groups, terms] = [(); 2].map(|()| rows.clone());
    scene.group_column(&mut table, move |row| groups[row].0);
    table.both("term", &capitalized(noun), Style::Text, move |row| outcome.term(terms[row].1.term));
    table.both("count", "Uses", Style::Count, column(|row| row.count));
    table.both("rank_tf_idf", "Rank by tf-idf", Style::Count, column(|row| row.ranks[0]));
    table.both("rank_log_odds", "Rank by log-odds", Style::Count, column(|row| row.ranks[1]));
    table.folded = outcome.focus.is_some();
    let paragraph = format!(
        "Tf-idf rewards rare {nouns} such as names, and cannot see one that every group uses; log-odds can. These are \
         in a group's top {} by one of the two, and furthest from it by the other.{}",
        scene.top(),
        scene.omission(shown.len())[1]
    );
    Some(Block {
        heading: Some("Where tf-idf and log-odds disagree".into()),
        paragraphs: vec![paragraph],
        figure: outcome.focus.and_then(|group| two_ranks(scene, &leaders.groups[group].disputed)),
        table: Some(table),
        ..Block::default()
    })
}

fn two_ranks(scene: Scene, disputed: &[Disputed]) -> Option<Figure> {
    let (voice, noun) = (scene.voice, scene.voice.noun());
    let mut rows: Vec<&Disputed> = disputed.iter().collect();
    rows.sort_by(|a, b| a.ranks[0].min(a.ranks[1]).total_cmp(&b.ranks[0].min(b.ranks[1])));
    let point = |row: &Disputed| {
        let term = scene.outcome.term(row.term);
        let tip = tip(&term, [("Uses", plain(row.count)), ("Ranks", row.ranks.map(plain).join(" and "))]);
        NamedPoint { term, at: row.ranks, tip }
    };
    let plot = Plot::Scatter(Scatter {
        x: Axis::new("Rank by tf-idf", AxisKind::Rank),
        y: Axis::new("Rank by log-odds", AxisKind::Rank),
        cloud: Vec::new(),
        cloud_meaning: format!("a {noun}"),
        named: rows.into_iter().map(point).collect(),
        directions: Some(["Tf-idf ranks it higher".into(), "Log-odds ranks it higher".into()]),
        guide: Some((Guide::Diagonal, "the same rank by both".into())),
    });
    let subtitle = format!("The {} that lead by either measure.", wording::counted(disputed.len() as f64, noun));
    let caption = format!(
        "Each point is a {noun}, and the further from the diagonal, the more the two measures disagree about it."
    );
    voice.figure(
        "ranks",
        voice.chart(scene.heading("ranks", "Tf-idf against log-odds"), &[subtitle], &[], plot),
        caption,
    )
}
