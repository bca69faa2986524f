//! How far a result can be trusted: the test of its total, its verdict, and what lies behind its bars.
//!
//! A measure only states a [`Claim`] and lists its bars. The tests and audits of all measures on one page are then run
//! together, since the pass over the tape that they share is most of their work.

mod audit;
mod auditor;
mod claim;
mod permutation;
mod sources;
mod verdict;

pub use audit::{Audit, AuditFlag, AuditedTerm, FlagKind, Quotation};
pub use auditor::audits;
pub use claim::{AsFormula, Claim, PermutationTest};
pub use permutation::tests;
pub use sources::source_of;
pub use verdict::{Evidence, Verdict, allow_for_many};
