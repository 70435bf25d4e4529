//! Using an earlier theorem or a hypothesis, wherever one of its fields lies in a field at hand.

use std::iter::zip;
use std::sync::Arc;

use nimstring_checker::claim::{Claim, Relation};
use nimstring_checker::field::{Block, Field};
use nimstring_checker::formula::{Comparison, Formula, Range, Slot, Template, Term};
use nimstring_checker::instance::{Instance, Replacement};
use nimstring_checker::length::{Length, Substitution, VARIABLES};
use nimstring_checker::position::Position;
use nimstring_checker::scope::Scope;
use nimstring_checker::statement::{Atom, Form, Literal, Quantity, Statement};
use nimstring_solver::Stop;

use super::matching::matches;
use super::refutation::valued;
use super::scores::scored;
use crate::cache::Lemma;
use crate::claims::{alike, take_common};
use crate::labelling::Labelled;
use crate::ledger::{Line, StepId};
use crate::parts::strings;
use crate::prover::{Proof, Prover};
use crate::reasons::Ground;

/// The most fields that lemmas may lead to from one question.
const MOST_FIELDS: usize = 40;
/// A lemma's number of copies may be so many more than that of a block, as some are written out.
const MOST_WRITTEN: u32 = 12;

/// A field of a formula, and the ranges around it.
struct Pattern<'a> {
    template: &'a Template,
    ranges: Vec<Arc<Range>>,
}

/// A lemma with its formula, and the fields that stand in that.
struct ReadLemma<'a> {
    lemma: Lemma,
    formula: &'a Formula,
    patterns: Vec<Pattern<'a>>,
}

impl<'a> ReadLemma<'a> {
    fn new((lemma, formula): (Lemma, &'a Formula)) -> Self {
        let mut found = Vec::new();
        patterns(formula, &[], &mut found);
        Self {
            lemma,
            formula,
            patterns: found,
        }
    }
}

fn patterns<'a>(formula: &'a Formula, ranges: &[Arc<Range>], found: &mut Vec<Pattern<'a>>) {
    let templates: Vec<&Template> = match formula {
        Formula::Every(range, body) => {
            return patterns(body, &[ranges, &[Arc::clone(range)]].concat(), found);
        }
        Formula::Holds(comparison) => match &**comparison {
            Comparison::Loony(field) => vec![field],
            Comparison::Value(field, parts, _) => parts.iter().chain([field]).collect(),
            Comparison::Numbers(left, _, right) => {
                let terms = left.keys().chain(right.keys());
                let scores = terms.filter_map(|term| match term {
                    Term::Score(field) => Some(&**field),
                    _ => None,
                });
                scores.collect()
            }
            _ => Vec::new(),
        },
        _ => {
            return formula
                .parts()
                .iter()
                .for_each(|part| patterns(part, ranges, found));
        }
    };
    for template in templates {
        if !found
            .iter()
            .any(|other| other.template == template && other.ranges == ranges)
        {
            let ranges = ranges.to_vec();
            found.push(Pattern { template, ranges });
        }
    }
}

/// The length that a variable must have for a form to be the target, with the others at 0.
fn solved_for(variable: usize, form: &Form, target: Length) -> Option<Length> {
    let multiple = form.multiple(&Quantity::Variable(variable));
    let share = |whole: i128| {
        (multiple > 0 && whole % multiple == 0).then(|| u32::try_from(whole / multiple).ok())?
    };
    let mut length = Length::from(share(i128::from(target.least) - form.constant())?);
    for (own, per) in length.per.iter_mut().zip(target.per) {
        *own = share(per.into())?;
    }
    Some(length)
}

/// Where a field has the blocks and the piece of a lemma's, and some free parts too: those parts as
/// more of an unknown that has no port.
fn beside_other_blocks(blocks: &[Block], piece: Position, field: &Field) -> Option<Replacement> {
    let unknown = blocks.iter().find_map(|block| match block {
        Block::Unknown(unknown) if unknown.ports.is_empty() => Some(Arc::clone(unknown)),
        _ => None,
    })?;
    let both = Claim {
        sides: [piece, field.piece.clone()],
        state: field.state(),
        relation: Relation::Same(0),
    };
    let [own, more] = take_common(&both, |_| true)
        .map_or(both, |(different, _)| different)
        .sides;
    let is_free = !field.state().ports().any(|port| more.touches(port));
    (blocks == field.blocks && own.is_empty() && is_free).then(|| Replacement {
        field: Field::new(Field::of(&unknown).blocks.clone(), more),
        places: Vec::new(),
        unknown,
    })
}

