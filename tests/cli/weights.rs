//! By default the JSD weighs any two texts equally and more by size, and the weights that it records give its result.

use crate::study::{Site, Study, assert_all_near, assert_near, entropy_bits, number, numbers};

/// No two groups share a word, so their divergence is the entropy of their weights.
fn build(groups: &[(&str, usize)], analysis: &str, measure: &str) -> Site {
    let row = |&(name, uses): &(&str, usize), year| format!("{name},{year},{}\n", format!("{name} ").repeat(uses));
    let rows: String = groups.iter().flat_map(|group| [row(group, 2020), row(group, 2021)]).collect();
    let manifest = format!("corpora: {{a: a.csv}}\n{analysis}, corpus: a, by: who, measures: [{measure}]}}]");
    Study::new(&manifest).file("a.csv", format!("who,date,text\n{rows}")).build()
}

#[test]
fn two_groups_weigh_the_same_and_three_weigh_by_size() {
    let total = |groups, measure| number(&build(groups, "groups: [{id: g", measure).measure("jsd")["total"]);
    let (two, three) = ([("x", 1), ("y", 7)], [("x", 1), ("y", 1), ("z", 6)]);
    assert_near(total(&two, "jsd"), 1.0);
    assert_near(total(&two, "{type: jsd, weights: size}"), entropy_bits(&[0.125, 0.875]));
    assert_near(total(&three, "jsd"), entropy_bits(&[0.125, 0.125, 0.75]));
}

#[test]
fn two_lines_weigh_the_same_and_the_recorded_weights_say_so() {
    let timeline = |measure: &str| build(&[("x", 1), ("y", 7)], "timelines: [{id: t, every: year", measure);
    let site = timeline("jsd");
    let recorded = site.measure("jsd")["settings"]["weights"].as_str().unwrap();
    for site in [&site, &timeline(&format!("{{type: jsd, weights: {recorded}}}"))] {
        assert_all_near(&numbers(&site.measure("jsd")["series"][0]["values"]), &[1.0, 1.0]);
    }
}
