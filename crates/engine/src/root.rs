//! The root of a search, where moves are strings and not whole chains.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::FixedState;
use nimstring_solver::quiet::Chain;
use nimstring_solver::{Field, Run, Shape, StringId};

use crate::belief::{Belief, Margins};
use crate::calibration;
use crate::estimate::{Aim, Estimate, RatedMove, Rating};
use crate::tree::{Edge, Expander, NodeId, Position, Tree, after_string};

/// In a larger field, comparing the positions that all its cuts leave would take longer than it saves.
const MOST_COMPARED_STRINGS: usize = 256;
/// The prior of a string that is seldom better than another: a cut at the end of a chain of two, or
/// one that leaves coins lying.
const IDLE_PRIOR: f32 = 1e-4;
/// The priors of mirror images differ by no more than this share, which comes of rounding.
const MIRROR_TOLERANCE: f32 = 1e-4;
/// One visit in this many goes to a move that has had none, since the priors have blind positions.
const VISITS_PER_NEWCOMER: u32 = 12;
/// A move ranks by its worth, less this much over the root of its visits.
const CAUTION: f32 = 0.8;

/// A position that is being searched.
pub(crate) struct Root<'a> {
    pub field: &'a Field,
    pub lead: i32,
    pub position: Position,
    pub node: NodeId,
    /// The strings of each of the node's moves.
    groups: Vec<Vec<StringId>>,
}

/// The string to cut in order to open a run. The middle of two coins leaves no handout.
pub fn middle(run: &Run) -> StringId {
    run.strings[run.strings.len() / 2]
}

/// The move whose chances stand for the position's, of moves in order of rank. A proved tie is passed
/// over: it says nothing of whether another move wins, and the position's margins rule out a loss.
fn best_try(moves: &[RatedMove]) -> &RatedMove {
    let is_tie = |made: &RatedMove| made.rating.result() == Some(Ordering::Equal);
    moves.iter().find(|made| !is_tie(made)).unwrap_or(&moves[0])
}

/// For each string, the chance at first sight that it is the best to cut.
fn priors_of_strings(field: &Field, position: &Position, of_chains: &[f32]) -> Vec<f32> {
    let mut priors = vec![IDLE_PRIOR; field.strings().len()];
    if !field.is_quiet() {
        let captures: Vec<_> = field
            .coins()
            .filter_map(|coin| field.capture(coin))
            .collect();
        for capture in &captures {
            priors[capture.take.0] = 1.0 / captures.len() as f32;
        }
        for beyond in captures.iter().filter_map(|capture| capture.beyond) {
            priors[beyond.0] = priors[beyond.0].max(0.2 / captures.len() as f32);
        }
        return priors;
    }

    let mut by_chain = HashMap::with_hasher(FixedState::default());
    for (chain, &prior) in position.rest.chains().iter().zip(of_chains) {
        by_chain.insert(chain.in_order(), prior);
    }
    for run in field.runs() {
        // A chain that is missing has cancelled with an equal one.
        let prior = by_chain
            .get(&Chain::of(&run).in_order())
            .unwrap_or(&IDLE_PRIOR);
        priors[middle(&run).0] += prior;
    }
    priors
}

/// Like [`priors_of_strings`], for a position that has not been judged.
pub(crate) fn instincts(field: &Field, expander: &mut Expander) -> Vec<f32> {
    let position = Position::of(field, 0);
    priors_of_strings(field, &position, &expander.opinion(&position).priors)
}

/// The strings in groups that play alike, each with its likeliest string first.
fn groups(field: &Field, lead: i32, priors: &[f32]) -> Vec<Vec<StringId>> {
    let mut strings: Vec<_> = field.strings().collect();
    strings.sort_by(|a, b| priors[b.0].total_cmp(&priors[a.0]));
    if strings.len() > MOST_COMPARED_STRINGS {
        let equivalent = field.equivalent_cuts();
        return grouped_by(strings, |string| equivalent[string.0]);
    }
    let groups = grouped_by(strings, |&string| {
        let captures = field.captures(string).next().is_some();
        (captures, after_string(field, lead, string).shape_key())
    });
    with_mirror_images_joined(groups, field, priors)
}

