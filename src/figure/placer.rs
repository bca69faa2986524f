//! Labels points, for every figure that scatters them: greedily, by priority, each in the cheapest free spot.
//!
//! No label meets another, a labelled point, an obstacle or a leader line, and no two leaders cross. A label that
//! finds no such spot is left out.

use super::canvas::{Canvas, Paint};
use super::chance;
use super::geometry::{Position, Rect, Segment, Span};
use super::palette::Colour;
use super::text::{Anchor, Label, Style};
use super::writer::Path;

/// From a point to a label that needs no leader.
const BESIDE: f64 = 4.0;
/// How far from its point a label may go.
const DISTANCES: [f64; 9] = [BESIDE, 11.0, 18.0, 27.0, 38.0, 52.0, 70.0, 92.0, 120.0];
/// Around a square, best first: level with the point reads most easily.
const DIRECTIONS: [Position; 16] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, -0.5),
    (-1.0, -0.5),
    (1.0, 0.5),
    (-1.0, 0.5),
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (0.5, -1.0),
    (-0.5, -1.0),
    (0.5, 1.0),
    (-0.5, 1.0),
];
/// A label keeps further from other points than from its own, or it would seem to name them.
const CLEARANCE: f64 = 6.5;
/// Points closer than this look like one, which may then have several labels.
const SAME_POINT: f64 = 1.5;
/// The points at the head of the list, which no earlier label may cover and which may go further for a spot.
const PROTECTED: usize = 16;
/// In pixels of leader, the cost of covering a point whose turn is among the next few.
const COVERING_COST: f64 = 9.0;
const LOOK_AHEAD: usize = 60;
const MOST_TRIED: usize = 400;
const WIDEST_LABEL: f64 = 130.0;

/// Where labels may go.
pub struct Field<'a> {
    pub room: Rect,
    pub obstacles: &'a [Rect],
    /// What it costs, in pixels of leader, for a point's label to cover a box; `None` if it must not.
    pub clutter: &'a dyn Fn(Position, Rect) -> Option<f64>,
    pub most_labels: usize,
    /// For all but the first few labels, which are worth a longer one.
    pub longest_leader: f64,
}

pub struct Placed {
    /// Which of the points it names.
    pub index: usize,
    pub at: Position,
    pub rect: Rect,
    label: Label,
    leader: Option<Segment>,
}

impl Placed {
    /// The label with its point, for pointing at.
    pub fn hit(&self) -> Rect {
        if self.leader.is_some() { self.rect } else { self.rect.joined(Rect::around(self.at, 6.0)) }
    }

    /// Mutes the label if its term `could_be_chance`.
    pub fn set_chance(&mut self, could_be_chance: bool) {
        self.label.style = chance::label_style(self.label.style, could_be_chance);
    }

    pub fn draw_label(&self, canvas: &mut Canvas) {
        // A substitute font then changes the far end of the label, not the end by its point.
        let (x, anchor) = match self.rect.across {
            across if across.end <= self.at.0 => (across.end, Anchor::End),
            across if across.start >= self.at.0 => (across.start, Anchor::Start),
            across => (across.middle(), Anchor::Middle),
        };
        canvas.label(&self.label, x, self.rect.down.start, anchor);
    }
}

pub fn boxes(placed: &[Placed]) -> Vec<Rect> {
    placed.iter().map(|one| one.rect).collect()
}

pub fn draw_leaders(canvas: &mut Canvas, placed: &[Placed]) {
    let mut path = Path::default();
    placed.iter().filter_map(|one| one.leader).for_each(|Segment(from, to)| _ = path.through([from, to]));
    canvas.path(&path, Paint::stroke(Colour::MUTED, 0.5));
}

/// Places a label for as many of `points` as it can. They come most important first, though chosen terms jump the
/// queue.
pub fn place(canvas: &Canvas, points: &[(&str, Option<Position>)], field: &Field) -> Vec<Placed> {
    let present = points.iter().enumerate().filter_map(|(index, &(text, at))| Some((index, text, at?)));
    let (mut queue, others): (Vec<_>, Vec<_>) = present.partition(|(_, text, _)| canvas.is_chosen(text));
    let protected = queue.len() + PROTECTED;
    queue.extend(others.into_iter().take(MOST_TRIED));
    let positions: Vec<Position> = queue.iter().map(|&(.., at)| at).collect();

    let mut taken = Taken { field, placed: Vec::new(), dots: positions.iter().copied().take(protected).collect() };
    for (turn, &(index, text, at)) in queue.iter().enumerate() {
        if taken.placed.len() == field.most_labels {
            break;
        }
        let label = canvas.term(Style::SMALL, text, "", WIDEST_LABEL.min(field.room.across.length() * 0.45), 2);
        if label.lines.is_empty() || taken.hides(at) {
            continue;
        }
        let usual = DISTANCES.partition_point(|&distance| distance <= field.longest_leader);
        let distances = if turn < protected { &DISTANCES[..] } else { &DISTANCES[..usual] };
        let waiting = &positions[turn + 1..positions.len().min(turn + 1 + LOOK_AHEAD)];
        if let Some((rect, leader)) = taken.cheapest_spot(at, &label, distances, waiting) {
            taken.dots.push(at);
            taken.placed.push(Placed { index, at, rect, label, leader });
        }
    }
    taken.placed
}

fn are_one(one: Position, other: Position) -> bool {
    (one.0 - other.0).abs().max((one.1 - other.1).abs()) < SAME_POINT
}

