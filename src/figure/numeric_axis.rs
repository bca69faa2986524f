//! Numeric axes, linear or logarithmic, and the frame that two of them make.
//!
//! An axis maps each value to a level: the value itself, or its logarithm. Levels grow evenly rightwards or upwards, so
//! a linear `Scale` turns them into pixels.

use super::axis::{Across, Upward};
use super::canvas::Canvas;
use super::geometry::{Position, Rect, Span};
use super::scale::{Scale, Ticks};
use super::{Axis, AxisKind};
use crate::wording;

impl AxisKind {
    fn is_log(self) -> bool {
        matches!(self, Self::Log | Self::Rank)
    }

    fn level(self, value: f64) -> Option<f64> {
        let level = match self {
            Self::Log => value.log10(),
            Self::Rank => -value.log10(),
            Self::Linear | Self::FromZero | Self::Percent => value,
        };
        level.is_finite().then_some(level)
    }
}

impl Axis {
    pub(super) fn full_title(&self) -> String {
        if self.kind.is_log() { format!("{} (log scale)", self.title) } else { self.title.clone() }
    }
}

/// Levels with their labels, ascending.
type LabelledTicks = Vec<(f64, String)>;

#[derive(Clone, Copy)]
pub struct NumericAxis {
    kind: AxisKind,
    /// The levels that it spans.
    levels: Span,
}

impl NumericAxis {
    /// From a round value at or below all `values` to one at or above them.
    pub fn new(kind: AxisKind, values: impl IntoIterator<Item = f64>) -> Self {
        let includes_zero = matches!(kind, AxisKind::FromZero | AxisKind::Percent);
        let zero = if includes_zero { Some(0.0) } else { None };
        let values = values.into_iter().chain(zero).filter(|&value| !kind.is_log() || value > 0.0);
        let domain = Span::holding(values).unwrap_or(Span::new(1.0, 10.0));
        let ends = if kind.is_log() { round_in_logs(domain) } else { Ticks::covering(domain, 12).domain() };
        let levels = Span::holding([ends.start, ends.end].into_iter().filter_map(|end| kind.level(end)));
        Self { kind, levels: levels.unwrap_or(Span::new(0.0, 1.0)) }
    }

    /// With a margin, so that a dot at either end clears the frame.
    pub fn padded(self) -> Self {
        Self { levels: self.levels.padded(self.levels.length() * 0.02), ..self }
    }

    /// The ways to label it in at most `most` steps, from the fullest to the sparsest.
    fn tick_choices(self, most: usize) -> Vec<LabelledTicks> {
        if self.kind.is_log() {
            return self.log_tick_choices(most);
        }
        let format = if self.kind == AxisKind::Percent { Ticks::percent } else { Ticks::label };
        (1..=most).rev().map(|most| Ticks::within(self.levels, most).labelled(format)).collect()
    }

    fn log_tick_choices(self, most: usize) -> Vec<LabelledTicks> {
        let powers_of_ten = [1, 2, 3, 5, 10, 50, 200].map(|stride| self.log_ticks(&[1.0], stride));
        let mut choices = Vec::new();
        // Where there are three powers of ten, ticks between them only crowd the axis.
        if powers_of_ten[0].len() < 3 {
            choices.push(self.log_ticks(&[1.0, 2.0, 5.0], 1));
            choices.push(self.log_ticks(&[1.0, 3.0], 1));
        }
        choices.extend(powers_of_ten);
        choices.retain(|ticks| ticks.len() <= most + 1);
        choices
    }

    /// Each of `factors` times every `stride`th power of ten.
    fn log_ticks(self, factors: &[f64], stride: i32) -> LabelledTicks {
        let largest_power = self.levels.start.abs().max(self.levels.end.abs()) as i32 + 1;
        let range = self.levels.padded(1e-9);
        let mut ticks = Vec::new();
        for power in (-largest_power..=largest_power).filter(|power| power % stride == 0) {
            for factor in factors {
                let value = factor * 10f64.powi(power);
                if let Some(level) = self.kind.level(value)
                    && range.contains(level)
                {
                    ticks.push((level, log_label(value)));
                }
            }
        }
        ticks.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        ticks
    }

