//! The certifying prover's working on a claim: one way through its comparisons at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nimstring_prover::checker::length::VARIABLES;
use nimstring_prover::checker::statement::{Atom, Field, Form, Literal};
use nimstring_prover::reasons::Stuck;
use nimstring_prover::{Mentions, Proof, Prover};
use nimstring_solver::{Nimber, Solver, Stop, Value};

use crate::error::Error;
use crate::field::{Family, NamedField};
use crate::unknowns::{Assumptions, Formaliser, Signature, closed_field};

/// How each range with no end is gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// So many of its numbers are taken one by one.
    pub first: i64,
    /// The others are taken all at once, for each remainder of this.
    pub modulus: i64,
    /// A loop whose length varies has so many turns at each end that are taken one by one.
    pub margin: i64,
}

/// How a plan must change before a claim can be followed for all numbers at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    LaterStart,
    Modulus(i64),
    WiderMargin,
}

#[derive(Clone, Debug)]
enum Decision {
    Follows(bool),
    Open(Option<Stuck>),
}

#[derive(Debug, Default)]
pub struct Argument {
    pub proof: Proof,
    pub formaliser: Formaliser,
    pub plan: Plan,
    /// Whether what is computed of known fields is shown too.
    shows_all: bool,
    pub(super) need: Option<Need>,
    /// The unknowns and ports that were met, and that the signature lacks.
    pub(super) lacking: Signature,
    /// What the user assumes, and then what this way has supposed.
    given: Vec<Literal>,
    /// The answer to each open question of this way; the first ones replay the last way.
    script: Vec<bool>,
    /// For each open question so far: why it is open.
    doubts: Vec<Stuck>,
    /// What the claim asked, and this way had already assumed.
    restated: BTreeSet<Literal>,
    decisions: BTreeMap<(Vec<Literal>, Atom), Decision>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            first: 0,
            modulus: 1,
            margin: 1,
        }
    }
}

impl Plan {
    const MOST: Self = Self {
        first: 16,
        modulus: 12,
        margin: 6,
    };

    /// The plan that meets a need, if it is within the limits.
    pub(super) fn meeting(mut self, need: Need) -> Option<Self> {
        match need {
            Need::LaterStart => self.first += 1,
            Need::WiderMargin => self.margin += 1,
            Need::Modulus(times) => {
                self.modulus = self.modulus.checked_mul(times).filter(|_| times > 1)?
            }
        }
        let most = Self::MOST;
        (self.first <= most.first && self.modulus <= most.modulus && self.margin <= most.margin)
            .then_some(self)
    }
}

fn has_value(field: Arc<Field>, value: Value) -> Atom {
    match value {
        Value::Loony => Atom::Loony(field),
        Value::Nimber(nimber) => Atom::Value(field, Vec::new(), nimber.0),
    }
}

impl Argument {
    /// An argument that adds to this proof, and leaves nothing to the solver's word.
    pub fn showing_all(proof: Proof) -> Self {
        Self {
            proof,
            shows_all: true,
            ..Self::default()
        }
    }

    /// Starts afresh on a claim about these unknowns, and keeps the steps found so far.
    pub(super) fn start(&mut self, signature: Signature, assumptions: &Assumptions) {
        self.formaliser.set_signature(signature, assumptions);
        self.proof.show_nothing();
        self.decisions.clear();
        self.restated.clear();
        self.script.clear();
        self.doubts.clear();
        self.given.clear();
        self.need = None;
        for instance in self.formaliser.signature.unknowns.clone() {
            let alone = Arc::new(NamedField::unknown(instance.unknown.clone()));
            let Some(field) = self.formaliser.field(&alone.into()) else {
                continue;
            };
            let assumed = assumptions.values(&instance.unknown).iter();
            self.given.extend(assumed.map(|one| Literal {
                atom: has_value(Arc::clone(&field), one.value),
                holds: one.has,
            }));
        }
    }

    /// Moves to the next way through the open questions. False once all have been gone.
    pub(super) fn advance(&mut self) -> bool {
        self.given.truncate(self.given.len() - self.doubts.len());
        self.doubts.clear();
        while self.script.pop_if(|answer| !*answer).is_some() {}
        self.script
            .last_mut()
            .map(|answer| *answer = false)
            .is_some()
    }

    /// A claim that follows by logic or arithmetic alone comes down to a truism, which is shown.
    pub(super) fn show_something(&mut self, solver: &mut Solver) -> Result<(), Stop> {
        if !self.shows_all || self.proof.shown().len() > 0 {
            return Ok(());
        }
        for literal in std::mem::take(&mut self.restated) {
            self.prover(solver)
                .show_answer(std::slice::from_ref(&literal), &literal.atom)?;
        }
        if self.proof.shown().len() == 0 {
            self.prover(solver).show_truism()?;
        }
        Ok(())
    }

