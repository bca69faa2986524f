//! What the HTML standard says of each element, by its name in lower case.

#[rustfmt::skip]
pub(in crate::corpus::markup) fn is_block(name: &str) -> bool {
    matches!(name, "address" | "article" | "aside" | "blockquote" | "caption" | "center" | "dd" | "details" | "div"
        | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5"
        | "h6" | "header" | "hr" | "legend" | "li" | "main" | "nav" | "ol" | "p" | "pre" | "section" | "summary"
        | "table" | "tr" | "ul")
}

/// Whether its content is no part of the page's text.
#[rustfmt::skip]
pub(in crate::corpus::markup) fn is_never_shown(name: &str) -> bool {
    matches!(name, "script" | "style" | "title" | "textarea" | "iframe" | "noscript" | "template" | "svg" | "select"
        | "datalist")
}

/// Whether it has neither content nor an end tag.
#[rustfmt::skip]
pub(super) fn is_void(name: &str) -> bool {
    matches!(name, "area" | "base" | "basefont" | "bgsound" | "br" | "col" | "embed" | "frame" | "hr" | "image" | "img"
        | "input" | "keygen" | "link" | "meta" | "param" | "source" | "track" | "wbr")
}

/// Whether it holds text, and ends by itself where the next of its kind starts.
pub(in crate::corpus::markup) fn has_optional_end(name: &str) -> bool {
    matches!(name, "p" | "li" | "dt" | "dd" | "tr" | "td" | "th" | "rt" | "rp")
}

/// Whether HTML has or had it. Word writes `o:p`.
#[rustfmt::skip]
pub(super) fn is_known(name: &str) -> bool {
    is_block(name) || is_never_shown(name) || is_void(name) || has_optional_end(name)
        || matches!(name, "a" | "abbr" | "acronym" | "audio" | "b" | "bdi" | "bdo" | "big" | "body" | "button" | "cite"
            | "code" | "colgroup" | "del" | "dfn" | "em" | "font" | "head" | "html" | "i" | "ins" | "kbd" | "label"
            | "mark" | "nobr" | "o:p" | "object" | "optgroup" | "option" | "picture" | "q" | "ruby" | "s" | "samp"
            | "small" | "span" | "strike" | "strong" | "sub" | "sup" | "tbody" | "tfoot" | "thead" | "time" | "tt" | "u"
            | "var" | "video")
}

pub(super) const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];

/// The open elements that a start tag ends.
pub(super) struct ImpliedEnd {
    pub ends: &'static [&'static str],
    /// Those that lie outside the innermost of these stay open.
    pub within: &'static [&'static str],
}

pub(super) fn implied_end(name: &str) -> Option<ImpliedEnd> {
    let (ends, within): (&[&str], &[&str]) = match name {
        "li" => (&["li"], &["ul", "ol", "menu", "table"]),
        "dt" | "dd" => (&["dt", "dd"], &["dl", "table"]),
        "td" | "th" => (&["td", "th", "caption", "colgroup"], &["table"]),
        "tr" => (&["tr", "td", "th", "caption", "colgroup"], &["table"]),
        "thead" | "tbody" | "tfoot" | "colgroup" => {
            (&["thead", "tbody", "tfoot", "tr", "td", "th", "caption", "colgroup"], &["table"])
        }
        "option" => (&["option"], &["select", "datalist"]),
        "optgroup" => (&["optgroup", "option"], &["select"]),
        "rb" | "rt" | "rp" => (&["rb", "rt", "rp"], &["ruby"]),
        "a" => (&["a"], &["table"]),
        "button" => (&["button"], &["table"]),
        _ => return None,
    };
    Some(ImpliedEnd { ends, within })
}

/// What any block's start tag ends.
pub(super) const ENDED_BY_BLOCK: ImpliedEnd =
    ImpliedEnd { ends: &["p", "svg"], within: &["button", "object", "template", "noscript", "foreignobject"] };
