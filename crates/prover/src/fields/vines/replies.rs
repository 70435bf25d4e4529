//! A closure for a vine in which some cuts leave it in one part, or lead to ever more caps.
//!
//! Such a cut cannot leave the member's own value if a reply to it does. So it is enough to find a
//! reply that leads back to the families. Small members suggest which, and the table tests that.

use std::collections::{BTreeMap, BTreeSet};

use nimstring_checker::position::{Cut, Position};
use nimstring_checker::theorems::Nature;
use nimstring_checker::vine::{Vine, tied_on};
use nimstring_solver::{Stop, Value};

use super::closure::{Closure, Ending, Sequel, end_endings, middle_endings, open_shape, two_caps};
use crate::bridge::field_of;
use crate::parts::strings;
use crate::prover::Prover;

const MOST_CAPS: usize = 12;
/// A reply is tried beside rows of up to this many further links.
const MOST_LINKS: usize = 2;
/// Past this many cuts in a window, the small members take too long to solve.
const MOST_CUTS: usize = 30;

/// The caps that have been taken so far, for each side.
struct Families<'a> {
    vine: &'a Vine,
    caps: [Vec<Position>; 2],
}

/// A way to deal with a cut, and the position that it leaves of the window.
type Candidate<Endings> = (Sequel<Endings>, Position);

/// Each reply in a reduced window, and what it leaves unless that is loony.
fn replies(window: &Position, ports: usize) -> Vec<(Cut, Position)> {
    let state = tied_on(ports);
    let is_quiet = window.nature(&state) == Nature::Quiet;
    let after = |cut| Some((cut, window.cut(cut, &state).ok()?.0.reduced(&state)?));
    window
        .short_cuts()
        .filter(|_| is_quiet)
        .filter_map(after)
        .collect()
}

impl Families<'_> {
    /// The endings with these caps, or with those that one cut makes of them, by their shapes.
    fn endings(&self, side: usize, most_links: usize) -> BTreeMap<Position, Ending> {
        let next = self.caps[side]
            .iter()
            .flat_map(|cap| end_endings(self.vine, side, cap));
        let mut next: Vec<_> = next.flatten().map(|(_, cap)| cap).collect();
        next.sort_by_key(strings);

        let mut endings = BTreeMap::new();
        for cap in self.caps[side].iter().chain(&next) {
            for links in (0..=most_links).rev() {
                let grown = self.vine.grow(Position::default(), 1, side, links, cap);
                if let Some(shape) = open_shape(&grown) {
                    endings.entry(shape).or_insert((links, cap.clone()));
                }
            }
        }
        endings
    }

    /// What it costs to come to this ending: nothing if its cap is taken already.
    fn cost(&self, side: usize, (_, cap): &Ending) -> usize {
        if self.caps[side].contains(cap) {
            0
        } else {
            strings(cap)
        }
    }

    fn take(&mut self, side: usize, (_, cap): &Ending) {
        if !self.caps[side].contains(cap) {
            self.caps[side].push(cap.clone());
        }
    }

    /// A piece with each of some short rows and their caps tied to a port.
    fn completions(&self, piece: &Position, port: usize, side: usize) -> Vec<Position> {
        let with_cap = |cap| {
            (0..=MOST_LINKS).map(move |links| self.vine.grow(piece.clone(), port, side, links, cap))
        };
        self.caps[side].iter().take(2).flat_map(with_cap).collect()
    }

    fn around_middle(&self, window: &Position) -> Vec<Position> {
        let halves = self.completions(window, 1, 0);
        halves
            .iter()
            .flat_map(|half| self.completions(half, 2, 1))
            .collect()
    }

    /// The members that `around_middle` makes of a window in which nothing is cut.
    fn uncut_middles(&self) -> Vec<Position> {
        let links = 2 * self.vine.margin + 1;
        let lefts = self.caps[0].iter().take(2);
        let halves = lefts.flat_map(|cap| {
            (0..=MOST_LINKS)
                .map(move |more| self.vine.grow(Position::default(), 1, 0, links + more, cap))
        });
        halves
            .flat_map(|half| self.completions(&half, 1, 1))
            .collect()
    }

    fn middle_candidates(&self, window: &Position) -> Vec<Candidate<[Ending; 2]>> {
        let known = [0, 1].map(|side| self.endings(side, self.vine.margin));
        let candidate = |(reply, left): (Cut, Position)| {
            let [end, start] = two_caps(&left)?;
            let endings = [known[0].get(&start)?.clone(), known[1].get(&end)?.clone()];
            Some((
                Sequel {
                    reply: Some(reply),
                    endings,
                },
                left,
            ))
        };
        let mut all: Vec<_> = replies(window, 2)
            .into_iter()
            .filter_map(candidate)
            .collect();
        all.sort_by_key(|(own, _)| self.cost(0, &own.endings[0]) + self.cost(1, &own.endings[1]));
        all
    }

    /// Of two that cost the same, the one with no reply comes first.
    fn end_candidates(&self, side: usize, window: &Position) -> Vec<Candidate<Ending>> {
        let known = self.endings(side, 2 * self.vine.margin);
        let replied = replies(window, 1)
            .into_iter()
            .map(|(reply, left)| (Some(reply), left));
        let candidate = |(reply, left): (Option<Cut>, Position)| {
            let endings = known.get(&open_shape(&left)?)?.clone();
            Some((Sequel { reply, endings }, left))
        };
        let ways = [(None, window.clone())].into_iter().chain(replied);
        let mut all: Vec<_> = ways.filter_map(candidate).collect();
        all.sort_by_key(|(own, _)| self.cost(side, &own.endings));
        all
    }
}

