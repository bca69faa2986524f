//! What is said in SRT and WebVTT subtitles, and by whom. A cue is a paragraph.

mod cues;

use std::sync::Arc;

use self::cues::{Cue, cues};
use super::Excerpt;
use crate::corpus::blocks::Blocks;
use crate::corpus::input::{Input, Meter};
use crate::diagnostic::Diagnostic;

pub(super) fn subtitles(input: &Arc<Input>, meter: &Meter) -> Result<String, Diagnostic> {
    let text_of = |cue: &Cue| cue.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    Ok(spoken(input, meter)?.iter().map(text_of).collect::<Vec<_>>().join("\n\n"))
}

/// Each run of cues by one speaker, with the field `speaker`, which is empty where none is named.
pub(in crate::corpus) fn turns(input: &Arc<Input>, meter: &Meter) -> Result<Vec<Excerpt>, Diagnostic> {
    let mut turns: Vec<Excerpt> = Vec::new();
    for cue in spoken(input, meter)? {
        for (index, line) in cue.lines.into_iter().enumerate() {
            let fields = vec![("speaker".to_owned(), line.speaker)];
            match turns.last_mut() {
                Some(turn) if turn.fields == fields => {
                    turn.text.push_str(if index == 0 { "\n\n" } else { "\n" });
                    turn.text.push_str(&line.text);
                }
                _ => turns.push(Excerpt { line: cue.line, text: line.text, fields }),
            }
        }
    }
    Ok(turns)
}

/// The cues that say something new.
fn spoken(input: &Arc<Input>, meter: &Meter) -> Result<Vec<Cue>, Diagnostic> {
    let mut cues = cues(&Blocks::whole_text(input, meter)?).ok_or_else(|| {
        let problem = input.error("the subtitles have no line of times, such as `00:00:01,000 --> 00:00:02,500`");
        problem.hint("if the file is plain text, give it the extension `.txt`")
    })?;
    drop_rolled_lines(&mut cues);
    cues.retain(|cue| !cue.lines.is_empty());
    take_speaker_labels(&mut cues);
    Ok(cues)
}

/// Too short to read. YouTube holds each finished line for 10 ms before it moves up.
const BRIEF_MS: u64 = 50;
/// The longest pause after which a line can still be the one on the screen.
const LONGEST_PAUSE_MS: u64 = 100;
/// Captions that roll show no more lines than this.
const MOST_ROLLED_LINES: usize = 4;

/// In rolling captions, each cue starts with the last lines of the one before. Elsewhere, a repeat was said again.
fn drop_rolled_lines(cues: &mut [Cue]) {
    let has_word_times = cues.iter().any(|cue| cue.has_word_times);
    let most = |cue: &Cue| most_rolled_lines(cue, has_word_times);
    let rolled: Vec<usize> = cues.windows(2).map(|pair| rolled_lines(&pair[0], &pair[1], most(&pair[1]))).collect();
    let rolling_cues = rolled.iter().filter(|&&lines| lines > 0).count();
    let cues_that_could = cues.iter().skip(1).filter(|cue| most(cue) > 0).count();
    let is_automatic = has_word_times || cues.iter().any(is_brief);
    if rolling_cues * 2 > cues_that_could && (rolling_cues > 1 || is_automatic) {
        for (cue, lines) in cues.iter_mut().skip(1).zip(rolled) {
            cue.lines.drain(..lines);
        }
    }
}

fn is_brief(cue: &Cue) -> bool {
    cue.end_ms.saturating_sub(cue.start_ms) <= BRIEF_MS
}

/// A cue that stays long enough to be read has a line that is new. But where new words have times, one that has none
/// may only hold the line before.
fn most_rolled_lines(cue: &Cue, file_has_word_times: bool) -> usize {
    let may_only_hold = is_brief(cue) || (file_has_word_times && !cue.has_word_times && !cue.starts_blank);
    let new_lines = if may_only_hold { 0 } else { 1 };
    cue.lines.len().saturating_sub(new_lines).min(MOST_ROLLED_LINES)
}

/// How many of `cue`'s first lines, up to `most`, are the last lines of the one `before` it.
fn rolled_lines(before: &Cue, cue: &Cue, most: usize) -> usize {
    if cue.start_ms.saturating_sub(before.end_ms) > LONGEST_PAUSE_MS {
        return 0;
    }
    (1..=most).rev().find(|&count| before.lines.ends_with(&cue.lines[..count])).unwrap_or(0)
}

/// Zoom writes `Name: text`. In a file where few cues have that form, the colon is only punctuation.
fn take_speaker_labels(cues: &mut [Cue]) {
    let has_voices = cues.iter().flat_map(|cue| &cue.lines).any(|line| !line.speaker.is_empty());
    let labelled = cues.iter().filter(|cue| split_label(&cue.lines[0].text).is_some()).count();
    if has_voices || labelled < 2 || labelled * 5 < cues.len() * 4 {
        return;
    }
    for cue in cues {
        let Some((speaker, text)) = split_label(&cue.lines[0].text) else { continue };
        let speaker = speaker.to_owned();
        cue.lines[0].text = text.to_owned();
        for line in &mut cue.lines {
            line.speaker.clone_from(&speaker);
        }
    }
}

fn split_label(line: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 8;
    let (label, text) = line.split_once(": ")?;
    let is_name = label.split(' ').count() <= MOST_WORDS && !label.contains(['?', '!', '"']);
    is_name.then_some((label.trim_end(), text))
}
