//! What is wrong or doubtful in an analysis's text, whichever measures it has.

mod corpora;
mod enough_text;
pub mod misread;
mod overlap;
mod pair;
mod strata;
mod terms;

pub use corpora::corpora;
pub use enough_text::enough_text;
pub use pair::pair;
pub use strata::strata;
pub use terms::terms;
