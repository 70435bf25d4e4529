//! Proves that two pieces on the same ports are equal up to a nimber, by induction on G.
//!
//! Theorem 7 of `docs/theorems.md` is the argument, and `docs/prover.md` says how this search uses it.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

use super::piece::{Piece, ports_first};
use crate::{CoinId, Field, Nimber, Shape, Solver, Stop};

/// The state of a port is its number of strings in G: 0, 1, 2, or `MANY` for three and up.
const MANY: usize = 3;
/// Limits past which no proof is attempted, or one is given up.
const MOST_PORTS: usize = 6;
const MOST_STRINGS: usize = 40;
const MOST_CLAIMS: usize = 150_000;
/// The offsets tried when any other than a given one will do.
const OFFSETS: u32 = 8;

type PortState = Vec<usize>;

/// An index into the pieces met so far, which are told apart up to isomorphism.
type PieceId = usize;

/// A piece after the built-in reductions, and the nimber that they took out. `None` is loony.
type Reduced = Option<(PieceId, Nimber)>;

/// `value(left) == value(right) + offset`, with these strings behind the ports.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Equality {
    left: PieceId,
    right: PieceId,
    offset: Nimber,
    state: PortState,
}

/// Which Gs a claim is about. A clean G has no capturable coin, except perhaps at a port.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    Every,
    Clean,
}

/// What a reduced piece is beside every clean G.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nature {
    Quiet,
    Loony,
    Unsure,
}

pub(super) struct Induction<'a> {
    solver: &'a mut Solver,
    ports: usize,
    ids: HashMap<Shape, PieceId>,
    pieces: Vec<Rc<Field>>,
    options: HashMap<PieceId, Rc<[PieceId]>>,
    reduced: HashMap<(PieceId, PortState), Reduced>,
    claims: HashMap<(Equality, Scope), bool>,
    /// Each claim as it was put to `equal`, or with no scope to `differ`.
    #[cfg(test)]
    asked: std::collections::HashSet<(Equality, Option<Scope>)>,
}

/// Why one cut of a piece is no winning move, with many strings behind every port.
pub(super) enum Response {
    Loony,
    /// What it leaves equals this piece plus this nimber.
    Equals(Field, Nimber),
}

impl<'a> Induction<'a> {
    pub fn new(solver: &'a mut Solver, ports: usize) -> Self {
        let (ids, options, reduced, claims) = Default::default();
        Self {
            solver,
            ports,
            ids,
            pieces: Vec::new(),
            options,
            reduced,
            claims,
            #[cfg(test)]
            asked: Default::default(),
        }
    }

    pub fn claims_proved(&self) -> usize {
        self.claims.values().filter(|&&proved| proved).count()
    }