impl Prover<'_> {
    pub(super) fn closure_with_replies(
        &mut self,
        vine: &Vine,
        first: &[Position; 2],
    ) -> Result<Option<Closure>, Stop> {
        if vine.link.short_cuts().count() * (2 * vine.margin + 1) > MOST_CUTS {
            return Ok(None);
        }
        let mut families = Families {
            vine,
            caps: first.clone().map(|cap| vec![cap]),
        };
        let Some(middle) = self.middle_sequels(&mut families)? else {
            return Ok(None);
        };

        let mut closure = Closure {
            middle,
            ..Closure::default()
        };
        for side in 0..2 {
            while let Some(cap) = families.caps[side].get(closure.ends[side].len()).cloned() {
                let sequels = self.end_sequels(&mut families, side, &cap)?;
                match sequels.filter(|_| families.caps[side].len() <= MOST_CAPS) {
                    Some(sequels) => closure.ends[side].insert(cap, sequels),
                    None => return Ok(None),
                };
            }
        }
        Ok(Some(closure))
    }

    fn middle_sequels(
        &mut self,
        families: &mut Families,
    ) -> Result<Option<Vec<Sequel<[Ending; 2]>>>, Stop> {
        let cuts = middle_endings(families.vine);
        for endings in cuts.iter().flat_map(|(_, endings)| endings) {
            (0..2).for_each(|side| families.take(side, &endings[side]));
        }

        let mut sequels = Vec::new();
        for (window, endings) in cuts {
            let found = match endings {
                Some(endings) => Some(endings.into()),
                None => {
                    let (candidates, uncut) = (
                        families.middle_candidates(&window),
                        families.uncut_middles(),
                    );
                    self.first_that_restores(candidates, &uncut, |left| {
                        families.around_middle(left)
                    })?
                }
            };
            let Some(sequel) = found else {
                return Ok(None);
            };
            (0..2).for_each(|side| families.take(side, &sequel.endings[side]));
            sequels.push(sequel);
        }
        Ok(Some(sequels))
    }

    fn end_sequels(
        &mut self,
        families: &mut Families,
        side: usize,
        cap: &Position,
    ) -> Result<Option<Vec<Sequel<Ending>>>, Stop> {
        let vine = families.vine;
        let whole = vine.grow(Position::default(), 1, side, 2 * vine.margin, cap);
        let windows = vine.end_windows(side, cap).unwrap_or_default();

        let mut sequels = Vec::new();
        for window in windows
            .iter()
            .filter_map(|window| window.reduced(&tied_on(1)))
        {
            let complete = |piece: &Position| families.completions(piece, 1, 1 - side);
            let candidates = families.end_candidates(side, &window);
            let Some(sequel) = self.first_that_restores(candidates, &complete(&whole), complete)?
            else {
                return Ok(None);
            };
            families.take(side, &sequel.endings);
            sequels.push(sequel);
        }
        Ok(Some(sequels))
    }

    /// The first candidate that has no reply, or whose reply leaves the values of some small members.
    fn first_that_restores<Endings>(
        &mut self,
        candidates: Vec<Candidate<Endings>>,
        members: &[Position],
        complete: impl Fn(&Position) -> Vec<Position>,
    ) -> Result<Option<Sequel<Endings>>, Stop> {
        let mut tried = BTreeSet::new();
        'candidates: for (sequel, left) in candidates {
            if sequel.reply.is_none() {
                return Ok(Some(sequel));
            } else if !tried.insert(left.clone()) {
                continue;
            }
            for (member, after) in members.iter().zip(complete(&left)) {
                if self.solve(member)? != self.solve(&after)? {
                    continue 'candidates;
                }
            }
            return Ok(Some(sequel));
        }
        Ok(None)
    }

    fn solve(&mut self, position: &Position) -> Result<Value, Stop> {
        self.solver.value(&field_of(position))
    }
}