    /// Why the last open question of this way is open.
    pub(super) fn doubt(&self) -> Option<Stuck> {
        self.doubts.last().cloned()
    }

    /// Whether this way has supposed anything of a variable.
    pub fn supposes_of_a_variable(&self) -> bool {
        (0..VARIABLES.len()).any(|variable| {
            self.given
                .iter()
                .any(|literal| literal.has_variable(variable))
        })
    }

    /// Gives up this plan for one that meets a need.
    pub fn ask_for(&mut self, need: Need) {
        self.need.get_or_insert(need);
    }

    fn prover<'a>(&'a mut self, solver: &'a mut Solver) -> Prover<'a> {
        Prover {
            solver,
            proof: &mut self.proof,
        }
    }

    fn field(&mut self, family: &Family) -> Result<Arc<Field>, Error> {
        if !self.formaliser.signature.covers(&family.base) {
            self.lacking.note(&family.base.instances);
        }
        self.formaliser
            .field(family)
            .ok_or_else(|| Error::Depends("G".into()))
    }

    /// Whether a comparison holds on this way. If that does not follow, it is supposed.
    pub fn holds(&mut self, solver: &mut Solver, question: Atom) -> Result<bool, Stop> {
        if let Some(known) = self.given.iter().find(|literal| literal.atom == question) {
            self.restated.insert(known.clone());
            return Ok(known.holds);
        }
        let key = (self.given.clone(), question);
        if !self.decisions.contains_key(&key) {
            self.proof.take_stuck();
            let answer = self.prover(solver).show_answer(&key.0, &key.1)?;
            let decision = answer.map_or_else(
                || Decision::Open(self.proof.take_stuck()),
                Decision::Follows,
            );
            self.decisions.insert(key.clone(), decision);
        }
        let stuck = match self.decisions[&key].clone() {
            Decision::Follows(answer) => return Ok(answer),
            Decision::Open(stuck) => stuck,
        };

        if self.script.len() == self.doubts.len() {
            self.script.push(true);
        }
        let supposed = Literal {
            atom: key.1,
            holds: self.script[self.doubts.len()],
        };
        self.doubts
            .push(stuck.unwrap_or(Stuck::Question(supposed.denied())));
        self.given.push(supposed);
        Ok(self.script[self.doubts.len() - 1])
    }

    pub fn has_value(
        &mut self,
        solver: &mut Solver,
        family: &Family,
        value: Value,
    ) -> Result<bool, Error> {
        let question = has_value(self.field(family)?, value + family.base.nimber());
        Ok(self.holds(solver, question)?)
    }

    pub fn same_value(
        &mut self,
        solver: &mut Solver,
        left: &Family,
        right: &Family,
    ) -> Result<bool, Error> {
        let Nimber(heap) = left.base.nimber() + right.base.nimber();
        let (left, right) = (self.field(left)?, self.field(right)?);
        // The notation adds the values of unknowns by setting them side by side.
        let parts = if left == right && right.piece.is_empty() {
            right
                .blocks
                .iter()
                .map(|block| Field::new(vec![block.clone()], Default::default()))
                .collect()
        } else {
            vec![right]
        };
        Ok(self.holds(solver, Atom::Value(left, parts, heap))?)
    }

    pub fn score(&mut self, family: &Family) -> Result<Form, Error> {
        Ok(Form::score(&self.field(family)?))
    }

    pub fn coins(&mut self, family: &Family) -> Result<Form, Error> {
        self.field(family)?
            .coins()
            .ok_or_else(|| Error::Depends("G".into()))
    }

    pub fn is_even(&mut self, solver: &mut Solver, form: &Form) -> Result<Option<bool>, Stop> {
        self.prover(solver).show_parity(form)
    }

    /// Shows the value of a field with no unknown, less its heaps, if all is to be shown.
    pub(super) fn note_value(
        &mut self,
        solver: &mut Solver,
        named: &NamedField,
    ) -> Result<(), Stop> {
        if self.shows_all && !named.strings.is_empty() {
            self.prover(solver)
                .show_value(&closed_field(named).ok_or(Stop::TooLarge)?)?;
        }
        Ok(())
    }

    /// Likewise its score.
    pub(super) fn note_score(
        &mut self,
        solver: &mut Solver,
        named: &NamedField,
    ) -> Result<(), Stop> {
        if self.shows_all {
            self.prover(solver)
                .show_score(&closed_field(named).ok_or(Stop::TooLarge)?)?;
        }
        Ok(())
    }
}
