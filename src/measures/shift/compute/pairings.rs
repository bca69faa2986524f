//! What the pages that set one group against others found, for that group's own page.

use super::pair::PairShift;
use crate::parts::Parts;
use crate::uncertainty::Interval;

pub struct Pairings {
    pub group: usize,
    pub rows: Vec<Pairing>,
}

/// The headline of the page that sets the group and one `other` against each other.
pub struct Pairing {
    pub other: usize,
    /// Whether that page has `other` as its second side.
    pub is_other_second: bool,
    pub value: f64,
    pub interval: Option<Interval>,
}

impl Pairings {
    /// `on_pages` has the shift on each of the parts' pages. Returns `None` if none of them involves `group`.
    pub fn of(group: usize, parts: &Parts, on_pages: &[Option<PairShift>]) -> Option<Self> {
        let pairing = |other: usize| {
            let number = parts.pages.number_of_two([group, other])?;
            let shift = on_pages[number].as_ref()?;
            let is_other_second = parts.pages[number].two_parts() == Some([group, other]);
            Some(Pairing { other, is_other_second, value: shift.sums.headline, interval: shift.interval() })
        };
        let rows: Vec<Pairing> = parts.all().filter_map(pairing).collect();
        (!rows.is_empty()).then_some(Self { group, rows })
    }
}
