//! How settings name a file in what is published.

use crate::diagnostic::Located;

/// A file by its name alone, since the rest of a path may be private.
pub fn file_name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(super) fn file_name<S: serde::Serializer>(path: &Located<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(file_name_of(path))
}
