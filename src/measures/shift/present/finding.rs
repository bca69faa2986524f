//! A pair's word shift in words.

use super::evidence;
use super::view::PairView;
use crate::measures::shift::kind::Difference;
use crate::section::imbalance;
use crate::section::prose::{code, terms};
use crate::wording::{plain, plural};

/// The finding: what differs, by how much, and what chance and size have to do with it.
pub fn sentence(view: &PairView) -> String {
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
    let size = quantity.amount(headline.abs());
    let claim =
        view.kind.claim(view.context, &Difference { first, second, quantity, size, rises: headline > 0.0, averages });
    let caveat = size_caveat(view).map(|caveat| format!(" {caveat}")).unwrap_or_default();
    format!("{claim}{}.{caveat}", evidence::clause(view))
}

/// For a measure that follows the amount of text, in all and in each unit.
fn size_caveat(view: &PairView) -> Option<String> {
    if !view.words.follows_size {
        return None;
    }
    // The side that has more, and how many times as much.
    let lopsided = |sizes: [f64; 2]| {
        let times = imbalance(sizes.into_iter())?;
        Some((view.labels()[usize::from(sizes[1] > sizes[0])], plain((10.0 * times).round() / 10.0)))
    };
    if let Some((label, times)) = lopsided(view.shift.tokens) {
        return Some(format!(
            "There is {times} times as much text for {label}, and {} depends on the amount of text; {} evens that out.",
            view.quantity().name,
            code("sample: smallest")
        ));
    }
    if view.context.is_sampled() {
        return None;
    }
    let test = view.test()?;
    let (label, times) = lopsided(test.mean_tokens)?;
    let units = plural(&evidence::reassigned_noun(view.context, &test));
    Some(format!(
        "The {units} of {label} are {times} times as long, which the test detects too; {} draws equal amounts of text.",
        code("sample")
    ))
}

/// What stands behind the finding: its leading terms, how much of the text it rests on, and its evidence.
pub fn details(view: &PairView) -> Vec<String> {
    let mut opening = Vec::from_iter(leading_terms(view));
    if view.context.page.is_none() {
        opening.extend(view.kind.additions().map(|additions| additions.coverage(view.context)));
    }
    let opening = (!opening.is_empty()).then(|| opening.join(" "));
    opening.into_iter().chain(evidence::paragraph(view)).collect()
}

fn leading_terms(view: &PairView) -> Option<String> {
    let leading = |right: bool| {
        let pointing = view.shift.shown().filter(|term| term.row.points_right == right && term.row.contribution != 0.0);
        let listed = terms(pointing.take(3).map(|term| &term.name));
        (!listed.is_empty()).then_some(listed)
    };
    if view.bars_name_sides() {
        let of_side = |side: usize| Some(format!("{} for {}", leading(side == 1)?, view.labels()[side]));
        let sides: Vec<String> = (0..2).filter_map(of_side).collect();
        return (!sides.is_empty()).then(|| format!("The most telling are {}.", sides.join(", and ")));
    }
    let rises = view.shift.sums.total >= 0.0;
    let with = leading(rises)?;
    Some(match leading(!rises) {
        Some(against) => {
            format!("The largest pushes that way come from {with}; the largest against it, from {against}.")
        }
        None => format!("The largest pushes that way come from {with}."),
    })
}
