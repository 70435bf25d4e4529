//! What positions, claims and statements mean, by a brute force that knows only the rules.
#![allow(dead_code)]

#[path = "../../../solver/tests/support/mod.rs"]
pub mod support;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;
use nimstring_checker::claim::{Behind, Claim, Relation, State};
use nimstring_checker::length::Length;
use nimstring_checker::position::{Chain, Position};
use nimstring_checker::statement::{
    Atom, Block, Field, Form, Literal, Quantity, Statement, Unknown,
};
use nimstring_solver::{Nimber, Value};
use support::{BruteForce, Strings};

/// A larger field is left untried.
const MOST_STRINGS: usize = 15;

type Variables = [u32; 3];

/// Results by the rules, which are kept since the same small fields come again and again.
#[derive(Default)]
pub struct Rules {
    values: HashMap<Strings, Value>,
    scores: HashMap<Strings, i64>,
}

/// What the unknowns and the variables of a statement stand for.
struct Choice {
    unknowns: BTreeMap<Arc<Unknown>, Strings>,
    variables: Variables,
}

pub fn position(strings: &[(usize, usize)]) -> Position {
    strings.iter().map(|&(a, b)| Chain::new(a, b, 0)).collect()
}

fn highest(strings: &Strings) -> usize {
    strings.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0)
}

pub fn degree(strings: &Strings, coin: usize) -> usize {
    strings
        .iter()
        .filter(|&&(a, b)| a == coin || b == coin)
        .count()
}

fn count(length: Length, variables: Variables) -> u32 {
    length.least
        + length
            .per
            .iter()
            .zip(variables)
            .map(|(per, x)| per * x)
            .sum::<u32>()
}

/// Every string of a position. The coins of its chains get numbers past all others and the ports.
fn written_out(position: &Position, ports: usize, variables: Variables) -> Strings {
    let mut fresh = position
        .iter()
        .map(|chain| chain.ends[1])
        .fold(ports, usize::max)
        + 1..;
    let mut strings = Strings::new();
    for chain in position.iter() {
        let coins = (count(chain.length, variables) as usize).min(MOST_STRINGS + 1);
        let mut last = chain.ends[0];
        for next in fresh.by_ref().take(coins).chain([chain.ends[1]]) {
            strings.push((last, next));
            last = next;
        }
    }
    strings
}

pub fn strings(position: &Position) -> Strings {
    written_out(position, 0, [0; 3])
}

/// Adds a part whose first coins go to these places. Its others are new, and past `reserved`.
fn add(whole: &mut Strings, part: &Strings, places: &[usize], reserved: usize) {
    let fresh = highest(whole).max(reserved);
    let name = |coin: usize| match coin {
        0 => 0,
        _ => places.get(coin - 1).copied().unwrap_or(fresh + coin),
    };
    whole.extend(part.iter().map(|&(a, b)| (name(a), name(b))));
}

/// A piece tied to a G whose first coins are the ports.
pub fn tied(piece: &Position, g: &Strings, ports: usize) -> Strings {
    let mut whole = written_out(piece, ports, [0; 3]);
    add(&mut whole, g, &Vec::from_iter(1..=ports), ports);
    whole
}

pub fn is_in(state: &State, g: &Strings) -> bool {
    (1..)
        .zip(&state.0)
        .all(|(port, behind)| match (behind, degree(g, port)) {
            (Behind::Nothing, strings) => strings == 0,
            (Behind::One, strings) => strings == 1,
            (Behind::Some, strings) => strings >= 1,
            (Behind::Many, strings) => strings >= 2,
        })
}

/// A G in this state, with about so many strings. Half of them may have capturable coins.
pub fn random_g(rng: &mut Rng, state: &State, size: usize) -> Strings {
    let ports = state.0.len();
    loop {
        let coins = ports + rng.usize(..=size.div_ceil(2) + 1);
        let mut g = Strings::new();
        for (port, behind) in (1..).zip(&state.0) {
            let lacking = behind.least().saturating_sub(degree(&g, port));
            g.extend((0..lacking).map(|_| (port, rng.usize(..=coins))));
        }
        let more = size.saturating_sub(g.len());
        g.extend((0..more).map(|_| (rng.usize(..=coins), rng.usize(..=coins))));
        let is_spare = |coin: usize| coin == 0 || coin > ports || state.at(coin).least() > 1;
        for place in (0..g.len()).rev() {
            if !is_in(state, &g)
                && place >= g.len().saturating_sub(more)
                && !(is_spare(g[place].0) && is_spare(g[place].1))
            {
                g.remove(place);
            }
        }
        if is_in(state, &g) {
            return g;
        }
    }
}

impl Choice {
    fn field(&self, field: &Field) -> Strings {
        let ports = field.blocks.iter().map(|block| block.state().len()).sum();
        let mut whole = written_out(&field.piece, ports, self.variables);
        let mut next_port = 1..;
        for block in &field.blocks {
            let places: Vec<_> = next_port.by_ref().take(block.state().len()).collect();
            match block {
                Block::Copy(unknown) => add(&mut whole, &self.unknowns[unknown], &places, ports),
                Block::Row(link, links) => {
                    let links = count(*links, self.variables).min(MOST_STRINGS as u32 + 1);
                    let mut from = places[0];
                    for left in (0..links).rev() {
                        let to = if left == 0 {
                            places[1]
                        } else {
                            highest(&whole).max(ports) + 1
                        };
                        add(
                            &mut whole,
                            &written_out(link, 2, [0; 3]),
                            &[from, to],
                            ports.max(to),
                        );
                        from = to;
                    }
                }
            }
        }
        whole
    }
}

