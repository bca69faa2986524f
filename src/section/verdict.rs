//! Verdicts in words.

use crate::evidence::Verdict;

pub fn verdict_text(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "Holds up",
        Verdict::Doubtful => "Doubtful",
        Verdict::Borderline => "Borderline",
        Verdict::Chance => "Could be chance",
        Verdict::Untested => "Not tested",
    }
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "variation between the sources alone gives so large a difference one time in twenty at most",
        Verdict::Doubtful => "it passes the test against chance, and carries the caution that stands beside it",
        Verdict::Borderline => "it passes the test against chance alone, but not once other tests are allowed for",
        Verdict::Chance => {
            "variation between the sources alone gives so large a difference more often than one time in twenty"
        }
        Verdict::Untested => "there are too few independent sources to tell",
    }
}

/// What each of `verdicts` means, once.
pub fn verdict_key(mut verdicts: Vec<Verdict>) -> String {
    verdicts.sort();
    verdicts.dedup();
    let explained = |verdict: Verdict| format!("{}: {}.", verdict_text(verdict), meaning(verdict));
    verdicts.into_iter().map(explained).collect::<Vec<_>>().join(" ")
}
