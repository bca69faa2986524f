//! The files that come with an export and are not its text: an archive's manual, or the attachments of a chat.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::export::Export;
use super::paths::joined;

pub(super) struct Companions(GlobSet);

impl Companions {
    /// `found` has the published path of each file that is an export.
    pub fn of<'a>(found: impl Iterator<Item = (&'a str, &'static Export)>) -> Self {
        let folder = |path: &'a str| path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut places: Vec<_> = found.map(|(path, export)| (folder(path), export.name, &export.companions)).collect();
        places.sort_unstable();
        places.dedup();
        let mut set = GlobSetBuilder::new();
        for (own_folder, _, globs) in places {
            for glob in globs {
                let (base, glob) =
                    glob.strip_prefix("../").map_or((own_folder, &**glob), |rest| (folder(own_folder), rest));
                let glob = joined(&globset::escape(base), glob);
                let glob = GlobBuilder::new(&glob)
                    .literal_separator(true)
                    .backslash_escape(false)
                    .case_insensitive(true)
                    .build();
                glob.into_iter().for_each(|glob| _ = set.add(glob));
            }
        }
        Self(set.build().unwrap_or_default())
    }

    pub fn has(&self, published: &str) -> bool {
        self.0.is_match(published)
    }
}
