//! Games as lists of moves: plain lists, OpenSpiel's actions and playthroughs, and Little Golem links.

use super::{Input, below_title, pattern};
use crate::fault::{Result, fault};
use crate::model::{Board, Figure, Line, Player, Size};

/// A line as a record writes it, before the board's size is known.
#[derive(Clone, Copy)]
enum Written {
    FromTop(Line),
    /// Whether horizontal, then the row from the bottom and the column of its first dot.
    FromBottom(bool, usize, usize),
    /// A place in the 0/1 text.
    Index(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Recorded<'a> {
    /// Where errors point.
    pub text: &'a str,
    line: Written,
    player: Option<Player>,
}

impl Recorded<'_> {
    /// The same move, found at another place.
    pub fn at(self, text: &str) -> Recorded<'_> {
        Recorded { text, line: self.line, player: self.player }
    }
}

impl Written {
    fn on(self, size: Size) -> Option<Line> {
        match self {
            Self::FromTop(line) => size.index(line).map(|_| line),
            Self::FromBottom(horizontal, up, col) => size.line_from_bottom(horizontal, up, col),
            Self::Index(index) => size.lines().nth(index),
        }
    }

    /// The rows and columns that a board needs to hold the line.
    fn extent(self) -> (usize, usize) {
        match self {
            Self::FromTop(Line { horizontal, row, col }) | Self::FromBottom(horizontal, row, col) => {
                (row + usize::from(!horizontal), col + usize::from(horizontal))
            }
            Self::Index(_) => (0, 0),
        }
    }
}

/// Reads the move that `text` starts with: `P1(h,0,1)`, `h,0,1`, `r(a2,h)`, `a1b1` or `a1-b1`.
pub(super) fn leading_move(text: &str) -> Option<Recorded<'_>> {
    let forms = pattern!(
        r#"(?i)^(?:(?:P([12]) ?\( ?)?([hv])[ "]?[,;\t][ "]?(\d{1,3})[ "]?[,;\t][ "]?(\d{1,3})\b(?: ?\))?|([rb]) ?\( ?([a-z]{1,2})(\d{1,3}) ?, ?([hv]) ?\)|([a-z]{1,2}\d{1,3}-?[a-z]{1,2}\d{1,3})\b)"#
    );
    let found = forms.captures(text)?;
    let group = |index: usize| found.get(index).map(|group| group.as_str().to_lowercase());
    let number = |index: usize| group(index)?.parse::<usize>().ok();
    let line = if let Some(direction) = group(2) {
        Written::FromTop(Line { horizontal: direction == "h", row: number(3)?, col: number(4)? })
    } else if let Some(direction) = group(8) {
        let col = (0..=crate::limits::BOARD_SIDE).find(|&col| Some(Size::column_name(col)) == group(6))?;
        Written::FromBottom(direction == "h", number(7)?.checked_sub(1)?, col)
    } else {
        Size::read_line_name(&found[9])
            .map(|(horizontal, up, col)| Written::FromBottom(horizontal, up, col))?
    };
    let player = group(1)
        .or(group(5))
        .map(|mark| if mark == "1" || mark == "r" { Player::First } else { Player::Second });
    Some(Recorded { text: found.get(0)?.as_str(), line, player })
}

/// Plays the moves, refusing any that is off the board, repeated or out of turn.
pub(super) fn replay(input: &Input, mut board: Board, moves: &[Recorded]) -> Result<Board> {
    for (number, recorded) in (1..).zip(moves) {
        let refuse = |why: String| input.fault_at(recorded.text, fault!("move {number} {why}"));
        let line = recorded
            .line
            .on(board.size)
            .ok_or_else(|| refuse(format!("is not a line of a board of {}", board.size)))?;
        if board.is_drawn(line) {
            return Err(refuse(format!("draws {} a second time", board.size.line_name(line))));
        }
        match recorded.player {
            Some(player) if number == 1 => board.mover = player,
            Some(player) if player != board.mover => {
                return Err(refuse("is out of turn".into())
                    .help("who completes a box moves again; is a move missing before this one?"));
            }
            _ => {}
        }
        board.play(line);
    }
    Ok(board)
}

