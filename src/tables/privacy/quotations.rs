//! Keeps withheld words out of quotations, where a private analysis has a corpus that may be quoted.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::names::public_name;
use crate::counts::Words;
use crate::passages;
use crate::settings::TextSettings;
use crate::strings::Strings;

const GAP: &str = "[…]";

pub struct Mask<'a> {
    text: &'a TextSettings,
    /// Those whose words are withheld.
    tokens: HashSet<&'a str>,
}

impl<'a> Mask<'a> {
    pub fn new(text: &'a TextSettings, tokens: &'a Strings, words: &Words, is_withheld: &FixedBitSet) -> Self {
        let is_masked = |&id: &u32| words.of(id).is_some_and(|word| is_withheld[word as usize]);
        Self { text, tokens: (0..tokens.len() as u32).filter(is_masked).map(|id| tokens.get(id)).collect() }
    }

    /// Puts a gap for each withheld word of `quoted`, and cuts its e-mail addresses.
    pub fn apply(&self, quoted: &mut String) {
        let tokens = self.text.tokenizing.tokens(quoted);
        let numbers: Vec<usize> = (0..tokens.len()).filter(|&at| self.tokens.contains(tokens[at].as_str())).collect();
        let (mut masked, mut passed) = (String::new(), 0);
        for place in passages::locate(quoted, &self.text.tokenizing, &numbers) {
            if place.end > passed {
                masked.extend([&quoted[passed..place.start.max(passed)], GAP]);
                passed = place.end;
            }
        }
        masked.push_str(&quoted[passed..]);
        *quoted = public_name(&masked, self.text);
    }
}
