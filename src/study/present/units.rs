//! Tells the author which unit an analysis took where the manifest gives none. Each sentence follows "Took".

use crate::parts::UnitFoundBy;
use crate::study::report::{AnalysisReport, Report};
use crate::wording::shortened;

/// `None` if the analysis was given its units, or has no use for any.
pub fn unit_taken(analysis: &AnalysisReport) -> Option<String> {
    let mut corpora = analysis.parts.corpora.iter();
    let corpus = corpora.find(|corpus| corpus.has_units && corpus.unit_found_by != UnitFoundBy::Given)?;
    let (id, field) = (&analysis.id, shortened(corpus.unit.as_deref().unwrap_or_default(), 60));
    let taken = match corpus.unit_found_by {
        UnitFoundBy::Name => format!("`{field}` as the unit of `{id}`, by its name"),
        UnitFoundBy::Structure => {
            format!("`{field}` as the unit of `{id}`, since each of its values keeps to one side")
        }
        UnitFoundBy::Default | UnitFoundBy::Given => format!("each {} as a unit of `{id}`", corpus.unit_noun()),
    };
    Some(format!("{taken}; a corpus's `unit` overrides this"))
}

/// One for each analysis, as far as a screen holds them.
pub fn units_taken(report: &Report) -> Vec<String> {
    const MOST_LINES: usize = 8;
    let mut lines: Vec<String> = report.analyses.iter().filter_map(unit_taken).collect();
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1).len();
        lines.push(format!("units for {rest} more analyses; results.json has each corpus's `unit`"));
    }
    lines
}
