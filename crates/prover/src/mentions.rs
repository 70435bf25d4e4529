//! What a literal speaks of.

use std::sync::Arc;

use nimstring_checker::length::Length;
use nimstring_checker::statement::{Atom, Block, Field, Form, Literal, Quantity};

pub trait Mentions {
    /// The fields whose values or scores it compares.
    fn fields(&self) -> impl Iterator<Item = &Arc<Field>>;

    fn has_variable(&self, variable: usize) -> bool;
}

fn form(literal: &Literal) -> Option<&Form> {
    match &literal.atom {
        Atom::AtLeast(form) | Atom::Score(_, form) | Atom::Even(form) => Some(form),
        Atom::Loony(_) | Atom::Value(..) => None,
    }
}

fn lengths(field: &Arc<Field>) -> impl Iterator<Item = Length> {
    let counts = field.blocks.iter().filter_map(|block| match block {
        Block::Row(_, count) => Some(*count),
        Block::Copy(_) => None,
    });
    counts.chain(field.piece.iter().map(|chain| chain.length))
}

/// The fields whose values a literal compares.
pub(crate) fn valued(literal: &Literal) -> Vec<&Arc<Field>> {
    match &literal.atom {
        Atom::Loony(field) => vec![field],
        Atom::Value(field, parts, _) => [field].into_iter().chain(parts).collect(),
        _ => Vec::new(),
    }
}

impl Mentions for Literal {
    fn fields(&self) -> impl Iterator<Item = &Arc<Field>> {
        let quantities = form(self).into_iter().flat_map(|form| form.keys());
        let scored = match &self.atom {
            Atom::Score(field, _) => Some(field),
            _ => None,
        };
        valued(self)
            .into_iter()
            .chain(scored)
            .chain(quantities.filter_map(|quantity| match quantity {
                Quantity::Score(field) => Some(field),
                _ => None,
            }))
    }

    fn has_variable(&self, variable: usize) -> bool {
        form(self).is_some_and(|form| form.contains_key(&Quantity::Variable(variable)))
            || self
                .fields()
                .flat_map(lengths)
                .any(|length| length.per[variable] > 0)
    }
}