/// A shape key misses some symmetries. An exact shape is dear, so it is found only on fields like
/// boards, and only for moves that the network cannot tell apart.
fn with_mirror_images_joined(
    groups: Vec<Vec<StringId>>,
    field: &Field,
    priors: &[f32],
) -> Vec<Vec<StringId>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Likeness {
        Leaves(Shape),
        Alone(StringId),
    }

    let is_like_a_board = field.coins().all(|coin| field.degree(coin) <= 4);
    if !is_like_a_board {
        return groups;
    }
    let leading_priors: Vec<_> = groups.iter().map(|group| priors[group[0].0]).collect();
    let likeness = |group: &Vec<StringId>| {
        let (string, prior) = (group[0], priors[group[0].0]);
        let is_alike = |other: &&f32| (**other - prior).abs() <= prior * MIRROR_TOLERANCE;
        let may_have_image =
            prior > IDLE_PRIOR && leading_priors.iter().filter(is_alike).count() > 1;
        may_have_image
            .then(|| Shape::of(&field.cut(string), 0))
            .flatten()
            .map_or(Likeness::Alone(string), Likeness::Leaves)
    };
    grouped_by(groups, likeness)
        .into_iter()
        .map(|images| images.concat())
        .collect()
}

/// Groups in the order of their first members.
fn grouped_by<T, K: Hash + Eq>(members: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut places = HashMap::with_hasher(FixedState::default());
    for member in members {
        let place = *places.entry(key(&member)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(member),
            None => groups.push(vec![member]),
        }
    }
    groups
}

impl<'a> Root<'a> {
    /// Enters a position that has a string, and looks at its likeliest move.
    pub fn new(field: &'a Field, lead: i32, tree: &mut Tree, expander: &mut Expander) -> Self {
        let position = Position::of(field, lead);
        let opinion = expander.opinion(&position);
        let priors = priors_of_strings(field, &position, &opinion.priors);
        let groups = groups(field, lead, &priors);

        let total: f32 = priors.iter().sum();
        let prior =
            |group: &[StringId]| group.iter().map(|string| priors[string.0]).sum::<f32>() / total;
        let moves: Vec<_> = groups
            .iter()
            .map(|group| (group[0], prior(group)))
            .collect();
        let at_sight = Belief::of(&opinion.forecast, position.lead());
        let node = tree.enter_strings(field, lead, &moves, at_sight);
        tree.visit(node, Some(0), expander);
        Self {
            field,
            lead,
            position,
            node,
            groups,
        }
    }

    /// What going down one of its moves counts as, apart from what is judged or solved there. It
    /// makes sure that a budget of positions ends.
    pub fn positions_per_move(&self) -> u64 {
        4 + self.field.strings().len() as u64 / 16
    }

    /// The string that stands for a move.
    pub fn string(&self, place: usize) -> StringId {
        self.groups[place][0]
    }

    /// What is proved of a move.
    pub fn margins(&self, tree: &Tree, place: usize) -> Margins {
        tree.margins_of(&tree[self.node].edges[place])
            .unwrap_or_else(|| Margins::any(self.lead, self.field.coins_in_play() as i32))
    }

    /// Whether as much is proved as the aim asks for.
    pub fn is_done(&self, tree: &Tree, aim: Aim) -> bool {
        let mut moves = (0..self.groups.len()).map(|place| self.margins(tree, place));
        match aim {
            Aim::Proof | Aim::Move => tree[self.node].margins.result().is_some(),
            Aim::EveryResult => moves.all(|margins| margins.result().is_some()),
            Aim::EveryMargin => moves.all(|margins| margins.exact().is_some()),
        }
    }

