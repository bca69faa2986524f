//! Which of a document's styles hide their text.

use foldhash::HashMap;

/// No real style has this many ancestors, and a damaged one may be its own.
const MOST_ANCESTORS: usize = 32;

#[derive(Default)]
pub(super) struct Style {
    pub parent: Option<String>,
    /// `None` where the style does not say.
    pub hidden: Option<bool>,
}

#[derive(Default)]
pub(super) struct Styles {
    by_name: HashMap<String, Style>,
    /// The name of the style whose definition is being read.
    open: Option<String>,
}

impl Styles {
    pub fn start_definition(&mut self, name: Option<String>) {
        self.open = name;
    }

    pub fn end_definition(&mut self) {
        self.open = None;
    }

    /// Changes the style whose definition is being read, if there is one.
    pub fn define(&mut self, change: impl FnOnce(&mut Style)) {
        if let Some(name) = &self.open {
            change(self.by_name.entry(name.clone()).or_default());
        }
    }

    /// What the style says, or else the nearest of its ancestors that does.
    pub fn is_hidden(&self, name: &str) -> Option<bool> {
        let lineage = std::iter::successors(self.by_name.get(name), |style| self.by_name.get(style.parent.as_ref()?));
        lineage.take(MOST_ANCESTORS).find_map(|style| style.hidden)
    }
}
