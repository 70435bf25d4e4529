//! The course of a check, from a dry run of the claim to its verdict.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use nimstring_engine::budget::{Budget, under};
use nimstring_solver::{Shortcuts, Solver};

use super::arguing::{Brief, Interruption};
use super::claim::{Claim, Trial};
use super::verdict::{Argued, Checked, Verdict};
use crate::argument::{Argument, Impasse};
use crate::oracle::{Oracle, World};
use crate::samples::{Extent, RandomFields};
use crate::unknowns::Signature;
use nimstring_game::limits::ENUMERATED_STRINGS;
use nimstring_game::{Result, complaint};

pub const DEFAULT_EXTENT: Extent = Extent {
    all_up_to: 7,
    random_cases: 5000,
    random_up_to: 14,
    random_fields: RandomFields::Any,
};
/// A rule is tried this far before it is proved: as a guard on the proof, and since the prover can
/// take seconds to give up on what a small case refutes.
const GUARD: Extent = Extent {
    all_up_to: 4,
    random_cases: 40,
    random_up_to: 8,
    ..DEFAULT_EXTENT
};
const ENDGAMES: Extent = Extent {
    all_up_to: 0,
    random_cases: 60,
    random_up_to: 24,
    random_fields: RandomFields::Endgames,
};
const ENDGAME_BUDGET: Budget = Budget::Nodes(200_000);
/// The numbers of each range that the guard tries.
const GUARD_OFFSETS: Range<usize> = 0..3;
/// The threads' own solvers together get this share of the memory.
const MEMORY_SHARE: usize = 4;
/// Random fields larger than this take too long by the thousand.
const RANDOM_STRINGS: usize = 30;

