//! A Dots-and-Boxes board: its lines, owners, turn and history.

use std::fmt;

use crate::fault::{Result, fault};
use crate::limits::{BOARD_BOXES, BOARD_SIDE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    #[default]
    First,
    Second,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn digit(self) -> char {
        ['1', '2'][self as usize]
    }
}

/// The line going right, or down, from a dot. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub horizontal: bool,
    pub row: usize,
    pub col: usize,
}

/// A board's size in boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{} boxes", self.rows, self.cols)
    }
}

impl Size {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if rows == 0 || cols == 0 {
            Err(fault!("a board needs at least one row and one column of boxes"))
        } else if rows.max(cols) > BOARD_SIDE || rows * cols > BOARD_BOXES {
            Err(fault!(
                "a board of {rows}x{cols} boxes is past the limit of {BOARD_BOXES} boxes, and {BOARD_SIDE} to a side"
            ))
        } else {
            Ok(Self { rows, cols })
        }
    }

    pub fn line_count(self) -> usize {
        2 * self.rows * self.cols + self.rows + self.cols
    }

    /// The horizontals row by row from the top, then the verticals: the order of the 0/1 text.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let grid = |horizontal, rows, cols| {
            (0..rows).flat_map(move |row| (0..cols).map(move |col| Line { horizontal, row, col }))
        };
        grid(true, self.rows + 1, self.cols).chain(grid(false, self.rows, self.cols + 1))
    }

    pub fn index(self, Line { horizontal, row, col }: Line) -> Option<usize> {
        if horizontal {
            (row <= self.rows && col < self.cols).then(|| row * self.cols + col)
        } else {
            (row < self.rows && col <= self.cols)
                .then(|| (self.rows + 1) * self.cols + row * (self.cols + 1) + col)
        }
    }

    /// The boxes on both sides of a line, numbered row by row. `None` is off the board.
    pub fn boxes_beside(self, Line { horizontal, row, col }: Line) -> [Option<usize>; 2] {
        let at = |row: usize, col: usize| (row < self.rows && col < self.cols).then(|| row * self.cols + col);
        [if horizontal { at(row.wrapping_sub(1), col) } else { at(row, col.wrapping_sub(1)) }, at(row, col)]
    }

    /// A box's top, bottom, left and right.
    pub fn sides(self, index: usize) -> [Line; 4] {
        let (row, col) = (index / self.cols, index % self.cols);
        [(true, row, col), (true, row + 1, col), (false, row, col), (false, row, col + 1)]
            .map(|(horizontal, row, col)| Line { horizontal, row, col })
    }

    /// `a` to `z`, then `aa`.
    pub fn column_name(col: usize) -> String {
        let letter = |n: usize| char::from(b'a' + n as u8);
        (col / 26).checked_sub(1).map(letter).into_iter().chain([letter(col % 26)]).collect()
    }

    fn dot_name(self, row: usize, col: usize) -> String {
        format!("{}{}", Self::column_name(col), self.rows + 1 - row)
    }

    pub fn line_name(self, Line { horizontal, row, col }: Line) -> String {
        self.dot_name(row + usize::from(!horizontal), col)
            + &self.dot_name(row, col + usize::from(horizontal))
    }

    /// A box is named after its bottom left dot.
    pub fn box_name(self, index: usize) -> String {
        self.dot_name(index / self.cols + 1, index % self.cols)
    }

    /// The line from a dot counted from 0 at the bottom left, going right or up.
    pub fn line_from_bottom(self, horizontal: bool, up: usize, col: usize) -> Option<Line> {
        let line =
            Line { horizontal, row: self.rows.checked_sub(up.checked_add(usize::from(!horizontal))?)?, col };
        self.index(line).map(|_| line)
    }

    /// Reads `a1b1`, `B1-A1` and the like as whether the line is horizontal, and its first dot as (up, column).
    pub fn read_line_name(text: &str) -> Option<(bool, usize, usize)> {
        fn dot(text: &str) -> Option<((usize, usize), &str)> {
            let (letters, rest) =
                text.split_at(text.find(|c: char| !c.is_ascii_lowercase()).filter(|n| (1..=2).contains(n))?);
            let (digits, rest) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            let col = letters.bytes().fold(0, |col, letter| col * 26 + usize::from(letter - b'a') + 1);
            Some(((digits.parse::<usize>().ok()?.checked_sub(1)?, col - 1), rest))
        }
        let text = text.to_ascii_lowercase();
        let (a, rest) = dot(&text)?;
        let (b, rest) = dot(rest.strip_prefix('-').unwrap_or(rest))?;
        let (up, col) = a.min(b);
        (rest.is_empty() && a.0.abs_diff(b.0).saturating_add(a.1.abs_diff(b.1)) == 1).then_some((
            a.0 == b.0,
            up,
            col,
        ))
    }

    pub fn line_named(self, text: &str) -> Option<Line> {
        Self::read_line_name(text)
            .and_then(|(horizontal, up, col)| self.line_from_bottom(horizontal, up, col))
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub size: Size,
    drawn: Vec<bool>,
    /// `None` for an open box, and for a complete one whose owner is not known.
    pub owners: Vec<Option<Player>>,
    pub mover: Player,
    /// The lines played since the position was set up.
    history: Vec<(Line, Player)>,
    pub players: [String; 2],
    /// The lines that a problem's file marks as its answers.
    pub marked: Vec<Line>,
}

