//! The prover against the brute force, and the enumeration and shapes against a naive search of all renamings.

mod support;

use std::collections::{BTreeMap, BTreeSet};

use nimstring_solver::symbolic::{OpenField, Port, Prover, Term, all_fields, random_field, with_ports};
use nimstring_solver::{CoinId, Field, Nimber, Shape, Solver, Value, Watch};
use support::{BruteForce, Strings};

fn strings(field: &Field) -> Strings {
    let number = |end: nimstring_solver::End| end.coin().map_or(0, |coin| coin.0 + 1);
    field.strings().map(|string| field.ends(string).map(number).into()).collect()
}

/// The least of all renamings of the coins after the first `fixed`.
fn naive_form(strings: &Strings, fixed: usize) -> Strings {
    fn search(strings: &Strings, order: &mut Vec<usize>, left: &[usize]) -> Strings {
        let renamed = |order: &[usize]| {
            let place = |coin| order.iter().position(|&other| other == coin).unwrap();
            let mut renamed: Strings =
                strings.iter().map(|&(a, b)| (place(a).min(place(b)), place(a).max(place(b)))).collect();
            renamed.sort_unstable();
            renamed
        };
        let with = |&coin: &usize| {
            order.push(coin);
            let best = search(
                strings,
                order,
                &left.iter().copied().filter(|&other| other != coin).collect::<Vec<_>>(),
            );
            order.pop();
            best
        };
        left.iter().map(with).min().unwrap_or_else(|| renamed(order))
    }
    let coins: BTreeSet<_> = strings.iter().flat_map(|&(a, b)| [a, b]).filter(|&coin| coin > fixed).collect();
    search(strings, &mut (0..=fixed).collect(), &Vec::from_iter(coins))
}

#[test]
fn the_enumeration_counts_what_a_naive_one_does() {
    let levels = all_fields(4, &Watch::default()).unwrap();
    for least in [&[][..], &[1], &[2], &[2, 2], &[1, 2]] {
        let mut naive = BTreeSet::from([Strings::new()]);
        for (size, level) in levels.iter().enumerate().take(if least.len() == 2 { 4 } else { 5 }) {
            let degree =
                |strings: &Strings, coin| strings.iter().filter(|&&(a, b)| a == coin || b == coin).count();
            let fits = |strings: &&Strings| {
                least.iter().enumerate().all(|(port, &least)| degree(strings, port + 1) >= least)
            };
            assert_eq!(
                with_ports(level, least, &Watch::default()).unwrap().len(),
                naive.iter().filter(fits).count(),
                "{size} strings, {least:?}"
            );
            let grow = |strings: Strings| {
                let most = strings.iter().map(|string| string.1).fold(least.len(), usize::max) + 2;
                let pairs = (0..=most).flat_map(move |b| (0..=b).map(move |a| (a, b)));
                pairs.map(move |string| naive_form(&[&strings[..], &[string]].concat(), least.len()))
            };
            naive = naive.into_iter().filter(|_| size < 4 - least.len() / 2).flat_map(grow).collect();
        }
    }
}

#[test]
fn shapes_are_equal_just_for_isomorphic_fields() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = BTreeMap::new();
    let renamed = |strings: &Strings, rng: &mut fastrand::Rng| {
        let mut names: Vec<_> = (0..100).collect();
        rng.shuffle(&mut names[1..]);
        let mut renamed: Strings = strings
            .iter()
            .map(|&(a, b)| if rng.bool() { (names[a], names[b]) } else { (names[b], names[a]) })
            .collect();
        rng.shuffle(&mut renamed);
        Shape::of(&support::field(&renamed), 0).unwrap()
    };
    for _ in 0..1500 {
        let small = support::random(&mut rng, 6);
        let large = support::random(&mut rng, 40);
        let (shape, form) = (renamed(&small, &mut rng), naive_form(&small, 0));
        assert_eq!(naive_form(&strings(&shape.field()), 0), form);
        assert_eq!(*seen.entry(form).or_insert(shape.clone()), shape);
        assert_eq!(renamed(&large, &mut rng), renamed(&large, &mut rng));
    }
    // Colour refinement alone cannot tell these apart: prisms, Möbius ladders (K3,3 among them), the Petersen graph.
    let rings = |n: usize, step: usize| -> Strings {
        (0..n)
            .flat_map(|i| [(i + 1, (i + 1) % n + 1), (i + 1, n + i + 1), (n + i + 1, n + (i + step) % n + 1)])
            .collect()
    };
    let ladder = |n: usize| -> Strings {
        (0..2 * n).map(|i| (i + 1, (i + 1) % (2 * n) + 1)).chain((1..=n).map(|i| (i, i + n))).collect()
    };
    let complete: Strings = (1..=20).flat_map(|b| (1..b).map(move |a| (a, b))).collect();
    let regular =
        [rings(3, 1), ladder(3), rings(5, 1), rings(5, 2), ladder(5), rings(12, 5), rings(12, 1), complete];
    let shapes: BTreeSet<_> = regular
        .iter()
        .flat_map(|strings| std::iter::repeat_n(strings, 20))
        .map(|strings| renamed(strings, &mut rng))
        .collect();
    assert_eq!(shapes.len(), regular.len());
}

