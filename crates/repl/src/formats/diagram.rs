//! One reader for every drawing of a board in text: rows of evenly spaced dots, with rows of boxes between.

use super::{Input, pattern};
use crate::fault::{Fault, Result, fault};
use crate::model::{Board, Figure, Line, Player, Size};

const DOTS: &str = "+.oO*·•●∙┌┬┐├┼┤└┴┘";
const ACROSS: &str = "-=_─━–—";
/// OpenSpiel draws stubs where a line is missing.
const BLANK: &str = " ╴╶╵╷";
const DOWN: &str = "|Ii!│┃";
const TAB: usize = 8;
/// No real diagram is wider, so nothing past this column is looked at.
const MOST_COLUMNS: usize = 4096;

/// Pairs of owners' marks, the players' names, and who moves unless the text says.
const SIDES: [(&str, [&str; 2], Player); 5] = [
    ("12", ["First", "Second"], Player::First),
    ("hc", ["Human", "Computer"], Player::Second),
    ("rb", ["Red", "Blue"], Player::Second),
    ("ab", ["A", "B"], Player::First),
    ("xo", ["X", "O"], Player::First),
];

/// A line of text by columns. Each cell is a slice of the source, so that errors can point at it.
struct Row<'a> {
    text: &'a str,
    cells: Vec<(char, &'a str)>,
}

/// Where the dots of a row are.
#[derive(Clone, Copy, PartialEq)]
struct Dots {
    start: usize,
    pitch: usize,
    count: usize,
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Self {
        let mut cells = Vec::new();
        for (at, c) in text.trim_end().char_indices().take(MOST_COLUMNS) {
            let width = if c == '\t' { TAB - cells.len() % TAB } else { 1 };
            cells.extend(std::iter::repeat_n(
                (if c.is_whitespace() { ' ' } else { c }, &text[at..at + c.len_utf8()]),
                width,
            ));
        }
        Self { text, cells }
    }

    fn at(&self, column: usize) -> char {
        self.cells.get(column).map_or(' ', |cell| cell.0)
    }

    fn slice(&self, column: usize) -> &'a str {
        self.cells.get(column).or(self.cells.last()).map_or(self.text, |cell| cell.1)
    }

    fn is_dot(&self, column: usize) -> bool {
        DOTS.contains(self.at(column))
    }

    /// The dots, if the row starts with two or more, perhaps after a coordinate.
    fn dots(&self) -> Option<Dots> {
        let skip = |from: usize, test: &dyn Fn(char) -> bool| {
            (from..self.cells.len()).find(|&column| !test(self.at(column)))
        };
        let mut start = skip(0, &|c| c == ' ')?;
        if !self.is_dot(start) {
            let label =
                skip(start, &|c| c.is_ascii_alphanumeric()).filter(|end| (1..=3).contains(&(end - start)))?;
            start = skip(label, &|c| c == ' ' || c == ':')?;
        }
        let is_gap = |c| ACROSS.contains(c) || BLANK.contains(c);
        let pitch = skip(start + 1, &is_gap).filter(|_| self.is_dot(start))? - start;
        let follows = |dot: &usize| {
            self.at(start + dot * pitch) == self.at(start)
                || self.is_dot(start + dot * pitch) && !self.at(start).is_ascii()
        };
        let count = 1
            + (1..)
                .take_while(|dot| {
                    follows(dot) && (1..pitch).all(|back| is_gap(self.at(start + dot * pitch - back)))
                })
                .count();
        // The next `o` of `o other` is a word, not a dot.
        let in_word =
            self.at(start).is_alphabetic() && self.at(start + (count - 1) * pitch + 1).is_alphabetic();
        (pitch > 1 && count > 1 && !in_word).then_some(Dots { start, pitch, count })
    }

    /// The first column at which this is not a row of boxes under these dots.
    fn misfit(&self, dots: Dots) -> Option<usize> {
        (0..self.cells.len().min(dots.end() + 1)).find(|&column| {
            match (column.checked_sub(dots.start), self.at(column)) {
                (_, c) if BLANK.contains(c) => false,
                (None, c) => !c.is_ascii_alphanumeric(),
                (Some(offset), c) if offset % dots.pitch == 0 => !DOWN.contains(c),
                (_, c) => {
                    !c.is_alphanumeric()
                        || dots.pitch > 2
                            && self.at(column - 1).is_alphabetic()
                            && !DOWN.contains(self.at(column - 1))
                }
            }
        })
    }
}

impl Dots {
    fn column(self, dot: usize) -> usize {
        self.start + dot * self.pitch
    }

    fn end(self) -> usize {
        self.column(self.count - 1)
    }
}

