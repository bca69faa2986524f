//! Highlights and notes on chosen terms.

use super::plots::funnel;
use super::*;

fn charts() -> [Chart; 5] {
    let terms = [("war", -0.2), ("peace", 0.1)];
    let bars = terms.map(|(term, value)| plain_bar(term, value)).into();
    let panels = vec![BarPanel { group: Group::default(), bars }];
    [
        shift_of(&terms),
        chart(Plot::Split(samples::split(&terms.map(|(term, value)| (term, [value, 0.05, 0.0]))))),
        peaks_of(years(2020, 2), vec![peak("war", 0, 0.2), peak("peace", 0, 0.1)]),
        chart(Plot::Bars(BarChart { panels, axis: "z".into(), directions: None, as_percent: false, unsigned: false })),
        chart(funnel(Vec::new(), terms.map(|(term, z)| (term.into(), [10.0, 9.0 * z])))),
    ]
}

#[test]
fn a_highlight_adds_one_tint_and_changes_nothing_else() {
    let marks = Highlights { highlighted: vec!["war".into(), "absent".into()], notes: Vec::new() };
    for chart in charts() {
        let marked = renderer().draw_highlighted(&chart, 321.3, Medium::File, &marks).svg.text();
        let (tints, rest): (Vec<_>, Vec<_>) = marked.lines().partition(|line| line.contains("#8a3a86\" fill-opacity"));
        assert_eq!(tints.len(), 1);
        assert_eq!(rest.join("\n"), renderer().draw(&chart, 321.3, Medium::File).svg.text());
    }
}

#[test]
fn a_note_stands_right_under_its_term() {
    let marks = Highlights { highlighted: Vec::new(), notes: vec![("war".into(), "in 1966".into())] };
    for chart in charts() {
        let placed = placed(&chart, 321.3, &marks);
        let [term, note] = ["war", "in 1966"].map(|text| box_of(&placed, text));
        assert_near(note.down.start, term.down.end);
        assert!(note.across.overlaps(term.across));
    }
}

#[test]
fn a_chosen_point_is_labelled_however_low_its_priority() {
    let chart = chart(funnel(Vec::new(), (0..1000).map(|index| (format!("t{index}"), [10.0, index as f64 / 100.0]))));
    let is_shown =
        |marks: &Highlights| placed(&chart, 321.3, marks).iter().any(|(text, _)| text.as_deref() == Some("t900"));
    assert!(!is_shown(&Highlights::default()));
    assert!(is_shown(&Highlights { highlighted: vec!["t900".into()], notes: Vec::new() }));
}

#[test]
fn a_drawing_reports_the_chosen_terms_that_it_shows() {
    let notes = vec![("peace".into(), "in 1966".into()), ("missing".into(), "never".into())];
    let marks = Highlights { highlighted: vec!["war".into(), "absent".into()], notes };
    for chart in charts() {
        let marked = renderer().draw_highlighted(&chart, 321.3, Medium::Page, &marks).marked;
        assert_eq!(Vec::from_iter(marked), ["peace", "war"]);
    }
}
