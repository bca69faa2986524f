//! When two values of a field are the same, to `where`, `by`, `unit` and `metadata` alike.

use std::borrow::Cow;

use super::{Casing, entry};

/// What values that are the same have in common. They may differ in case, outer spaces, the spellings that
/// `normalize` joins, and a `.0` or `,00` after a whole number.
///
/// No value is parsed as a number, which would join long ids that differ, `007` with `7`, and `1e5` with `100000`.
pub fn value_key(value: &str) -> Cow<'_, str> {
    if value.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
        return value.into();
    }
    let mut key = entry(value, Casing::Standard);
    if let Some((whole, "0" | "00")) = key.split_once(['.', ','])
        && is_whole_number(whole)
    {
        key.truncate(whole.len());
    }
    key.into()
}

fn is_whole_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_value_are_joined_and_ids_are_not() {
        for [one, other] in
            [["North", " north"], ["1", "1.0"], ["-7,00", "-7"], ["O’Neil", "o'neil"], ["ＮＨＫ", "nhk"]]
        {
            assert_eq!(value_key(one), value_key(other));
        }
        let ids = ["1478000000000000001", "1478000000000000002"];
        for [one, other] in [ids, ["007", "7"], ["1e5", "100000"], ["1.000", "1"], ["1.10", "1.1"], ["v1.0", "v1"]] {
            assert_ne!(value_key(one), value_key(other));
        }
    }
}
