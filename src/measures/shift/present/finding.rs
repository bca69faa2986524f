//! A pair's word shift in words.

use super::view::PairView;
use super::{evidence, split};
use crate::measures::shift::kind::Difference;
use crate::section::imbalance;
use crate::section::prose::{code, terms};
use crate::wording;

/// The finding: what differs, by how much, and what chance and size have to do with it.
pub fn sentence(view: &PairView) -> String {
    let mut claim = claim(view);
    if let Some(opening) = split::opening(view) {
        claim = opening + &claim[..1].to_lowercase() + &claim[1..];
    }
    [Some(claim), split::sentences(view), size_caveat(view)].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// It opens with a word of ours, and never with a label.
fn claim(view: &PairView) -> String {
    let [first, second] = view.labels();
    let (headline, quantity) = (view.shift.sums.headline, view.quantity());
    if headline == 0.0 && view.words.headline.is_divergence() {
        let nouns = view.context.nouns();
        return format!(
            "There is no difference between {first} and {second}: they use the same {nouns} in the same proportions."
        );
    }
    let averages = view.averages();
    if headline == 0.0 {
        return format!("The {} is the same for {first} and {second}: {}.", quantity.name, averages[0]);
    }
    let size = view.like_headline(headline.abs()) + &quantity.unit_suffix();
    let claim =
        view.kind.claim(view.context, &Difference { first, second, quantity, size, rises: headline > 0.0, averages });
    format!("{claim}{}.", evidence::clause(view))
}

/// For a measure that follows the amount of text.
fn size_caveat(view: &PairView) -> Option<String> {
    let sizes = view.shift.tokens;
    if !view.words.follows_size || view.shift.sums.headline == 0.0 {
        return None;
    }
    let times = wording::times((10.0 * imbalance(sizes.into_iter())?).round() / 10.0);
    Some(format!(
        "There is {times} as much text for {}, and {} depends on the amount of text; {} evens that out.",
        view.labels()[usize::from(sizes[1] > sizes[0])],
        view.quantity().name,
        code("sample: smallest")
    ))
}

/// What stands behind the finding: its leading terms, how much of the text it rests on, and its evidence.
pub fn details(view: &PairView) -> Vec<String> {
    let mut opening = Vec::from_iter(leading_terms(view));
    if view.shift.sums.scale > 0.0 {
        opening.push(view.context.terms_beyond_chance(view.term_tests[0], !opening.is_empty()));
    }
    opening.extend(split::scope(view));
    if view.context.page.is_none() {
        opening.extend(view.kind.additions().map(|additions| additions.coverage(view.context)));
    }
    let opening = (!opening.is_empty()).then(|| opening.join(" "));
    opening.into_iter().chain(evidence::paragraph(view)).collect()
}

/// Where the terms are tested, only those that pass.
fn leading_terms(view: &PairView) -> Option<String> {
    let leading = |right: bool| {
        let pointing = view.shift.shown().filter(|term| term.row.points_right == right && term.row.contribution != 0.0);
        let listed = terms(pointing.filter(|term| !view.could_be_chance(term)).take(3).map(|term| term.shown_as()));
        (!listed.is_empty()).then_some(listed)
    };
    if view.bars_name_sides() {
        let of_side = |side: usize| Some(format!("{} for {}", leading(side == 1)?, view.labels()[side]));
        let sides: Vec<String> = (0..2).filter_map(of_side).collect();
        return (!sides.is_empty()).then(|| format!("The most telling are {}.", sides.join(", and ")));
    }
    let rises = view.shift.sums.total >= 0.0;
    Some(match (leading(rises), leading(!rises)) {
        (Some(with), Some(against)) => {
            format!("The largest pushes that way come from {with}; the largest against it, from {against}.")
        }
        (Some(with), None) => format!("The largest pushes that way come from {with}."),
        (None, against) => format!("The largest pushes the other way come from {}.", against?),
    })
}
