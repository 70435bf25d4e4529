//! Where one position ends and the next begins, in a file of many.

use std::ops::Range;

use super::choose::{Hints, try_read};
use super::format::Format;
use super::graphs::{graph6, multig};
use super::input::{Document, Fit, pattern, rows};
use crate::board::Size;
use crate::error::{Complaint, complaint};
use crate::play::Game;

/// One position of a text.
#[derive(Clone, Debug)]
pub struct Portion {
    pub place: Range<usize>,
    pub hints: Hints,
}

/// The format of a file that has one position to a line, if this is such a line. Each of these
/// formats shows where it ends, so the rest of the file need not be seen.
pub fn format_of_line(name: &str, row: &str, hints: Hints) -> Option<&'static Format> {
    let document = Document { name, text: row };
    let reads_as = |word: &str| {
        let hints = Hints {
            format: Format::named(word).ok(),
            ..hints
        };
        try_read(document, hints, &mut Vec::new()).is_some_and(|reading| reading.game.is_ok())
    };
    let fits = |word: &&str| match (*word, hints.format) {
        (_, Some(chosen)) if chosen.word != *word => false,
        ("graph6", _) => graph6::is_word(row),
        // Two numbers are more likely an edge.
        ("multig", chosen) => {
            multig::is_row(row) && (chosen.is_some() || row.split_whitespace().nth(4).is_some())
        }
        ("bits", _) => pattern!(r"^[01]{7,}$").is_match(row) && reads_as(word),
        _ => row.contains(['{', '[', '#']) && reads_as(word),
    };
    let words = [
        "graph6",
        "multig",
        "bits",
        "kaggle",
        "championship",
        "tuples",
        "trmph",
    ];
    Format::named(words.into_iter().find(fits)?).ok()
}

/// The size that a row states, if that is all it does.
pub fn size_of_row(row: &str) -> Option<Size> {
    let found = pattern!(r"(?i)^#?\s*(\d{1,3}) ?[x×] ?(\d{1,3})( boxes)?$").captures(row.trim())?;
    Size::new(found[1].parse().ok()?, found[2].parse().ok()?).ok()
}

/// The runs of lines that at least so many blank ones set apart. With none, each line is one.
fn runs(text: &str, blank_lines: usize) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut blanks) = (Vec::<Range<usize>>::new(), 0, usize::MAX);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        match runs.last_mut() {
            _ if line.trim().is_empty() => blanks = blanks.saturating_add(1),
            Some(last) if blanks < blank_lines => (last.end, blanks) = (end, 0),
            _ => {
                runs.push(start..end);
                blanks = 0;
            }
        }
        start = end;
    }
    runs.retain(|run| rows(&text[run.clone()]).any(|row| size_of_row(row).is_none()));
    runs
}

/// The game in a text, unless there is any doubt of it.
fn sure_reading(document: Document, hints: Hints) -> Option<Game> {
    let mut warnings = Vec::new();
    let game = try_read(document, hints, &mut warnings)?.game.ok()?;
    (warnings.is_empty() || !game.is_on_board()).then_some(game)
}

/// The first way to divide a text in which most of the parts are positions of their own.
fn division(document: Document, hints: Hints) -> Option<Vec<Range<usize>>> {
    /// This many parts are enough to tell by.
    const SAMPLE: usize = 20;
    let is_position = |run: &&Range<usize>| {
        let part = Document {
            text: &document.text[(*run).clone()],
            ..document
        };
        let game = try_read(part, hints, &mut Vec::new()).and_then(|reading| reading.game.ok());
        // One string or one move is a row of a longer list.
        game.is_some_and(|game| {
            game.strings_left() + game.moves_made() > 1 && game.moves_made() != 1
        })
    };
    let is_sound = |runs: &Vec<Range<usize>>| {
        runs.len() > 1
            && 2 * runs.iter().take(SAMPLE).filter(is_position).count() >= runs.len().min(SAMPLE)
    };
    [2, 1, 0]
        .map(|blank_lines| runs(document.text, blank_lines))
        .into_iter()
        .find(is_sound)
}

/// The positions of a whole text. One that cannot be divided is one portion.
pub fn portions(document: Document, given: Hints, warnings: &mut Vec<Complaint>) -> Vec<Portion> {
    let whole = |game| Portion {
        place: 0..document.text.len(),
        hints: Hints { game, ..given },
    };
    let reading = try_read(document, given, &mut Vec::new());
    if let Some(reading) = reading.as_ref().filter(|reading| reading.games > 1) {
        return (1..=reading.games).map(Some).map(whole).collect();
    }

    let size = given
        .size
        .or_else(|| document.text.lines().take(3).find_map(size_of_row));
    let hints = Hints { size, ..given };
    let Some(places) = division(document, hints) else {
        return vec![whole(None)];
    };
    // A blank line may be a row of boxes, and a game's moves may run over several lines.
    if let Some(game) = sure_reading(document, given).filter(Game::is_on_board) {
        if game.moves_made() > 0 && reading.is_some_and(|reading| reading.fit < Fit::Certain) {
            let warning = complaint!(
                "`{}` was read as one game, though it could be several",
                document.name
            );
            warnings.push(warning.help("put such games in files of their own"));
        }
        return vec![whole(None)];
    }
    places
        .into_iter()
        .map(|place| Portion { place, hints })
        .collect()
}
