//! Terms as labels, with the highlights and notes that the caller chose. Every plot of terms sets them here.

use super::Canvas;
use crate::figure::fonts::with_emoji_selectors;
use crate::figure::palette::Colour;
use crate::figure::text::{Label, Style};

const NOTE: Style = Style::SMALL.coloured(Colour::EVENT);
const MOST_NOTE_LINES: usize = 4;

impl Canvas<'_> {
    fn note_on(&self, term: &str) -> Option<&str> {
        self.chosen?.notes.iter().find(|(noted, _)| noted == term).map(|(_, note)| note.as_str())
    }

    /// Whether `term` is highlighted or has a note, and so should be shown before others.
    pub fn is_chosen(&self, term: &str) -> bool {
        self.chosen.is_some_and(|marks| marks.highlighted.iter().any(|one| one == term)) || self.note_on(term).is_some()
    }

    /// The width of the note on `term` on one line, or 0.
    pub fn note_width(&self, term: &str) -> f64 {
        self.note_on(term).map_or(0.0, |note| self.set(NOTE).width(note))
    }

    /// `term` and then `suffix`, wrapped into `width`.
    pub fn term(&self, style: Style, term: &str, suffix: &str, width: f64, most_lines: usize) -> Label {
        Label {
            highlighted: self.is_chosen(term).then(|| term.to_owned()),
            note: self.note_on(term).map(|note| Box::new(self.set(NOTE).wrap(note, width, MOST_NOTE_LINES))),
            ..self.set(style).wrap_marked(&with_emoji_selectors(term), suffix, width, most_lines)
        }
    }
}
