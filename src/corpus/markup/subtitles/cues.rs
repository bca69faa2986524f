//! Parses SRT and WebVTT into cues. The two differ too little, and are too often misnamed, to be told apart.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::corpus::blocks::lines;

pub(super) struct Cue {
    /// The file's line that has its times, from 1.
    pub line: u64,
    pub start_ms: u64,
    pub end_ms: u64,
    /// Whether its words have times of their own.
    pub has_word_times: bool,
    /// Whether it leaves its top line empty, where the line before would be.
    pub starts_blank: bool,
    /// None of them is blank.
    pub lines: Vec<Line>,
}

#[derive(PartialEq)]
pub(super) struct Line {
    /// Empty where none is named.
    pub speaker: String,
    pub text: String,
}

/// `None` if the source has text, but neither a cue nor WebVTT's header.
pub(super) fn cues(source: &str) -> Option<Vec<Cue>> {
    // Files that were joined end to end have a byte order mark at each start.
    let lines: Vec<&str> = lines(source).map(|line| source[line].trim_start_matches('\u{feff}').trim()).collect();
    let timed: Vec<(usize, (u64, u64))> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, times(line)?))).collect();
    let Some(&(first, _)) = timed.first() else {
        let first_line = lines.iter().find(|line| !line.is_empty());
        return first_line.is_none_or(|line| line.starts_with("WEBVTT")).then(Vec::new);
    };
    let are_numbered = without_number(&lines[..first]).is_some();
    let cue = |(position, &(index, (start_ms, end_ms))): (usize, &(usize, (u64, u64)))| {
        let body = match timed.get(position + 1) {
            Some(&(next, _)) => without_identifier(&lines[index + 1..next], are_numbered),
            None => &lines[index + 1..],
        };
        let (line, starts_blank) = (index as u64 + 1, body.first() == Some(&""));
        let mut cue = Cue { line, start_ms, end_ms, has_word_times: false, starts_blank, lines: Vec::new() };
        cue.read(&payload(body));
        cue
    };
    Some(timed.iter().enumerate().map(cue).collect())
}

/// The start and end, if `line` is one such as `00:01:02,500 --> 00:01:04,000`, with or without settings.
fn times(line: &str) -> Option<(u64, u64)> {
    let (start, rest) = line.split_once("->")?;
    let end = rest.split_whitespace().next()?;
    Some((milliseconds(start.trim_matches(['-', ' ', '\t']))?, milliseconds(end.trim_start_matches('-'))?))
}

fn milliseconds(time: &str) -> Option<u64> {
    let (clock, fraction) = time.split_once([',', '.']).unwrap_or((time, "0"));
    if !clock.contains(':') {
        return None;
    }
    let mut seconds: u64 = 0;
    for part in clock.split(':') {
        seconds = seconds.checked_mul(60)?.checked_add(part.trim().parse().ok()?)?;
    }
    seconds.checked_mul(1000)?.checked_add(fraction.trim().parse().ok()?)
}

/// `lines` up to the last that is not empty, if that is a number.
fn without_number<'a>(lines: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let last = lines.iter().rposition(|line| !line.is_empty())?;
    lines[last].bytes().all(|byte| byte.is_ascii_digit()).then_some(&lines[..last])
}

/// The lines between two cues' times, without the number or name of the second.
fn without_identifier<'a>(lines: &'a [&'a str], are_numbered: bool) -> &'a [&'a str] {
    match lines {
        [body @ .., "", name] if !name.is_empty() => body,
        _ if are_numbered => without_number(lines).unwrap_or(lines),
        _ => lines,
    }
}

/// A cue's text, without the comments and styles that follow it. Many files have empty lines within a cue.
fn payload(body: &[&str]) -> String {
    let is_text = |block: &[&str]| {
        let first_word = block.first().and_then(|line| line.split_whitespace().next());
        !matches!(first_word, Some("NOTE" | "STYLE" | "REGION" | "WEBVTT"))
    };
    let blocks = body.split(|line| line.is_empty()).enumerate();
    let lines = blocks.filter(|(index, block)| *index == 0 || is_text(block)).flat_map(|(_, block)| block);
    lines.copied().collect::<Vec<_>>().join("\n")
}

/// Only the tags that subtitles have, since `<3` and `<inaudible>` are text.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        <v (?:\.[^\s<>]*)? (?:\s(?<speaker>[^<>]*))? >
        | (?<voice_end> </v> )
        | (?<time> <[0-9]+:[0-9:.]+> )
        | (?<line_end> \n | \\N | <(?i:br)\s*/?> )
        | (?<space> \\h )
        | <rt> [^<]* (?:</rt>)?
        | </? (?i:[bcisu]|em|strong|ruby) (?:\.[^\s<>]*)? \s* >
        | </? (?i:font|span|lang) (?:[\s.][^<>]*)? >
        | \{ (?:\\|[A-Za-z]:|/?[biu]\b) [^{}]* \}";
    Regex::new(pattern).expect("it is valid")
});

impl Cue {
    fn read(&mut self, payload: &str) {
        let (mut speaker, mut text) = (String::new(), String::new());
        let mut read = 0;
        for markup in MARKUP.captures_iter(payload) {
            let range = markup.get_match().range();
            text.push_str(&payload[read..range.start]);
            read = range.end;
            let next_speaker = speaker_after(&markup);
            if next_speaker.is_some() || markup.name("line_end").is_some() {
                self.add_line(&speaker, &std::mem::take(&mut text));
            }
            if markup.name("space").is_some() {
                text.push(' ');
            }
            self.has_word_times |= markup.name("time").is_some();
            speaker = next_speaker.unwrap_or(speaker);
        }
        self.add_line(&speaker, &(text + &payload[read..]));
    }

    fn add_line(&mut self, speaker: &str, written: &str) {
        let text = plain(written);
        if !text.is_empty() {
            self.lines.push(Line { speaker: speaker.into(), text });
        }
    }
}

/// `None` if `markup` leaves the speaker as it is.
fn speaker_after(markup: &Captures) -> Option<String> {
    let named = markup.name("speaker").map(|name| plain(name.as_str()));
    named.or_else(|| markup.name("voice_end").map(|_| String::new()))
}

/// With entities decoded, and one space between words.
fn plain(written: &str) -> String {
    htmlize::unescape_attribute(written).split_whitespace().collect::<Vec<_>>().join(" ")
}
