//! Arithmetic and comparisons on integers that vary.

use nimstring_game::analysis::argument::Need;
use nimstring_game::analysis::prover::checker::statement::{Atom, Form, Quantity};
use nimstring_grammar::ast::Operator;

use super::unfollowed;
use crate::fault::Result;
use crate::lang::arithmetic;
use crate::lang::evaluator::Evaluator;
use crate::lang::object::Object;
use crate::lang::varying::{TURN, Varying, constant, fixed, is_surely_natural, multiple_of};

/// A range of fixed length with ends that vary is written out if it has no more items than this.
const MOST_ITEMS: i128 = 64;

fn times(factor: i128, form: &Form) -> Form {
    Form::default().plus_form(factor, form)
}

impl Evaluator<'_> {
    /// `+` on any objects.
    pub(in crate::lang) fn add(&mut self, terms: &[Object]) -> Result<Object> {
        if !terms.iter().any(Object::varies) {
            return arithmetic::sum(terms);
        }
        if let Some(forms) = terms.iter().map(Object::form).collect::<Option<Vec<_>>>() {
            Object::number(
                forms
                    .iter()
                    .fold(Form::default(), |sum, form| sum.plus_form(1, form)),
            )
        } else if terms
            .iter()
            .any(|term| matches!(term.varying(), Some(Varying::Pattern(_))))
        {
            self.join_patterns(terms)
        } else {
            self.side_by_side(terms)
        }
    }

    /// `+`, `-`, `*`, `/`, `%` or `..` on any objects.
    pub(in crate::lang) fn apply(
        &mut self,
        operator: &Operator,
        left: &Object,
        right: &Object,
    ) -> Result<Object> {
        if !left.varies() && !right.varies() {
            return arithmetic::apply(operator, left, right);
        } else if matches!(operator, Operator::Plus) {
            return self.add(&[left.clone(), right.clone()]);
        }
        let (a, b) = left.form().zip(right.form()).ok_or_else(unfollowed)?;
        match (operator, fixed(&a), fixed(&b)) {
            (Operator::Minus, ..) => Object::number(a.plus_form(-1, &b)),
            (Operator::Times, Some(factor), _) => Object::number(times(factor, &b)),
            (Operator::Times, _, Some(factor)) => Object::number(times(factor, &a)),
            (Operator::Divide, _, Some(divisor @ 1..)) => {
                Object::number(self.divide(&a, divisor)?.0)
            }
            (Operator::Remainder, _, Some(divisor @ 1..)) => {
                Object::number(constant(self.remainder(&a, divisor)?))
            }
            (Operator::Range, ..) => match fixed(&b.clone().plus_form(-1, &a)) {
                Some(last @ ..MOST_ITEMS) => {
                    let items = (0..=last)
                        .map(|offset| Object::number(a.clone().plus(offset, Quantity::One)));
                    Object::new_list(items.collect::<Result<Vec<_>>>()?)
                }
                _ => Ok(Varying::Range(a, b).into()),
            },
            _ => Err(unfollowed()),
        }
    }

    /// The quotient and the remainder, once each variable takes whole steps of the divisor.
    pub(super) fn divide(&mut self, form: &Form, divisor: i128) -> Result<(Form, i128)> {
        let mut quotient = constant(form.constant().div_euclid(divisor));
        for (quantity, &multiple) in form
            .iter()
            .filter(|&(quantity, _)| *quantity != Quantity::One)
        {
            let steps = (1..=divisor.min(MOST_ITEMS)).find(|steps| steps * multiple % divisor == 0);
            match (steps, quantity) {
                (Some(1), _) => quotient = quotient.plus(multiple / divisor, quantity.clone()),
                (Some(steps), Quantity::Variable(_)) => {
                    return Err(self.needs(Need::Modulus(steps as i64)));
                }
                _ => return Err(unfollowed()),
            }
        }
        Ok((quotient, form.constant().rem_euclid(divisor)))
    }

    fn remainder(&mut self, form: &Form, divisor: i128) -> Result<i128> {
        let has_score = form
            .keys()
            .any(|quantity| matches!(quantity, Quantity::Score(_)));
        if divisor != 2 || !has_score || form.contains_key(&TURN) {
            return Ok(self.divide(form, divisor)?.1);
        }
        let (argument, solver) = self.oracle.argument().ok_or_else(unfollowed)?;
        match argument.is_even(solver, form)? {
            Some(is_even) => Ok(i128::from(!is_even)),
            None if self.variables > 0 => Err(self.needs(Need::Modulus(2))),
            None => Err(unfollowed()),
        }
    }

    /// A form at the first and at the last of the middle turns of a loop. All others lie between.
    fn extremes(&self, form: &Form) -> [Form; 2] {
        let step = multiple_of(form, &TURN);
        let first = form.clone().plus(-step, TURN);
        let last_turn = self
            .zone
            .as_ref()
            .map_or(Form::default(), |zone| zone.turns().plus(-1, Quantity::One));
        [first.clone(), first.plus_form(step, &last_turn)]
    }

    /// Whether a form is at least 0, if that is the same in every case.
    pub(super) fn sure_sign(&self, form: &Form) -> Option<bool> {
        let extremes = self.extremes(form);
        if extremes.iter().all(is_surely_natural) {
            Some(true)
        } else {
            extremes.iter().all(Form::is_negative).then_some(false)
        }
    }

    /// Whether the first integer is at least the second plus a gap, on this way through the claim.
    pub(in crate::lang) fn exceeds(
        &mut self,
        first: &Object,
        second: &Object,
        gap: i128,
    ) -> Result<bool> {
        let (a, b) = first.form().zip(second.form()).ok_or_else(unfollowed)?;
        let form = a.plus_form(-1, &b).plus(-gap, Quantity::One);
        if let Some(is_natural) = self.sure_sign(&form) {
            return Ok(is_natural);
        } else if form.contains_key(&TURN) {
            return Err(self.needs(Need::WiderMargin));
        }
        Object::number(form.clone())?;
        let (argument, solver) = self.oracle.argument().ok_or_else(unfollowed)?;
        Ok(argument.holds(solver, Atom::AtLeast(form))?)
    }

    /// The greatest of some integers, or the least.
    pub(in crate::lang) fn extreme(
        &mut self,
        numbers: &[Object],
        is_greatest: bool,
    ) -> Result<Object> {
        let (mut best, others) = numbers.split_first().ok_or_else(unfollowed)?;
        for other in others {
            if self.exceeds(other, best, 0)? == is_greatest {
                best = other;
            }
        }
        best.form().ok_or_else(unfollowed).and_then(Object::number)
    }
}
