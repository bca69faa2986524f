//! Seeded studies in which nothing differs. `benches/calibration` has many more, on real text.

use serde_json::Value;
use shiftreport::random::Random;

use crate::study::{Site, Study, number};

const MEASURES: &str = "jsd, {type: lexicon, lexicon: afinn}, distinguishability, log_odds";
/// It cannot hold anything constant.
const CATEGORIES: &str =
    "{type: categories, categories: {praise: good, blame: bad, ones: w1*, twos: w2*, runs: [w3* w1*, w4]}}";
const TRIALS: usize = 20;
/// A sound test at 5% claims more than this in one set of trials in 400.
const MOST_CLAIMS: usize = 4;

/// Sixteen posts by each of 24 members, who each have pet words and a mood of their own. In each trial `label` gives a
/// post its value, from the member, the post, and a random number that is the member's own in that trial.
fn posts(label: impl Fn(usize, &mut Random, usize) -> String) -> String {
    let mut random = Random::new(1, "posts", 0);
    let ranks: Vec<Vec<usize>> = (0..TRIALS)
        .map(|_| (0..24).collect())
        .map(|mut own: Vec<usize>| {
            random.shuffle(&mut own);
            own
        })
        .collect();
    let mut table = format!("member,{}text\n", (0..TRIALS).map(|trial| format!("t{trial},")).collect::<String>());
    for (member, post) in (0..24).flat_map(|member| (0..16).map(move |post| (member, post))) {
        let labels: String = ranks.iter().map(|ranks| label(post, &mut random, ranks[member]) + ",").collect();
        let word = |_| match random.below(4) {
            0 => format!("w{}", (7 * member + random.below(3) as usize) % 40),
            1 => ["good", "bad"][usize::from(random.below(24) < member as u64)].into(),
            _ => format!("w{}", random.below(40)),
        };
        table += &format!("m{member},{labels}{}\n", (0..12).map(word).collect::<Vec<String>>().join(" "));
    }
    table
}

/// `corpora` and `analysis` are those of the trial `#`.
fn build(posts: String, corpora: &str, kind: &str, analysis: &str) -> Site {
    let each = |pattern: &str| {
        (0..TRIALS).map(|trial| pattern.replace('#', &trial.to_string())).collect::<Vec<_>>().join(", ")
    };
    let is_adjusted = analysis.contains("adjust");
    let measures = if is_adjusted { MEASURES.into() } else { format!("{MEASURES}, {CATEGORIES}") };
    let manifest = format!(
        "corpora: {{all: t.csv, {}}}\n{kind}: [{}]\nuncertainty: {{resamples: 99}}\noutput: {{figures: [svg], top: 3}}",
        each(corpora),
        each(&format!("{{id: t#, {analysis}, measures: [{measures}]}}"))
    );
    Study::new(&manifest).file("t.csv", posts).build()
}

fn pairs(posts: String, keys: &str) -> Site {
    let sides = "a#: {from: all, where: {t#: a}}, b#: {from: all, where: {t#: b}}";
    build(posts, sides, "comparisons", &format!("pair: [a#, b#], {keys}"))
}

/// In how many trials a measure passes its test, has a leader or names a word, for the measure that does so most.
#[track_caller]
fn claims(site: &Site) -> usize {
    let analyses = site.results["analyses"].as_object().unwrap();
    let is_claimed = |analysis: &Value, id: &str| {
        let Some(measure) = analysis["measures"].get(id) else { return false };
        let passes = id != "log_odds" && number(&measure["p_value"]) <= 0.05;
        passes || measure.get("leader").is_some() || measure["finding"].as_str().unwrap().contains('‘')
    };
    let ids = ["jsd", "afinn", "distinguishability", "log_odds", "categories"];
    ids.map(|id| analyses.values().filter(|analysis| is_claimed(analysis, id)).count()).into_iter().max().unwrap()
}

fn side(is_second: bool) -> String {
    if is_second { "b" } else { "a" }.into()
}

#[test]
fn members_dealt_to_two_sides_differ_only_if_their_posts_are_taken_for_units() {
    let posts = || posts(|_, _, rank| side(rank < 9));
    assert!(claims(&pairs(posts(), "title: Placebo")) <= MOST_CLAIMS);
    let by_post = "a#: {from: all, unit: document, where: {t#: a}}, b#: {from: all, unit: document, where: {t#: b}}";
    assert_eq!(claims(&build(posts(), by_post, "comparisons", "pair: [a#, b#]")), TRIALS);
}

#[test]
fn the_same_members_with_other_activity_do_not_differ() {
    let posts = || posts(|post, _, rank| side((post < 3) == (rank < 12)));
    for keys in ["title: Placebo", "adjust: member"] {
        assert!(claims(&pairs(posts(), keys)) <= MOST_CLAIMS, "{keys}");
    }
}

#[test]
fn shuffled_dates_do_not_differ() {
    let posts = posts(|_, random, _| (2020 + random.below(4)).to_string());
    let site = build(posts, "c#: {from: all, date_column: t#}", "timelines", "corpus: c#, every: year, against: none");
    assert!(claims(&site) <= MOST_CLAIMS);
}

#[test]
fn random_groups_of_members_do_not_differ() {
    let posts = posts(|_, _, rank| format!("g{}", rank % 3));
    assert!(claims(&build(posts, "c#: {from: all}", "groups", "corpus: c#, by: t#, against: none")) <= MOST_CLAIMS);
}
