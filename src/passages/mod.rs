//! Goes back to the raw text, for the few features that need more than tokens. It counts no terms.

mod excerpt;
mod prosody;
mod reread;
mod running;
mod sentences;

pub use excerpt::{Excerpt, excerpts, locate, readable};
pub use prosody::Prosody;
pub use reread::reread;
pub use running::{Piece, visit_text};
pub use sentences::{paragraphs, sentences};
