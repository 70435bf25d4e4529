//! What a scene is made of, and setting scenes beside each other.

use nimstring_solver::StringId;
use unicode_width::UnicodeWidthStr;

use super::geometry::Point;
use crate::figures::picture::Tag;

pub(crate) const COIN_RADIUS: f64 = 0.15;
pub(crate) const TEXT_HEIGHT: f64 = 0.26;
/// The space between two scenes, and the width at which a row of them is full.
const GAP: f64 = 0.7;
const PAGE_WIDTH: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pen {
    String,
    /// A best cut: thicker as well as coloured.
    Marked,
    Wall,
    Faint,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    Plain,
    Marked,
    Faint,
    Italic,
}

impl Pen {
    pub(super) fn for_string(tag: Option<&Tag>) -> Self {
        if tag.is_some_and(|tag| tag.is_best) {
            Self::Marked
        } else {
            Self::String
        }
    }
}

impl Ink {
    pub(super) fn for_tag(tag: &Tag) -> Self {
        if tag.is_best {
            Self::Marked
        } else {
            Self::Plain
        }
    }
}

pub(crate) enum Mark {
    /// With an arrowhead at each end that is tied to the ground.
    Stroke {
        points: Vec<Point>,
        pen: Pen,
        arrows: [bool; 2],
    },
    Coin(Point),
    Dot(Point),
    Cloud(Vec<Point>),
    Text(Point, String, Ink),
}

/// A thing of the field that has a place in a scene.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// The first or the second end of a string.
    End { string: StringId, side: usize },
    /// The middle of an instance of an unknown.
    Cloud(usize),
}

#[derive(Default)]
pub struct Scene {
    pub(crate) marks: Vec<Mark>,
    /// Those of a field that is not a board.
    pub(crate) anchors: Vec<(Anchor, Point)>,
}

impl From<Vec<Mark>> for Scene {
    fn from(marks: Vec<Mark>) -> Self {
        Self {
            marks,
            anchors: Vec::new(),
        }
    }
}

pub(crate) fn text_size(text: &str) -> Point {
    Point::new(TEXT_HEIGHT * 0.6 * text.width() as f64, TEXT_HEIGHT)
}

/// Two decimals, so that figures are the same on every machine.
pub(crate) fn decimal(number: f64) -> String {
    let rounded = (number * 100.0 + 1e-6).round() / 100.0;
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

impl Mark {
    fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Self::Stroke { points, .. } | Self::Cloud(points) => points,
            Self::Coin(at) | Self::Dot(at) | Self::Text(at, ..) => std::slice::from_mut(at),
        }
    }

    fn extremes(&self) -> Vec<Point> {
        let around = |at: Point, half: Point| vec![at - half, at + half];
        match self {
            Self::Stroke { points, .. } | Self::Cloud(points) => points.clone(),
            Self::Coin(at) | Self::Dot(at) => around(*at, Point::new(COIN_RADIUS, COIN_RADIUS)),
            Self::Text(at, text, _) => around(*at, text_size(text) * 0.5),
        }
    }
}

impl Scene {
    /// The top left and bottom right corners.
    pub(crate) fn corners(&self) -> [Point; 2] {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let points = self.marks.iter().flat_map(Mark::extremes);
            let further = |a: Point, b: Point| Point::new(pick(a.x, b.x), pick(a.y, b.y));
            points.reduce(further).unwrap_or_default()
        };
        [extreme(f64::min), extreme(f64::max)]
    }

    fn size(&self) -> Point {
        let [low, high] = self.corners();
        high - low
    }

    /// Adds another scene's marks, moved by `shift`.
    pub(super) fn add(&mut self, mut other: Self, shift: Point) {
        let anchored = other.anchors.iter_mut().map(|(_, point)| point);
        for point in other
            .marks
            .iter_mut()
            .flat_map(Mark::points_mut)
            .chain(anchored)
        {
            *point = *point + shift;
        }
        self.anchors.append(&mut other.anchors);
        self.marks.append(&mut other.marks);
    }

    /// Sets scenes side by side, in rows about as wide as a page.
    pub(super) fn packed(scenes: Vec<Self>) -> Self {
        let mut whole = Self::default();
        let mut top = 0.0;
        for row in rows(scenes) {
            let height = row.iter().map(|scene| scene.size().y).fold(0.0, f64::max);
            let mut left = 0.0;
            for scene in row {
                let size = scene.size();
                let shift = Point::new(left, top + (height - size.y) / 2.0) - scene.corners()[0];
                whole.add(scene, shift);
                left += size.x + GAP;
            }
            top += height + GAP;
        }
        whole
    }
}

fn rows(scenes: Vec<Scene>) -> Vec<Vec<Scene>> {
    let mut rows: Vec<Vec<Scene>> = Vec::new();
    let mut row_width = 0.0;
    for scene in scenes {
        let width = scene.size().x;
        match rows.last_mut() {
            Some(row) if row_width + width <= PAGE_WIDTH => row.push(scene),
            _ => {
                rows.push(vec![scene]);
                row_width = 0.0;
            }
        }
        row_width += width + GAP;
    }
    rows
}