/// Whether a line at the prompt is the top of a diagram, and not a statement.
pub fn starts_diagram(text: &str) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let letters = || {
        first
            .split_whitespace()
            .zip('a'..='z')
            .filter(|&(word, letter)| word.eq_ignore_ascii_case(&letter.to_string()))
            .count()
    };
    Row::new(first).dots().is_some() && !first.to_lowercase().contains("ground")
        || (2..).contains(&letters()) && letters() == first.split_whitespace().count()
}

/// Whether a text has two rows of dots or more.
pub fn is_diagram(text: &str) -> bool {
    text.lines().filter(|line| Row::new(line).dots().is_some()).nth(1).is_some()
}

pub(super) fn read(input: &mut Input) -> Option<Result<Figure>> {
    let source = input.source;
    let text = &source.text;
    let rows = || text.lines().filter(|line| !line.trim_start().starts_with('#')).map(Row::new);
    let (top, dots) = rows().enumerate().find_map(|(index, row)| Some((index, row.dots()?)))?;
    let has_options = pattern!(r"(?im)^\s*=Analysis").is_match(text);
    let is_saved_game = input.source.has_extension("box");
    let mut reader = Reader {
        input,
        lenient: has_options || is_saved_game,
        is_test: has_options && !is_saved_game,
        lines: Vec::new(),
        owners: Vec::new(),
    };
    Some(reader.grid(rows().skip(top), dots).and_then(|size| reader.board(size)).map(Figure::from))
}

struct Reader<'a, 'i> {
    input: &'i mut Input<'a>,
    /// PRsBoxes pads short rows and trims long ones.
    lenient: bool,
    /// In its tests, `=` and `|` mark the answers and are not drawn.
    is_test: bool,
    lines: Vec<(Line, char)>,
    owners: Vec<(usize, &'a str)>,
}

impl<'a> Reader<'a, '_> {
    fn fault(&self, row: &Row, column: usize, fault: Fault) -> Fault {
        self.input.fault_at(row.slice(column), fault)
    }

    fn grid(&mut self, mut rows: impl Iterator<Item = Row<'a>>, mut dots: Dots) -> Result<Size> {
        let (mut dot_rows, mut between, mut last) = (0, Vec::new(), "");
        let (mut follows_dots, mut squeezed) = (false, None);
        for row in rows.by_ref() {
            let found = row.dots().or(Some(Dots { count: 1, ..dots }).filter(|_| row.at(dots.start) == '+'));
            if std::mem::replace(&mut follows_dots, found.is_some()) && found.is_some() {
                squeezed.get_or_insert(row.text);
            }
            let Some(found) = found else {
                between.extend(Some(row).filter(|row| !row.cells.is_empty() && dot_rows > 0));
                continue;
            };
            // A paste often loses the first line's indentation.
            if dot_rows == 1 && dots.start == 0 {
                dots.start = found.start;
            }
            if found != dots && !(self.lenient && found.start == dots.start && found.pitch == dots.pitch) {
                let column = if (found.start, found.pitch) == (dots.start, dots.pitch) {
                    found.end().min(dots.end()) + 1
                } else {
                    found.start
                };
                return Err(self.fault(
                    &row,
                    column,
                    fault!("this row of dots does not line up with the first, which has {} dots", dots.count),
                ));
            }
            self.boxes(&std::mem::take(&mut between), dot_rows, dots)?;
            self.across(&row, dot_rows, dots)?;
            (dot_rows, last) = (dot_rows + 1, row.text);
            Size::new(dot_rows.max(2) - 1, dots.count - 1).map_err(|fault| self.fault(&row, 0, fault))?;
        }
        if let Some(row) = squeezed.filter(|_| self.lines.iter().any(|line| !line.0.horizontal)) {
            self.input
                .warn_at(row, fault!("there is no row of boxes above this, so it was taken to be blank"));
        }
        let dangling = between
            .first()
            .filter(|row| row.misfit(dots).is_none() && row.text.contains(['|', '│']) && !self.lenient);
        match dangling.map(|row| row.text).or((dot_rows < 2).then_some(last)) {
            Some(text) => Err(self
                .input
                .fault_at(text, fault!("the diagram is cut short: a row of dots is missing below this"))),
            None => Size::new(dot_rows - 1, dots.count - 1),
        }
    }

    fn across(&mut self, row: &Row, index: usize, dots: Dots) -> Result<()> {
        for col in 0..dots.count - 1 {
            let gap = dots.column(col) + 1..dots.column(col + 1);
            if let Some(column) = gap
                .clone()
                .find(|&column| !ACROSS.contains(row.at(column)) && !BLANK.contains(row.at(column)))
            {
                return Err(self.fault(row, column, fault!("expected a line or a space between two dots")));
            }
            let mark = gap.map(|column| row.at(column)).find(|&c| ACROSS.contains(c));
            self.lines.extend(mark.map(|mark| (Line { horizontal: true, row: index, col }, mark)));
        }
        self.nothing_beyond(row, dots)
    }

