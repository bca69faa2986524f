//! Follows a page's tags to tell which of its text is shown.
//!
//! It keeps the open elements and builds no tree. Each tag takes constant time, however deep the nesting.

use foldhash::HashMap;

use super::elements::{ENDED_BY_BLOCK, HEADINGS, ImpliedEnd, implied_end, is_block, is_never_shown, is_void};
use crate::corpus::markup::text::Readable;

/// What an element's attributes say about showing it.
#[derive(Clone, Copy, Default)]
pub(in crate::corpus::markup) struct Style {
    /// `hidden`, or `display: none`.
    removed: bool,
    /// `visibility`, which an inner element may set back.
    visible: Option<bool>,
}

impl Style {
    pub fn of<'a>(attributes: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut hidden, mut displayed, mut visible) = (false, None, None);
        for (name, value) in attributes {
            if name.eq_ignore_ascii_case("hidden") {
                // `until-found` is a folded section, which the reader can open.
                hidden = !value.eq_ignore_ascii_case("until-found");
            } else if name.eq_ignore_ascii_case("style") {
                let declarations = value.to_ascii_lowercase().replace("!important", "");
                for (property, value) in declarations.split(';').filter_map(|each| each.split_once(':')) {
                    match (property.trim(), value.trim()) {
                        ("display", value) => displayed = Some(value != "none"),
                        ("visibility", "hidden" | "collapse") => visible = Some(false),
                        ("visibility", "visible") => visible = Some(true),
                        _ => {}
                    }
                }
            }
        }
        Self { removed: !displayed.unwrap_or(!hidden), visible }
    }

    pub fn hides(self) -> bool {
        self.removed || self.visible == Some(false)
    }
}

/// How the text within an element is shown.
#[derive(Clone, Copy, Default)]
struct Scope {
    removed: bool,
    invisible: bool,
    preformatted: bool,
}

struct Open {
    /// Its name's index in [`Page::depths`].
    name_id: usize,
    is_block: bool,
    scope: Scope,
}

#[derive(Default)]
pub(super) struct Page {
    readable: Readable,
    /// The scope outside every element.
    outermost: Scope,
    open: Vec<Open>,
    name_ids: HashMap<String, usize>,
    /// For each name, where in `open` its elements are.
    depths: Vec<Vec<usize>>,
}

impl Page {
    /// A page on which the text's own line ends are kept.
    pub fn preformatted() -> Self {
        Self { outermost: Scope { preformatted: true, ..Scope::default() }, ..Self::default() }
    }

    pub fn into_text(self) -> String {
        self.readable.text
    }

    fn scope(&self) -> Scope {
        self.open.last().map_or(self.outermost, |open| open.scope)
    }

    pub fn characters(&mut self, text: &str) {
        let scope = self.scope();
        if scope.removed {
            return;
        }
        if scope.invisible {
            return self.readable.push(" ");
        }
        for (index, line) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if scope.preformatted => self.readable.end_line(),
                _ => self.readable.push(" "),
            }
            self.readable.push(line);
        }
    }

    pub fn start(&mut self, name: &str, style: Style) {
        // A page that is hidden as a whole is one that a script shows once it has loaded.
        if matches!(name, "html" | "head" | "body") {
            return;
        }
        if is_block(name) {
            self.end_implied(ENDED_BY_BLOCK);
        }
        if let Some(implied) = implied_end(name) {
            self.end_implied(implied);
        }
        let outer = self.scope();
        let is_pronunciation = matches!(name, "rt" | "rp") && self.innermost(&["ruby"]).is_some();
        let scope = Scope {
            removed: outer.removed || style.removed || is_never_shown(name) || is_pronunciation,
            invisible: style.visible.map_or(outer.invisible, |visible| !visible),
            preformatted: outer.preformatted || name == "pre",
        };
        if !scope.removed {
            self.separate(name);
        }
        if !is_void(name) {
            self.push(name, scope);
        }
    }

    pub fn end(&mut self, name: &str) {
        let names = if HEADINGS.contains(&name) { HEADINGS } else { &[name] };
        let depth = self.innermost(names);
        let scope = depth.map_or(self.scope(), |depth| self.open[depth].scope);
        if let Some(depth) = depth {
            self.close_from(depth);
        }
        if !scope.removed {
            self.separate(name);
        }
    }

    /// Ends the element that has just started.
    pub fn end_empty(&mut self, name: &str) {
        if !is_void(name) {
            self.end(name);
        }
    }

    /// Adds the white space that lies at either edge of an element.
    fn separate(&mut self, name: &str) {
        match name {
            "br" => self.readable.end_line(),
            "td" | "th" | "img" | "button" | "input" => self.readable.push(" "),
            _ if is_block(name) => self.readable.end_paragraph(),
            _ => {}
        }
    }

    fn push(&mut self, name: &str, scope: Scope) {
        let name_id = self.name_ids.get(name).copied().unwrap_or(self.depths.len());
        if name_id == self.depths.len() {
            self.name_ids.insert(name.into(), name_id);
            self.depths.push(Vec::new());
        }
        self.depths[name_id].push(self.open.len());
        self.open.push(Open { name_id, is_block: is_block(name), scope });
    }

    /// The depth of the innermost open element that has one of `names`.
    fn innermost(&self, names: &[&str]) -> Option<usize> {
        names.iter().filter_map(|&name| self.depths[*self.name_ids.get(name)?].last().copied()).max()
    }

    fn end_implied(&mut self, implied: ImpliedEnd) {
        while let Some(depth) = self.innermost(implied.ends)
            && Some(depth) > self.innermost(implied.within)
        {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        for open in self.open.drain(depth..) {
            self.depths[open.name_id].pop();
            if open.is_block && !open.scope.removed {
                self.readable.end_paragraph();
            }
        }
    }
}
