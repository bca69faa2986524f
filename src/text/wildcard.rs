//! A typed word in which `*` stands for any letters.

/// Whether `word` is `pattern`, with anything or nothing in place of each `*`.
pub fn matches_wildcard(pattern: &str, word: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == word };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(between) = word.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else { return false };
    middle.split('*').try_fold(between, |left, piece| Some(left.split_once(piece)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_run_of_letters_and_its_two_ends_do_not_overlap() {
        let words = ["love", "lovely", "glove", "lov", "level", "l"];
        let matching = |pattern| words.into_iter().filter(|word| matches_wildcard(pattern, word)).collect::<Vec<_>>();
        assert_eq!(matching("lov*"), ["love", "lovely", "lov"]);
        assert_eq!(matching("*love"), ["love", "glove"]);
        assert_eq!(matching("l*l"), ["level"]);
        assert_eq!(matching("*v*l*"), ["lovely", "level"]);
        assert_eq!(matching("love"), ["love"]);
    }
}
