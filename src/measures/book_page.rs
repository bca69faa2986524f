//! A measure's page in the book, which must exist for the crate to compile.

/// A file of `book/src/measures/`. Make one with [`book_page`].
#[derive(Debug)]
pub struct BookPage(pub(super) &'static str);

macro_rules! book_page {
    ($file:literal) => {{
        const _: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/book/src/measures/", $file));
        crate::measures::book_page::BookPage($file)
    }};
}

pub(super) use book_page;
