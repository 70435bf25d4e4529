//! The claims inside a proof against the brute force. A wrong one seldom shows in the claim at the
//! top.

#[path = "../../../tests/support/mod.rs"]
mod support;

use support::{BruteForce, strings};

use super::*;
use crate::symbolic::{all_fields, with_ports};
use crate::{Value, Watch};

/// Every field of at most this many strings, on ports that may have none of them.
fn all_on_ports(size: usize, ports: usize) -> Vec<Field> {
    let (watch, mut fields) = (Watch::default(), Vec::new());
    let plain = all_fields(size, &watch).unwrap().concat();
    for touched in 0..1_usize << ports {
        let place = |port: usize| {
            (touched >> port & 1 == 1)
                .then(|| CoinId((touched % (1 << port)).count_ones() as usize))
        };
        for shape in with_ports(&plain, &vec![1; touched.count_ones() as usize], &watch).unwrap() {
            fields.push(ports_first(
                &shape.field(),
                &(0..ports).map(place).collect::<Vec<_>>(),
            ));
        }
    }
    fields
}

fn value(piece: &Field, g: &Field, ports: usize) -> Value {
    let mut whole = g.clone();
    whole.add_field(piece, |coin| (coin.0 < ports).then_some(coin));
    let mut rules = BruteForce::new(&strings(&whole));
    rules.value(rules.all())
}

/// Puts every claim about two small pieces to the induction, and returns how many it accepts.
fn check_claims(ports: usize, piece_size: usize, g_size: usize) -> usize {
    let touches_port = |field: &Field, string| {
        field
            .ends(string)
            .iter()
            .any(|end| end.coin().is_some_and(|coin| coin.0 < ports))
    };
    let mut pieces = all_on_ports(piece_size, ports);
    pieces.retain(|piece| {
        piece
            .parts()
            .iter()
            .all(|part| part.iter().any(|&string| touches_port(piece, string)))
    });
    pieces.retain(|piece| piece.coins().all(|coin| !piece.has_self_loop(coin)));
    let mut classes: HashMap<(PortState, Scope), Vec<Field>> = HashMap::new();
    for g in all_on_ports(g_size, ports) {
        let state: PortState = (0..ports)
            .map(|port| g.degree(CoinId(port)).min(MANY))
            .collect();
        if g.coins().skip(ports).all(|coin| g.degree(coin) != 1) {
            classes
                .entry((state.clone(), Scope::Clean))
                .or_default()
                .push(g.clone());
        }
        classes.entry((state, Scope::Every)).or_default().push(g);
    }
    let (mut solver, mut accepted) = (Solver::default(), 0);
    for ((state, scope), gs) in classes {
        let mut induction = Induction::new(&mut solver, ports);
        let values = |piece| {
            gs.iter()
                .map(|g| value(piece, g, ports))
                .collect::<Vec<_>>()
        };
        let known: Vec<_> = pieces
            .iter()
            .map(|piece| (induction.intern(piece).unwrap(), values(piece)))
            .collect();
        for (index, (left, left_values)) in known.iter().enumerate() {
            for ((right, right_values), offset) in known[..=index]
                .iter()
                .flat_map(|right| [0, 1, 2].map(|offset| (right, Nimber(offset))))
            {
                let claim = Equality {
                    left: *left,
                    right: *right,
                    offset,
                    state: state.clone(),
                };
                let mut is_quiet = |piece| {
                    let reduced = induction.reduce(piece, &state).unwrap();
                    induction.nature(reduced, &state) == Nature::Quiet
                };
                if scope == Scope::Clean
                    && (is_quiet(*left) || is_quiet(*right))
                    && induction.differ(claim.clone(), true).unwrap()
                {
                    assert!(
                        left_values
                            .iter()
                            .zip(right_values)
                            .all(|(&a, &b)| a != b + offset)
                    );
                }
                if induction.equal(claim, scope).unwrap() {
                    let holds = left_values
                        .iter()
                        .zip(right_values)
                        .all(|(&a, &b)| a == b + offset);
                    assert!(
                        holds,
                        "{:?} + {offset} in {state:?}",
                        [left, right].map(|&piece| strings(&induction.pieces[piece]))
                    );
                    accepted += 1;
                }
            }
        }
    }
    accepted
}

#[test]
fn claims_on_one_port_hold() {
    assert!(check_claims(1, 4, 4) >= 14_224);
}

#[test]
fn claims_on_two_ports_hold() {
    assert!(check_claims(2, 3, 3) >= 59_242);
}

/// The state of the ports in a G.
fn state_of(g: &Field, ports: usize) -> PortState {
    (0..ports)
        .map(|port| g.degree(CoinId(port)).min(MANY))
        .collect()
}