impl Pattern<'_> {
    fn scope(&self, lengths: Substitution) -> Scope {
        let mut scope = Scope::default();
        (self.ranges.iter().zip(lengths.0))
            .for_each(|(range, length)| scope.enter_at(range, length));
        scope
    }

    /// The choices of numbers that give some of its chains or blocks the lengths of a field's.
    fn numbers_for(&self, field: &Field) -> Vec<Substitution> {
        let reading = self.scope(Substitution::of(0, 0, 1)).reading();
        let mut choices = vec![Substitution::default()];
        for variable in 0..VARIABLES.len() {
            let mut lengths = vec![Length::default()];
            for (slot, number) in &self.template.lengths {
                let targets: Vec<_> = match slot {
                    Slot::Chain(_) => field.piece.iter().map(|chain| chain.length).collect(),
                    Slot::Row(_) => {
                        let counts = field
                            .blocks
                            .iter()
                            .filter_map(Block::count)
                            .chain([0.into()]);
                        counts
                            .flat_map(|count| {
                                (0..=MOST_WRITTEN).map(move |more| count + more.into())
                            })
                            .collect()
                    }
                };
                let form = reading.number(number).unwrap_or_default();
                lengths.extend(
                    targets
                        .into_iter()
                        .filter_map(|target| solved_for(variable, &form, target)),
                );
            }
            lengths.sort_unstable();
            lengths.dedup();
            let with = |(mut choice, length): (Substitution, Length)| {
                choice.0[variable] = length;
                choice
            };
            let pairs = choices
                .iter()
                .flat_map(|&choice| lengths.iter().map(move |&length| (choice, length)));
            choices = pairs.map(with).collect();
        }
        choices
    }

    /// The uses of its formula in which it is this field.
    fn instances(&self, field: &Field) -> Vec<Instance> {
        let mut instances = Vec::new();
        for lengths in self.numbers_for(field) {
            if let Ok(own) = self.scope(lengths).reading().field(self.template) {
                let replacements = replacements_giving(field, &own).into_iter();
                instances.extend(replacements.map(|replacement| Instance {
                    lengths,
                    replacement,
                }));
            }
        }
        instances
    }
}

/// Each way to turn a lemma's own field into another. `None` leaves it as it is.
fn replacements_giving(field: &Field, own: &Field) -> Vec<Option<Replacement>> {
    let (state, own_state) = (field.state(), own.state());
    let piece = own.piece.clone().tidied(&own_state);
    if own.blocks == field.blocks && alike(&piece, &field.piece, &state) {
        return vec![None];
    }

    let [Block::Unknown(unknown)] = &own.blocks[..] else {
        return Vec::from_iter(beside_other_blocks(&own.blocks, piece, field).map(Some));
    };
    let found = matches((&piece, &own_state), (&field.piece, &state)).into_iter();
    let replacements = found.map(|found| Replacement {
        unknown: Arc::clone(unknown),
        field: Field::new(field.blocks.clone(), found.context),
        places: found.places,
    });
    replacements.map(Some).collect()
}

/// Fields are compared by their blocks' lengths, and then by their strings.
fn size(field: &Field) -> (u32, usize) {
    let links = field
        .blocks
        .iter()
        .filter_map(Block::count)
        .map(|count| count.least);
    (links.sum(), strings(&field.piece))
}

fn literals_of(statement: &Statement) -> impl Iterator<Item = &Literal> {
    statement.given.iter().chain([&statement.conclusion])
}

impl Proof {
    /// Makes a lemma of a formula's step.
    pub fn name_lemma(&mut self, name: &str, step: StepId) {
        self.fields.lemmas.push(Lemma {
            name: name.into(),
            step,
        });
        // The lemma may now settle what was left open on the way to it.
        self.fields.derived.retain(|_, found| found.is_ok());
    }

    /// The lemmas that what is shown rests on.
    pub fn lemmas_used(&self) -> Vec<Arc<str>> {
        self.names_used(false)
    }

    /// Likewise the hypotheses.
    pub fn hypotheses_used(&self) -> Vec<Arc<str>> {
        self.names_used(true)
    }

    fn names_used(&self, are_supposed: bool) -> Vec<Arc<str>> {
        let needed = self.ledger.needed(&self.shown, |_| true);
        let is_used = |Lemma { step, .. }: &&Lemma| {
            needed.binary_search(step).is_ok() && self.hypotheses.contains(step) == are_supposed
        };
        let used = self.fields.lemmas.iter().filter(is_used);
        used.map(|lemma| Arc::clone(&lemma.name)).collect()
    }
}