/// Groups pieces by the atoms that the prover gives them, and holds each group to the brute force on many Gs.
fn check_prover(least: &[usize], pieces: &[Field]) -> usize {
    let (ports, watch) = (least.len(), Watch::default());
    let small = all_fields(4, &watch)
        .unwrap()
        .into_iter()
        .flat_map(|level| with_ports(&level, least, &watch).unwrap());
    let mut gs: Vec<Field> = small
        .map(|shape| shape.field())
        .chain((0..40).map(|seed| random_field(seed, 5 + seed as usize % 3, least)))
        .collect();
    fastrand::Rng::with_seed(1).shuffle(&mut gs);
    let value = |piece: &Field, g: &Field| {
        let mut whole = g.clone();
        whole.add_field(piece, |coin| (coin.0 < ports).then_some(coin));
        let mut rules = BruteForce::new(&strings(&whole));
        rules.value(rules.all())
    };
    let mut prover = Prover::default();
    let mut solver = Solver::default();
    let mut first = BTreeMap::new();
    let mut checked = 0;
    for (index, piece) in [Field::default()].iter().chain(pieces).enumerate() {
        let tied = (0..ports).filter(|&port| port < piece.coins().len() && piece.degree(CoinId(port)) > 0);
        let ports =
            tied.map(|port| Port { coin: CoinId(port), copy: 0, name: port, least: least[port] }).collect();
        let (atoms, nimber) = match prover
            .term(&mut solver, &OpenField { field: piece.clone(), copies: vec![0], ports })
            .unwrap()
        {
            Term::Loony => (None, Nimber::ZERO),
            Term::Sum(atoms, nimber) => (Some(atoms), nimber),
        };
        let by_induction = prover
            .take_steps()
            .iter()
            .any(|step| matches!(step, nimstring_solver::symbolic::Step::Induction { .. }));
        checked += usize::from(by_induction);
        let (other, other_nimber) = first.entry(atoms.clone()).or_insert((piece.clone(), nimber));
        for g in gs.iter().cycle().skip(index * 7).take(if by_induction { 60 } else { 3 }) {
            let expected =
                if atoms.is_none() { Value::Loony } else { value(other, g) + *other_nimber + nimber };
            assert_eq!(
                value(piece, g),
                expected,
                "{:?} and {:?} on {:?}",
                strings(piece),
                strings(other),
                strings(g)
            );
        }
    }
    checked
}

#[test]
fn whatever_the_prover_equates_is_equal() {
    let watch = Watch::default();
    let mut by_induction = 0;
    for (least, size) in [(&[2][..], 5), (&[1], 4), (&[2, 2], 4), (&[1, 3], 3)] {
        let levels = all_fields(size, &watch).unwrap();
        let pieces = levels
            .iter()
            .flat_map(|level| with_ports(level, &vec![1; least.len()], &watch).unwrap())
            .map(|shape| shape.field());
        let pieces: Vec<_> = pieces.filter(|piece| piece.parts().len() <= least.len()).collect();
        by_induction += check_prover(least, &pieces);
        println!("{least:?}: {} pieces, {by_induction} by induction so far", pieces.len());
    }
    assert!(by_induction > 200);
}
