//! Answering questions about fields with unknowns, according to what the unknowns stand for just
//! now.

use std::sync::Arc;

use nimstring_solver::symbolic::Term;
use nimstring_solver::{Solver, Stop, Value};

use super::argument::Argument;
use super::proof::Proof;
use super::valuation::Outcome;
use crate::error::Error;
use crate::field::{Family, Instance, NamedField};
use crate::unknowns::{Assumptions, Case, Signature};

/// What the unknowns stand for. A rule is checked by evaluating it in each of these in turn.
pub enum World<'a> {
    /// They are arbitrary. A comparison has an answer only if it is the same for all of them.
    Open,
    /// Answers are placeholders. The point is to list the unknowns and ports that a rule asks
    /// about.
    Survey(Signature),
    /// They are the fields of this case. Unknowns and ports that it lacks are noted.
    Case { case: Case<'a>, lacking: Signature },
    /// They are arbitrary, and comparisons are answered by one case of a case analysis.
    Proof(Box<Proof>),
    /// Likewise, in steps for a certificate. Scores and lengths may be arbitrary too.
    Argument(Box<Argument>),
}

/// Something that has a value.
#[derive(Clone, Copy)]
pub enum Valued<'a> {
    Known(Value),
    Field(&'a Arc<NamedField>),
}

pub struct Oracle<'a> {
    pub solver: &'a mut Solver,
    pub assumptions: &'a Assumptions,
    pub world: World<'a>,
    /// How many numbers of a range with no end are tried, where that is a test.
    pub span: usize,
}

fn depends(instances: &[Instance]) -> Error {
    let first = instances
        .first()
        .map(|instance| instance.unknown.name.clone());
    Error::Depends(first.unwrap_or_else(|| "G".into()))
}

impl<'a> Oracle<'a> {
    /// An oracle for which the unknowns are arbitrary.
    pub fn new(solver: &'a mut Solver, assumptions: &'a Assumptions) -> Self {
        Self {
            solver,
            assumptions,
            world: World::Open,
            span: 0,
        }
    }

    /// Notes a field that a rule speaks of, even if no answer depends on its unknowns.
    pub fn mention(&mut self, named: &NamedField) {
        if let World::Survey(met) = &mut self.world {
            met.note(&named.instances);
        }
    }

    /// Whether the field's value is known only as a term in its unknowns.
    pub fn is_symbolic(&self, named: &NamedField) -> bool {
        named.is_open()
            && matches!(
                self.world,
                World::Open | World::Proof(_) | World::Argument(_)
            )
    }

    /// The field with no unknown left in it. Its own strings keep their names and places.
    pub fn closed(&mut self, named: &Arc<NamedField>) -> Result<Arc<NamedField>, Error> {
        if !named.is_open() {
            return Ok(Arc::clone(named));
        }
        match &mut self.world {
            World::Case { case, .. } if case.signature.covers(named) => {
                Ok(Arc::new(case.named_field(named)))
            }
            World::Case { lacking, .. } => {
                lacking.note(&named.instances);
                Err(depends(&named.instances))
            }
            World::Survey(met) => {
                met.note(&named.instances);
                Ok(Arc::new(named.without_unknowns()))
            }
            World::Open | World::Proof(_) | World::Argument(_) => Err(depends(&named.instances)),
        }
    }

    /// The value, which must not depend on an unknown that is arbitrary.
    pub fn value(&mut self, valued: Valued) -> Result<Value, Error> {
        let named = match valued {
            Valued::Known(value) => return Ok(value),
            Valued::Field(named) => named,
        };
        let value = match &self.world {
            // A check asks this by the million, and needs no names.
            World::Case { case, .. } if case.signature.covers(named) => {
                self.solver.value(&case.field(named))?
            }
            _ => {
                let closed = self.closed(named)?;
                self.note_value(&closed)?;
                self.solver.value(&closed.field)?
            }
        };
        Ok(value + named.nimber())
    }

    fn note_value(&mut self, named: &NamedField) -> Result<(), Stop> {
        self.argument().map_or(Ok(()), |(argument, solver)| {
            argument.note_value(solver, named)
        })
    }

    /// Notes that the score of a field with no unknown is relied on.
    pub fn note_score(&mut self, named: &NamedField) -> Result<(), Stop> {
        self.argument().map_or(Ok(()), |(argument, solver)| {
            argument.note_score(solver, named)
        })
    }

    /// The argument that is being made, if that is the world.
    pub fn argument(&mut self) -> Option<(&mut Argument, &mut Solver)> {
        match &mut self.world {
            World::Argument(argument) => Some((argument, self.solver)),
            _ => None,
        }
    }

    pub fn outcome(&mut self, named: &Arc<NamedField>) -> Result<Outcome, Error> {
        let is_zero = if named.is_open() {
            self.same_value(Valued::Field(named), Valued::Known(Value::ZERO))?
        } else {
            self.note_value(named)?;
            self.solver.has_value(&named.field, named.nimber())?
        };
        Ok(Outcome::p_if(is_zero))
    }

    /// Whether a family has the same value as something else, in an argument.
    pub fn family_has_value_of(&mut self, family: &Family, other: Valued) -> Result<bool, Error> {
        let other = match other {
            Valued::Field(named) if named.is_open() => Err(Family::from(Arc::clone(named))),
            known => Ok(self.value(known)?),
        };
        let (argument, solver) = self
            .argument()
            .ok_or_else(|| depends(&family.base.instances))?;
        match other {
            Ok(value) => argument.has_value(solver, family, value),
            Err(other) => argument.same_value(solver, family, &other),
        }
    }

    pub fn same_value(&mut self, left: Valued, right: Valued) -> Result<bool, Error> {
        let is_symbolic =
            |valued| matches!(valued, Valued::Field(named) if self.is_symbolic(named));
        if !is_symbolic(left) && !is_symbolic(right) {
            return Ok(self.value(left)? == self.value(right)?);
        }

        if matches!(self.world, World::Argument(_)) {
            let (open, other) = if is_symbolic(left) {
                (left, right)
            } else {
                (right, left)
            };
            if let Valued::Field(named) = open {
                return self.family_has_value_of(&Arc::clone(named).into(), other);
            }
        }

        let Self {
            solver,
            assumptions,
            world,
            ..
        } = self;
        let mut terms = |proof: &mut Proof| {
            let mut term = |valued| match valued {
                Valued::Known(value) => Ok(Term::from(value)),
                Valued::Field(named) => proof.term(solver, named, assumptions),
            };
            Ok::<_, Stop>((term(left)?, term(right)?))
        };
        if let World::Proof(proof) = world {
            let (left, right) = terms(proof)?;
            return Ok(proof.cases.equal(&left, &right));
        }
        let mut proof = Proof::default();
        let (left, right) = terms(&mut proof)?;
        let agreed = proof.always(&left, &right, assumptions);
        agreed.ok_or_else(|| depends(&proof.signature.unknowns))
    }
}
