//! Checking a rule: first a proof for every G, then a search for a counterexample.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use nimstring_grammar::ast::Expr;
use nimstring_solver::symbolic::Assumed;
use nimstring_solver::{CoinId, End, Field, Shortcuts, Solver, Stop, Value};

pub use super::samples::Extent;
use super::samples::Samples;
use super::symbolic::{Witness, allowed_values, witness};
use crate::fault::{Fault, Kind, Result, Source};
use crate::lang::{Evaluator, Function, Names, Object, Proof, World};
use crate::model::{Assumptions, Case, Figure, Signature};

pub const DEFAULT_EXTENT: Extent = Extent { all_up_to: 7, random_cases: 5000, random_up_to: 14 };
/// A proved rule is still tried on these, as a guard on the prover.
const GUARD_STRINGS: usize = 4;
const GUARD_CASES: usize = 40;
const MOST_PROOF_CASES: usize = 5000;
const CHUNK: usize = 64;

#[derive(Clone, Copy)]
pub enum Claim<'a> {
    Rule(&'a Arc<Function>),
    Expr(&'a Expr),
    SameValue(&'a Arc<Figure>, &'a Arc<Figure>),
}

pub struct Checked {
    pub name: String,
    pub verdict: Verdict,
    pub signature: Signature,
    pub assumptions: Assumptions,
    pub without_shortcuts: bool,
}

pub enum Verdict {
    /// With the cases of the proof. A rule with no unknown is proved by computing it.
    Proved(Box<Proof>, Vec<Vec<Assumed>>, Tally),
    Tested(Extent, Tally),
    Refuted(Counterexample),
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub exhaustive: usize,
    pub random: usize,
    /// Cases too large for the search without shortcuts.
    pub skipped: usize,
    /// The cases in which a condition of the rule was met, if it has any.
    pub premise_met: Option<usize>,
}

pub struct Counterexample {
    pub witness: Witness,
    /// Whether no counterexample has fewer strings. Otherwise it was shrunk from a random one.
    pub smallest: bool,
    pub culprits: Vec<(String, Object)>,
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Proved(..) => "proved",
            Self::Tested(..) => "tested",
            Self::Refuted(_) => "refuted",
        }
    }
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.exhaustive += other.exhaustive;
        self.random += other.random;
        self.skipped += other.skipped;
        self.premise_met = self.premise_met.into_iter().chain(other.premise_met).reduce(|a, b| a + b);
    }
}

/// One evaluation of a claim.
struct Trial<'a> {
    holds: Result<bool>,
    premise_met: Option<usize>,
    culprits: Vec<(String, Object)>,
    world: World<'a>,
}

/// Why a run through the samples ended early.
enum Finding {
    Counterexample,
    /// The rule asked about an unknown or a port that the signature lacks.
    Needs(Signature),
    Fault(Fault),
}

pub struct Checker<'a> {
    pub claim: Claim<'a>,
    pub names: &'a Names,
    pub assumptions: &'a Assumptions,
    pub source: &'a Arc<Source>,
    pub extent: Extent,
    pub without_shortcuts: bool,
}

impl<'a> Checker<'a> {
    fn evaluate<'w>(&self, solver: &'w mut Solver, world: World<'w>) -> Trial<'w>
    where
        'a: 'w,
    {
        let mut evaluator = Evaluator::new(solver, self.names, self.assumptions, Arc::clone(self.source));
        evaluator.world = world;
        let holds = match self.claim {
            Claim::Rule(rule) => evaluator.enter(rule, Vec::new()).and_then(|result| {
                result.truth().map_err(|fault| fault.at(rule.definition.body.span).within(&rule.source))
            }),
            Claim::Expr(expr) => evaluator.eval_as(expr, Object::truth),
            Claim::SameValue(a, b) => {
                evaluator.same_value(&Object::Field(Arc::clone(a)), &Object::Field(Arc::clone(b)))
            }
        };
        let (met, tried) = evaluator.premises;
        Trial {
            holds,
            premise_met: (tried > 0).then_some(met.min(1)),
            culprits: evaluator.culprits,
            world: evaluator.world,
        }
    }

