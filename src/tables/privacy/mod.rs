//! What a site keeps from its readers, unless the author has said that the text is public.
//!
//! A [`Screen`] decides which terms are withheld. They count in every sum, and a measure names and ranks terms only
//! through its [`PublicTerms`], which leave them out.

mod names;
mod quotations;
mod screen;
mod terms;

pub use names::{keeps_emails, public_name, public_names};
pub use quotations::Mask;
pub use screen::{FEWEST_DOCUMENTS, Screen, is_private, joins_a_long_number};
pub use terms::{PublicTerms, Withheld};
