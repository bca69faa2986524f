//! Verdicts in words.

use crate::evidence::Verdict;

pub fn verdict_text(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "Holds up",
        Verdict::Borderline => "Borderline",
        Verdict::Chance => "Could be chance",
        Verdict::Untested => "Not tested",
    }
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => {
            "reshuffling the sources between the two sides gives so large a difference one time in twenty at most"
        }
        Verdict::Borderline => "it passes that test alone, but not once the study's other tests are allowed for",
        Verdict::Chance => "reshuffling gives so large a difference more than one time in twenty",
        Verdict::Untested => "a side has too few independent sources to reshuffle",
    }
}

/// What each of `verdicts` means, once.
pub fn verdict_key(mut verdicts: Vec<Verdict>) -> String {
    verdicts.sort();
    verdicts.dedup();
    let explained = |verdict: Verdict| format!("{}: {}.", verdict_text(verdict), meaning(verdict));
    verdicts.into_iter().map(explained).collect::<Vec<_>>().join(" ")
}
