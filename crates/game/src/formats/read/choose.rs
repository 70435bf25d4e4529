//! Deciding which format a text is in.

use super::format::{FORMATS, Format};
use super::input::{Document, Fit, Input, Reading, rows};
use crate::board::Size;
use crate::error::{Complaint, Result, complaint};
use crate::play::Game;
use crate::words::counted;

/// The largest board takes far less in any format.
const SHORT_BYTES: usize = 1 << 20;

/// What the user has said of a file. None of it is ever ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub format: Option<&'static Format>,
    pub size: Option<Size>,
    /// Which of the file's games, counted from 1.
    pub game: Option<usize>,
}

/// What one format made of a text.
struct Candidate {
    format: &'static Format,
    reading: Reading,
    warnings: Vec<Complaint>,
}

impl Candidate {
    fn new(format: &'static Format, document: Document, hints: Hints) -> Option<Self> {
        let mut input = Input {
            document,
            size: hints.size,
            game_number: hints.game.unwrap_or(1),
            is_chosen: hints.format.is_some()
                || format
                    .extensions
                    .iter()
                    .any(|end| document.has_extension(end)),
            warnings: Vec::new(),
        };
        if document.text.len() > SHORT_BYTES && !format.can_be_long && !input.is_chosen {
            return None;
        }
        let mut reading = (format.reader)(&mut input)?;
        if input.is_chosen && reading.game.is_ok() {
            reading.fit = Fit::Certain;
        } else if hints.size.is_some() && !format.is_board {
            reading.fit = Fit::Doubtful;
        }
        if let Err(complaint) = &mut reading.game {
            complaint
                .help
                .get_or_insert(format!("this was read as {}", format.name));
        }
        Some(Self {
            format,
            reading,
            warnings: input.warnings,
        })
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let position = |candidate: &Self| {
            let game = candidate.reading.game.as_ref().ok()?;
            Some((game.board()?.clone(), game.owners(), game.mover()))
        };
        position(self).is_some() && position(self) == position(other)
    }
}

/// The formats that fit best, in their order.
fn best_fits(document: Document, hints: Hints) -> Vec<Candidate> {
    let formats = hints.format.map_or(FORMATS, std::slice::from_ref);
    let mut best: Vec<Candidate> = Vec::new();
    for candidate in formats
        .iter()
        .filter_map(|format| Candidate::new(format, document, hints))
    {
        let fit = candidate.reading.fit;
        if fit == Fit::Certain {
            return vec![candidate];
        }
        best.retain(|earlier| earlier.reading.fit >= fit);
        if best.iter().all(|earlier| earlier.reading.fit == fit) {
            best.push(candidate);
        }
    }
    best
}

/// The format that fits best, or the first of several.
pub(super) fn format_of(document: Document, hints: Hints) -> Option<&'static Format> {
    best_fits(document, hints)
        .first()
        .map(|candidate| candidate.format)
}

/// What the format that fits best makes of the text. `None` if none fits at all.
pub fn try_read(
    document: Document,
    hints: Hints,
    warnings: &mut Vec<Complaint>,
) -> Option<Reading> {
    let mut candidates = best_fits(document, hints).into_iter();
    let first = candidates.next()?;
    let fit = first.reading.fit;
    if let Some(rival) = candidates.find(|rival| fit > Fit::Doubtful && !rival.agrees_with(&first))
    {
        return Some(fit.of(Err(ambiguous(document, first.format, rival.format))));
    }

    let Candidate {
        mut reading,
        warnings: mut own,
        ..
    } = first;
    warnings.append(&mut own);
    if let Err(complaint) = follows_hints(document, hints, &reading) {
        reading.game = Err(complaint);
    } else if reading.games > 1 && hints.game.is_none() {
        let (name, games) = (document.name, reading.games);
        let help = format!("choose another with `load(\"{name}\", 2)` or `--game 2`");
        warnings.push(complaint!("`{name}` holds {games} games, and this is the first").help(help));
    }
    Some(reading)
}

/// Reads a position, a game or a graph.
pub fn read(document: Document, hints: Hints, warnings: &mut Vec<Complaint>) -> Reading {
    try_read(document, hints, warnings)
        .unwrap_or_else(|| Fit::Doubtful.of(Err(unknown_format(document, hints))))
}

fn follows_hints(document: Document, hints: Hints, reading: &Reading) -> Result<()> {
    let name = document.name;
    if let Some(number) = hints
        .game
        .filter(|number| !(1..=reading.games).contains(number))
    {
        let games = counted(reading.games, "game");
        let complaint = complaint!("`{name}` holds {games}, so there is no game {number}");
        return Err(
            complaint.help("games count from 1; a size needs both the rows and the columns")
        );
    }
    match (hints.size, &reading.game) {
        (Some(size), Ok(game)) => has_size(name, game, size),
        _ => Ok(()),
    }
}

/// Fails unless what a file holds is one board of this size.
pub fn has_size(name: &str, game: &Game, given: Size) -> Result<()> {
    match game.board().map(|board| board.size()) {
        Some(found) if found == given => Ok(()),
        Some(found) => Err(complaint!("`{name}` holds a board of {found}, not {given}")),
        None => Err(complaint!(
            "`{name}` does not hold one board, so it cannot be of {given}"
        )),
    }
}

fn ambiguous(document: Document, first: &Format, second: &Format) -> Complaint {
    let name = document.name;
    let [one, other] = [first.word, second.word];
    complaint!("`{name}` could be {} or {}", first.name, second.name).help(format!(
        "choose with `--format {one}` or `--format {other}`, \
         or in a script with `load(\"{name}\", \"{one}\")`"
    ))
}

fn unknown_format(document: Document, hints: Hints) -> Complaint {
    let name = document.name;
    let Some(row) = rows(document.text).next() else {
        return complaint!("`{name}` holds no position");
    };
    let complaint = match hints.format {
        Some(format) => complaint!("`{name}` is not {}", format.name),
        None => complaint!("`{name}` is not in a format that nimstring reads"),
    };
    let help = format!(
        "{}\n`help files` describes them; a script's name should end in `.nim`",
        Format::all_words()
    );
    document.blame(row, complaint.help(help))
}
