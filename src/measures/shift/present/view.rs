//! A pair's shift on one page, with the words for it.

use crate::evidence::{Audit, PermutationTest};
use crate::measures::shift::compute::PairShift;
use crate::measures::shift::kind::{Headline, ShiftKind, ShiftWords};
use crate::section::{Context, Quantity};

pub struct PairView<'a, 'c> {
    pub context: &'c Context<'a>,
    pub kind: &'a dyn ShiftKind,
    pub words: ShiftWords,
    pub shift: &'a PairShift,
}

impl<'a, 'c> PairView<'a, 'c> {
    pub fn new(context: &'c Context<'a>, kind: &'a dyn ShiftKind, shift: &'a PairShift) -> Self {
        Self { context, kind, words: kind.words(context), shift }
    }

    pub fn quantity(&self) -> &Quantity {
        &self.words.quantity
    }

    pub fn labels(&self) -> [&'c str; 2] {
        [&self.context.labels[0], &self.context.labels[1]]
    }

    pub fn test(&self) -> Option<PermutationTest> {
        self.context.evidence.test
    }

    /// Of bar number `index`.
    pub fn audit(&self, index: usize) -> Option<&'a Audit> {
        self.context.evidence.audit(index)
    }

    /// `value` with as many decimals as the headline has.
    pub fn like_headline(&self, value: f64) -> String {
        self.quantity().number_like(value, self.shift.sums.headline)
    }

    /// The two averages as a reader would compare them.
    pub fn averages(&self) -> [String; 2] {
        let offset = match self.words.headline {
            Headline::Difference { offset, .. } => offset,
            Headline::ShareThatDiffers | Headline::Divergence => 0.0,
        };
        let sums = &self.shift.sums;
        sums.averages.map(|average| self.quantity().number_like(average + offset, sums.total))
    }

    /// Whether a bar points to the side that uses its term more, and not to a rise or a fall.
    pub fn bars_name_sides(&self) -> bool {
        self.shift.sums.points_to_corpus || self.words.directions.is_none()
    }

    /// What a bar to the left and to the right means.
    pub fn directions(&self) -> [String; 2] {
        match &self.words.directions {
            Some(directions) if !self.bars_name_sides() => directions.clone(),
            Some(_) | None => self.labels().map(|label| format!("More typical of {label}")),
        }
    }

    /// Like [`Self::directions`], to stand inside a sentence.
    pub fn lowercase_directions(&self) -> [String; 2] {
        self.directions().map(|direction| direction[..1].to_lowercase() + &direction[1..])
    }

    /// The six kinds of part in words, without those that the shift cannot give.
    pub fn legend(&self) -> [Option<String>; 6] {
        let [high, low] = &self.words.classes;
        let used = |class: &Option<String>, degree: &str| class.as_ref().map(|class| format!("{class}, used {degree}"));
        let [rose, fell] = self.words.changes.clone().map_or([None, None], |changes| changes.map(Some));
        [used(high, "more"), used(high, "less"), used(low, "more"), used(low, "less"), rose, fell]
    }
}