    fn nothing_beyond(&self, row: &Row, dots: Dots) -> Result<()> {
        let mut beyond = (dots.end() + 1..row.cells.len())
            .take_while(|&column| !row.at(column).is_alphanumeric() && row.at(column) != '#');
        match beyond.find(|&column| [ACROSS, DOWN, "+"].iter().any(|marks| marks.contains(row.at(column)))) {
            Some(column) if !self.lenient => {
                Err(self.fault(row, column, fault!("this sticks out past the last dot")))
            }
            _ => Ok(()),
        }
    }

    /// The rows above dot row `below`. A tall box has several, which must agree.
    fn boxes(&mut self, rows: &[Row<'a>], below: usize, dots: Dots) -> Result<()> {
        for row in rows {
            if let Some(column) = row.misfit(dots) {
                return Err(self.fault(
                    row,
                    column,
                    fault!("this is neither a line under a dot nor an owner in a box"),
                ));
            }
            self.nothing_beyond(row, dots)?;
            for col in 0..dots.count {
                let (column, is_line) =
                    (dots.column(col), |row: &Row| DOWN.contains(row.at(dots.column(col))));
                if is_line(row) != is_line(&rows[0]) {
                    return Err(self.fault(
                        row,
                        column,
                        fault!("this line goes only part of the way between its dots")
                            .help("is a row of dots missing?"),
                    ));
                }
                self.lines.extend(
                    is_line(row).then(|| (Line { horizontal: false, row: below - 1, col }, row.at(column))),
                );
                let inside = (column + 1..column + dots.pitch)
                    .filter(|&column| col + 1 < dots.count && row.at(column).is_alphanumeric());
                self.owners
                    .extend(inside.map(|column| ((below - 1) * (dots.count - 1) + col, row.slice(column))));
            }
        }
        Ok(())
    }

    fn board(&mut self, size: Size) -> Result<Board> {
        let mut board = Board::new(size);
        for &(line, mark) in &self.lines {
            if self.is_test && matches!(mark, '=' | '|') {
                board.marked.push(line)
            } else {
                board.set(line, true)
            }
        }
        board.marked.sort_by_key(|&line| size.index(line));
        let mut marks = String::new();
        for &(index, mark) in &self.owners {
            if !board.is_complete(index) && !self.is_test {
                return Err(self.input.fault_at(mark, fault!("this box has an owner but is not complete")));
            } else if !marks.contains(&mark.to_lowercase()) {
                marks += &mark.to_lowercase();
                if marks.chars().count() > 2 {
                    return Err(self.input.fault_at(mark, fault!("this is a third owner")));
                }
            }
        }
        let known = SIDES.iter().find(|side| {
            marks.chars().all(|mark| side.0.contains(mark)) && (side.0 == "hc" || !self.lenient)
        });
        let mut order: Vec<char> = known.map_or(marks.as_str(), |side| side.0).chars().collect();
        if let Some(&(_, players, mover)) = known {
            (board.players, board.mover) = (players.map(String::from), mover);
        } else {
            order.sort_unstable();
            order
                .iter()
                .zip(&mut board.players)
                .for_each(|(mark, player)| *player = mark.to_uppercase().collect());
        }
        for &(index, mark) in &self.owners {
            let owner = Player::BOTH[usize::from(!mark.to_lowercase().starts_with(order[0]))];
            board.owners[index] = board.is_complete(index).then_some(owner);
        }
        self.read_mover(&mut board, &order);
        Ok(board)
    }

    /// Honours a line such as `Blue to move`, `B's turn` or `To move: 2`.
    fn read_mover(&mut self, board: &mut Board, marks: &[char]) {
        let source = self.input.source;
        let lines = source.text.lines().filter(|line| !line.trim_start().starts_with(['#', '=']));
        let Some((line, said)) = lines
            .filter_map(|line| {
                Some((line, pattern!(r"(?i)\b(to move|to play|turn|moves next)\b").find(line)?))
            })
            .next_back()
        else {
            return;
        };
        let is_meant = |player: Player, word: &str| {
            let index = player as usize;
            let names = [
                board.players[index].clone(),
                Board::default_players()[index].clone(),
                player.digit().into(),
                marks.get(index).into_iter().collect(),
            ];
            !word.is_empty() && names.iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        let [before, after] = [&line[..said.start()], &line[said.end()..]]
            .map(|text| text.split(|c: char| !c.is_alphanumeric()));
        match before
            .rev()
            .chain(after)
            .find_map(|word| Player::BOTH.into_iter().find(|&player| is_meant(player, word)))
        {
            Some(mover) => board.mover = mover,
            None => self.input.warn_at(
                line,
                fault!("this names no owner, so {} is taken to move", board.players[board.mover as usize]),
            ),
        }
    }
}
