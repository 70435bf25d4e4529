//! The way from named fields to the fields that a certificate speaks of.

use std::collections::BTreeMap;
use std::sync::Arc;

use nimstring_prover::checker::claim::Behind;
use nimstring_prover::checker::position::{self, Chain, GROUND};
use nimstring_prover::checker::statement::{self, Block, Field};
use nimstring_prover::{checker, position_of};
use nimstring_solver::{CoinId, End};

use super::assumptions::Assumptions;
use super::signature::Signature;
use crate::field::{Coin, Family, NamedField};

/// The name that each joint of a proof goes by, where its user gave it one.
pub type JointNames = BTreeMap<position::Coin, String>;

/// Gives each joint's name one number in all fields, so that a proof can go on using the name.
#[derive(Debug, Default)]
pub struct Formaliser {
    pub signature: Signature,
    unknowns: Vec<Arc<statement::Unknown>>,
    pub joints: JointNames,
}

/// A name as a certificate can spell it, and unlike those that are taken.
fn plain_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut plain = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    while plain.is_empty() || is_taken(&plain) {
        plain.insert(0, '_');
    }
    plain
}

/// A field with no unknown, as a board if it is one. `None` if it is too large.
pub fn closed_field(named: &NamedField) -> Option<Arc<Field>> {
    if let Some(board) = named.board() {
        let (size, lines) = (board.size(), board.bits());
        let piece = checker::board(size.rows, size.cols, &lines).ok()?;
        return Some(Arc::new(Field {
            blocks: Vec::new(),
            piece,
            board: Some((size.rows, size.cols, lines)),
        }));
    }
    let mut numbers = BTreeMap::new();
    let number = |coin| {
        let next = numbers.len() + 1;
        *numbers.entry(coin).or_insert(next)
    };
    Some(Field::new(
        Vec::new(),
        position_of(&named.field, |_| false, number)
            .bounded()
            .ok()?,
    ))
}

impl Formaliser {
    /// Takes these unknowns and ports from now on.
    pub fn set_signature(&mut self, signature: Signature, assumptions: &Assumptions) {
        self.unknowns.clear();
        for instance in &signature.unknowns {
            let mut ports: Vec<(String, Behind)> = Vec::new();
            for (port, least) in instance
                .ports
                .iter()
                .zip(assumptions.least_at_ports(instance))
            {
                let name = plain_name(port, |name| ports.iter().any(|(other, _)| other == name));
                ports.push((
                    name,
                    if least == 1 {
                        Behind::Some
                    } else {
                        Behind::Many
                    },
                ));
            }
            let name = plain_name(&instance.unknown.name, |name| {
                let is_taken = self.unknowns.iter().any(|other| other.name == name);
                is_taken || statement::Unknown::is_misleading(name)
            });
            self.unknowns
                .push(Arc::new(statement::Unknown { name, ports }));
        }
        self.signature = signature;
    }

    /// The field without its heaps. `None` if it is too large, or the signature does not cover it.
    pub fn field(&mut self, family: &Family) -> Option<Arc<Field>> {
        let base = &*family.base;
        if !self.signature.covers(base) {
            return None;
        }
        let mut copies: Vec<_> = (0..base.instances.len())
            .map(|copy| Some((self.signature.place(&base.instances[copy].unknown)?, copy)))
            .collect::<Option<_>>()?;
        copies.sort_unstable();

        let (mut blocks, mut ports) = (Vec::new(), Vec::new());
        for (place, copy) in copies {
            blocks.push(Block::Copy(Arc::clone(&self.unknowns[place])));
            ports.extend(
                self.signature.unknowns[place]
                    .ports
                    .iter()
                    .map(|name| base.port(copy, name)),
            );
        }
        for row in &family.rows {
            blocks.push(Block::Row(row.link.clone(), row.count));
            ports.extend(row.ends.map(Some));
        }

        let whole = Field::new(blocks, Default::default());
        let piece = self
            .piece(family, &ports)
            .tidied(&whole.state())
            .bounded()
            .ok()?;
        let is_small = whole.blocks.len().max(ports.len()) <= checker::MOST_PORTS;
        is_small.then(|| Field::new(whole.blocks.clone(), piece))
    }

    fn piece(
        &mut self,
        Family {
            base, stretches, ..
        }: &Family,
        ports: &[Option<CoinId>],
    ) -> position::Position {
        let mut numbers: BTreeMap<CoinId, usize> = (1..)
            .zip(ports)
            .filter_map(|(number, port)| Some(((*port)?, number)))
            .collect();
        let joints = base
            .field
            .coins()
            .filter(|coin| base.field.degree(*coin) > 2 && !numbers.contains_key(coin));
        for joint in joints.collect::<Vec<_>>() {
            if let Coin::Named(name) = &base.coins[joint.0] {
                numbers.insert(joint, self.number_for(&name.to_string(), ports.len()));
            }
        }

        let mut fresh = self.joints.keys().copied().fold(ports.len(), usize::max) + 1..;
        let mut number = |coin| {
            *numbers
                .entry(coin)
                .or_insert_with(|| fresh.next().unwrap_or(GROUND))
        };
        let stretched: Vec<_> = stretches
            .iter()
            .map(|stretch| base.field.ends(stretch.string))
            .collect();
        let is_pinned = |coin| {
            ports.contains(&Some(coin))
                || stretched
                    .iter()
                    .flatten()
                    .any(|&end| end == End::Coin(coin))
        };
        let fixed = base
            .field
            .retain(|string| stretches.iter().all(|stretch| stretch.string != string));

        let mut piece = position_of(&fixed, is_pinned, &mut number);
        for (stretch, ends) in stretches.iter().zip(&stretched) {
            let [a, b] = ends.map(|end| end.coin().map_or(GROUND, &mut number));
            piece.add(Chain::new(a, b, stretch.coins));
        }
        piece
    }

    fn number_for(&mut self, name: &str, ports: usize) -> position::Coin {
        if let Some((&number, _)) = self.joints.range(ports + 1..).find(|(_, own)| *own == name) {
            return number;
        }
        let number = self.joints.keys().copied().fold(ports, usize::max) + 1;
        self.joints.insert(number, name.into());
        number
    }
}
