//! Builds the readable text that every format's reader gives.

/// Text that gathers white space until more words come, so that nested blocks leave one break and not many.
#[derive(Default)]
pub(super) struct Readable {
    pub text: String,
    line_ends: usize,
    space: bool,
    /// Whether a letter or digit that comes next starts a new word.
    word_ended: bool,
    /// Whether what comes next follows without a gap, unless it is in a new paragraph.
    joined: bool,
}

impl Readable {
    pub fn push(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.space |= index > 0;
            if word.is_empty() {
                continue;
            }
            if !self.text.is_empty() {
                self.text.push_str(self.gap_before(word));
            }
            self.text.push_str(word);
            *self = Self { text: std::mem::take(&mut self.text), ..Self::default() };
        }
    }

    fn gap_before(&self, word: &str) -> &'static str {
        match self.line_ends {
            2.. => "\n\n",
            _ if self.joined => "",
            1 => "\n",
            0 if self.space || (self.word_ended && word.starts_with(char::is_alphanumeric)) => " ",
            0 => "",
        }
    }

    /// Keeps the next word apart from the last, but puts no space before punctuation.
    pub fn end_word(&mut self) {
        self.word_ended = true;
    }

    /// Two in a row end the paragraph.
    pub fn end_line(&mut self) {
        self.line_ends += 1;
    }

    /// Ends the line, unless it is empty.
    pub fn start_line(&mut self) {
        self.line_ends = self.line_ends.max(1);
    }

    pub fn end_paragraph(&mut self) {
        self.line_ends += 2;
    }

    /// Drops the white space on both sides of this place.
    pub fn join(&mut self) {
        self.joined = true;
    }

    /// Joins the halves of a word that is broken here, without any hyphen that marks the break.
    pub fn join_broken_word(&mut self) {
        if self.text.ends_with(['-', '\u{2010}', '\u{ad}', '¬', '⸗']) {
            self.text.pop();
        }
        self.join();
    }
}