    /// Its labels, for a plot of this `height`.
    pub fn upward(self, canvas: &Canvas, height: f64) -> Upward {
        let most = (height / 24.0).clamp(2.0, 9.0) as usize;
        let ticks = self.tick_choices(most).into_iter().next().unwrap_or_default();
        Upward::labelled(canvas, self.levels, ticks, !self.kind.is_log())
    }
}

fn log_label(value: f64) -> String {
    if (1e-6..1e15).contains(&value) { wording::plain(value) } else { wording::significant(value, 1) }
}

/// `domain` widened to 1, 2 or 5 times a power of ten at each end.
fn round_in_logs(domain: Span) -> Span {
    let start = round_values_near(domain.start).into_iter().rfind(|&round| round <= domain.start * (1.0 + 1e-9));
    let start = start.unwrap_or(domain.start);
    let is_end = |&round: &f64| round >= domain.end * (1.0 - 1e-9) && round > start * 1.5;
    let end = round_values_near(domain.end).into_iter().find(is_end);
    Span::new(start, end.unwrap_or(domain.end))
}

/// Ascending, from below `value` to above it.
fn round_values_near(value: f64) -> [f64; 6] {
    let power_of_ten = 10f64.powi(value.log10().floor() as i32);
    [0.5, 1.0, 2.0, 5.0, 10.0, 20.0].map(|factor| factor * power_of_ten)
}

/// Two axes along the sides of a plot.
#[derive(Clone, Copy)]
pub struct Frame {
    pub plot: Rect,
    pub x: NumericAxis,
    pub y: NumericAxis,
}

impl Frame {
    fn across(&self) -> Scale {
        Scale::new(self.x.levels, [self.plot.across.start, self.plot.across.end])
    }

    pub fn x_at(&self, value: f64) -> Option<f64> {
        Some(self.across().at(self.x.kind.level(value)?))
    }

    pub fn y_at(&self, value: f64) -> Option<f64> {
        let upward = Scale::new(self.y.levels, [self.plot.down.end, self.plot.down.start]);
        Some(upward.at(self.y.kind.level(value)?))
    }

    pub fn at(&self, [x, y]: [f64; 2]) -> Option<Position> {
        self.x_at(x).zip(self.y_at(y))
    }

    /// The ticks along its bottom edge.
    pub fn foot(&self, canvas: &Canvas) -> Across {
        let most = (self.plot.across.length() / 44.0).clamp(3.0, 9.0) as usize;
        let placed =
            |ticks: LabelledTicks| ticks.into_iter().map(|(level, label)| (self.across().at(level), label)).collect();
        Across::first_that_fits(canvas, self.x.tick_choices(most).into_iter().map(placed), canvas.area())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(kind: AxisKind, values: [f64; 2]) -> Vec<String> {
        NumericAxis::new(kind, values).tick_choices(6).remove(0).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn logarithmic_ticks_are_powers_of_ten_unless_too_few_are_in_range() {
        assert_eq!(labels(AxisKind::Log, [1.0, 4321.0]), ["1", "10", "100", "1,000"]);
        assert_eq!(labels(AxisKind::Log, [0.03, 0.4]), ["0.02", "0.05", "0.1", "0.2", "0.5"]);
        assert_eq!(labels(AxisKind::Log, [0.0, 5.0]), ["5", "10"]);
        assert_eq!(labels(AxisKind::Rank, [1.0, 100.0]), ["100", "10", "1"]);
    }

    #[test]
    fn a_frame_places_logs_evenly_with_rank_one_on_top_and_has_no_place_for_zero() {
        let [x, y] = [AxisKind::Log, AxisKind::Rank].map(|kind| NumericAxis::new(kind, [1.0, 100.0]));
        let frame = Frame { plot: Rect::new(Span::new(0.0, 200.0), Span::new(0.0, 80.0)), x, y };
        let placed = [[10.0, 1.0], [100.0, 10.0], [0.0, 1.0]].map(|point| frame.at(point));
        assert_eq!(placed, [Some((100.0, 0.0)), Some((200.0, 40.0)), None]);
    }
}
