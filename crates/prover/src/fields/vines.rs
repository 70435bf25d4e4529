//! The period of a vine: the families that its cuts lead to, and their table.

use std::collections::BTreeMap;
use std::sync::Arc;

use nimstring_checker::claim::{Claim, Relation};
use nimstring_checker::position::Position;
use nimstring_checker::statement::{Atom, Block, Field};
use nimstring_checker::vine::{Arm, Vine, tied_on};
use nimstring_solver::Stop;

use crate::bridge::NO_PORT;
use crate::claims::Effort;
use crate::labelling::Labelled;
use crate::ledger::{Line, StepId};
use crate::parts::{open_and_closed, parts, together};
use crate::prover::Prover;
use crate::reasons::{Duty, Ground, Occasion, Reason, Stuck, VineReason};
use crate::spelling::Heap;

const MARGINS: [usize; 3] = [1, 2, 3];
const MOST_CAPS: usize = 60;
const MOST_CHAINS: usize = 40;
const FIRST_ROWS: usize = 64;
const MOST_ROWS: usize = 4096;

/// A vine with a period, and the caps of the family that was asked about.
#[derive(Debug)]
pub(crate) struct Proved {
    step: StepId,
    vine: Vine,
    caps: [usize; 2],
    start: usize,
    period: usize,
}

/// So many links, and then a cap.
type Ending = (usize, Position);

/// What every cut comes to, with each cap written out.
struct Closure {
    middle: Vec<[Ending; 2]>,
    ends: [BTreeMap<Position, Vec<Ending>>; 2],
}

/// What a piece on port 1 comes to, as a shape. `None` if it is loony.
fn open_shape(piece: &Position) -> Option<Position> {
    let (open, _) = open_and_closed(&piece.reduced(&tied_on(1))?, &tied_on(1));
    Some(Labelled::of(&open, &tied_on(1)).shape)
}

fn is_cap(piece: &Position) -> bool {
    Vine::fits(piece, 1) && piece.len() <= MOST_CHAINS
}

/// The caps at ports 1 and 2 of a reduced piece, if it is just two caps.
fn two_caps(piece: &Position) -> Option<[Position; 2]> {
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

/// For each cut in the middle that is not loony: the left ending and the right one.
fn middle_endings(vine: &Vine) -> Result<Vec<[Ending; 2]>, Stuck> {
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
        endings.push(split.ok_or(Stuck::Unsplit {
            window,
            state: tied_on(2),
        })?);
    }
    Ok(endings)
}

/// For each cut at an end that is not loony: the ending with the most links that it comes to.
fn end_endings(vine: &Vine, side: usize, cap: &Position) -> Option<Vec<Ending>> {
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

fn closure(vine: &Vine, first: &[Position; 2]) -> Result<Closure, Stuck> {
    let mut closure = Closure {
        middle: middle_endings(vine)?,
        ends: Default::default(),
    };
    for side in 0..2 {
        let mut waiting: Vec<_> = closure
            .middle
            .iter()
            .map(|both| both[side].1.clone())
            .collect();
        waiting.push(first[side].clone());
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
            closure.ends[side].insert(cap, endings);
        }
    }
    Ok(closure)
}

/// The start and the period that a table is long enough to prove. It is extended as needed.
fn find_period(vine: &mut Vine) -> Option<(usize, usize)> {
    let mut rows = FIRST_ROWS;
    while rows <= MOST_ROWS {
        vine.tabulate(rows).ok()?;
        for period in 1..rows / 2 {
            let last_change =
                (period..rows).rfind(|&links| vine.values[links] != vine.values[links - period]);
            let start = last_change.map_or(0, |links| links + 1 - period);
            if vine.rows_needed(start, period) <= rows {
                return Some((start, period));
            }
        }
        rows += rows / 2;
    }
    None
}

