//! The families that the cuts in a vine lead to.

use std::collections::BTreeMap;

use nimstring_checker::position::{Cut, Position};
use nimstring_checker::vine::{Vine, tied_on};

use crate::labelling::Labelled;
use crate::parts::{open_and_closed, parts, together};
use crate::reasons::Stuck;

pub(super) const MOST_CAPS: usize = 60;
pub(super) const MOST_CHAINS: usize = 40;

/// So many links, and then a cap.
pub(super) type Ending = (usize, Position);

/// What a cut comes to, perhaps after a reply to it.
pub(super) struct Sequel<Endings> {
    pub reply: Option<Cut>,
    pub endings: Endings,
}

/// What every cut that is not loony comes to, with each cap written out.
#[derive(Default)]
pub(super) struct Closure {
    pub middle: Vec<Sequel<[Ending; 2]>>,
    pub ends: [BTreeMap<Position, Vec<Sequel<Ending>>>; 2],
}

impl<Endings> From<Endings> for Sequel<Endings> {
    fn from(endings: Endings) -> Self {
        Self {
            reply: None,
            endings,
        }
    }
}

/// What a piece on port 1 comes to, as a shape. `None` if it is loony.
pub(super) fn open_shape(piece: &Position) -> Option<Position> {
    let (open, _) = open_and_closed(&piece.reduced(&tied_on(1))?, &tied_on(1));
    Some(Labelled::of(&open, &tied_on(1)).shape)
}

fn is_cap(piece: &Position) -> bool {
    Vine::fits(piece, 1) && piece.len() <= MOST_CHAINS
}

/// The caps at ports 1 and 2 of a reduced piece, if it is just two caps.
pub(super) fn two_caps(piece: &Position) -> Option<[Position; 2]> {
    let (open, _) = open_and_closed(piece, &tied_on(2));
    let parts = parts(&open, &tied_on(2));
    if parts.iter().any(|part| part.touches(1) && part.touches(2)) {
        return None;
    }
    let caps = [1, 2].map(|port| {
        let own = together(parts.iter().filter(|part| part.touches(port)));
        let at_one = own
            .iter()
            .map(|chain| chain.renamed(|coin| if coin == port { 1 } else { coin }));
        Labelled::of(&at_one.collect(), &tied_on(1)).shape
    });
    caps.iter().all(is_cap).then_some(caps)
}

/// For each cut in the middle that is not loony: its reduced window, and the left ending and the
/// right one if it falls apart.
pub(super) fn middle_endings(vine: &Vine) -> Vec<(Position, Option<[Ending; 2]>)> {
    let with_margin = |margin| {
        Vine {
            link: vine.link.clone(),
            margin,
            ..Vine::default()
        }
        .middle_windows()
        .unwrap_or_default()
    };
    let windows: Vec<_> = (0..=vine.margin).map(with_margin).collect();
    let mut endings = Vec::new();
    for (cut, widest) in windows[vine.margin].iter().enumerate() {
        let Some(window) = widest.reduced(&tied_on(2)) else {
            continue;
        };
        // The narrowest window that falls apart gives the smallest caps.
        let split = (0..=vine.margin).find_map(|margin| {
            let [right, left] = two_caps(&windows[margin][cut].reduced(&tied_on(2))?)?;
            Some([left, right].map(|cap| (vine.margin - margin, cap)))
        });
        endings.push((window, split));
    }
    endings
}

/// For each cut at an end that is not loony: the ending with the most links that it comes to.
pub(super) fn end_endings(vine: &Vine, side: usize, cap: &Position) -> Option<Vec<Ending>> {
    let grown = |links, cap: &Position| vine.grow(Position::default(), 1, side, links, cap);
    let mut best: BTreeMap<Position, Ending> = BTreeMap::new();
    for near in 0..=vine.margin {
        let end = grown(near, cap);
        for (left, _) in end
            .short_cuts()
            .filter_map(|cut| end.cut(cut, &tied_on(1)).ok())
        {
            for absorbed in 0..=2 * vine.margin - near {
                let Some(cap) = open_shape(&grown(absorbed, &left)).filter(is_cap) else {
                    continue;
                };
                let links = 2 * vine.margin - near - absorbed;
                let known = best
                    .entry(open_shape(&grown(links, &cap))?)
                    .or_insert((links, cap.clone()));
                *known = known.clone().max((links, cap));
                break;
            }
        }
    }
    let windows = vine.end_windows(side, cap).ok()?;
    windows
        .iter()
        .filter_map(open_shape)
        .map(|shape| best.get(&shape).cloned())
        .collect()
}

/// The closure in which no cut needs a reply.
pub(super) fn closure(vine: &Vine, first: &[Position; 2]) -> Result<Closure, Stuck> {
    let mut closure = Closure::default();
    for (window, endings) in middle_endings(vine) {
        let state = tied_on(2);
        closure
            .middle
            .push(endings.ok_or(Stuck::Unsplit { window, state })?.into());
    }
    for (side, first_cap) in first.iter().enumerate() {
        let middle_caps = closure.middle.iter().map(|cut| &cut.endings[side].1);
        let mut waiting: Vec<_> = middle_caps.chain([first_cap]).cloned().collect();
        while let Some(cap) = waiting.pop() {
            if closure.ends[side].contains_key(&cap) {
                continue;
            }
            let endings =
                end_endings(vine, side, &cap).filter(|_| closure.ends[side].len() < MOST_CAPS);
            let endings = endings.ok_or_else(|| Stuck::NoPeriod {
                link: vine.link.clone(),
            })?;
            waiting.extend(endings.iter().map(|(_, cap)| cap.clone()));
            closure.ends[side].insert(cap, endings.into_iter().map(Sequel::from).collect());
        }
    }
    Ok(closure)
}
