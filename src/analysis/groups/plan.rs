//! `against` for groups: a page for each group with text, and with `each` one for every pair.
//!
//! A group's own page has that group as its `among`. Pages without a pair come first.

use super::report::Roster;
use crate::analysis::BinSize;
use crate::analysis::pages::{Planned, are_wanted, folders};
use crate::analysis::pair::Side;
use crate::diagnostic::{Diagnostic, Located};
use crate::manifest::{Groups, Rivals};
use crate::text::value_key;

/// Each group has one of `values` in the corpus, and one of `names` on the site.
pub fn pages(
    groups: &Groups,
    values: &[String],
    names: &[String],
    sizes: &[BinSize],
) -> Result<(Rivals, Vec<Planned>), Diagnostic> {
    let against = groups.against.as_ref().map_or(Rivals::Rest, |against| against.value.clone());
    let mut filled: Vec<usize> = (0..names.len()).filter(|&group| sizes[group].tokens > 0.0).collect();
    let pair_count = if against == Rivals::Each { filled.len() * filled.len().saturating_sub(1) / 2 } else { 0 };
    if against == Rivals::None
        || !are_wanted(filled.len() + pair_count, groups.against.as_ref().map(|against| &against.place))?
    {
        return Ok((Rivals::None, Vec::new()));
    }
    let rival = if let Rivals::One(name) = &against { Some(find(name, values, names, sizes)?) } else { None };
    filled.sort_by_key(|&group| Some(group) != rival);
    let later = |(index, &first): (usize, &usize)| filled[index + 1..].iter().map(move |&second| [first, second]);
    let pairs: Vec<[usize; 2]> = filled.iter().enumerate().flat_map(later).take(pair_count).collect();
    let of_pairs =
        pairs.iter().map(|&[first, second]| format!("{}-vs-{}", start(&names[first]), start(&names[second])));
    let keys = folders(&names.iter().cloned().chain(of_pairs).collect::<Vec<_>>());

    let versus = |key: &String, pair: [usize; 2]| {
        Planned::of_pair(key.clone(), pair.map(Side::One), pair.map(|group| names[group].clone()), sizes)
    };
    let own = |&group: &usize| {
        let (key, name) = (&keys[group], &names[group]);
        let mut planned = match rival {
            Some(rival) => versus(key, [rival, group]),
            None if names.len() == 2 => versus(key, [1 - group, group]),
            None => {
                let pair = [Side::Rest { among: 0..names.len(), except: group }, Side::One(group)];
                Planned::of_pair(key.clone(), pair, ["the rest".into(), name.clone()], sizes)
            }
        };
        if against == Rivals::Each || rival == Some(group) {
            planned.pair = None;
            (planned.page.title, planned.page.labels, planned.page.sizes) =
                (name.clone(), vec![name.clone()], vec![sizes[group]]);
        }
        (planned.among, planned.page.periods) = (vec![group], vec![group]);
        planned
    };
    let mut planned: Vec<Planned> = filled.iter().map(own).collect();
    planned.extend(keys[names.len()..].iter().zip(pairs).map(|(key, pair)| versus(key, pair)));
    planned[filled.len()..].iter_mut().for_each(|planned| planned.page.strand = 1);
    Ok((against, planned))
}

/// As much of a name as leaves room for another in a folder's.
fn start(name: &str) -> &str {
    &name[..name.floor_char_boundary(28)]
}

fn find(wanted: &Located<String>, values: &[String], names: &[String], sizes: &[BinSize]) -> Result<usize, Diagnostic> {
    let spellings = || [values, names].into_iter().flat_map(|all| all.iter().enumerate());
    let exact = spellings().find(|(_, name)| **name == wanted.value);
    match exact.or_else(|| spellings().find(|(_, name)| value_key(name) == value_key(wanted))).map(|(at, _)| at) {
        Some(group) if sizes[group].tokens > 0.0 => Ok(group),
        Some(_) => Err(wanted.error(format!("the group `{}` has no text", wanted.value)).hint("name another group")),
        None => Err(wanted.error(format!("no group is named `{}`", wanted.value)).suggest(wanted, "groups", names)),
    }
}

impl Planned {
    /// The group whose own page it is.
    pub(super) fn focus(&self) -> Option<usize> {
        if let [group] = self.among[..] { Some(group) } else { None }
    }

    /// Its two sides, if each is one bin.
    pub(super) fn two_bins(&self) -> Option<[usize; 2]> {
        if let Some([Side::One(first), Side::One(second)]) = self.pair { Some([first, second]) } else { None }
    }
}

impl Roster {
    pub(in crate::analysis) fn new(names: Vec<String>, sizes: Vec<BinSize>, planned: &[Planned]) -> Self {
        let mut roster = Self { pages: vec![None; names.len()], names, sizes, pair_pages: Default::default() };
        for planned in planned {
            let key = || planned.page.key.clone();
            let second = if let Some([_, Side::One(second)]) = planned.pair { Some(second) } else { None };
            if let Some(bin) = planned.focus().or(second) {
                roster.pages[bin].get_or_insert_with(key);
            }
            roster.pair_pages.extend(planned.two_bins().map(|[a, b]| ([a.min(b), a.max(b)], key())));
        }
        roster
    }
}
