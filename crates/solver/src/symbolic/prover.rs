//! From an open field to a sum of atoms, by the built-in theorems and by induction.

use petgraph::unionfind::UnionFind;

use super::induction::{Answer, Induction};
use super::piece::{Piece, ports_first};
use super::{OpenField, Port};
use crate::{CoinId, End, Field, Nimber, Shape, Situation, Solver, Stop, Value};

/// A connected open field whose value the prover cannot express in simpler terms. It may be loony.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Atom(pub(super) usize);

/// The value of an open field, for every choice of the unknowns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// Loony, whatever the unknowns are.
    Loony,
    /// The sum of the atoms' values and a nimber. An atom may be repeated: twice loony is loony.
    Sum(Vec<Atom>, Nimber),
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        value.nimber().map_or(Self::Loony, |nimber| Self::Sum(Vec::new(), nimber))
    }
}

impl std::ops::Add for Term {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Sum(a, x), Self::Sum(b, y)) => Self::Sum([a, b].concat(), x + y),
            _ => Self::Loony,
        }
    }
}

/// One step from an open field to its term.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// Built in: a capturable coin is in this situation.
    Situation(Situation),
    /// Built in: long chains were snapped.
    LongChains,
    /// Built in: the field is a sum, whose parts without an unknown the solver found to have this value.
    Sum(Value),
    /// Proved by copying moves.
    Induction {
        /// This field...
        left: Box<OpenField>,
        /// ...equals this one...
        right: Box<OpenField>,
        /// ...plus this nimber.
        offset: Nimber,
        /// How many claims about smaller pieces and port states the proof rests on.
        claims: usize,
        /// What some cuts of either side leave, each with its answer.
        replies: Vec<(OpenField, Reply)>,
    },
}

/// Why a cut inside a piece does not tell the two sides apart.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The cut is loony.
    Loony,
    /// What it leaves equals this field plus this nimber.
    Equals(OpenField, Nimber),
}

/// Finds terms. Fields that it proves equal share their atoms.
#[derive(Default)]
pub struct Prover {
    atoms: Vec<OpenField>,
    steps: Vec<Step>,
}

impl Prover {
    /// The field that an atom stands for.
    pub fn atom(&self, atom: Atom) -> &OpenField {
        &self.atoms[atom.0]
    }

    /// The steps taken since the last call.
    pub fn take_steps(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.steps)
    }

    /// The atom of an unknown by itself.
    pub fn unknown(&mut self, unknown: usize) -> Atom {
        let bare = |atom: &OpenField| atom.ports.is_empty() && atom.copies == [unknown];
        Atom(self.atoms.iter().position(bare).unwrap_or_else(|| {
            self.atoms.push(OpenField { copies: vec![unknown], ..OpenField::default() });
            self.atoms.len() - 1
        }))
    }

    /// The value of an open field.
    pub fn term(&mut self, solver: &mut Solver, open: &OpenField) -> Result<Term, Stop> {
        let mut piece = piece_on(open, &open.ports);
        let mut situations = Vec::new();
        let settled = piece.settle(|situation| situations.push(situation));
        situations.dedup();
        self.steps.extend(situations.into_iter().map(Step::Situation));
        if !settled {
            return Ok(Term::Loony);
        }
        if piece.snap() {
            self.steps.push(Step::LongChains);
        }
        let closed = piece.solve_closed_parts(solver)?;
        let parts = split(&open_field(piece.field, open, &open.ports));
        if closed.is_some() || parts.len() > 1 {
            self.steps.push(Step::Sum(closed.unwrap_or(Value::ZERO)));
        }
        let Some(mut nimber) = closed.unwrap_or(Value::ZERO).nimber() else { return Ok(Term::Loony) };
        let mut atoms = Vec::new();
        for part in parts {
            let (more, offset) = self.atoms_of(solver, part)?;
            atoms.extend(more);
            nimber = nimber + offset;
        }
        Ok(Term::Sum(atoms, nimber))
    }

    fn atoms_of(&mut self, solver: &mut Solver, part: OpenField) -> Result<(Vec<Atom>, Nimber), Stop> {
        let untied = OpenField { copies: part.copies.clone(), ..OpenField::default() };
        let alike =
            |&index: &usize| self.atoms[index].copies == part.copies && !self.atoms[index].ports.is_empty();
        let earlier: Vec<_> = (0..self.atoms.len()).filter(alike).collect();
        if let Some(&same) = earlier.iter().find(|&&index| isomorphic(&part, &self.atoms[index])) {
            return Ok((vec![Atom(same)], Nimber::ZERO));
        }
        let offset =
            if part.ports.is_empty() { Some(Nimber::ZERO) } else { self.offset(solver, &part, &untied)? };
        if let Some(offset) = offset {
            return Ok((part.copies.iter().map(|&unknown| self.unknown(unknown)).collect(), offset));
        }
        for index in earlier {
            if let Some(offset) = self.offset(solver, &part, &self.atoms[index].clone())? {
                return Ok((vec![Atom(index)], offset));
            }
        }
        self.atoms.push(part);
        Ok((vec![Atom(self.atoms.len() - 1)], Nimber::ZERO))
    }

    /// The nimber by which two fields on the same copies differ, if induction proves that there is one.
    fn offset(
        &mut self,
        solver: &mut Solver,
        left: &OpenField,
        right: &OpenField,
    ) -> Result<Option<Nimber>, Stop> {
        let ports = all_ports(left, right);
        let (a, b) = (piece_on(left, &ports), piece_on(right, &ports));
        // Any one G shows which nimber it would have to be.
        let mut sample = |piece: &Piece| {
            let mut field = piece.field.clone();
            for port in (0..ports.len()).flat_map(|port| [CoinId(port); 3]) {
                field.tie(port, End::Ground);
            }
            solver.value(&field)
        };
        let Some(offset) = (sample(&a)? + sample(&b)?).nimber() else { return Ok(None) };
        let mut induction = Induction::new(solver, ports.len());
        if !induction.prove(&a.field, &b.field, offset, &a.inside)? {
            return Ok(None);
        }
        let claims = induction.claims_proved();
        let open = |field| open_field(field, left, &ports);
        let answers =
            [induction.answers(&a.field, &b.field, offset)?, induction.answers(&b.field, &a.field, offset)?];
        let replies = answers.into_iter().flatten().map(|(cut, answer)| match answer {
            Answer::Loony => (open(cut), Reply::Loony),
            Answer::Equals(field, offset) => (open(cut), Reply::Equals(open(field), offset)),
        });
        self.steps.push(Step::Induction {
            left: Box::new(left.clone()),
            right: Box::new(right.clone()),
            offset,
            claims,
            replies: replies.collect(),
        });
        Ok(Some(offset))
    }
}