/// The box of `label` at `distance` from `at`, and the line to it if it needs one.
fn spot(at: Position, label: &Label, (right, down): Position, distance: f64) -> (Rect, Option<Segment>) {
    let reach = if right.abs() == down.abs() { 0.75 * distance } else { distance };
    let (x, y) = (at.0 + right * reach, at.1 + down * reach);
    let span = |edge: f64, side: f64, length: f64| Span::around(edge + side * length / 2.0, length);
    let rect = Rect::new(span(x, right, label.width()), span(y, down, label.height()));
    (rect, (distance > BESIDE).then_some(Segment(at, (x - right, y))))
}

struct Taken<'a> {
    field: &'a Field<'a>,
    placed: Vec<Placed>,
    dots: Vec<Position>,
}

impl Taken<'_> {
    /// Whether a dot at `at` would touch another point's label or leader.
    fn hides(&self, at: Position) -> bool {
        let least = |other: &Placed| if are_one(other.at, at) { BESIDE - SAME_POINT } else { CLEARANCE };
        let is_on_leader = |leader: Segment| !are_one(leader.0, at) && leader.meets(Rect::around(at, 3.0));
        let is_protected = self.dots.contains(&at);
        self.placed.iter().any(|other| other.rect.is_within(least(other), at))
            || !is_protected && self.leaders().any(is_on_leader)
    }

    fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.placed.iter().map(|other| other.rect).chain(self.field.obstacles.iter().copied())
    }

    fn leaders(&self) -> impl Iterator<Item = Segment> {
        self.placed.iter().filter_map(|other| other.leader)
    }

    fn is_free(&self, at: Position, rect: Rect, leader: Option<Segment>) -> bool {
        // Two words that nearly touch would read as a phrase.
        let spaced = Rect::new(rect.across.padded(5.0), rect.down);
        let mut dots = self.dots.iter().filter(|&&dot| !are_one(dot, at));
        let blocks = |leader: Segment| {
            self.boxes().any(|other| leader.meets(other))
                || self.leaders().any(|other| !are_one(other.0, at) && leader.crosses(other))
                || self
                    .dots
                    .iter()
                    .any(|&dot| !Rect::around(dot, 8.0).is_within(0.1, at) && leader.meets(Rect::around(dot, 4.0)))
        };
        self.field.room.holds(rect)
            && !self.boxes().any(|other| other.overlaps(spaced))
            && !dots.any(|&dot| rect.is_within(CLEARANCE, dot))
            && !self.leaders().any(|other| other.meets(Rect::new(rect.across.padded(2.0), rect.down)))
            && !leader.is_some_and(blocks)
    }

    fn cheapest_spot(
        &self,
        at: Position,
        label: &Label,
        distances: &[f64],
        waiting: &[Position],
    ) -> Option<(Rect, Option<Segment>)> {
        let (mut best, mut least) = (None, f64::INFINITY);
        for &distance in distances {
            for (order, &direction) in DIRECTIONS.iter().enumerate() {
                let base = distance + 0.4 * order as f64;
                let (rect, leader) = spot(at, label, direction, distance);
                if base >= least || !self.is_free(at, rect, leader) {
                    continue;
                }
                let Some(clutter) = (self.field.clutter)(at, rect) else { continue };
                let covered = waiting.iter().filter(|&&other| !are_one(other, at) && rect.is_within(CLEARANCE, other));
                let cost = base + clutter + COVERING_COST * covered.count() as f64;
                if cost < least {
                    (best, least) = (Some((rect, leader)), cost);
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::Medium;
    use crate::figure::tests::{renderer, samples::Jumble};

    fn placed(points: &[(&str, Option<Position>)], width: f64, height: f64) -> Vec<Placed> {
        let room = Rect::new(Span::new(0.0, width), Span::new(0.0, height));
        let field = Field { room, obstacles: &[], clutter: &|_, _| Some(0.0), most_labels: 100, longest_leader: 40.0 };
        place(&Canvas::new(&renderer(), width, Medium::File), points, &field)
    }

    #[test]
    fn a_label_sits_right_of_its_point_unless_the_edge_is_there() {
        let placed = placed(&[("war", Some((50.0, 50.0))), ("peace", Some((198.0, 20.0)))], 200.0, 100.0);
        assert_eq!((placed[0].rect.across.start, placed[0].rect.down.middle()), (54.0, 50.0));
        assert!((placed[1].rect.across.end - 194.0).abs() < 1e-9);
    }

    #[test]
    fn when_only_one_label_fits_it_is_the_first() {
        let placed = placed(&[("absent", None), ("0000", Some((2.0, 7.0))), ("1111", Some((2.0, 7.0)))], 54.0, 14.0);
        assert_eq!(placed.iter().map(|one| one.index).collect::<Vec<_>>(), [1]);
    }

    #[test]
    fn in_a_crowd_no_label_covers_a_labelled_point_or_a_leader() {
        let mut jumble = Jumble::new(3);
        let points: Vec<_> = (0..400)
            .map(|_| ("term", Some((100.0 + 100.0 * jumble.share(), 100.0 + 100.0 * jumble.share()))))
            .collect();
        let placed = placed(&points, 300.0, 300.0);
        assert!(placed.len() >= 20, "{}", placed.len());
        for (one, other) in placed.iter().flat_map(|one| placed.iter().map(move |other| (one, other))) {
            assert!(!one.rect.is_within(2.0, other.at));
            assert!(one.index == other.index || !other.leader.is_some_and(|leader| leader.meets(one.rect)));
        }
    }
}
