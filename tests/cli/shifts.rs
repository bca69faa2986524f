//! The five word shifts, by values worked on paper.
//!
//! The shares of `happy`, `war` and `peace` are ¾, ¼ and 0 in the first corpus, and ¼, ½ and ¼ in the second.

use crate::study::{Site, Study, assert_all_near, assert_near, entropy_bits, number, numbers};

const LEXICONS: &str = "lexicons:
  old: {scores: {happy: 8, war: 2, peace: 7}, reference: 5}
  new: {scores: {happy: 6, war: 2}, reference: 5}";

fn shift(options: &str) -> Site {
    Study::pair(&format!("{LEXICONS}\nmeasures: [{{id: m, {options}}}]")).build()
}

fn total(options: &str) -> f64 {
    number(&shift(options).measure("m")["total"])
}

/// A column, for `happy`, `war` and `peace`.
fn column(site: &Site, name: &str) -> [f64; 3] {
    let values = site.by_term("a-vs-b/m.csv", name);
    ["happy", "war", "peace"].map(|term| values[term])
}

#[test]
fn proportion_is_the_change_in_each_share_and_ties_rank_by_term() {
    let site = shift("type: proportion");
    assert_all_near(&column(&site, "contribution"), &[-0.5, 0.25, 0.25]);
    assert_eq!(site.column("a-vs-b/m.csv", "term"), ["happy", "peace", "war"]);
    assert_near(number(&site.measure("m")["share_that_differs"]), 0.5);
}

#[test]
fn entropy_follows_its_base_and_order() {
    let bits = 1.5 - entropy_bits(&[0.75, 0.25]);
    assert_near(total("type: entropy"), bits);
    assert_near(total("type: entropy, base: e"), bits * 2f64.ln());
    assert_near(total("type: entropy, alpha: 2"), (1.0 - 6.0 / 16.0) - (1.0 - 10.0 / 16.0));
}

#[test]
fn kld_drops_or_smooths_unseen_terms() {
    assert_near(total("type: kld, unseen: drop"), (4f64 / 9.0).log2() / 3.0 + (8f64 / 3.0).log2() * 2.0 / 3.0);
    // Counts of 4, 2, 1 and 2, 3, 2, in which the first and last terms cancel.
    assert_near(total("type: kld, smoothing: 1"), 1.5f64.log2() * 3.0 / 7.0);
}

#[test]
fn jsd_follows_its_weights_and_order() {
    assert_near(total("type: jsd"), 0.25);
    assert_near(total("type: jsd, alpha: 2"), 3.0 / 32.0);
    let mixture = entropy_bits(&[10.0 / 16.0, 5.0 / 16.0, 1.0 / 16.0]);
    assert_near(total("type: jsd, weights: [3, 1]"), mixture - 0.75 * entropy_bits(&[0.75, 0.25]) - 0.25 * 1.5);
}

#[test]
fn a_lexicon_shift_splits_the_change_in_mean_score() {
    let site = shift("type: lexicon, lexicon: old");
    assert_all_near(&numbers(&site.measure("m")["averages"]), &[6.5, 4.75]);
    assert_all_near(&column(&site, "contribution"), &[-1.5, -0.75, 0.5]);
    assert_all_near(&column(&site, "share"), &[-1.5 / 2.75, -0.75 / 2.75, 0.5 / 2.75]);
}

#[test]
fn the_reference_moves_contributions_and_not_the_total() {
    let site = shift("type: lexicon, lexicon: old, reference: average");
    assert_all_near(&column(&site, "contribution"), &[-0.75, -1.125, 0.125]);
    assert_near(number(&site.measure("m")["total"]), -1.75);
}

#[test]
fn a_trajectory_divides_by_the_total() {
    let site = shift("type: lexicon, lexicon: old, normalization: trajectory");
    assert_all_near(&column(&site, "share"), &[-1.5 / 1.75, -0.75 / 1.75, 0.5 / 1.75]);
}

#[test]
fn a_stop_window_includes_its_ends() {
    assert_near(total("type: lexicon, lexicon: old, stop_windows: [[4, 7]]"), 4.0 - 6.5);
}

#[test]
fn two_lexicons_add_a_score_part_and_borrow_what_one_lacks() {
    let site = shift("type: lexicon, lexicon: {first: old, second: new}");
    assert_all_near(&column(&site, "frequency_part"), &[-1.0, -0.75, 0.5]);
    assert_all_near(&column(&site, "score_part"), &[-1.0, 0.0, 0.0]);
    assert!(site.text("a-vs-b/m.svg").contains("peace*"));
    assert_near(total("type: lexicon, lexicon: {first: old, second: new}, missing: exclude"), 10.0 / 3.0 - 6.5);
}

#[test]
fn a_lexicon_file_takes_inline_corrections() {
    let study =
        Study::pair("lexicons: {own: {path: l.tsv, scores: {war: 2}}}\nmeasures: [{type: lexicon, lexicon: own}]");
    let site = study.file("l.tsv", "Happy\t8\nwar\t5\npeace\t7\nno-way\t1\n").build();
    assert_near(number(&site.measure("own")["total"]), -1.75);
    assert_eq!(site.measure("own")["lexicon"]["unmatched"][0], 1);
}

/// Every shift of two texts, after checking that each has a figure with no broken number in it.
fn all_shifts(first: &str, second: &str) -> Site {
    let measures = "measures: [proportion, entropy, jsd, {type: kld, smoothing: 1}, {type: lexicon, lexicon: old}]";
    let site = Study::pair(&format!("{LEXICONS}\n{measures}")).file("a.txt", first).file("b.txt", second).build();
    for id in ["proportion", "entropy", "jsd", "kld", "old"] {
        let figure = site.text(&format!("a-vs-b/{id}.svg"));
        assert!(figure.contains("<text") && !figure.contains("NaN") && !figure.contains("inf\""), "{id}");
    }
    assert!(!site.text("a-vs-b/index.html").contains("NaN"));
    site
}

#[test]
fn identical_corpora_have_totals_of_zero() {
    let site = all_shifts("happy war war", "happy war war");
    for id in ["proportion", "entropy", "jsd", "kld", "old"] {
        assert_near(number(&site.measure(id)["total"]), 0.0);
    }
}

#[test]
fn disjoint_vocabularies_diverge_by_one_bit() {
    let site = all_shifts("happy peace", "war war now");
    assert_near(number(&site.measure("jsd")["total"]), 1.0);
    assert_near(number(&site.measure("proportion")["share_that_differs"]), 1.0);
}

#[test]
fn a_corpus_of_one_word_has_no_entropy() {
    let site = all_shifts("happy", "war");
    assert_all_near(&numbers(&site.measure("entropy")["averages"]), &[0.0, 0.0]);
    assert_near(number(&site.measure("old")["total"]), -6.0);
}
