//! What nauty's `multig -T` writes: the numbers of vertices and of edges, and then each edge's two
//! ends and its multiplicity.

use crate::error::{Result, complaint};
use crate::field::{Composer, NamedField};
use crate::formats::read::input::{Fit, Input, Reading, below_title, pattern};
use crate::play::Game;

/// Each edge, and how many strings it stands for.
fn edges(row: &str) -> Option<Vec<([usize; 2], usize)>> {
    let numbers: Vec<usize> = row
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let (&[vertices, count], rest) = numbers.split_first_chunk()?;
    // `multig -G` puts the size of the graph's group before its edges.
    let (_group @ ([] | [_]), triples) = rest.as_rchunks::<3>() else {
        return None;
    };
    let edge = |&[a, b, strings]: &[usize; 3]| {
        (a.max(b) < vertices && strings > 0).then_some(([a, b], strings))
    };
    (triples.len() == count).then(|| triples.iter().map(edge).collect())?
}

/// Whether a row is one whole graph.
pub(in crate::formats::read) fn is_row(row: &str) -> bool {
    edges(row).is_some()
}

pub(in crate::formats::read) fn read(input: &mut Input) -> Option<Reading> {
    let is_graph = |row: &str| match input.is_chosen {
        true => row.starts_with(|c: char| c.is_ascii_digit()),
        false => edges(row).is_some_and(|edges| !edges.is_empty()),
    };
    let (_, rows) = below_title(input.document.text, is_graph)?;
    let graph = match rows.get(1) {
        Some(second) => {
            let complaint = complaint!("this file holds more than one graph");
            is_row(second).then_some(())?;
            Err(input.blame(
                second,
                complaint.help("a field is one graph: `--each` goes through them all"),
            ))
        }
        None => graph(rows[0]).map_err(|complaint| input.blame(rows[0], complaint)),
    };
    // nauty sets the counts off by two spaces. Without that, other rows of numbers come first.
    let is_nautys = pattern!(r"^\d+ \d+( \d+)?  \d").is_match(rows[0]);
    Some(
        if is_nautys {
            Fit::Certain
        } else {
            Fit::Doubtful
        }
        .of(graph),
    )
}

fn graph(row: &str) -> Result<Game> {
    let Some(edges) = edges(row) else {
        let help = "expected the numbers of vertices and of edges, and then two vertices and a multiplicity for each edge";
        return Err(complaint!("this is not a whole graph from `multig -T`").help(help));
    };
    Composer::check_size(
        edges
            .iter()
            .map(|&(_, strings)| strings)
            .fold(0, usize::saturating_add),
    )?;
    let strings: Vec<_> = edges
        .into_iter()
        .flat_map(|(ends, strings)| std::iter::repeat_n(ends, strings))
        .collect();
    Ok(NamedField::from_numbered(&strings)?.into())
}