    /// A solver for one thread, under the same watch.
    fn solver_like(&self, solver: &Solver) -> Solver {
        let mut settings = solver.settings();
        (settings.memory, settings.threads) = (settings.memory / (4 * settings.threads), 1);
        settings.shortcuts = if self.without_shortcuts { Shortcuts::NONE } else { settings.shortcuts };
        let mut own = Solver::new(settings);
        own.set_watch(solver.watch().clone());
        own
    }

    pub fn check(&self, solver: &mut Solver, name: String) -> Result<Checked> {
        let mut plain = self.without_shortcuts.then(|| self.solver_like(solver));
        let solver_for_one = plain.as_mut().unwrap_or(solver);
        let World::Survey(mut signature) =
            self.evaluate(solver_for_one, World::Survey(Signature::default())).world
        else {
            unreachable!()
        };
        let proved = if self.without_shortcuts { None } else { self.prove(solver)? };
        if let Some(Verdict::Proved(proof, ..)) = &proved {
            signature.note(&proof.signature.0);
        }
        let guard = Extent {
            all_up_to: self.extent.all_up_to.min(GUARD_STRINGS),
            random_cases: GUARD_CASES.min(self.extent.random_cases),
            random_up_to: 2 * GUARD_STRINGS,
        };
        let verdict = match (
            self.search(solver, &mut signature, if proved.is_some() { guard } else { self.extent })?,
            proved,
        ) {
            (Verdict::Tested(..), Some(proved)) => proved,
            (Verdict::Tested(_, tally), None) if signature.0.is_empty() && tally.skipped == 0 => {
                Verdict::Proved(Box::default(), Vec::new(), tally)
            }
            (verdict, _) => verdict,
        };
        Ok(Checked {
            name,
            verdict,
            signature,
            assumptions: self.assumptions.clone(),
            without_shortcuts: self.without_shortcuts,
        })
    }

    /// Evaluates the claim in every case that its comparisons can tell apart. Any doubt means no proof.
    fn prove(&self, solver: &mut Solver) -> Result<Option<Verdict>> {
        let (mut proof, mut cases, mut tally) = (Box::<Proof>::default(), Vec::new(), Tally::default());
        for _ in 0..MOST_PROOF_CASES {
            let Trial { holds, premise_met, world: World::Proof(after), .. } =
                self.evaluate(solver, World::Proof(proof))
            else {
                break;
            };
            proof = after;
            let supposed = proof.cases.assumed().to_vec();
            solver.watch().check()?;
            if proof.is_allowed(self.assumptions) {
                if !matches!(holds, Ok(true)) {
                    break;
                }
                tally.add(Tally { premise_met, ..Tally::default() });
                cases.push(supposed);
            }
            if !proof.cases.advance() {
                cases.dedup();
                return Ok(Some(Verdict::Proved(proof, cases, tally)));
            }
        }
        Ok(None)
    }

    /// Tries one case. A case that the assumptions rule out counts for nothing.
    fn try_case(&self, solver: &mut Solver, case: Case, is_random: bool) -> Result<Tally, Finding> {
        let narrowed =
            case.signature.0.iter().any(|instance| !self.assumptions.values(&instance.unknown).is_empty());
        if narrowed && allowed_values(solver, case, self.assumptions).map_err(Finding::Fault)?.is_none() {
            return Ok(Tally::default());
        }
        let Trial { holds, premise_met, world, .. } =
            self.evaluate(solver, World::Case(case, Signature::default()));
        match (holds, world) {
            (_, World::Case(_, needed)) if !needed.0.is_empty() => Err(Finding::Needs(needed)),
            (Ok(true), _) => Ok(Tally {
                exhaustive: usize::from(!is_random),
                random: usize::from(is_random),
                skipped: 0,
                premise_met,
            }),
            (Ok(false), _) => Err(Finding::Counterexample),
            (Err(fault), _) if is_random && fault.kind() == Kind::Stopped(Stop::TooLarge) => {
                Ok(Tally { skipped: 1, ..Tally::default() })
            }
            (Err(fault), _) => Err(Finding::Fault(fault)),
        }
    }

