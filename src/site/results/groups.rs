//! What `results.json` holds of groups and of the measures that are not word shifts.

use serde_json::{Map, Value, json};

use crate::analysis::{GroupOutcome, GroupResult, GroupsReport};

/// How many terms, documents or neighbours are listed for each group. The downloads have more.
const LISTED: usize = 3;

pub fn layout(groups: &GroupsReport) -> Value {
    let roster = &groups.roster;
    let group = |((name, size), page): ((_, &crate::analysis::BinSize), _)| json!({"name": name, "documents": size.documents, "tokens": size.tokens, "types": size.types, "page": page});
    json!({"by": groups.by, "groups": roster.names.iter().zip(&roster.sizes).zip(&roster.pages).map(group).collect::<Vec<_>>()})
}

pub fn outcome(outcome: &GroupOutcome) -> Value {
    let (names, name) = (&outcome.roster.names, |term| outcome.terms.name(term));
    let by_group = |value: &dyn Fn(usize) -> Value| json!({"groups": names.iter().enumerate().map(|(group, name)| (name.clone(), value(group))).collect::<Map<_, _>>()});
    match &*outcome.result {
        GroupResult::Contrast(contrast) => {
            let top =
                contrast.rows.iter().take(10).map(|row| json!({"term": name(row.term), "value": row.scores.value()}));
            json!({"total": contrast.total, "terms": contrast.terms(), "top": top.collect::<Vec<_>>()})
        }
        GroupResult::Turbulences(totals) => by_group(&|group| json!(totals[group])),
        GroupResult::Leaders(leaders) => {
            by_group(&|group| leaders.groups[group].favoured.iter().take(LISTED).map(|row| name(row.term)).collect())
        }
        GroupResult::Likeness(likeness) => {
            let closest = &likeness.closest;
            json!({"closest": {"groups": closest.pair.map(|group| &names[group]), "value": closest.value}})
        }
        GroupResult::Kinship(kinship) => json!({"value": kinship.resemblance.value}),
        GroupResult::Typicality(typicality) => by_group(&|group| {
            let leading = typicality.groups[group].leading.iter().take(LISTED);
            leading.map(|row| json!({"document": row.document, "score": row.score})).collect()
        }),
        GroupResult::Complexity(groups) => by_group(&|group| {
            let (own, ease) = (&groups[group], groups[group].ease);
            json!({"ttr": own.ttr(), "mattr": own.variety.mattr, "flesch": ease.map(|ease| ease.flesch), "interval": ease.and_then(|ease| ease.interval)})
        }),
    }
}

/// What a page that compares two sides adds.
pub fn totals(outcome: &GroupOutcome) -> Option<Value> {
    match &*outcome.result {
        GroupResult::Contrast(contrast) => Some(json!({"total": contrast.total?})),
        GroupResult::Kinship(_) if outcome.focus.is_none() => Some(self::outcome(outcome)),
        _ => None,
    }
}
