//! One analysis's count tables, one for each `text` that its measures have, and which of their terms may be shown.

mod counted;
mod counting;
mod folded;
mod measured;
mod needs;
pub mod privacy;
mod split;

pub use counted::{Counted, Divided};
pub use counting::{TableSettings, Tables};
pub use folded::FoldCounts;
pub use measured::MeasuredText;
pub use needs::Needs;
pub use privacy::{PublicTerms, Withheld};
pub use split::{Split, Strata};
