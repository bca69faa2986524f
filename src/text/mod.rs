//! Turns text into tokens, and a token into a word, given ready word sets. Knows nothing of files or lexicons.

mod address;
mod characters;
mod language;
mod normalize;
mod pattern;
mod rules;
mod tokenizer;
mod words;

pub use address::find_email;
pub use characters::is_unspaced;
pub use language::{casing_of, stemmer_named, stemmer_names, stop_list, stop_list_named, stop_list_names};
pub use normalize::{Casing, entry, lowercase, normalize};
pub use pattern::{Pattern, Replacement};
pub use rules::{Rules, TakenOut, TokenClass, WordSet};
pub use tokenizer::{Kept, Tokenizer, Tokenizing, is_gap};
