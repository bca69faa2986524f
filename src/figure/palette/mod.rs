//! Colours by role. The theme's `palette.yaml` gives each a light and a dark value.

mod read;

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostics;

/// A name in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(&'static str);

impl Colour {
    pub const PAPER: Self = Self("paper");
    pub const INK: Self = Self("ink");
    pub const MUTED: Self = Self("muted");
    pub const RULE: Self = Self("rule");
    pub const GRID: Self = Self("grid");
    pub const NEUTRAL: Self = Self("neutral");
    pub const CLOUD: Self = Self("cloud");
    pub const PASSING: Self = Self("passing");
    pub const TOTAL: Self = Self("total");
    pub const EVENT: Self = Self("event");
    pub const HIGH_MORE: Self = Self("high-more");
    pub const HIGH_LESS: Self = Self("high-less");
    pub const HIGH_EDGE: Self = Self("high-edge");
    pub const LOW_MORE: Self = Self("low-more");
    pub const LOW_LESS: Self = Self("low-less");
    pub const LOW_EDGE: Self = Self("low-edge");
    pub const SCORE_UP: Self = Self("score-up");
    pub const SCORE_UP_EDGE: Self = Self("score-up-edge");
    pub const SCORE_DOWN: Self = Self("score-down");
    pub const SCORE_DOWN_EDGE: Self = Self("score-down-edge");
    pub const ON_BRIGHT: Self = Self("on-bright");
    pub const LEFTWARD: Self = Self("leftward");
    pub const RIGHTWARD: Self = Self("rightward");
    pub const PEAK: Self = Self("peak");
    pub const PARTS: [Self; 3] = [Self("part-1"), Self("part-2"), Self("part-3")];
    pub const LINES: [Self; 6] =
        [Self("line-1"), Self("line-2"), Self("line-3"), Self("line-4"), Self("line-5"), Self("line-6")];
    /// From least to most. Ink is legible on the first half, and paper on the second.
    pub const HEAT: [Self; 10] = [
        Self("heat-1"),
        Self("heat-2"),
        Self("heat-3"),
        Self("heat-4"),
        Self("heat-5"),
        Self("heat-6"),
        Self("heat-7"),
        Self("heat-8"),
        Self("heat-9"),
        Self("heat-10"),
    ];

    /// The classes that fill a shape with it and outline one in it, in a page.
    pub fn classes(self) -> [String; 2] {
        classes(self.0)
    }
}

fn classes(name: &str) -> [String; 2] {
    [format!("f-{name}"), format!("f-s-{name}")]
}

#[derive(Default)]
pub struct Palette {
    colours: BTreeMap<String, [String; 2]>,
    /// Whether lines differ by their dashes as well as their colours.
    pub patterned_lines: bool,
}

impl Palette {
    pub fn built_in() -> Self {
        read::read("palette.yaml", include_str!("../../../themes/default/palette.yaml"), Self::default())
            .expect("the built-in palette is valid")
    }

    /// The built-in palette, with whatever `yaml`, the text of `file`, changes.
    pub fn of_theme(file: &str, yaml: &str) -> Result<Self, Diagnostics> {
        read::read(file, yaml, Self::built_in())
    }

    /// Its value on white.
    pub fn light(&self, colour: Colour) -> &str {
        &self.colours[colour.0][0]
    }

    /// Custom properties for both schemes, and the classes that use them. Only screens turn dark, so print is light.
    pub fn css(&self) -> String {
        let [light, dark] = [0, 1].map(|scheme| {
            self.colours.iter().map(|(name, values)| format!("--f-{name}:{};", values[scheme])).collect::<String>()
        });
        let mut css = format!(":root{{{light}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}\n");
        for name in self.colours.keys() {
            let [fill, stroke] = classes(name);
            css += &format!(".{fill}{{fill:var(--f-{name})}}.{stroke}{{stroke:var(--f-{name})}}\n");
        }
        css
    }
}
