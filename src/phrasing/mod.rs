//! The steps of `text` that look at a token's neighbours: multiwords, names, negation, and a corpus's `near`.
//!
//! They make a second tape with the same positions, so that excerpts still quote the original text. A phrase is a new
//! token in the place of its first word, and whatever is taken out leaves a [`Filler`](crate::text::Filler).
//!
//! A *form* is a token in lower case. A *key* is the number of a form or, above those, of a phrase.

mod collocations;
mod names;
mod near;
mod negation;
mod phrases;
mod pool;
mod respelling;

pub use collocations::collocations;
pub use names::{NAME_SHARE, is_always_capitalised, names};
pub use near::{NearTerms, TokenSet};
pub use negation::{NEGATION_REACH, NegationRule, Negators};
pub use phrases::{LONGEST_PHRASE, Phrase, Phrases};
pub use pool::Pool;
pub use respelling::{NewTokens, Respelling};