impl Rules {
    pub fn value(&mut self, strings: &Strings) -> Option<Value> {
        let solve = |strings: &Strings| {
            let mut rules = BruteForce::new(strings);
            rules.value(rules.all())
        };
        (strings.len() <= MOST_STRINGS)
            .then(|| *self.values.entry(strings.clone()).or_insert_with_key(solve))
    }

    pub fn score(&mut self, strings: &Strings) -> Option<i64> {
        let solve = |strings: &Strings| {
            let mut rules = BruteForce::new(strings);
            rules.score(rules.all()).into()
        };
        (strings.len() <= MOST_STRINGS)
            .then(|| *self.scores.entry(strings.clone()).or_insert_with_key(solve))
    }

    /// Whether a claim holds beside one G. `None` if that is too large to try.
    pub fn claim(&mut self, claim: &Claim, g: &Strings) -> Option<bool> {
        let [a, b] = claim
            .sides
            .each_ref()
            .map(|side| tied(side, g, claim.state.0.len()));
        Some(match claim.relation {
            Relation::Same(heap) => self.value(&a)? == self.value(&b)? + Nimber(heap),
            Relation::Ahead(least) => self.score(&a)? - self.score(&b)? >= least,
            Relation::Near(least) => -(self.score(&a)? - self.score(&b)?).abs() >= least,
            Relation::Total(least) => self.score(&a)? + self.score(&b)? >= least,
        })
    }

    fn form(&mut self, form: &Form, choice: &Choice) -> Option<i128> {
        let mut sum = 0;
        for (quantity, multiple) in form.iter() {
            sum += multiple
                * match quantity {
                    Quantity::Score(field) => self.score(&choice.field(field))?.into(),
                    Quantity::Coins(unknown) => {
                        let ends = choice.unknowns[unknown].iter().flat_map(|&(a, b)| [a, b]);
                        ends.filter(|&end| end > 0).collect::<BTreeSet<_>>().len() as i128
                    }
                    &Quantity::Variable(place) => choice.variables[place].into(),
                    Quantity::One => 1,
                };
        }
        Some(sum)
    }

    fn literal(&mut self, literal: &Literal, choice: &Choice) -> Option<bool> {
        let atom = match &literal.atom {
            Atom::Loony(field) => self.value(&choice.field(field))? == Value::Loony,
            Atom::Value(field, parts, heap) => {
                let mut sum = Value::from(Nimber(*heap));
                for part in parts {
                    sum = sum + self.value(&choice.field(part))?;
                }
                self.value(&choice.field(field))? == sum
            }
            Atom::AtLeast(form) => self.form(form, choice)? >= 0,
            Atom::Score(field, form) => {
                i128::from(self.score(&choice.field(field))?) == self.form(form, choice)?
            }
            Atom::Even(form) => self.form(form, choice)? % 2 == 0,
        };
        Some(atom == literal.holds)
    }

    /// Fails unless a statement holds in each of some cases, and returns how many could be tried.
    #[track_caller]
    pub fn uphold(&mut self, statement: &Statement, cases: u64) -> usize {
        let mut tried = 0;
        for seed in 0..cases {
            let mut rng = Rng::with_seed(seed);
            let size = seed as usize % 7;
            let choose = |unknown: Arc<Unknown>| {
                let state = State(unknown.ports.iter().map(|&(_, behind)| behind).collect());
                (unknown, random_g(&mut rng, &state, size))
            };
            let choice = Choice {
                unknowns: unknowns_of(statement).into_iter().map(choose).collect(),
                variables: [seed % 5, seed / 5 % 3, seed / 15 % 2].map(|x| x as u32),
            };
            let mut holds = |literal| self.literal(literal, &choice);
            if statement
                .given
                .iter()
                .all(|given| holds(given) == Some(true))
                && let Some(holds) = holds(&statement.conclusion)
            {
                assert!(
                    holds,
                    "{statement}\nfails at {:?}, {:?}",
                    choice.unknowns.values(),
                    choice.variables
                );
                tried += 1;
            }
        }
        tried
    }
}

fn unknowns_of(statement: &Statement) -> BTreeSet<Arc<Unknown>> {
    let (mut unknowns, mut fields) = (BTreeSet::new(), Vec::new());
    for literal in statement.given.iter().chain([&statement.conclusion]) {
        match &literal.atom {
            Atom::Loony(field) | Atom::Score(field, _) => fields.push(field),
            Atom::Value(field, parts, _) => fields.extend(parts.iter().chain([field])),
            Atom::AtLeast(form) | Atom::Even(form) => {
                for quantity in form.keys() {
                    match quantity {
                        Quantity::Score(field) => fields.push(field),
                        Quantity::Coins(unknown) => unknowns.extend([Arc::clone(unknown)]),
                        _ => {}
                    }
                }
            }
        }
    }
    for block in fields.into_iter().flat_map(|field| &field.blocks) {
        if let Block::Copy(unknown) = block {
            unknowns.insert(Arc::clone(unknown));
        }
    }
    unknowns
}

/// A piece of a few chains on so many ports, some of which may be long.
pub fn random_piece(rng: &mut Rng, ports: usize, most_strings: usize) -> Position {
    let (size, coins) = (rng.usize(..=most_strings), ports + rng.usize(..3));
    let mut piece = Position::default();
    let mut strings = 0;
    while strings < size {
        let length = [0, 0, 0, 1, 1, 2, 3, 4][rng.usize(..8)].min(size - strings - 1);
        piece.add(Chain::new(
            rng.usize(..=coins),
            rng.usize(..=coins),
            length as u32,
        ));
        strings += length + 1;
    }
    piece
}

pub fn random_state(rng: &mut Rng, ports: usize) -> State {
    State(
        (0..ports)
            .map(|_| [Behind::One, Behind::Many, Behind::Some][rng.usize(..3)])
            .collect(),
    )
}