/// What an accepted claim needs, read off real Gs and not off the induction's own lists: the claim
/// after each cut in G, and with each row of one or two coins that hangs from a port moved across.
fn duties_in(
    induction: &mut Induction,
    claim: &Equality,
    g: &Field,
    is_quiet: bool,
) -> Vec<Equality> {
    let ports = induction.ports;
    let after_cuts = g.strings().map(|string| state_of(&g.cut(string), ports));
    let mut duties: Vec<_> = after_cuts
        .filter(|state| is_quiet && *state != claim.state)
        .map(|state| Equality {
            state,
            ..claim.clone()
        })
        .collect();
    for port in (0..ports).filter(|&port| claim.state[port] > 0) {
        for coins in 1..=2 {
            let mut larger = claim.clone();
            larger.state[port] -= 1;
            // Where many strings stay, the coins are taken on both sides or make both loony.
            if claim.state[port] < MANY {
                larger.left = induction.hang(claim.left, port, coins).unwrap();
                larger.right = induction.hang(claim.right, port, coins).unwrap();
            }
            duties.push(larger);
        }
    }
    duties
}

/// A weaker duty seldom lets a false claim through among pieces this small. So this holds each
/// accepted claim to the argument itself, and returns how many there were.
fn audit(ports: usize, piece_size: usize) -> usize {
    let (mut solver, mut audited) = (Solver::default(), 0);
    let pieces = all_on_ports(piece_size, ports);
    let gs = all_on_ports(4, ports);
    let mut wide = Induction::new(&mut solver, ports);
    for (index, left) in pieces.iter().enumerate() {
        for (right, offset) in pieces[..index]
            .iter()
            .flat_map(|right| [0, 1].map(|offset| (right, offset)))
        {
            wide.prove(left, right, Nimber(offset), &vec![1; ports])
                .unwrap();
            wide.prove(left, right, Nimber(offset), &vec![MANY; ports])
                .unwrap();
        }
    }
    let accepted = wide
        .claims
        .iter()
        .filter(|&((_, scope), &holds)| holds && *scope == Scope::Every);
    let sides =
        |claim: &Equality| [claim.left, claim.right].map(|piece| Rc::clone(&wide.pieces[piece]));
    let accepted: Vec<_> = accepted
        .map(|((claim, _), _)| (sides(claim), claim.clone()))
        .collect();

    for ([left, right], claim) in accepted {
        // On its own, so that no other proof has done its duties for it.
        let mut induction = Induction::new(&mut solver, ports);
        let (left, right) = (
            induction.intern(&left).unwrap(),
            induction.intern(&right).unwrap(),
        );
        let claim = Equality {
            left,
            right,
            ..claim
        };
        assert!(induction.equal(claim.clone(), Scope::Every).unwrap());
        let is_quiet = induction.nature(Some((left, Nimber::ZERO)), &claim.state) == Nature::Quiet;

        for g in gs.iter().filter(|g| state_of(g, ports) == claim.state) {
            for duty in duties_in(&mut induction, &claim, g, is_quiet) {
                assert!(induction.asked.contains(&(duty, Some(Scope::Every))));
            }
        }
        let mut moves: Vec<_> = (0..claim.offset.0)
            .map(|heap| (left, right, Nimber(heap)))
            .collect();
        moves.extend(
            induction
                .options(left)
                .unwrap()
                .iter()
                .map(|&left| (left, right, claim.offset)),
        );
        moves.extend(
            induction
                .options(right)
                .unwrap()
                .iter()
                .map(|&right| (left, right, claim.offset)),
        );
        for (left, right, offset) in moves.into_iter().filter(|_| is_quiet) {
            let after = Equality {
                left,
                right,
                offset,
                state: claim.state.clone(),
            };
            assert!(induction.asked.contains(&(after, None)));
        }
        audited += 1;
    }
    audited
}

/// Only a quiet field is sure to differ from all that its cuts leave.
#[test]
fn no_reply_is_sought_in_a_piece_that_is_unsure() {
    let mut solver = Solver::default();
    let pieces = [&[(0, 2), (0, 2)][..], &[(0, 1), (1, 2), (0, 2)]].map(support::field);
    for is_turned in [false, true] {
        let mut induction = Induction::new(&mut solver, 2);
        let [unsure, quiet] = pieces
            .each_ref()
            .map(|piece| induction.intern(piece).unwrap());
        let against_quiet = |piece| {
            let (left, right) = if is_turned {
                (quiet, piece)
            } else {
                (piece, quiet)
            };
            Equality {
                left,
                right,
                offset: Nimber::ZERO,
                state: vec![1, MANY],
            }
        };
        induction.differ(against_quiet(unsure), false).unwrap();
        let reply = against_quiet(induction.options(unsure).unwrap()[0]);
        assert!(!induction.asked.contains(&(reply, Some(Scope::Clean))));
    }
}

#[test]
fn every_accepted_claim_has_had_all_its_duties_done() {
    assert!(audit(1, 4) >= 418);
    assert!(audit(2, 3) >= 817);
}
