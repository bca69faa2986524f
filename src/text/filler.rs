//! Tokens that hold the place of what a step has taken off a tape.

use super::TakenOut;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filler {
    /// A later word of a phrase.
    Joined,
    /// A negator that has become part of a word after it.
    Negator,
    Name,
    /// What a corpus's `near` does not keep.
    Away,
}

impl Filler {
    pub const ALL: [Self; 4] = [Self::Joined, Self::Negator, Self::Name, Self::Away];

    /// No token of a text starts with a line break.
    pub fn token(self) -> &'static str {
        ["\njoined", "\nnegator", "\nname", "\naway"][self as usize]
    }

    #[inline]
    pub fn of(token: &str) -> Option<Self> {
        token.starts_with('\n').then(|| Self::ALL.into_iter().find(|filler| filler.token() == token))?
    }

    pub fn reason(self) -> TakenOut {
        [TakenOut::Joined, TakenOut::Negator, TakenOut::Dropped, TakenOut::Away][self as usize]
    }
}
