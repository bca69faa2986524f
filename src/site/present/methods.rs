//! An analysis's methods, worded so that they could go into a paper.

use super::citation::{self, Citation};
use super::{Section, ledger, overview, withheld};
use crate::analysis::{AnalysisReport, CorpusReport, Layout, MeasureReport, Report};
use crate::counts::{FEWEST_UNITS, Losses};
use crate::manifest::{GroupKind, Sample};
use crate::site::lists::Lists;
use crate::site::prose::code;
use crate::site::table::Table;
use crate::text::{Casing, Kept, Tokenizer, Tokenizing};
use crate::uncertainty::{GROUPS, Reassigned};
use crate::wording::{self, capitalized, counted, inert, listed, plain, plural};

pub struct Methods {
    pub ledger: Vec<Table<'static>>,
    pub ledger_notes: Vec<String>,
    pub paragraphs: Vec<String>,
    pub citations: Vec<Citation>,
}

pub fn methods(report: &Report, analysis: &AnalysisReport, sections: &[Section]) -> Methods {
    let mut citations: Vec<Citation> = sections
        .iter()
        .flat_map(|section| section.method.citations.iter().copied())
        .chain([citation::SHIFTREPORT])
        .collect();
    let own_steps = steps(&Lists {
        report,
        analysis,
        text: &analysis.text,
        steps: Losses::sum(analysis.corpora.iter().map(|corpus| &corpus.steps)),
        passages: analysis.corpora.iter().map(|corpus| corpus.ledger.removed_passages).sum(),
    });
    let summaries = summaries(report, analysis, sections, &own_steps);
    let corpora = analysis
        .corpora
        .iter()
        .take(12)
        .map(|own| corpus(analysis, own))
        .chain(exports(analysis))
        .chain(division(analysis))
        .collect::<Vec<_>>()
        .join(" ");
    let version = format!(
        "Everything was computed with shiftreport {}; {} has the {}settings and each input's digest.",
        env!("CARGO_PKG_VERSION"),
        code("results.json"),
        if analysis.privacy.hides_lists { "" } else { "full " }
    );
    let last = resampling(report, analysis, &mut citations).into_iter().chain([version]).collect::<Vec<_>>().join(" ");
    citations.sort_by_key(|citation| citation.text.to_lowercase());
    citations.dedup();
    Methods {
        ledger: ledger::tables(analysis),
        ledger_notes: ledger::notes(analysis),
        paragraphs: [corpora, own_steps.join(" "), summaries.join(" ")]
            .into_iter()
            .chain(withheld::method(analysis))
            .chain([last])
            .collect(),
        citations,
    }
}

/// A sentence for each distinct measure, with those of its steps of `text` that are not the analysis's `own_steps`.
fn summaries(report: &Report, analysis: &AnalysisReport, sections: &[Section], own_steps: &[String]) -> Vec<String> {
    let mut summaries: Vec<String> = Vec::new();
    for (section, measure) in sections.iter().zip(&analysis.measures) {
        let (text, passages) = (&measure.spec.text, measure.removed_passages);
        let lists = Lists { report, analysis, text, steps: measure.steps, passages };
        let other_steps: Vec<String> = steps(&lists).into_iter().filter(|step| !own_steps.contains(step)).collect();
        let differently = if other_steps.is_empty() {
            String::new()
        } else {
            format!(" For {} only: {}", code(&measure.spec.id), other_steps.join(" "))
        };
        let summary = section.method.summary.clone() + &differently;
        summaries.extend((!summaries.contains(&summary)).then_some(summary));
    }
    if analysis.measures.iter().any(|measure| measure.spec.kind.as_shift().is_some()) {
        summaries.push(
            "Differences were split into a contribution for each term by generalized word shifts (Gallagher et al. \
             2021)."
                .into(),
        );
    }
    summaries
}

fn corpus(analysis: &AnalysisReport, corpus: &CorpusReport) -> String {
    let filters = listed(corpus.ledger.filters.iter().map(|step| code(&step.filter)));
    let filters = if filters.is_empty() {
        filters
    } else {
        format!(", selected from {} by {filters}", counted(corpus.ledger.read as f64, corpus.ledger.noun))
    };
    let pooled = if corpus.pool_units {
        format!(", with each {} rescaled to weigh the same", inert(corpus.unit_noun()))
    } else {
        String::new()
    };
    let (documents, tokens) =
        (counted(corpus.documents as f64, "document"), counted(corpus.tokens.round(), overview::noun(analysis)));
    let dates = overview::dates(corpus);
    let extent = match corpus.is_count_table {
        true => format!("is a table of counts ({tokens}{}{dates})", overview::origin(corpus, corpus.documents)),
        false => format!("has {documents} ({tokens}{dates})"),
    };
    format!("The corpus “{}” {extent}{filters}{pooled}.", inert(&corpus.label))
}

/// A sentence for each known export among the corpora's files.
fn exports(analysis: &AnalysisReport) -> Vec<String> {
    let mut exports: Vec<_> = analysis
        .corpora
        .iter()
        .flat_map(|corpus| &corpus.ledger.left_out)
        .filter_map(|left_out| left_out.export)
        .collect();
    exports.sort_by_key(|export| export.name);
    exports.dedup();
    exports
        .iter()
        .map(|export| format!("The text of {} was read without {}.", export.title, export.leaves_out))
        .collect()
}

