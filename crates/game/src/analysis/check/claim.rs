//! What a rule must be able to do in order to be checked.

use std::sync::Arc;

use nimstring_prover::checker::statement::{Atom, Form};
use nimstring_solver::Stop;

use crate::analysis::oracle::{Oracle, Valued, World};
use crate::error::Error;
use crate::field::NamedField;

/// Something that is true or false once the unknowns are given.
///
/// A claim learns about unknowns only from the oracle. Given the same answers, it must ask the same
/// questions: the case analysis of a proof relies on that.
pub trait Claim: Sync {
    /// What it can say of why it is false.
    type Evidence;
    type Error: From<Stop> + Send;

    fn evaluate<'w>(&'w self, oracle: Oracle<'w>) -> Trial<'w, Self>;

    /// The limit behind an error, if that is what it is.
    fn stop(error: &Self::Error) -> Option<Stop>;

    /// How many of its ranges have no end.
    fn endless_ranges(&self) -> usize {
        0
    }

    /// Whether an error only says that the claim may be false for some number of such a range.
    fn is_doubt(_error: &Self::Error) -> bool {
        false
    }

    /// The words of the claim that an error points at.
    fn place(_error: &Self::Error) -> Option<String> {
        None
    }
}

/// One evaluation of a claim.
pub struct Trial<'w, C: Claim + ?Sized> {
    pub holds: Result<bool, C::Error>,
    /// Whether some condition of the claim was met, if it tried any.
    pub premise_met: Option<bool>,
    pub evidence: C::Evidence,
    /// The oracle's world, with all that was noted in it.
    pub world: World<'w>,
}

/// That two fields have the same value.
pub struct SameValue<'a>(pub &'a Arc<NamedField>, pub &'a Arc<NamedField>);

impl Claim for SameValue<'_> {
    type Evidence = ();
    type Error = Error;

    fn evaluate<'w>(&'w self, mut oracle: Oracle<'w>) -> Trial<'w, Self> {
        Trial {
            holds: oracle.same_value(Valued::Field(self.0), Valued::Field(self.1)),
            premise_met: None,
            evidence: (),
            world: oracle.world,
        }
    }

    fn stop(error: &Error) -> Option<Stop> {
        error.stop()
    }
}

/// That two fields have the same score.
pub struct SameScore<'a>(pub &'a Arc<NamedField>, pub &'a Arc<NamedField>);

impl SameScore<'_> {
    fn holds(&self, oracle: &mut Oracle) -> Result<bool, Error> {
        let Some((argument, solver)) = oracle.argument() else {
            let (left, right) = (oracle.closed(self.0)?, oracle.closed(self.1)?);
            return Ok(oracle.solver.score(&left.field)? == oracle.solver.score(&right.field)?);
        };
        let left = argument.score(&Arc::clone(self.0).into())?;
        let right = argument.score(&Arc::clone(self.1).into())?;
        let mut is_ahead = |first: &Form, second: &Form| {
            argument.holds(solver, Atom::AtLeast(first.clone().plus_form(-1, second)))
        };
        Ok(is_ahead(&left, &right)? && is_ahead(&right, &left)?)
    }
}

impl Claim for SameScore<'_> {
    type Evidence = ();
    type Error = Error;

    fn evaluate<'w>(&'w self, mut oracle: Oracle<'w>) -> Trial<'w, Self> {
        Trial {
            holds: self.holds(&mut oracle),
            premise_met: None,
            evidence: (),
            world: oracle.world,
        }
    }

    fn stop(error: &Error) -> Option<Stop> {
        error.stop()
    }
}