/// Skips separators and move numbers such as `12.`.
fn skip_filler(text: &str) -> &str {
    &text[pattern!(r#"^(?:[\s,;"]|\d+[.):]\s*)*"#).find(text).map_or(0, |filler| filler.end())..]
}

pub(super) fn read_list(input: &mut Input) -> Option<Result<Figure>> {
    let (title, rows) = below_title(&input.source.text, |row| leading_move(skip_filler(row)).is_some())?;
    let mut moves = Vec::new();
    // A line above the first move that has anything like a move in it is no title.
    let like_a_move = pattern!(r"(?i)P\d\(|\b[rb]\(|\b[hv],\d|\b[a-z]\d+-?[a-z]\w\b|\b[a-z]\w-?[a-z]\d+\b");
    if let Some(broken) = title.iter().find(|row| like_a_move.is_match(row)) {
        return Some(Err(input.fault_at(
            broken,
            fault!("this line does not start with a move").help("if it is a title, start it with `#`"),
        )));
    }
    for row in &rows {
        let mut rest = skip_filler(row.split('#').next().unwrap_or(row));
        while !rest.is_empty() {
            let Some(recorded) = leading_move(rest) else {
                let word = rest.split_whitespace().next().unwrap_or(rest);
                return Some(Err(input.fault_at(
                    word,
                    fault!("this is not a move")
                        .help("a move is written `a1b1`, `a1-b1`, `h,0,1` or `P1(h,0,1)`"),
                )));
            };
            moves.push(recorded);
            rest = skip_filler(&rest[recorded.text.len()..]);
        }
    }
    // A finished game shows its own size. Any other could be on a larger board.
    let size = input.stated_size(input.above(rows[0])).unwrap_or_else(|| {
        let (rows, cols) = moves
            .iter()
            .map(|recorded| recorded.line.extent())
            .fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let size = Size::new(rows, cols)?;
        if moves.len() >= size.line_count() { Ok(size) } else { Err(input.no_size("the game is unfinished")) }
    });
    Some(size.and_then(|size| replay(input, Board::new(size), &moves)).map(Figure::from))
}

pub(super) fn read_playthrough(input: &mut Input) -> Option<Result<Figure>> {
    let text = &input.source.text;
    let starts = |row: &str, prefix: &str| {
        row.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let parameters = super::rows(text).find(|row| starts(row, "GetParameters()"))?;
    let side =
        |pattern: &regex_lite::Regex| pattern.captures(parameters).and_then(|found| found[1].parse().ok());
    let (Some(rows), Some(cols)) =
        (side(pattern!(r"(?i)num_rows ?= ?(\d+)")), side(pattern!(r"(?i)num_cols ?= ?(\d+)")))
    else {
        return Some(Err(
            input.fault_at(parameters, fault!("these parameters lack `num_rows` or `num_cols`"))
        ));
    };
    let moves = super::rows(text).filter(|row| starts(row, "action:")).map(|row| {
        let index = row["action:".len()..]
            .trim()
            .parse()
            .map_err(|_| input.fault_at(row, fault!("an action is one number")))?;
        Ok(Recorded { text: row, line: Written::Index(index), player: None })
    });
    let board = moves
        .collect::<Result<Vec<_>>>()
        .and_then(|moves| replay(input, Board::new(Size::new(rows, cols)?), &moves));
    Some(board.and_then(|board| match super::rows(text).last() {
        Some(last) if board.undrawn().next().is_some() => {
            Err(input.fault_at(last, fault!("the playthrough stops before the game's end")))
        }
        _ => Ok(board.into()),
    }))
}

/// `5,f3h9...`: squares of a grid on which dots, lines and boxes alternate.
pub(super) fn read_little_golem(input: &mut Input) -> Option<Result<Figure>> {
    let link = pattern!(r#"(?i)^"?(?:http\S*#)?(\d{1,2}) ?, ?([a-z]\d+[a-z][^"]*)"?$"#);
    let (_, rows) = below_title(&input.source.text, |row| link.is_match(row))?;
    let found = link.captures(rows[0]).filter(|_| rows.len() == 1)?;
    let (side, mut rest, mut moves) = (found[1].parse().ok()?, found.get(2)?.as_str(), Vec::new());
    while !rest.is_empty() {
        let square = pattern!(r"^[a-zA-Z][1-9]\d?").find(rest).map(|square| square.as_str());
        let place = square.and_then(|square| {
            Some((
                usize::from(square.as_bytes()[0].to_ascii_lowercase() - b'a'),
                square[1..].parse::<usize>().ok()? - 1,
            ))
        });
        let (Some(text), Some((x, y))) = (square, place.filter(|(x, y)| (x + y) % 2 == 1)) else {
            return Some(Err(
                input.fault_at(square.unwrap_or(rest), fault!("move {} is not a line", moves.len() + 1))
            ));
        };
        moves.push(Recorded { text, line: Written::FromBottom(x % 2 == 1, y / 2, x / 2), player: None });
        rest = &rest[text.len()..];
    }
    Some(Size::new(side, side).and_then(|size| replay(input, Board::new(size), &moves)).map(Figure::from))
}