    /// Whether `left` equals `right` plus `offset` for every G with at least `least` strings at the
    /// ports.
    pub fn prove(
        &mut self,
        left: &Field,
        right: &Field,
        offset: Nimber,
        least: &[usize],
    ) -> Result<bool, Stop> {
        if self.ports > MOST_PORTS || left.strings().len().max(right.strings().len()) > MOST_STRINGS
        {
            return Ok(false);
        }
        let (left, right) = (self.intern(left)?, self.intern(right)?);
        let mut states = vec![PortState::new()];
        for &least in least {
            let extend = |state: PortState| {
                (least.clamp(1, MANY)..=MANY).map(move |strings| [&state[..], &[strings]].concat())
            };
            states = states.into_iter().flat_map(extend).collect();
        }
        for state in states {
            if !self.equal(
                Equality {
                    left,
                    right,
                    offset,
                    state,
                },
                Scope::Every,
            )? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For a proved claim: each cut of `left`, with a response to it.
    pub fn responses(
        &mut self,
        left: &Field,
        right: &Field,
        offset: Nimber,
    ) -> Result<Vec<(Field, Response)>, Stop> {
        let left = self.intern(left)?;
        let right = self.intern(right)?;
        let mut responses = Vec::new();
        for &cut in self.options(left)?.iter() {
            if let Some(response) = self.respond(cut, right, offset)? {
                responses.push((Field::clone(&self.pieces[cut]), response));
            }
        }
        Ok(responses)
    }

    /// Why the piece that a cut leaves differs from `right` plus `offset`.
    fn respond(
        &mut self,
        cut: PieceId,
        right: PieceId,
        offset: Nimber,
    ) -> Result<Option<Response>, Stop> {
        let state = vec![MANY; self.ports];
        let options = self.options(right)?;
        if self.reduce(cut, &state)?.is_none() {
            return Ok(Some(Response::Loony));
        }
        let by_a_cut = options.iter().map(|&reply| (reply, offset));
        let by_another_heap = other_offsets(offset).map(|other| (right, other));
        for (right, offset) in by_a_cut.chain(by_another_heap) {
            let claim = Equality {
                left: cut,
                right,
                offset,
                state: state.clone(),
            };
            if self.equal(claim, Scope::Clean)? {
                let piece = Field::clone(&self.pieces[right]);
                return Ok(Some(Response::Equals(piece, offset)));
            }
        }
        Ok(None)
    }

    fn intern(&mut self, field: &Field) -> Result<PieceId, Stop> {
        let shape = Shape::of(field, self.ports).ok_or(Stop::TooLarge)?;
        Ok(*self.ids.entry(shape).or_insert_with_key(|shape| {
            self.pieces.push(Rc::new(shape.field()));
            self.pieces.len() - 1
        }))
    }

    /// What each cut inside a piece leaves.
    fn options(&mut self, piece: PieceId) -> Result<Rc<[PieceId]>, Stop> {
        if !self.options.contains_key(&piece) {
            let field = Rc::clone(&self.pieces[piece]);
            let mut options = field
                .strings()
                .map(|string| self.intern(&field.cut(string)))
                .collect::<Result<Vec<_>, _>>()?;
            options.sort_unstable();
            options.dedup();
            self.options.insert(piece, options.into());
        }
        Ok(Rc::clone(&self.options[&piece]))
    }

    fn reduce(&mut self, piece: PieceId, state: &PortState) -> Result<Reduced, Stop> {
        if let Some(&known) = self.reduced.get(&(piece, state.clone())) {
            return Ok(known);
        }
        // A port with nothing behind it hands its strings to an ordinary coin.
        let ports: Vec<_> = (0..self.ports)
            .map(|port| (state[port] > 0).then_some(CoinId(port)))
            .collect();
        let mut rest = Piece {
            field: ports_first(&self.pieces[piece], &ports),
            inside: state.clone(),
        };
        let reduced = match rest.reduce(self.solver)? {
            Some(nimber) => Some((self.intern(&rest.field)?, nimber)),
            None => None,
        };
        self.reduced.insert((piece, state.clone()), reduced);
        Ok(reduced)
    }

    fn nature(&self, piece: Reduced, state: &PortState) -> Nature {
        let Some((piece, _)) = piece else {
            return Nature::Loony;
        };
        let field = &self.pieces[piece];
        if (0..self.ports).any(|port| state[port] == 1 && field.degree(CoinId(port)) == 0) {
            // The port itself is capturable, in a situation that only G knows.
            Nature::Unsure
        } else if field
            .coins()
            .skip(self.ports)
            .any(|coin| field.degree(coin) == 1)
        {
            // Reduction leaves a capturable coin only on a port whose one other string goes into G.
            Nature::Loony
        } else {
            Nature::Quiet
        }
    }

    /// Whether the claim can be proved for the Gs in scope. False says nothing.
    fn equal(&mut self, claim: Equality, mut scope: Scope) -> Result<bool, Stop> {
        #[cfg(test)]
        self.asked.insert((claim.clone(), Some(scope)));
        let Equality {
            left,
            right,
            offset,
            mut state,
        } = claim;
        let left = self.reduce(left, &state)?;
        let right = self.reduce(right, &state)?;
        let (Some((a, a_nimber)), Some((b, b_nimber))) = (left, right) else {
            let is_loony = |piece: Reduced| {
                piece.is_none()
                    || scope == Scope::Clean && self.nature(piece, &state) == Nature::Loony
            };
            return Ok(is_loony(left) && is_loony(right));
        };
        let offset = offset + a_nimber + b_nimber;
        if a == b && offset == Nimber::ZERO {
            return Ok(true);
        }

        // A port that neither piece touches is just a coin of G, though perhaps a capturable one.
        for (port, strings) in state.iter_mut().enumerate() {
            let touches = |piece: PieceId| self.pieces[piece].degree(CoinId(port)) > 0;
            if !touches(a) && !touches(b) && std::mem::take(strings) == 1 {
                scope = Scope::Every;
            }
        }

        let natures = [left, right].map(|piece| self.nature(piece, &state));
        let claim = Equality {
            left: a.min(b),
            right: a.max(b),
            offset,
            state,
        };
        if let Some(&known) = self.claims.get(&(claim.clone(), scope)) {
            return Ok(known);
        }
        self.solver.watch().check()?;
        let holds = self.claims.len() < MOST_CLAIMS && self.duties(&claim, scope, natures)?;
        self.claims.insert((claim, scope), holds);
        Ok(holds)
    }

    /// Whether all holds that a claim about reduced pieces of these natures rests on.
    fn duties(
        &mut self,
        claim: &Equality,
        scope: Scope,
        natures: [Nature; 2],
    ) -> Result<bool, Stop> {
        Ok(match natures {
            [Nature::Loony, Nature::Loony] => scope == Scope::Clean || self.pendants(claim)?,
            [Nature::Quiet, Nature::Quiet] => {
                claim.left != claim.right
                    && self.cuts_in_g(claim)?
                    && self.pendants(claim)?
                    && self.cuts_in_pieces(claim)?
            }
            _ => false,
        })
    }

    /// The claim holds whenever G has one or two coins hanging from a port.
    fn pendants(&mut self, claim: &Equality) -> Result<bool, Stop> {
        for port in (0..self.ports).filter(|&port| claim.state[port] > 0) {
            let mut smaller = claim.clone();
            smaller.state[port] -= 1;
            for coins in 1..=2 {
                // With many strings at the port, one coin is simply taken and two are loony on both
                // sides.
                if claim.state[port] < MANY {
                    smaller.left = self.hang(claim.left, port, coins)?;
                    smaller.right = self.hang(claim.right, port, coins)?;
                }
                if !self.equal(smaller.clone(), Scope::Every)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn hang(&mut self, piece: PieceId, port: usize, coins: usize) -> Result<PieceId, Stop> {
        let mut field = Field::clone(&self.pieces[piece]);
        let end = field.add_coin();
        field.tie_chain(CoinId(port), coins - 1, end);
        self.intern(&field)
    }

    /// The claim holds after every cut in G that changes the state, at one port or at two.
    fn cuts_in_g(&mut self, claim: &Equality) -> Result<bool, Stop> {
        let live: Vec<_> = (0..self.ports)
            .filter(|&port| claim.state[port] > 0)
            .collect();
        for (index, &first) in live.iter().enumerate() {
            for &second in &live[index..] {
                let mut smaller = claim.clone();
                smaller.state[first] -= 1;
                smaller.state[second] -= usize::from(second != first);
                if !self.equal(smaller, Scope::Every)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// In the sum of both sides and the heap, no move in a piece or in the heap leaves a
    /// P-position.
    fn cuts_in_pieces(&mut self, claim: &Equality) -> Result<bool, Stop> {
        let mut moves: Vec<_> = (0..claim.offset.0)
            .map(|heap| Equality {
                offset: Nimber(heap),
                ..claim.clone()
            })
            .collect();
        moves.extend(self.options(claim.left)?.iter().map(|&left| Equality {
            left,
            ..claim.clone()
        }));
        moves.extend(self.options(claim.right)?.iter().map(|&right| Equality {
            right,
            ..claim.clone()
        }));
        for after in moves {
            let after_cut = after.offset == claim.offset;
            if !self.differ(after, after_cut)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The claim fails for every clean G. One of its sides must be quiet.
    fn differ(&mut self, claim: Equality, after_cut: bool) -> Result<bool, Stop> {
        #[cfg(test)]
        self.asked.insert((claim.clone(), None));
        let left = self.reduce(claim.left, &claim.state)?;
        let right = self.reduce(claim.right, &claim.state)?;
        let natures = [
            self.nature(left, &claim.state),
            self.nature(right, &claim.state),
        ];
        let (Some((left, a)), Some((right, b)), false) =
            (left, right, natures.contains(&Nature::Loony))
        else {
            return Ok(true);
        };
        let claim = Equality {
            left,
            right,
            offset: claim.offset + a + b,
            state: claim.state,
        };
        let mut replies = Vec::new();
        if natures[0] == Nature::Quiet {
            replies.extend(self.options(left)?.iter().map(|&left| Equality {
                left,
                ..claim.clone()
            }));
        }
        if natures[1] == Nature::Quiet {
            replies.extend(self.options(right)?.iter().map(|&right| Equality {
                right,
                ..claim.clone()
            }));
        }
        // After a move in the heap the pieces are no smaller, so only a reply in a piece is well
        // founded.
        if after_cut {
            replies.extend(other_offsets(claim.offset).map(|offset| Equality {
                offset,
                ..claim.clone()
            }));
        }
        for reply in replies {
            if self.equal(reply, Scope::Clean)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn other_offsets(offset: Nimber) -> impl Iterator<Item = Nimber> {
    (0..OFFSETS)
        .map(Nimber)
        .filter(move |&other| other != offset)
}
