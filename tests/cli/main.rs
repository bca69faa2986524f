//! The product as a user runs it: a small study in a temporary folder, and the exit code, messages and files it gives.

mod audit;
mod bad_data;
mod bad_manifests;
mod cache;
mod commands;
mod corpora;
mod count;
mod determinism;
mod documentation;
mod exports;
mod formats;
mod groups;
mod identities;
mod ledger;
mod library;
mod publish;
mod reliability;
mod safe_output;
mod shifts;
mod stages;
mod stored;
mod study;
mod text;
mod timelines;
mod uncertainty;
mod warnings;