impl Board {
    pub fn default_players() -> [String; 2] {
        ["First", "Second"].map(String::from)
    }

    pub fn new(size: Size) -> Self {
        let (drawn, owners) = (vec![false; size.line_count()], vec![None; size.rows * size.cols]);
        Self {
            size,
            drawn,
            owners,
            mover: Player::First,
            history: Vec::new(),
            players: Self::default_players(),
            marked: Vec::new(),
        }
    }

    /// A board from its 0/1 text, in which spaces mean nothing.
    pub fn from_bits(size: Size, bits: &str) -> Result<Self> {
        let bit = |c| {
            if matches!(c, '0' | '1') {
                Ok(c == '1')
            } else {
                Err(fault!("lines are written with 0 and 1, not `{c}`"))
            }
        };
        let drawn: Vec<bool> = bits.chars().filter(|c| !c.is_whitespace()).map(bit).collect::<Result<_>>()?;
        if drawn.len() != size.line_count() {
            return Err(fault!(
                "a board of {size} has {} lines, but this gives {}",
                size.line_count(),
                drawn.len()
            )
            .help("sizes count boxes, not dots; the horizontal lines come first, row by row from the top"));
        }
        Ok(Self { drawn, ..Self::new(size) })
    }

    pub fn bits(&self) -> String {
        self.drawn.iter().map(|&drawn| if drawn { '1' } else { '0' }).collect()
    }

    /// Each box as `1`, `2` or `.`, row by row.
    pub fn owners_text(&self) -> String {
        self.owners.iter().map(|owner| owner.map_or('.', Player::digit)).collect()
    }

    pub fn set_owners(&mut self, text: &str) -> Result<()> {
        let marks: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        if marks.len() != self.owners.len() || marks.iter().any(|mark| !"12.".contains(*mark)) {
            return Err(fault!(
                "owners are written as `1`, `2` or `.` for each of the {} boxes",
                self.owners.len()
            ));
        }
        self.owners = marks
            .iter()
            .map(|&mark| Player::BOTH.into_iter().find(|player| player.digit() == mark))
            .collect();
        match (0..marks.len()).find(|&index| marks[index] != '.' && !self.is_complete(index)) {
            Some(index) => Err(fault!("box {} has an owner but is not complete", self.size.box_name(index))),
            None => Ok(()),
        }
    }

    pub fn is_drawn(&self, line: Line) -> bool {
        self.size.index(line).is_some_and(|index| self.drawn[index])
    }

    /// Sets up a line, which is not a move.
    pub fn set(&mut self, line: Line, drawn: bool) {
        if let Some(index) = self.size.index(line) {
            self.drawn[index] = drawn;
        }
    }

    pub fn undrawn(&self) -> impl Iterator<Item = Line> {
        self.size.lines().filter(|&line| !self.is_drawn(line))
    }

    pub fn is_complete(&self, index: usize) -> bool {
        self.size.sides(index).into_iter().all(|side| self.is_drawn(side))
    }

    pub fn boxes(&self, player: Player) -> usize {
        self.owners.iter().filter(|&&owner| owner == Some(player)).count()
    }

    pub fn history(&self) -> &[(Line, Player)] {
        &self.history
    }

    /// Draws an undrawn line as the mover.
    pub fn play(&mut self, line: Line) {
        self.set(line, true);
        self.history.push((line, self.mover));
        let completed: Vec<_> = self
            .size
            .boxes_beside(line)
            .into_iter()
            .flatten()
            .filter(|&index| self.is_complete(index))
            .collect();
        completed.iter().for_each(|&index| self.owners[index] = Some(self.mover));
        if completed.is_empty() {
            self.mover = self.mover.other();
        }
    }

    /// The position before the first move of the history.
    pub fn start(&self) -> Self {
        let mut start = self.clone();
        while let Some((line, player)) = start.history.pop() {
            start.set(line, false);
            start.size.boxes_beside(line).into_iter().flatten().for_each(|index| start.owners[index] = None);
            start.mover = player;
        }
        start
    }
}