impl Extent {
    /// Every case of at most this many strings if they can all be gone through. Otherwise the small
    /// ones, and random ones up to that size.
    pub fn up_to(strings: usize) -> Result<Self> {
        match strings {
            ..=ENUMERATED_STRINGS => Ok(Self::exhaustive(strings)),
            _ if strings > RANDOM_STRINGS => {
                Err(complaint!("the bound is at most {RANDOM_STRINGS} strings"))
            }
            _ => Ok(Self {
                all_up_to: ENUMERATED_STRINGS - 1,
                random_up_to: strings,
                ..DEFAULT_EXTENT
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A proof if there is one, and otherwise tests with the full solver.
    Usual,
    /// Only tests, with a solver that knows only the rules.
    RulesAlone,
}

pub struct Judge<'a, C> {
    pub brief: Brief<'a, C>,
    /// For testing ranges that have no end.
    pub budget: Option<Budget>,
    pub extent: Extent,
    pub method: Method,
    pub progress: &'a Progress,
}

/// How far a check has come, which can be read after a stop.
#[derive(Debug, Default)]
pub struct Progress {
    pub(super) tried: AtomicUsize,
    pub(super) cases: AtomicUsize,
    impasse: OnceLock<Impasse>,
}

impl Progress {
    pub fn tried(&self) -> usize {
        self.tried.load(Relaxed)
    }

    /// Where the proof ended, or was when it met a limit.
    pub fn impasse(&self) -> Option<Impasse> {
        self.impasse.get().cloned()
    }

    fn note(&self, impasse: Option<Impasse>) {
        if let Some(impasse) = impasse {
            self.impasse.get_or_init(|| impasse);
        }
    }

    /// `None` until the cases that decide the verdict are listed.
    pub fn cases(&self) -> Option<usize> {
        Some(self.cases.load(Relaxed)).filter(|&cases| cases > 0)
    }
}

impl<C: Claim> Judge<'_, C> {
    pub fn check(&self, solver: &mut Solver) -> Result<Checked<C::Evidence>, C::Error> {
        let mut signature = self.dry_run(solver)?;
        let attempt = match self.method {
            Method::Usual => self.try_to_prove(solver, &mut signature)?,
            Method::RulesAlone => None,
        };
        let verdict = match attempt {
            Some(verdict) => verdict,
            None => self.test_fully(solver, &mut signature)?,
        };
        let verdict = match verdict {
            Verdict::Tested { tally, .. }
                if self.has_one_case(&signature) && tally.skipped == 0 =>
            {
                Verdict::Computed(tally)
            }
            verdict => verdict,
        };
        Ok(Checked {
            verdict,
            signature,
            impasse: self.progress.impasse(),
        })
    }

    fn has_one_case(&self, signature: &Signature) -> bool {
        signature.is_empty() && self.brief.claim.endless_ranges() == 0
    }

    fn guard(&self) -> Extent {
        Extent {
            all_up_to: self.extent.all_up_to.min(GUARD.all_up_to),
            random_cases: self.extent.random_cases.min(GUARD.random_cases),
            ..GUARD
        }
    }

    /// With no verdict, the progress says why there is no proof, if that can be said.
    fn try_to_prove(
        &self,
        solver: &mut Solver,
        signature: &mut Signature,
    ) -> Result<Option<Verdict<C::Evidence>>, C::Error> {
        let mut met = signature.clone();
        let guarded = self.test(solver, &mut met, self.guard(), &GUARD_OFFSETS);
        if self.has_one_case(&met) {
            return guarded.map(Some);
        }
        // A stop must not pass these few cases off as all that there are.
        self.progress.cases.store(0, Relaxed);
        let Verdict::Tested { tally, .. } = guarded? else {
            return Ok(None);
        };

        let may_be_idle = tally.premise_met().is_none_or(|cases| cases == 0);
        let Some(argued) = self.argue(solver, may_be_idle)? else {
            return Ok(None);
        };
        met.note(&argued.signature.unknowns);
        *signature = met;
        let proved = Verdict::Proved(argued.into());
        Ok(Some(self.unless_refuted_far_off(solver, signature, proved)))
    }

    /// A proof that rests on no hypothesis which a test refutes.
    fn argue(&self, solver: &mut Solver, may_be_idle: bool) -> Result<Option<Argued>, C::Error> {
        let (mut refuted, mut tested) = (Vec::new(), HashSet::new());
        loop {
            let brief = self.brief.supposing(|name| !refuted.contains(name));
            let argued = match brief.argue(solver, Argument::new(brief.assumptions), may_be_idle) {
                Ok(Ok(argued)) => argued,
                Ok(Err(impasse)) => {
                    let false_hypothesis = refuted.pop().map(Impasse::FalseHypothesis);
                    self.progress.note(false_hypothesis.or(Some(impasse)));
                    return Ok(None);
                }
                Err(Interruption { stop, impasse }) => {
                    self.progress.note(impasse);
                    return Err(stop.into());
                }
            };

            let mut untested = brief.hypotheses.iter().filter(|(name, _)| {
                argued.hypotheses.contains(name) && tested.insert(Arc::clone(name))
            });
            match untested.find(|(_, hypothesis)| self.is_refuted(solver, hypothesis)) {
                Some((name, _)) => refuted.push(Arc::clone(name)),
                None => return Ok(Some(argued)),
            }
        }
    }

    /// A test that cannot be finished refutes nothing, and the proof stands without it.
    fn is_refuted(&self, solver: &mut Solver, hypothesis: &C) -> bool {
        let judge = Judge {
            brief: Brief::new(hypothesis, self.brief.assumptions),
            progress: &Progress::default(),
            ..*self
        };
        let verdict =
            (judge.dry_run(solver)).and_then(|mut met| judge.test_fully(solver, &mut met));
        matches!(verdict, Ok(Verdict::Refuted(_)))
    }

    /// Random fields seldom have a long chain, so some endgames are tried too. They are not counted.
    fn test_fully(
        &self,
        solver: &mut Solver,
        signature: &mut Signature,
    ) -> Result<Verdict<C::Evidence>, C::Error> {
        let verdict = self.test_ranges(solver, signature, self.extent)?;
        let is_open = matches!(verdict, Verdict::Tested { .. }) && !signature.is_empty();
        if !is_open || self.extent.random_cases == 0 || self.method != Method::Usual {
            return Ok(verdict);
        }
        let watch = ENDGAME_BUDGET.on(solver.watch());
        let test = |solver: &mut _| self.test(solver, signature, ENDGAMES, &GUARD_OFFSETS);
        Ok(match under(solver, &watch, test) {
            Ok(refuted @ Verdict::Refuted(_)) => refuted,
            _ => verdict,
        })
    }

    /// The unknowns and ports that the claim is seen to ask about. A test may meet more.
    pub(super) fn dry_run(&self, solver: &mut Solver) -> Result<Signature, C::Error> {
        let watch = solver.watch().clone();
        self.with_fit_solver(solver, |solver| {
            let trial = self.evaluate(solver, World::DryRun(Signature::default()), &(0..1));
            match (trial.holds, trial.world) {
                // Any other error is met again in the tests, but this one knows how far it got.
                (Err(error), _) if C::stop(&error).is_some() && watch.check().is_err() => {
                    Err(error)
                }
                (_, World::DryRun(signature)) => Ok(signature),
                _ => Ok(Signature::default()),
            }
        })
    }

    pub(super) fn evaluate<'w>(
        &'w self,
        solver: &'w mut Solver,
        world: World<'w>,
        offsets: &Range<usize>,
    ) -> Trial<'w, C> {
        self.brief.claim.evaluate(Oracle {
            solver,
            assumptions: self.brief.assumptions,
            world,
            offsets: offsets.clone(),
        })
    }

    /// Does the work with the given solver if the method allows that, and otherwise with a new one.
    pub(super) fn with_fit_solver<T>(
        &self,
        solver: &mut Solver,
        work: impl FnOnce(&mut Solver) -> T,
    ) -> T {
        match self.method {
            Method::Usual => work(solver),
            Method::RulesAlone => work(&mut self.solver_for_a_thread(solver)),
        }
    }

    /// A new solver under the same watch.
    pub(super) fn solver_for_a_thread(&self, like: &Solver) -> Solver {
        let mut settings = like.settings();
        settings.memory /= MEMORY_SHARE * settings.threads;
        settings.threads = 1;
        if self.method == Method::RulesAlone {
            settings.shortcuts = Shortcuts::NONE;
        }
        let mut solver = Solver::new(settings);
        solver.set_watch(like.watch().clone());
        solver
    }
}
