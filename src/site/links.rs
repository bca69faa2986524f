//! Resolves addresses for the page that shows them.
//!
//! Charts, tables and notes give addresses from their analysis's folder. The index, the whole report and other
//! analyses' notes show them from elsewhere.

/// The scheme of an absolute address, in lower case.
pub fn scheme(address: &str) -> Option<String> {
    address.split(['/', '?', '#']).next()?.split_once(':').map(|(scheme, _)| scheme.to_lowercase())
}

/// Where the relative addresses of some content start from, as seen from the page that shows it.
pub struct Base {
    /// The way to the content's folder: empty, or ending in `/`.
    folder: String,
    /// The way to the folder above that.
    parent: String,
}

impl Base {
    /// For content in the page's own folder.
    pub fn here() -> Self {
        Self::at("")
    }

    /// For content in the folder that `way` leads to, which is empty or ends in `/`.
    pub fn at(way: &str) -> Self {
        Self { folder: way.to_owned(), parent: format!("{way}../") }
    }

    /// For the content of the analysis `id`, on a page whose way to the site's folder is `root`.
    pub fn of_analysis(root: &str, id: &str) -> Self {
        Self { folder: format!("{root}{id}/"), parent: root.to_owned() }
    }

    pub fn folder(&self) -> &str {
        &self.folder
    }

    /// The address in two pieces: what is put before it, and what is kept of it.
    pub fn split<'a>(&'a self, address: &'a str) -> [&'a str; 2] {
        if address.starts_with(['#', '/']) || scheme(address).is_some() {
            return ["", address];
        }
        match address.strip_prefix("../") {
            Some(rest) => [&self.parent, rest],
            None => [&self.folder, address],
        }
    }

    pub fn resolve(&self, address: &str) -> String {
        self.split(address).concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_relative_addresses_move() {
        let addresses = ["1990/", "../other/", "#top", "/x", "https://example.org/"];
        let resolved = |base: Base| addresses.map(|address| base.resolve(address));
        assert_eq!(resolved(Base::here()), addresses);
        assert_eq!(resolved(Base::of_analysis("", "years")), ["years/1990/", "other/", "#top", "/x", addresses[4]]);
        assert_eq!(resolved(Base::of_analysis("../", "years"))[..2], ["../years/1990/", "../other/"]);
    }
}
