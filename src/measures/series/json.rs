//! What `results.json` holds of a series.

use serde_json::{Value, json};

use super::lines::{SeriesLine, Subject, ValueSeries};
use super::standing::{Standing, Trend};
use crate::json::merged;
use crate::section::{Chance, Context};

/// The keys of a measure that is one series.
pub fn whole(context: &Context, series: &ValueSeries) -> Value {
    merged(json!({"series": lines(context, series)}), standing(context, series))
}

/// Each line's values and standing.
pub fn lines(context: &Context, series: &ValueSeries) -> Value {
    let line = |line: &SeriesLine| {
        let values: Vec<_> = line.points.iter().map(|point| point.map(|estimate| estimate.value)).collect();
        let head = json!({"group": line.group_name(context.parts), series.term_key(): line.term, "values": values, "p_value": line.standing.p_value});
        merged(merged(json!({}), head), of_line(context, series, line))
    };
    series.lines.iter().map(line).collect()
}

/// The keys `leader`, `trend` and `events` of the series as a whole.
pub fn standing(context: &Context, series: &ValueSeries) -> Value {
    match (&series.between_lines, &series.lines[..]) {
        (_, [only]) => of_line(context, series, only),
        (Some(between), _) => json!({"leader": leader(&between.standing, &context.parts.lines)}),
        (None, _) => json!({}),
    }
}

fn of_line(context: &Context, series: &ValueSeries, line: &SeriesLine) -> Value {
    let of = series.is_judged_by_proxy.then_some("distinguishability");
    let trend = |own: &Trend| merged(json!(own.change), json!({"of": of}));
    let event = |(own, (_, label)): (&Option<Trend>, &(f64, String))| {
        merged(json!({"label": label}), own.as_ref().map(trend).unwrap_or_default())
    };
    let events: Vec<Value> = line.standing.events.iter().zip(&context.parts.events).map(event).collect();
    let has_gap = series.subject != Subject::Gap || matches!(Chance::of(series.p_value()), Chance::Beyond(_));
    json!({
        "leader": leader(&line.standing, &context.parts.names).filter(|_| has_gap),
        "trend": line.standing.trend.as_ref().map(trend),
        "events": (!events.is_empty()).then_some(events),
    })
}

/// Only where the parts, which have these `names`, differ.
pub fn leader(standing: &Standing, names: &[String]) -> Option<Value> {
    let leader = standing.highest.as_ref().filter(|_| matches!(Chance::of(standing.p_value), Chance::Beyond(_)))?;
    let rivals: Vec<&String> = leader.rivals.as_ref()?.iter().map(|&rival| &names[rival]).collect();
    Some(json!({"name": names[leader.position], "rivals": rivals}))
}
