//! A scatter plot: a grey cloud of every point, under the important ones with their names.

use super::axis::{self, Upward};
use super::canvas::{Canvas, Mark, Paint};
use super::coverage::Coverage;
use super::geometry::{Position, Rect, Segment, Span};
use super::key::{self, Sample};
use super::numeric_axis::{Frame, NumericAxis};
use super::palette::Colour;
use super::placer::{self, Field, Placed};
use super::plot::Draw;
use super::ranked::BY_SIDE;
use super::text::{Anchor, Style};
use super::writer::Path;
use super::{Guide, Scatter};

const MOST_LABELS: usize = 100;
const THUMBNAIL_LABELS: usize = 10;
const GUIDE: Paint = Paint::stroke(Colour::MUTED, 0.8).dashed();
const NAMED_WIDTH: f64 = 4.4;
/// In pixels of leader, the cost of each point of the cloud under a label.
const CLOUD_COST: f64 = 1.5;

fn points(scatter: &Scatter) -> impl Iterator<Item = [f64; 2]> {
    scatter.cloud.iter().copied().chain(scatter.named.iter().map(|point| point.at))
}

fn levels(scatter: &Scatter) -> &[f64] {
    match &scatter.guide {
        Some((Guide::Levels(levels), _)) => levels,
        _ => &[],
    }
}

fn has_diagonal(scatter: &Scatter) -> bool {
    matches!(scatter.guide, Some((Guide::Diagonal, _))) && scatter.x.kind == scatter.y.kind
}

/// The frame of a plot that spans `down`, with the labels left of it.
fn frame(canvas: &Canvas, scatter: &Scatter, down: Span) -> (Frame, Upward) {
    let [x, y] = if has_diagonal(scatter) {
        [NumericAxis::new(scatter.x.kind, points(scatter).flatten()); 2]
    } else {
        let heights = points(scatter).map(|[_, y]| y).chain(levels(scatter).iter().copied());
        [NumericAxis::new(scatter.x.kind, points(scatter).map(|[x, _]| x)), NumericAxis::new(scatter.y.kind, heights)]
    }
    .map(NumericAxis::padded);
    let (upward, area) = (y.upward(canvas, down.length()), canvas.area());
    (Frame { plot: Rect::new(Span::new(area.start + upward.width(), area.end), down), x, y }, upward)
}

impl Draw for Scatter {
    fn draw(&self, canvas: &mut Canvas, top: f64) -> f64 {
        let area = canvas.area();
        let height = (area.length() * if has_diagonal(self) { 0.82 } else { 0.72 }).clamp(290.0, 600.0);
        let (frame, upward) = frame(canvas, self, Span::sized(0.0, height));
        let across = frame.plot.across;

        let mut y = canvas.paragraph(&self.y.full_title(), area, top, Style::SMALL.bold()) + 4.0;
        y = draw_direction(canvas, self, 1, across, y) + axis::HALF_LABEL;
        let frame = Frame { plot: Rect::new(across, Span::sized(y, height)), ..frame };
        draw_plot(canvas, self, &frame, &upward, MOST_LABELS);
        y = draw_direction(canvas, self, 0, across, frame.plot.down.end + 2.0) + 3.0;
        y = frame.foot(canvas).draw_below(canvas, across, y);
        y = axis::draw_title(canvas, &self.x.full_title(), across, y);

        let cloud = (Sample::Dot(Paint::fill(Colour::CLOUD)), &self.cloud_meaning);
        let guide = self.guide.as_ref().map(|(_, meaning)| (Sample::line(GUIDE), meaning));
        let entries = [cloud].into_iter().chain(guide).filter(|(_, meaning)| !meaning.is_empty());
        key::draw(canvas, &entries.map(|(sample, meaning)| (sample, meaning.clone())).collect::<Vec<_>>(), y + 6.0)
    }

    fn thumbnail(&self, canvas: &mut Canvas, down: Span) {
        let (frame, upward) = frame(canvas, self, axis::thumbnail_plot(down));
        draw_plot(canvas, self, &frame, &upward, THUMBNAIL_LABELS);
        frame.foot(canvas).draw_below(canvas, frame.plot.across, frame.plot.down.end + 4.0);
    }
}

/// What it means to lie low (side 0) or high, on a line of its own so that it covers no point. Returns its bottom.
fn draw_direction(canvas: &mut Canvas, scatter: &Scatter, side: usize, across: Span, top: f64) -> f64 {
    const INDENT: f64 = 12.0;
    let Some(directions) = &scatter.directions else { return top };
    let label = canvas.set(Style::SMALL.bold()).wrap(&directions[side], across.length() - INDENT, 4);
    // Under a diagonal is the lower right corner.
    let x = if side == 0 && has_diagonal(scatter) { across.end - label.width() - INDENT } else { across.start };
    let (y, ahead) = (top + Style::SMALL.line_height() / 2.0, if side == 0 { 3.0 } else { -3.0 });
    let arrowhead = [(x, y - ahead), (x + 3.8, y + ahead), (x + 7.6, y - ahead)];
    canvas.path(Path::default().polygon(arrowhead), Paint::fill(BY_SIDE[side]));
    canvas.label(&label, x + INDENT, top, Anchor::Start).down.end.max(top + Style::SMALL.line_height())
}

fn draw_plot(canvas: &mut Canvas, scatter: &Scatter, frame: &Frame, upward: &Upward, most_labels: usize) {
    let Rect { across, down } = frame.plot;
    let diagonal = has_diagonal(scatter).then_some(Segment((across.start, down.end), (across.end, down.start)));
    let cloud = Coverage::new(frame.plot, points(scatter).filter_map(|point| frame.at(point)));
    let clutter = |_, rect: Rect| {
        (!diagonal.is_some_and(|line| line.meets(rect))).then(|| CLOUD_COST * f64::from(cloud.count(rect)))
    };
    let named: Vec<_> = scatter.named.iter().map(|point| (point.term.as_str(), frame.at(point.at))).collect();
    let placed = placer::place(
        canvas,
        &named,
        &Field { room: frame.plot, obstacles: &[], clutter: &clutter, most_labels, longest_leader: 30.0 },
    );
    let labels = placer::boxes(&placed);

    upward.draw_avoiding(canvas, frame.plot, &labels);
    cloud.draw(canvas, Colour::CLOUD, most_labels == THUMBNAIL_LABELS);
    let heights: Vec<f64> = levels(scatter).iter().filter_map(|&level| frame.y_at(level)).collect();
    heights.iter().for_each(|&y| canvas.horizontal_avoiding(across, y, &labels, GUIDE));
    if let Some(Segment(from, to)) = diagonal {
        canvas.path(Path::default().through([from, to]), GUIDE);
    }
    let divide = Span::holding(heights).map(|band| Segment((across.start, band.middle()), (across.end, band.middle())));
    let divide = diagonal.or(divide);
    draw_named(canvas, &placed, |at| divide.is_none_or(|line| line.side_of(at) <= 0.0));
    for one in &placed {
        let tip = &scatter.named[one.index].tip;
        canvas.mark(Mark { tip, link: None, hit: one.hit() }, |canvas| one.draw_label(canvas));
    }
}

fn draw_named(canvas: &mut Canvas, placed: &[Placed], is_high: impl Fn(Position) -> bool) {
    placer::draw_leaders(canvas, placed);
    for (side, colour) in BY_SIDE.into_iter().enumerate() {
        let dots = placed.iter().map(|one| one.at).filter(|&at| usize::from(is_high(at)) == side);
        canvas.dots(dots, colour, NAMED_WIDTH);
    }
}
