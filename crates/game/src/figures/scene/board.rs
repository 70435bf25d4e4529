//! A board as a scene, at its grid's own coordinates.

use super::geometry::Point;
use super::marks::{Ink, Mark, Pen, Scene};
use crate::board::{Board, Line, Size};
use crate::figures::picture::Tag;
use crate::play::Player;

/// The side of a box: a little more than a string, to leave room for labels.
const SIDE: f64 = 1.2;

fn at(col: f64, row: f64) -> Point {
    Point::new(col, row) * SIDE
}

fn dots(line: Line) -> [Point; 2] {
    let from = at(line.col as f64, line.row as f64);
    [
        from,
        from + if line.horizontal {
            at(1.0, 0.0)
        } else {
            at(0.0, 1.0)
        },
    ]
}

fn centre(size: Size, index: usize) -> Point {
    at(
        (index % size.cols) as f64 + 0.5,
        (index / size.cols) as f64 + 0.5,
    )
}

fn plain_stroke(line: Line, pen: Pen) -> Mark {
    Mark::Stroke {
        points: dots(line).into(),
        pen,
        arrows: [false; 2],
    }
}

fn middle(line: Line) -> Point {
    let [from, to] = dots(line);
    (from + to) * 0.5
}

fn tag_text(line: Line, tag: &Tag) -> Mark {
    Mark::Text(middle(line), tag.caption.to_string(), Ink::for_tag(tag))
}

fn owner_texts(size: Size, owners: &[Option<Player>]) -> impl Iterator<Item = Mark> {
    owners.iter().enumerate().filter_map(move |(index, owner)| {
        let digit = owner.map(Player::digit)?;
        Some(Mark::Text(centre(size, index), digit.into(), Ink::Italic))
    })
}

pub(super) fn boxes(board: &Board, owners: &[Option<Player>], tags: &[Tag]) -> Scene {
    let size = board.size();
    let mut marks = Vec::new();
    for line in size.lines() {
        let pen = if board.is_drawn(line) {
            Pen::Wall
        } else {
            Pen::Faint
        };
        marks.push(plain_stroke(line, pen));
    }
    for (line, tag) in board.undrawn().zip(tags) {
        if tag.is_best {
            marks.push(plain_stroke(line, Pen::Marked));
        }
        marks.push(tag_text(line, tag));
    }
    for row in 0..=size.rows {
        marks.extend((0..=size.cols).map(|col| Mark::Dot(at(col as f64, row as f64))));
        let number = (size.rows + 1 - row).to_string();
        marks.push(Mark::Text(at(-0.35, row as f64), number, Ink::Faint));
    }
    for col in 0..=size.cols {
        let below = at(col as f64, size.rows as f64 + 0.35);
        marks.push(Mark::Text(below, Size::column_name(col), Ink::Faint));
    }
    marks.extend(owner_texts(size, owners));
    marks.into()
}

/// The string across an undrawn line. One that leads to the ground stops a little short.
fn string(size: Size, line: Line, tag: Option<&Tag>) -> Mark {
    let across = if line.horizontal {
        at(0.0, 0.5)
    } else {
        at(0.5, 0.0)
    };
    let arrows = size.boxes_beside(line).map(|beside| beside.is_none());
    let [before, after] = arrows.map(|is_ground| if is_ground { 0.7 } else { 1.0 });
    Mark::Stroke {
        points: vec![
            middle(line) - across * before,
            middle(line) + across * after,
        ],
        pen: Pen::for_string(tag),
        arrows,
    }
}

pub(super) fn coins(board: &Board, owners: &[Option<Player>], tags: &[Tag]) -> Scene {
    let size = board.size();
    let mut marks = Vec::new();
    for (index, line) in board.undrawn().enumerate() {
        marks.push(string(size, line, tags.get(index)));
    }
    let open_boxes = (0..size.box_count()).filter(|&index| !board.is_complete(index));
    marks.extend(open_boxes.map(|index| Mark::Coin(centre(size, index))));
    marks.extend(
        board
            .undrawn()
            .zip(tags)
            .map(|(line, tag)| tag_text(line, tag)),
    );
    marks.extend(owner_texts(size, owners));
    marks.into()
}

/// Both views, with their rows level.
pub(super) fn side_by_side(board: &Board, owners: &[Option<Player>], tags: &[Tag]) -> Scene {
    let mut scene = boxes(board, owners, tags);
    let to_the_right = at(board.size().cols as f64 + 1.2, 0.0);
    scene.add(coins(board, owners, tags), to_the_right);
    scene
}
