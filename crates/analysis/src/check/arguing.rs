//! From a claim to its formula, and from that to a proof.

use std::sync::Arc;

use nimstring_checker::formula::Formula;
use nimstring_prover::StepId;
use nimstring_solver::{Solver, Stop};

use super::claim::{Translatable, Translated};
use super::verdict::Argued;
use crate::argument::{Argument, Impasse};
use crate::oracle::{Oracle, World};
use crate::unknowns::Assumptions;

/// A claim, with the rules that its proof may use and their names.
pub struct Brief<'a, C> {
    pub claim: &'a C,
    /// These are proved first.
    pub lemmas: Vec<&'a (Arc<str>, C)>,
    /// These are taken on trust.
    pub hypotheses: Vec<&'a (Arc<str>, C)>,
    pub assumptions: &'a Assumptions,
}

/// A limit that was met, and where the prover was then.
#[derive(Debug)]
pub struct Interruption {
    pub stop: Stop,
    pub impasse: Option<Impasse>,
}

type Ending<T> = Result<Result<T, Impasse>, Stop>;

/// Gives a translated claim's formula its step.
type Grounding = fn(&mut Solver, &mut Argument, Formula) -> Ending<StepId>;

impl<'a, C: Translatable> Brief<'a, C> {
    /// A claim with no lemma and no hypothesis.
    pub fn new(claim: &'a C, assumptions: &'a Assumptions) -> Self {
        Self {
            claim,
            lemmas: Vec::new(),
            hypotheses: Vec::new(),
            assumptions,
        }
    }

    /// The same with just the hypotheses whose names pass a test.
    pub fn supposing(&self, is_kept: impl Fn(&Arc<str>) -> bool) -> Self {
        Self {
            lemmas: self.lemmas.clone(),
            hypotheses: self
                .hypotheses
                .iter()
                .copied()
                .filter(|(name, _)| is_kept(name))
                .collect(),
            ..*self
        }
    }

    /// Proves the lemmas and then the claim. With `may_be_idle`, it also tries to prove that the
    /// claim says nothing.
    pub fn argue(
        &self,
        solver: &mut Solver,
        mut argument: Argument,
        may_be_idle: bool,
    ) -> Result<Result<Argued, Impasse>, Interruption> {
        let premise_met = match self.show_claim(solver, &mut argument, may_be_idle) {
            Ok(Ok(premise_met)) => premise_met,
            Ok(Err(impasse)) => return Ok(Err(impasse)),
            Err(stop) => {
                let impasse = argument.impasse();
                return Err(Interruption { stop, impasse });
            }
        };
        let Argument { proof, translation } = argument;
        Ok(Ok(Argued {
            steps: proof.steps(),
            lemmas: proof.lemmas_used(),
            hypotheses: proof.hypotheses_used(),
            proof,
            trusts_solver: translation.trusts_solver(),
            joints: translation.formaliser.joints,
            signature: translation.formaliser.signature,
            premise_met,
        }))
    }

    /// Returns [`Argued::premise_met`].
    fn show_claim(
        &self,
        solver: &mut Solver,
        argument: &mut Argument,
        may_be_idle: bool,
    ) -> Ending<Option<usize>> {
        // The claim may do without a rule that cannot be used.
        let mut unusable = Vec::new();
        let kinds: [(_, Grounding, fn(_) -> _); 2] = [
            (&self.hypotheses, suppose, Impasse::UnstatedHypothesis),
            (&self.lemmas, establish, Impasse::Lemma),
        ];
        for (rules, grounding, impasse) in kinds {
            for (name, rule) in rules {
                match self.ground(solver, argument, rule, grounding)? {
                    Ok((step, _)) => argument.proof.name_lemma(name, step),
                    Err(_) => unusable.push(impasse(Arc::clone(name))),
                }
            }
        }

        let (step, translated) = match self.ground(solver, argument, self.claim, establish)? {
            Ok(grounded) => grounded,
            Err(impasse) => return Ok(Err(unusable.into_iter().next().unwrap_or(impasse))),
        };
        argument.proof.show(step);

        let mut premise_met = translated.has_condition.then_some(1);
        for idle in translated.idle_if.into_iter().filter(|_| may_be_idle) {
            if argument.establish(solver, idle)?.is_ok() {
                premise_met = Some(0);
            }
        }
        Ok(Ok(premise_met))
    }

    /// A step for a claim's formula, under the first plan that has one.
    fn ground(
        &self,
        solver: &mut Solver,
        argument: &mut Argument,
        claim: &C,
        grounding: Grounding,
    ) -> Ending<(StepId, Translated)> {
        argument.translation.start();
        loop {
            let translated = match claim.translate(Oracle {
                world: World::Translation(&mut argument.translation),
                ..Oracle::new(solver, self.assumptions)
            }) {
                Err(Stop::TooLarge) => return Ok(Err(Impasse::Limit)),
                translated => translated?,
            };
            if !argument.translation.is_draft() {
                let impasse = match ground_translated(solver, argument, &translated, grounding)? {
                    Ok(step) => return Ok(Ok((step, translated))),
                    Err(impasse) => impasse,
                };
                argument.translation.ask_for_computing();
                if !argument.translation.is_draft() {
                    return Ok(Err(impasse));
                }
            }
            argument.translation.next_attempt();
        }
    }
}

fn ground_translated(
    solver: &mut Solver,
    argument: &mut Argument,
    claim: &Translated,
    grounding: Grounding,
) -> Ending<StepId> {
    if claim.proviso != Formula::Truth(true) {
        // The certificate has no proviso, so it could not say that one rests on a hypothesis.
        let impasse = match argument.establish(solver, claim.proviso.clone())? {
            Ok(step) => (!argument.proof.theorem(step).given.is_empty()).then_some(Impasse::Limit),
            Err(impasse) => Some(impasse),
        };
        if let Some(impasse) = impasse {
            return Ok(Err(claim
                .gap
                .clone()
                .map_or(impasse, Impasse::Untranslated)));
        }
    }
    let formula = argument.translation.with_facts(claim.formula.clone());
    grounding(solver, argument, formula)
}

fn establish(solver: &mut Solver, argument: &mut Argument, formula: Formula) -> Ending<StepId> {
    argument.establish(solver, formula)
}

/// To leave an assumption out of a hypothesis would be to suppose more than its user does.
fn suppose(solver: &mut Solver, argument: &mut Argument, formula: Formula) -> Ending<StepId> {
    if !argument.translation.states_all_assumptions() {
        return Ok(Err(Impasse::Limit));
    }
    let formula = argument.translation.under_assumptions(formula)?;
    Ok(Ok(argument.prover(solver).suppose(&formula)))
}