    fn search(&self, solver: &mut Solver, signature: &mut Signature, extent: Extent) -> Result<Verdict> {
        loop {
            let random_cases = if signature.0.is_empty() { 0 } else { extent.random_cases };
            let samples =
                Samples::new(signature, self.assumptions, Extent { random_cases, ..extent }, solver)?;
            match self.run_through(solver, signature, &samples)? {
                Ok(tally) => return Ok(Verdict::Tested(samples.extent, tally)),
                Err((_, Finding::Needs(more))) => signature.note(&more.0),
                Err((_, Finding::Fault(fault))) => return Err(fault),
                Err((index, Finding::Counterexample)) => {
                    return self.counterexample(solver, signature, &samples, index).map(Verdict::Refuted);
                }
            }
        }
    }

    /// Tries all samples on all threads. The earliest finding counts, so the threads' timing does not.
    fn run_through(
        &self,
        solver: &mut Solver,
        signature: &Signature,
        samples: &Samples,
    ) -> Result<Result<Tally, (usize, Finding)>> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(samples.count()));
        let work = |solver: &mut Solver| {
            let mut tally = Tally::default();
            let chunks = std::iter::repeat_with(|| next.fetch_add(CHUNK, Relaxed))
                .flat_map(|start| start..start + CHUNK);
            for index in chunks.take_while(|&index| index < end.load(Relaxed)) {
                let case = Case { signature, fields: &samples.case(index) };
                let stopped = solver.watch().check().map_err(|stop| Finding::Fault(stop.into()));
                tally.add(
                    stopped
                        .and_then(|()| self.try_case(solver, case, index >= samples.exhaustive()))
                        .map_err(|finding| {
                            end.fetch_min(index, Relaxed);
                            (index, finding)
                        })?,
                );
            }
            Ok(tally)
        };
        let results = if samples.count() == 1 && !self.without_shortcuts {
            vec![work(solver)]
        } else {
            let like = &*solver;
            super::pool(solver)?.broadcast(|_| work(&mut self.solver_like(like)))
        };
        let mut total = Tally::default();
        let findings = results
            .into_iter()
            .filter_map(|result: Result<Tally, (usize, Finding)>| result.map(|tally| total.add(tally)).err());
        Ok(findings.min_by_key(|finding| finding.0).map_or(Ok(total), Err))
    }

    fn counterexample(
        &self,
        solver: &mut Solver,
        signature: &Signature,
        samples: &Samples,
        index: usize,
    ) -> Result<Counterexample> {
        let mut plain = self.without_shortcuts.then(|| self.solver_like(solver));
        let (solver, mut fields) = (plain.as_mut().unwrap_or(solver), samples.case(index));
        let mut refutes = |fields: &Vec<Field>| {
            matches!(self.try_case(solver, Case { signature, fields }, false), Err(Finding::Counterexample))
        };
        while let Some(smaller) = (index >= samples.exhaustive())
            .then(|| self.shrunk(signature, &fields).find(&mut refutes))
            .flatten()
        {
            fields = smaller;
        }
        let case = Case { signature, fields: &fields };
        let culprits = self.evaluate(solver, World::Case(case, Signature::default())).culprits;
        let values = allowed_values(solver, case, self.assumptions)?.unwrap_or_default();
        let strings: usize = fields.iter().map(|field| field.strings().len()).sum();
        Ok(Counterexample {
            witness: witness(case, &values, Value::ZERO),
            smallest: strings <= samples.extent.all_up_to + 1,
            culprits,
        })
    }

    /// The cases with one string fewer: cut, or drawn together so that one end takes the other's strings.
    fn shrunk(&self, signature: &Signature, fields: &[Field]) -> impl Iterator<Item = Vec<Field>> {
        let mut cases = Vec::new();
        for (place, (field, instance)) in fields.iter().zip(&signature.0).enumerate() {
            let least = self.assumptions.least_at_ports(instance);
            for string in field.strings() {
                let [a, b] = field.ends(string);
                for (gone, kept) in [(End::Ground, End::Ground), (a.max(b), a.min(b))] {
                    let mut smaller = field.retain(|_| false);
                    for other in field.strings().filter(|&other| other != string) {
                        let [a, b] = field.ends(other).map(|end| if end == gone { kept } else { end });
                        smaller.tie(a, b);
                    }
                    if least.iter().enumerate().all(|(port, &least)| smaller.degree(CoinId(port)) >= least) {
                        cases.push([&fields[..place], &[smaller], &fields[place + 1..]].concat());
                    }
                }
            }
        }
        cases.into_iter()
    }
}
