//! What a check found, and what that covers.

use std::fmt;
use std::sync::Arc;

use nimstring_prover::checker::Failure;
use nimstring_prover::reasons::Stuck;
use nimstring_solver::symbolic::Assumed;
use serde::Serialize;

use crate::analysis::proof::Proof;
use crate::analysis::samples::Extent;
use crate::analysis::valuation::StandIn;
use crate::unknowns::{JointNames, Signature};

/// `E` is the claim's evidence.
pub struct Checked<E> {
    pub verdict: Verdict<E>,
    /// The unknowns and ports that the claim asked about.
    pub signature: Signature,
    /// Why there is no proof, if one was tried and that can be said.
    pub impasse: Option<Impasse>,
}

pub enum Verdict<E> {
    Proved(Proved),
    Argued(Box<Argued>),
    /// `span` is how many numbers were tried of each range with no end.
    Tested {
        extent: Extent,
        tally: Tally,
        span: usize,
    },
    Refuted(Counterexample<E>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    Proved,
    Tested,
    Refuted,
}

/// A claim with no unknown is proved by computing it, and its proof is empty.
pub struct Proved {
    pub proof: Box<Proof>,
    /// What each case of the proof supposes.
    pub cases: Vec<Vec<Assumed>>,
    pub tally: Tally,
}

/// A proof that the checker has followed.
#[derive(Debug)]
pub struct Argued {
    pub proof: nimstring_prover::Proof,
    pub joints: JointNames,
    pub signature: Signature,
    /// Those of its certificate. There are none if the claim is only about numbers.
    pub steps: usize,
    /// The lemmas that it rests on.
    pub lemmas: Vec<Arc<str>>,
    pub tally: Tally,
}

/// Where an attempt at a proof ended.
#[derive(Clone, Debug)]
pub enum Impasse {
    Stuck(Box<Stuck>, JointNames),
    /// These words of the claim cannot be evaluated for every G and every number at once.
    Unfollowed(String),
    /// The lemma of this name could not be proved.
    Lemma(Arc<str>),
    /// The checker refused the proof, which is a fault of the prover's.
    Refused(Failure),
}

/// The cases in which a claim held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub exhaustive: usize,
    pub random: usize,
    /// Cases too large for the search without shortcuts.
    pub skipped: usize,
    /// The cases in which a condition of the rule was met, if it has any.
    pub premise_met: Option<usize>,
}

pub struct Counterexample<E> {
    pub stand_ins: Vec<StandIn>,
    /// Whether no counterexample has fewer strings. Otherwise it was shrunk from a random one.
    pub is_smallest: bool,
    pub evidence: E,
}

impl<E> Verdict<E> {
    pub fn kind(&self) -> VerdictKind {
        match self {
            Self::Proved(_) | Self::Argued(_) => VerdictKind::Proved,
            Self::Tested { .. } => VerdictKind::Tested,
            Self::Refuted(_) => VerdictKind::Refuted,
        }
    }
}

impl VerdictKind {
    /// Whether this verdict meets a demand. A proof is more than a test, and a later prover may
    /// find one where this one does not.
    pub fn satisfies(self, demanded: Self) -> bool {
        self == demanded || (self, demanded) == (Self::Proved, Self::Tested)
    }
}

impl fmt::Display for VerdictKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::Tested => "tested",
            Self::Refuted => "refuted",
        })
    }
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.exhaustive += other.exhaustive;
        self.random += other.random;
        self.skipped += other.skipped;
        self.count_premises(other.premise_met);
    }

    pub(super) fn count_premises(&mut self, met: Option<usize>) {
        if let Some(met) = met {
            *self.premise_met.get_or_insert(0) += met;
        }
    }
}
