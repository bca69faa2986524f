//! The look of a shape, in the palette's names for colours.

use crate::figure::palette::Colour;

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    pub(super) fill: Option<Colour>,
    /// With its width.
    pub(super) stroke: Option<(Colour, f64)>,
    pub(super) dashes: Option<&'static str>,
    pub(super) opacity: Option<&'static str>,
    pub(super) rounded: bool,
}

impl Paint {
    const NONE: Self = Self { fill: None, stroke: None, dashes: None, opacity: None, rounded: false };

    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::NONE }
    }

    pub const fn stroke(colour: Colour, width: f64) -> Self {
        Self::NONE.outlined(colour, width)
    }

    pub const fn outlined(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashes: Some("4 3"), ..self }
    }

    pub const fn dotted(self) -> Self {
        Self { dashes: Some("1.5 2"), ..self }
    }

    /// With its fill mostly transparent.
    pub const fn faded(self) -> Self {
        Self { opacity: Some(".22"), ..self }
    }

    /// Filled with paper, and outlined in the colour of its outline or, if it has none, of its fill.
    pub fn hollow(self) -> Self {
        let colour = self.stroke.map(|(colour, _)| colour).or(self.fill);
        Self { fill: Some(Colour::PAPER), stroke: colour.map(|colour| (colour, 1.0)), opacity: None, ..self }
    }

    /// With round joins and ends.
    pub const fn rounded(self) -> Self {
        Self { rounded: true, ..self }
    }
}