fn same_port(a: &Port, b: &Port) -> bool {
    (a.copy, a.name) == (b.copy, b.name)
}

fn all_ports(left: &OpenField, right: &OpenField) -> Vec<Port> {
    let new = right.ports.iter().filter(|port| !left.ports.iter().any(|other| same_port(port, other)));
    left.ports.iter().chain(new).copied().collect()
}

/// The field as a piece on these ports, which include its own.
fn piece_on(open: &OpenField, ports: &[Port]) -> Piece {
    let coin = |port| open.ports.iter().find(|own| same_port(own, port)).map(|own| own.coin);
    let coins: Vec<_> = ports.iter().map(coin).collect();
    Piece {
        field: ports_first(&open.field, &coins),
        inside: ports.iter().map(|port| port.least.max(1)).collect(),
    }
}

/// The way back from [`piece_on`]. Ports that have lost their strings are dropped.
fn open_field(field: Field, like: &OpenField, ports: &[Port]) -> OpenField {
    let ports = ports.iter().enumerate().map(|(coin, &port)| Port { coin: CoinId(coin), ..port });
    OpenField {
        ports: ports.filter(|port| field.degree(port.coin) > 0).collect(),
        copies: like.copies.clone(),
        field,
    }
}

fn isomorphic(left: &OpenField, right: &OpenField) -> bool {
    let ports = all_ports(left, right);
    let shape = |open| Shape::of(&piece_on(open, &ports).field, ports.len());
    shape(left).is_some_and(|left| Some(left) == shape(right))
}

/// The connected parts of a field whose every string leads to a port. A copy is taken to be connected.
fn split(open: &OpenField) -> Vec<OpenField> {
    let copies = open.copies.len();
    let mut joined = UnionFind::new(copies + open.field.coins().len());
    let node = |end: End| end.coin().map(|coin| copies + coin.0);
    for [a, b] in open.field.strings().map(|string| open.field.ends(string).map(node)) {
        a.zip(b).map(|(a, b)| joined.union(a, b));
    }
    for port in &open.ports {
        joined.union(port.copy, copies + port.coin.0);
    }
    let mut order: Vec<usize> = (0..copies).collect();
    order.sort_by_key(|&copy| (joined.find(copy), open.copies[copy]));
    let part = |members: &[usize]| {
        let inside = |string| {
            open.field.ends(string).into_iter().filter_map(node).any(|coin| joined.equiv(coin, members[0]))
        };
        let ports = open.ports.iter().filter_map(|port| {
            Some(Port { copy: members.iter().position(|&copy| copy == port.copy)?, ..*port })
        });
        let ports: Vec<_> = ports.collect();
        let field = if ports.is_empty() { Field::default() } else { open.field.retain(inside) };
        OpenField { field, copies: members.iter().map(|&copy| open.copies[copy]).collect(), ports }
    };
    order.chunk_by(|&a, &b| joined.equiv(a, b)).map(part).collect()
}