    /// The move to visit next. `None` if the result of each is proved.
    pub fn next_visit(&self, tree: &Tree) -> Option<usize> {
        let node = &tree[self.node];
        let is_open = |edge: &Edge| {
            tree.margins_of(edge)
                .is_none_or(|margins| margins.result().is_none())
        };
        let newcomer = || node.edges.iter().position(Edge::is_untouched);
        let is_newcomers_turn = node.visits.is_multiple_of(VISITS_PER_NEWCOMER);
        is_newcomers_turn
            .then(newcomer)
            .flatten()
            .or_else(|| tree.most_promising(self.node, is_open))
    }

    /// The moves that have been looked at, best first.
    pub fn ranked(&self, tree: &Tree) -> Vec<usize> {
        let edges = &tree[self.node].edges;
        let merit = |place: usize| {
            let (edge, margins) = (&edges[place], self.margins(tree, place));
            let worth = tree.worth_of(edge).unwrap_or(0.0);
            let margin = tree
                .belief_of(edge)
                .map_or(0.0, |belief| belief.within(margins).margin);
            let visits = edge.child.map_or(1, |child| tree[child].visits);
            match margins.result() {
                // Worth does not tell large margins apart.
                Some(Ordering::Greater) => 2.0 + margin,
                Some(Ordering::Less) => margin - 2.0,
                Some(Ordering::Equal) => worth,
                // An open move that cannot lose is at least as good as a tie.
                None if margins.low >= 0 => worth.max(0.501),
                None => worth - CAUTION / (visits as f32).sqrt(),
            }
        };
        let mut ranked: Vec<_> = (0..edges.len())
            .filter(|&place| edges[place].child.is_some())
            .collect();
        ranked.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        ranked
    }

    /// The moves in the order to prove them: those that have been looked at, and then the others.
    pub fn proving_order(&self, tree: &Tree) -> Vec<usize> {
        let edges = &tree[self.node].edges;
        let mut order = self.ranked(tree);
        order.extend((0..edges.len()).filter(|&place| edges[place].child.is_none()));
        order
    }

    /// All that the search has found.
    pub fn estimate(&self, tree: &Tree) -> Estimate {
        let node = &tree[self.node];
        let chains = self.position.rest.chains().len();
        let rate = |belief: Belief, proved: Margins, visits: u32| Rating {
            chances: calibration::chances(&belief, proved, chains, visits),
            margin: belief.within(proved).margin,
            proved,
        };

        let mut moves: Vec<RatedMove> = Vec::new();
        for place in self.ranked(tree) {
            let edge = &node.edges[place];
            let child = &tree[edge.child.expect("a ranked move was looked at")];
            let belief = tree.belief_of(edge).unwrap_or_default();
            let mut rating = rate(belief, self.margins(tree, place), child.visits);
            // An open move that ranks below another has been searched less, and a higher figure is
            // its luck.
            let better = moves.iter().rfind(|made| made.rating.result().is_none());
            let most = better.map(|made| made.rating.chances.points());
            if let Some(most) = most.filter(|&most| rating.chances.points() > most) {
                rating.chances = rating.chances.lowered_to(most).within(rating.proved);
            }
            let mut strings = self.groups[place].clone();
            strings.sort_unstable();
            moves.push(RatedMove {
                strings,
                rating,
                visits: child.visits,
            });
        }

        let rating = Rating {
            chances: best_try(&moves).rating.chances.within(node.margins),
            margin: moves[0]
                .rating
                .margin
                .clamp(node.margins.low as f32, node.margins.high as f32),
            proved: node.margins,
        };
        let unrated = node
            .edges
            .iter()
            .zip(&self.groups)
            .filter(|(edge, _)| edge.child.is_none());
        Estimate {
            rating,
            moves,
            unrated: unrated.flat_map(|(_, group)| group.clone()).collect(),
        }
    }
}