impl Prover<'_> {
    /// A step that takes a formula on trust. A certificate that rests on it says so.
    pub fn suppose(&mut self, formula: &Formula) -> StepId {
        let line = self.spell_formula(Line::of("given"), formula);
        let step = self.proof.ledger.add(line);
        self.proof.theorems.insert(step, formula.clone());
        self.proof.hypotheses.push(step);
        step
    }

    /// What the lemmas say of the literals' fields, and of the smaller ones that they lead to.
    pub(super) fn lemma_facts(&mut self, literals: &[Literal]) -> Result<Vec<StepId>, Stop> {
        let lemmas = self.proof.fields.lemmas.clone();
        if lemmas.is_empty() {
            return Ok(Vec::new());
        }
        let formula_of = |lemma: &Lemma| self.proof.theorems[&lemma.step].clone();
        let formulas: Vec<_> = lemmas.iter().map(formula_of).collect();
        let lemmas: Vec<_> = zip(lemmas, &formulas).map(ReadLemma::new).collect();

        let (mut facts, mut fields) = (Vec::new(), Vec::new());
        for literal in literals {
            self.take_in(literal, &mut fields, &mut facts)?;
        }
        let mut next = 0;
        while let Some(field) = fields.get(next).filter(|_| next < MOST_FIELDS).cloned() {
            next += 1;
            for lemma in &lemmas {
                for step in self.instances_at(lemma, &field)? {
                    facts.push(step);
                    for literal in literals_of(&self.proof.statements[&step].clone()) {
                        self.take_in(literal, &mut fields, &mut facts)?;
                    }
                }
            }
        }
        Ok(facts)
    }

    /// Adds a literal's fields to those at hand, with the facts that put them in plainer terms.
    fn take_in(
        &mut self,
        literal: &Literal,
        fields: &mut Vec<Arc<Field>>,
        facts: &mut Vec<StepId>,
    ) -> Result<(), Stop> {
        let mut met = Vec::new();
        for (field, _) in scored(literal) {
            met.push(self.linked_to_first(&field, facts)?);
            facts.extend(self.endgame_facts(&[Atom::AtLeast(Form::score(&field)).into()])?);
        }
        for field in valued(literal) {
            let reduction = self.reduce(field)?;
            facts.extend(reduction.steps);
            met.extend([Arc::clone(field)].into_iter().chain(reduction.fields));
        }
        for field in met {
            fields.extend((!fields.contains(&field)).then_some(field));
        }
        Ok(())
    }

    /// The statements of a lemma that speak of this field, and of none that is larger.
    fn instances_at(&mut self, read: &ReadLemma, field: &Arc<Field>) -> Result<Vec<StepId>, Stop> {
        let state = field.state();
        let field = Field::new(field.blocks.clone(), field.piece.clone().tidied(&state));
        let shape = |own: &Field| {
            let state = own.state();
            (
                own.blocks.clone(),
                Labelled::of(&own.piece.clone().tidied(&state), &state).shape,
            )
        };

        let (mut steps, mut seen) = (Vec::new(), Vec::new());
        for instance in read
            .patterns
            .iter()
            .flat_map(|pattern| pattern.instances(&field))
        {
            self.solver.watch().check()?;
            for (place, statement) in instance.statements(read.formula).into_iter().enumerate() {
                let fields = Vec::from_iter(literals_of(&statement).flat_map(Literal::fields));
                let mut shapes = Vec::from_iter(fields.iter().map(|own| shape(own)));
                shapes.sort();
                let is_about_it = shapes.contains(&shape(&field));
                let key = (place, shapes);
                if is_about_it
                    && fields.iter().all(|own| size(own) <= size(&field))
                    && !seen.contains(&key)
                {
                    seen.push(key);
                    steps.push(self.state_instance(&read.lemma, &instance, place, statement)?);
                }
            }
        }
        Ok(steps)
    }

    fn state_instance(
        &mut self,
        lemma: &Lemma,
        instance: &Instance,
        place: usize,
        statement: Statement,
    ) -> Result<StepId, Stop> {
        let mut line = Line::of("instance").step(lemma.step).word(instance.lengths);
        if let Some(Replacement {
            unknown,
            field,
            places,
        }) = &instance.replacement
        {
            line = line.word("for").step(self.unknown_step(unknown));
            line = line.step(self.field_step(field)).word(&places[..]);
        }
        let ground = Ground::Instance {
            lemma: Arc::clone(&lemma.name),
            replacement: instance.replacement.clone(),
        };
        self.state(line.word(place), statement, ground)
    }
}
