//! Faces and hearts made of punctuation, which are tokens where they stand between white space.

/// Those that are seldom anything else. `8)`, `D:`, `):` and `:3` are as often parts of lists, times and brackets.
const EMOTICONS: [&str; 48] = [
    ":)", ":-)", ":(", ":-(", ";)", ";-)", ":D", ":-D", ";D", "=D", ":P", ":-P", ";P", ";-P", "=P", ":O", ":-O", ":/",
    ":-/", ":\\", ":-\\", "=/", ":|", ":-|", ":*", ":-*", ":]", ":[", ";]", "=]", "=)", "=(", "(:", "(-:", ":')",
    ":'(", ":'-)", ":'-(", ":^)", ":o)", ">:(", ">:-(", ">:)", "<3", "</3", "^_^", "-_-", "\\o/",
];

/// In either case, since lowercasing makes `:d` of `:D`.
pub fn is_emoticon(token: &str) -> bool {
    let may_be = token.len() <= 4 && token.starts_with([':', ';', '=', '(', '>', '<', '^', '-', '\\']);
    may_be && EMOTICONS.iter().any(|emoticon| emoticon.eq_ignore_ascii_case(token))
}

/// The emoticon that `chunk` is, but for a mark that ends a clause and a repeated mouth: `:)))!` is `:)`.
pub fn alone_in(chunk: &str) -> Option<&str> {
    let mut face = chunk.trim_end_matches(['.', ',', '!', '?']);
    while ["))", "((", "DD"].iter().any(|mouth| face.ends_with(mouth)) {
        face = &face[..face.len() - 1];
    }
    is_emoticon(face).then_some(face)
}
