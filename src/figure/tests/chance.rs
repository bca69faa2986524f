//! Terms that could be chance are set apart, and the key says so.

use super::plots::funnel;
use super::*;

const ENTRIES: [&str; 2] = ["beyond chance (q ≤ 0.05)", "could be chance"];

/// Every kind of plot that has such marks, with two terms of which each `could_be_chance` or not.
fn plots(could_be_chance: [bool; 2]) -> Vec<Plot> {
    let terms = [("war", -0.2, could_be_chance[0]), ("peace", 0.1, could_be_chance[1])];
    let shift = terms.map(|(term, value, could_be_chance)| ShiftBar { could_be_chance, ..bar(1, term, value, 0.0) });
    let bars = terms.map(|(term, value, could_be_chance)| Bar { could_be_chance, ..plain_bar(term, value) });
    let sides = ["Old".to_owned(), "New".to_owned()];
    let bar_chart = |directions| {
        let panels = vec![BarPanel { group: Group::default(), bars: bars.to_vec() }];
        Plot::Bars(BarChart { panels, axis: "z".into(), directions, as_percent: false, unsigned: false })
    };
    let points = terms.map(|(term, z, could_be_chance)| NamedPoint {
        term: term.into(),
        at: [10.0, z],
        could_be_chance,
        tip: Tip::default(),
    });
    let ranked = terms.map(|(term, value, could_be_chance)| {
        let ranks = [Some(30.0), Some(30.0 + 100.0 * value)];
        RankedTerm { term: term.into(), ranks, could_be_chance, tip: Tip::default() }
    });
    let diamond = Diamond {
        labels: sides.clone(),
        directions: sides.clone(),
        ranks: Vec::new(),
        named: ranked.into(),
        bars: Vec::new(),
        axis: "Share".into(),
    };
    vec![
        Plot::Shift(plain_shift(shift.into())),
        bar_chart(None),
        bar_chart(Some(sides)),
        Plot::Scatter(Scatter { named: points.into(), ..scatter() }),
        Plot::Diamond(Diamond { bars: bars.into(), ..diamond.clone() }),
        Plot::Diamond(diamond),
    ]
}

fn scatter() -> Scatter {
    let Plot::Scatter(scatter) = funnel(Vec::new(), []) else { unreachable!() };
    scatter
}

fn page(plot: Plot) -> String {
    renderer().draw(&chart(plot), 642.5, Medium::Page).svg.text()
}

#[test]
fn the_key_explains_hollow_marks_and_any_solid_ones_beside_them() {
    for (could_be_chance, entries) in [([false, false], [0, 0]), ([false, true], [1, 1]), ([true, true], [0, 1])] {
        for svg in plots(could_be_chance).into_iter().map(page) {
            assert_eq!(ENTRIES.map(|entry| svg.matches(entry).count()), entries);
        }
    }
}

#[test]
fn a_term_that_could_be_chance_is_hollow_and_muted_even_in_a_thumbnail() {
    for plot in plots([false, true]) {
        let svg = renderer().thumbnail(&chart(plot)).svg.text();
        assert!(svg.contains("f-muted\">peace<") && !svg.contains("f-muted\">war<"), "{svg}");
        let is_ring = |path: &str| path.contains("f-s-paper") && path.contains("stroke-width=\"3.6\"");
        assert_eq!(svg.split('<').filter(|path| path.contains("f-paper f-s-rightward") || is_ring(path)).count(), 1);
    }
}

#[test]
fn a_hollow_bar_is_as_long_as_a_solid_one_and_thinner() {
    let [solid, hollow] = [false, true].map(|could_be_chance| {
        let plot = Plot::Shift(plain_shift(vec![ShiftBar { could_be_chance, ..bar(1, "war", 0.2, 0.0) }]));
        let placed = placed(&chart(plot), 642.5, &Highlights::default());
        // The two sums come first.
        placed.iter().filter(|(text, _)| text.is_none()).nth(2).unwrap().1
    });
    assert_eq!(hollow.across, solid.across);
    assert!(hollow.down.length() < solid.down.length());
}

#[test]
fn many_passing_points_are_keyed_and_stay_small() {
    let mut jumble = Jumble::new(1);
    let mut points = || (0..30_000).map(|_| [1e4_f64.powf(jumble.share()), jumble.share() - 0.5]).collect();
    let svg = page(Plot::Scatter(Scatter { cloud: points(), passing: points(), ..scatter() }));
    assert_eq!(ENTRIES.map(|entry| svg.contains(entry)), [true, false]);
    assert!(svg.contains("f-s-passing") && svg.len() < 45_000, "{}", svg.len());
}
