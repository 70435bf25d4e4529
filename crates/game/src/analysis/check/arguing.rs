//! Proof in steps that the checker follows.

use std::sync::Arc;

use nimstring_prover::reasons::Stuck;
use nimstring_solver::{Solver, Stop};

use super::claim::Claim;
use super::judge::Judge;
use super::verdict::{Argued, Impasse, Tally};
use crate::analysis::argument::{Argument, Need};
use crate::analysis::oracle::World;
use crate::unknowns::Signature;

/// The most ways through a claim's open questions.
const MOST_WAYS: usize = 2000;

/// How the ways through a claim ended under one plan.
enum Ending {
    Holds(Tally),
    /// With another plan or signature it may go better.
    Retry(Need),
    Lacks(Signature),
    Stuck(Option<Impasse>),
}

impl<C: Claim> Judge<'_, C> {
    /// Proves the lemmas and then the claim. `argument` says what is to be kept of the proof.
    pub fn argue(
        &self,
        solver: &mut Solver,
        argument: Argument,
    ) -> Result<Result<Argued, Option<Impasse>>, C::Error> {
        let mut argument = Box::new(argument);
        for (name, lemma) in self.lemmas {
            let judge = Judge {
                claim: lemma,
                lemmas: &[],
                ..*self
            };
            match judge.argue_in(solver, argument)? {
                (_, Err(_)) => return Ok(Err(Some(Impasse::Lemma(Arc::clone(name))))),
                (after, Ok(_)) => argument = after,
            }
            argument.proof.name_lemma(name);
        }

        let (mut argument, tally) = match self.argue_in(solver, argument)? {
            (argument, Ok(tally)) => (argument, tally),
            (_, Err(impasse)) => return Ok(Err(impasse)),
        };
        argument.show_something(solver)?;
        let Argument {
            proof, formaliser, ..
        } = *argument;
        // Nothing is called proved that the checker has not followed.
        let steps = match proof.check() {
            _ if proof.shown().len() == 0 => 0,
            Ok(steps) => steps,
            Err(failure) => return Ok(Err(Some(Impasse::Refused(failure)))),
        };
        let lemmas = proof.lemmas_used();
        Ok(Ok(Argued {
            proof,
            joints: formaliser.joints,
            signature: formaliser.signature,
            steps,
            lemmas,
            tally,
        }))
    }

    #[expect(
        clippy::type_complexity,
        reason = "the argument comes back whatever the outcome"
    )]
    fn argue_in(
        &self,
        solver: &mut Solver,
        mut argument: Box<Argument>,
    ) -> Result<(Box<Argument>, Result<Tally, Option<Impasse>>), C::Error> {
        let mut signature = self.survey(solver)?;
        argument.plan = Default::default();
        loop {
            argument.start(signature.clone(), self.assumptions);
            let ending;
            (argument, ending) = self.go_every_way(solver, argument)?;
            match ending {
                Ending::Holds(tally) => return Ok((argument, Ok(tally))),
                Ending::Stuck(impasse) => return Ok((argument, Err(impasse))),
                Ending::Lacks(more) => signature.note(&more.unknowns),
                Ending::Retry(need) => {
                    argument.plan = argument.plan.meeting(need).unwrap_or(argument.plan)
                }
            }
        }
    }

    fn go_every_way(
        &self,
        solver: &mut Solver,
        mut argument: Box<Argument>,
    ) -> Result<(Box<Argument>, Ending), Stop> {
        let mut tally = Tally::default();
        for _ in 0..MOST_WAYS {
            let trial = self.evaluate(solver, World::Argument(argument), 0);
            let (holds, premise_met) = (trial.holds, trial.premise_met);
            let World::Argument(after) = trial.world else {
                unreachable!("a claim leaves the world that it was given");
            };
            argument = after;
            solver.watch().check()?;

            let ending = match holds {
                Ok(true) if argument.need.is_none() && argument.lacking.is_empty() => None,
                _ if !argument.lacking.is_empty() => {
                    Some(Ending::Lacks(std::mem::take(&mut argument.lacking)))
                }
                _ if let Some(need) = argument
                    .need
                    .filter(|&need| argument.plan.meeting(need).is_some()) =>
                {
                    Some(Ending::Retry(need))
                }
                Err(error) if C::stop(&error) == Some(Stop::Memory) => return Err(Stop::Memory),
                Err(error) if argument.need.is_some() || !C::is_doubt(&error) => {
                    Some(Ending::Stuck(C::place(&error).map(Impasse::Unfollowed)))
                }
                _ => Some(Ending::Stuck(
                    argument.doubt().map(|stuck| impasse(stuck, &argument)),
                )),
            };
            if let Some(ending) = ending {
                return Ok((argument, ending));
            }
            tally.count_premises(premise_met.map(usize::from));
            if !argument.advance() {
                return Ok((argument, Ending::Holds(tally)));
            }
        }
        Ok((argument, Ending::Stuck(None)))
    }
}

fn impasse(stuck: Stuck, argument: &Argument) -> Impasse {
    Impasse::Stuck(Box::new(stuck), argument.formaliser.joints.clone())
}
