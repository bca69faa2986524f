//! Warns of a built-in lexicon, all of which are English, on text that is not.

use super::options::LexiconOptions;
use crate::counts::Counts;
use crate::diagnostic::{Warning, WarningKind};
use crate::measures::measure::Job;
use crate::parts::Shape;
use crate::text::{NotEnglish, not_english};
use crate::wording::capitalized;

pub fn mismatch(job: &Job, options: &LexiconOptions) -> Option<Warning> {
    // Tokens are counted before `text` takes out the stop words that give a language away.
    let tokens = &job.counted.divided.tokens.bins;
    let judge = |side: usize, counts: &Counts| {
        let lexicon = options.lexicons[side].built_in()?;
        Some((lexicon, not_english(counts.iter().map(|(token, count)| (job.tapes.tokens.get(token), count)))?))
    };
    let ((lexicon, found), text) = match job.parts.shape {
        Shape::Pair => match [0, 1].map(|side| judge(side, &tokens[side])) {
            [Some(found), Some(_)] => (found, "the text"),
            [first, second] => (first.or(second)?, "one side's text"),
        },
        Shape::Sequence | Shape::Set => (judge(0, &Counts::sum(&Vec::from_iter(tokens)))?, "the text"),
    };
    let language = match found {
        NotEnglish::Language(name) => format!("looks like {}", capitalized(name)),
        NotEnglish::Script => "is in another script".into(),
    };
    let problem = job.error(format!("the {} lexicon is English, and {text} {language}", lexicon.title));
    Some(WarningKind::OtherLanguage.of(problem.hint("give a lexicon in the text's language under `lexicons`")))
}