fn division(analysis: &AnalysisReport) -> Option<String> {
    let timeline = match &analysis.layout {
        Layout::Comparison => return None,
        Layout::Groups(groups) => {
            let count = counted(groups.roster.names.len() as f64, "group");
            return Some(format!("The text was divided into {count}{}.", overview::by(groups)));
        }
        Layout::Timeline(timeline) => timeline,
    };
    let periods = counted(timeline.periods.len() as f64, &timeline.noun);
    let groups = if timeline.groups.is_empty() {
        String::new()
    } else {
        format!(", for each of {}", counted(timeline.groups.len() as f64, "group"))
    };
    Some(match &timeline.zone {
        Some(zone) if timeline.noun == "week" => format!(
            "The text was divided into {periods} from Monday to Sunday, in the time zone {}{groups}.",
            inert(zone)
        ),
        Some(zone) => format!("The text was divided into {periods}, in the time zone {}{groups}.", inert(zone)),
        None => format!("The text was divided in reading order into {periods} of equal length{groups}."),
    })
}

/// A sentence for each step of `text` that does anything.
fn steps(lists: &Lists) -> Vec<String> {
    let Lists { analysis, text, .. } = *lists;
    let (tokenizing, words) = (&text.tokenizing, &text.words);
    let classes = listed(words.drop.iter().map(|class| class.name()));
    let has_text = analysis.corpora.iter().any(|corpus| !corpus.is_count_table);
    let steps = [
        if has_text { lists.rewriting() } else { None },
        Some(if has_text { splitting(tokenizing) } else { "Terms were taken whole from the table.".into() }),
        (!classes.is_empty()).then(|| format!("Tokens of these kinds were dropped: {classes}.")),
        Some(match (words.lowercase, words.casing) {
            (false, _) => "Case was kept.".into(),
            (true, Casing::Standard) => "Tokens were lowercased.".into(),
            (true, Casing::Turkic) => "Tokens were lowercased by the rules of Turkish.".into(),
        }),
        lists.stop_words(),
        lists.exclude(),
        words
            .vocabulary
            .as_ref()
            .map(|lexicon| format!("Only the words of {} were counted.", super::voice::lexicon_title(lexicon))),
        words.stem.map(|stemmer| format!("Words were stemmed with Snowball's {} stemmer.", capitalized(stemmer))),
        (*text.ngrams > 1).then(|| format!("Terms are runs of {} words.", *text.ngrams)),
        text.min_count.map(|least| format!("Terms with fewer than {} uses in all were removed.", plain(least))),
        text.sample.as_ref().map(|sample| match sample.value {
            Sample::Smallest => "Each part was cut to the size of the smallest by a seeded random draw.".into(),
            Sample::Terms(size) => {
                format!("Each part was cut to {} by a seeded random draw.", counted(size as f64, "term"))
            }
        }),
    ];
    steps.into_iter().flatten().collect()
}

fn splitting(tokenizing: &Tokenizing) -> String {
    match &tokenizing.tokenizer {
        Tokenizer::Words => {
            let kinds = [(Kept::Links, "links"), (Kept::Emails, "e-mail addresses")];
            let dropped =
                listed(kinds.iter().filter(|(kind, _)| !tokenizing.keep.contains(kind)).map(|(_, name)| name));
            let without = if dropped.is_empty() { dropped } else { format!(", and without {dropped}") };
            format!(
                "Text was normalised to NFC, ligatures and styled letters were made plain, and words were split at \
                 Unicode word boundaries (UAX #29), with hashtags, mentions and emoji kept whole{without}."
            )
        }
        Tokenizer::Whitespace => "Text was split at white space.".into(),
        Tokenizer::Pattern(pattern) => format!("Tokens were the matches of {}.", code(pattern.as_str())),
    }
}

fn resampling(report: &Report, analysis: &AnalysisReport, citations: &mut Vec<Citation>) -> Option<String> {
    let is_resampled = |measure: &MeasureReport| {
        measure.spec.kind.as_group().is_none_or(|measure| matches!(measure.kind, GroupKind::Complexity { .. }))
    };
    let resampling = report.uncertainty.filter(|_| analysis.measures.iter().any(is_resampled))?;
    let mut nouns: Vec<String> =
        analysis.corpora.iter().map(|corpus| plural(&inert(corpus.unit_noun()).to_lowercase())).collect();
    nouns.dedup();
    let units = wording::listed(nouns);
    let fallback = if analysis.corpora.iter().any(|corpus| corpus.is_count_table) {
        "none is given"
    } else {
        "contiguous blocks of the text stand in, and the interval speaks only of these texts"
    };
    let mut sentences = vec![format!(
        "The units of resampling were {units}. Intervals (95%) are delete-one jackknife intervals over them, in at \
         most {GROUPS} random groups a side, with Welch's degrees of freedom; with fewer than {FEWEST_UNITS} units, \
         {fallback}."
    )];
    let outcomes = analysis
        .measures
        .iter()
        .map(|measure| &measure.outcome)
        .chain(analysis.pages.iter().flat_map(|page| &page.outcomes).map(|(_, outcome)| outcome));
    if let Some(test) = outcomes.into_iter().find_map(|outcome| outcome.as_shift()?.evidence.as_ref()?.test) {
        let moved = if test.reassigned == Reassigned::Documents {
            format!("documents, since the same {units} are on both sides,")
        } else {
            units
        };
        sentences.push(format!(
            "P-values come from {} random reassignments of whole {moved} to the two sides (seed {}), in blocks where \
             there are more than 512; they are one-sided for divergences and two-sided for differences.",
            plain(resampling.resamples as f64),
            resampling.seed
        ));
        if test.q_value.is_some() {
            citations.push(citation::FALSE_DISCOVERY);
            sentences.push("Q-values allow for all the tests of the study (Benjamini and Hochberg 1995).".into());
        }
    }
    Some(sentences.join(" "))
}