fn place_of(vine: &Vine, side: usize, cap: &Position) -> usize {
    vine.caps[side]
        .iter()
        .take_while(|&other| other != cap)
        .count()
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The words and the reasons of a vine's step, so far.
#[derive(Default)]
struct Draft {
    words: Line,
    cuts: Vec<Duty>,
}

impl Prover<'_> {
    /// The steps that give the value of an atom whose one block is a row, if its length keeps step
    /// with the period.
    pub(super) fn as_member(&mut self, atom: &Arc<Field>) -> Result<Vec<StepId>, Stop> {
        let (Some(proved), [Block::Row(_, count)]) = (self.vine_of(atom)?, &atom.blocks[..]) else {
            return Ok(Vec::new());
        };
        let Proved {
            step,
            ref vine,
            caps: [left, right],
            start,
            period,
        } = *proved;
        let least = count.least as usize;
        let keeps_step = least >= start
            && count
                .per
                .iter()
                .all(|&per| (per as usize).is_multiple_of(period));
        if !keeps_step && count.fixed().is_none() {
            return Ok(Vec::new());
        }

        let links = if least < start {
            least
        } else {
            start + (least - start) % period
        };
        let caps = vine.grow(Position::default(), 1, 0, 0, &vine.caps[0][left]);
        let member = Field::new(
            atom.blocks.clone(),
            vine.grow(caps, 2, 1, 0, &vine.caps[1][right]),
        );
        let line = Line::of("member")
            .step(step)
            .word(left)
            .word(right)
            .word(count);
        let value = Atom::Value(
            Arc::clone(&member),
            Vec::new(),
            vine.values[links][left][right],
        );
        let mut steps = vec![self.state(line, value.into(), Ground::Member)?];
        if member != *atom {
            steps.extend(self.prove_equal(atom, &[member], 0)?);
        }
        Ok(steps)
    }

    /// The cases in which a row of a field keeps step with its period: a variable, a start and a
    /// period. `None` if all of them do, or have none.
    pub(super) fn cases_for_vines(
        &mut self,
        field: &Arc<Field>,
    ) -> Result<Option<(usize, u32, u32)>, Stop> {
        let mut atoms = vec![Arc::clone(field)];
        for step in self.term(field)? {
            if let Atom::Value(_, parts, _) = &self.proof.statements[&step].conclusion.atom {
                atoms.extend(parts.iter().cloned());
            }
        }
        for atom in atoms {
            let [Block::Row(_, count)] = atom.blocks[..] else {
                continue;
            };
            let Some(proved) = self.vine_of(&atom)? else {
                continue;
            };
            for (variable, &per) in count.per.iter().enumerate().filter(|&(_, &per)| per > 0) {
                let start = (proved.start as u32)
                    .saturating_sub(count.least)
                    .div_ceil(per);
                let period = proved.period as u32 / gcd(proved.period as u32, per);
                if start + period > 1 {
                    return Ok(Some((variable, start, period)));
                }
            }
        }
        Ok(None)
    }

    fn vine_of(&mut self, atom: &Field) -> Result<Option<Arc<Proved>>, Stop> {
        let caps = atom.piece.reduced(&tied_on(2)).as_ref().and_then(two_caps);
        let ([Block::Row(link, _)], Some(caps)) = (&atom.blocks[..], caps) else {
            return Ok(None);
        };
        let key = (link.clone(), caps);
        if !self.proof.fields.vines.contains_key(&key) {
            let proved = self.prove_vine(link, &key.1)?;
            self.proof
                .fields
                .vines
                .insert(key.clone(), proved.map(Arc::new));
        }
        Ok(self.proof.fields.vines[&key].clone())
    }

    fn prove_vine(
        &mut self,
        link: &Position,
        caps: &[Position; 2],
    ) -> Result<Option<Proved>, Stop> {
        let mut stuck = Stuck::NoPeriod { link: link.clone() };
        for margin in MARGINS
            .into_iter()
            .filter(|_| Vine::fits(link, 2) && link.len() <= MOST_CHAINS)
        {
            self.solver.watch().check()?;
            let vine = Vine {
                link: link.clone(),
                margin,
                ..Vine::default()
            };
            match closure(&vine, caps) {
                Ok(closure) => {
                    if let Some(proved) = self.write_vine(vine, &closure, caps)? {
                        return Ok(Some(proved));
                    }
                    stuck = Stuck::NoPeriod { link: link.clone() };
                    break;
                }
                // The narrowest window is the easiest to read.
                Err(own) if margin == MARGINS[0] => stuck = own,
                Err(_) => {}
            }
        }
        self.proof.stuck.get_or_insert(stuck);
        Ok(None)
    }

    fn write_vine(
        &mut self,
        mut vine: Vine,
        closure: &Closure,
        first: &[Position; 2],
    ) -> Result<Option<Proved>, Stop> {
        vine.caps = closure
            .ends
            .each_ref()
            .map(|ends| ends.keys().cloned().collect());
        // A cut leaves fewer short chains, so in this order it leads to an earlier cap.
        for caps in &mut vine.caps {
            caps.sort_by_key(|cap| cap.short_cuts().filter(|cut| cut.place == 0).count());
        }
        self.proof.claims.blocks = Default::default();

        let mut draft = Draft::default();
        if self.write_cuts(&mut vine, closure, &mut draft)?.is_none()
            || self.write_short_members(&mut vine, &mut draft)?.is_none()
        {
            return Ok(None);
        }
        let Some((start, period)) = find_period(&mut vine) else {
            return Ok(None);
        };

        let mut line = Line::of("vine")
            .word(&vine.link)
            .word(vine.margin)
            .word(start)
            .word(period);
        for caps in &vine.caps {
            line = caps.iter().fold(line, Line::word).word(';');
        }
        let (link, caps, rows) = (
            vine.link.clone(),
            vine.caps.clone(),
            vine.rows_needed(start, period),
        );
        let reason = VineReason {
            link,
            caps,
            cuts: draft.cuts,
            start,
            period,
            rows,
        };
        let step = self.record(line.and(draft.words), || Reason::Vine(reason.into()))?;
        let caps = [0, 1].map(|side| place_of(&vine, side, &first[side]));
        Ok(Some(Proved {
            step,
            vine,
            caps,
            start,
            period,
        }))
    }

    fn write_cuts(
        &mut self,
        vine: &mut Vine,
        closure: &Closure,
        draft: &mut Draft,
    ) -> Result<Option<()>, Stop> {
        let arm = |vine: &Vine, side: usize, (links, cap): &Ending| Arm {
            cap: place_of(vine, side, cap),
            links: *links,
        };
        let not_loony = |windows: Result<Vec<Position>, _>, ports| {
            windows
                .unwrap_or_default()
                .into_iter()
                .filter(move |window| window.reduced(&tied_on(ports)).is_some())
        };

        for (window, [start, end]) in not_loony(vine.middle_windows(), 2).zip(&closure.middle) {
            let left_part = vine.grow(Position::default(), 1, 1, end.0, &end.1);
            let both = vine.grow(left_part, 2, 0, start.0, &start.1);
            let arms = [arm(vine, 0, start), arm(vine, 1, end)];
            let Some(heap) = self.write_cut(draft, &arms, [window, both], 2)? else {
                return Ok(None);
            };
            vine.middle_cuts.push((arms, heap));
        }
        for side in 0..2 {
            for (place, cap) in vine.caps[side].clone().iter().enumerate() {
                let mut cuts = Vec::new();
                for (window, ending) in
                    not_loony(vine.end_windows(side, cap), 1).zip(&closure.ends[side][cap])
                {
                    let own = arm(vine, side, ending);
                    let left = vine.grow(Position::default(), 1, side, ending.0, &ending.1);
                    let heap = self.write_cut(draft, &[own], [window, left], 1)?;
                    let Some(heap) =
                        heap.filter(|_| own.links < 2 * vine.margin || own.cap < place)
                    else {
                        return Ok(None);
                    };
                    cuts.push((own, heap));
                }
                vine.end_cuts[side].push(cuts);
            }
        }
        Ok(Some(()))
    }

    /// That a window is some arms and a nimber, which is returned.
    fn write_cut(
        &mut self,
        draft: &mut Draft,
        arms: &[Arm],
        sides: [Position; 2],
        ports: usize,
    ) -> Result<Option<u32>, Stop> {
        let state = tied_on(ports);
        let mut heap = 0;
        for side in sides.iter().filter_map(|side| side.reduced(&state)) {
            heap ^= self.sum_of_parts(&open_and_closed(&side, &state).1)?;
        }
        let window = sides[0].clone().tidied(&state);
        let Some(met) = self.discharge(
            Claim {
                sides,
                state,
                relation: Relation::Same(heap),
            },
            Effort::Full,
        )?
        else {
            return Ok(None);
        };
        let (words, duty) = met.on(Occasion::Cut(window));
        let line = arms
            .iter()
            .fold(std::mem::take(&mut draft.words), |line, arm| {
                line.word(arm.cap).word(arm.links)
            });
        draft.words = line.word(Heap(heap)).and(words);
        draft.cuts.push(duty);
        Ok(Some(heap))
    }

    fn write_short_members(
        &mut self,
        vine: &mut Vine,
        draft: &mut Draft,
    ) -> Result<Option<()>, Stop> {
        for links in 0..2 * vine.margin {
            let mut row = vec![Vec::new(); vine.caps[0].len()];
            for (left, values) in row.iter_mut().enumerate() {
                for right in 0..vine.caps[1].len() {
                    let Some(member) = vine.member([left, right], links).reduced(NO_PORT) else {
                        return Ok(None);
                    };
                    let parts = parts(&member, NO_PORT);
                    values.push(self.sum_of_parts(&parts)?);
                    draft.words = self.list_parts(std::mem::take(&mut draft.words), &parts)?;
                }
            }
            vine.values.push(row);
        }
        Ok(Some(()))
    }
}
