//! Articles, pronouns and prepositions that lose their vowel and are written as one with the next word.

/// A language whose elided words are parted from the next: `l'amour` is `l'` and `amour`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Elision {
    French,
    Italian,
    Catalan,
}

impl Elision {
    /// That of a language's English name or ISO 639 code, which may have a region.
    pub fn of(language: &str) -> Option<Self> {
        match language.split(['-', '_']).next()?.to_lowercase().as_str() {
            "fr" | "fra" | "fre" | "french" => Some(Self::French),
            "it" | "ita" | "italian" => Some(Self::Italian),
            "ca" | "cat" | "catalan" => Some(Self::Catalan),
            _ => None,
        }
    }

    pub fn language(self) -> &'static str {
        match self {
            Self::French => "French",
            Self::Italian => "Italian",
            Self::Catalan => "Catalan",
        }
    }

    /// A closed list, so that `aujourd'hui`, `quelqu'un` and `O'Neill` stay whole.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::French => &[
                "c'", "ç'", "d'", "j'", "l'", "m'", "n'", "s'", "t'", "qu'", "jusqu'", "lorsqu'", "puisqu'", "quoiqu'",
            ],
            Self::Italian => &[
                "c'", "d'", "l'", "m'", "n'", "s'", "t'", "v'", "un'", "gl'", "ch'", "all'", "coll'", "dall'", "dell'",
                "nell'", "sull'", "agl'", "dagl'", "degl'", "negl'", "sugl'", "quell'", "quest'", "anch'", "com'",
                "cos'", "dov'", "quand'", "quant'", "senz'", "tutt'", "nessun'", "qualcos'",
            ],
            Self::Catalan => &["d'", "l'", "m'", "n'", "s'", "t'"],
        }
    }

    /// Emits each elided word at the start of `token`, and then the rest.
    pub fn part(self, mut token: &str, emit: &mut dyn FnMut(&str)) {
        while let Some((elided, rest)) = self.split(token) {
            emit(elided);
            token = rest;
        }
        emit(token);
    }

    fn split(self, token: &str) -> Option<(&str, &str)> {
        let (elided, rest) = token.split_at(token.find('\'')? + 1);
        // A kept link or e-mail address stays whole.
        let is_word = !rest.is_empty() && !rest.contains(['@', '/']);
        (is_word && self.words().contains(&elided.to_lowercase().as_str())).then_some((elided, rest))
    }
}
