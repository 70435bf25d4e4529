//! Values and scores of fields that vary.

use std::sync::Arc;

use nimstring_game::analysis::argument::Need;
use nimstring_game::analysis::oracle::Valued;
use nimstring_game::analysis::prover::checker::statement::Quantity;
use nimstring_game::analysis::valuation::Outcome;
use nimstring_game::field::Family;
use nimstring_grammar::ast::{Expr, Operator};
use nimstring_solver::Value;

use super::unfollowed;
use crate::fault::{Blame, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::object::Object;
use crate::lang::values::{check_scored, valued};
use crate::lang::varying::{Varying, length};

fn is_value(object: &Object) -> bool {
    matches!(object, Object::Value(_) | Object::ValueOf(_))
        || matches!(object.varying(), Some(Varying::Value(_)))
}

impl Evaluator<'_> {
    /// The family that an object is, if it is a field that only an argument can say anything of.
    pub(in crate::lang) fn arbitrary_field(&mut self, object: &Object) -> Option<Family> {
        match (object.varying(), object.as_field()) {
            (Some(Varying::Field(family)), _) => Some(family.clone()),
            (_, Some(named)) if named.is_open() && self.oracle.argument().is_some() => {
                Some(Arc::clone(named).into())
            }
            _ => None,
        }
    }

    /// An empty board with a side that varies. Only a single row or column is a row of like links.
    pub(in crate::lang) fn varying_board(&mut self, sides: &[Object; 2]) -> Result<Object> {
        let ([Object::Integer(1), boxes] | [boxes, Object::Integer(1)]) = sides else {
            return Err(unfollowed());
        };
        let links = boxes.form().ok_or_else(unfollowed)?.plus(-1, Quantity::One);
        if links.constant() < 1 {
            return Err(self.needs(Need::LaterStart));
        }
        Ok(Varying::Field(Family::strip(length(&links).ok_or_else(unfollowed)?)).into())
    }

    /// The result is a mere value if any term is that of a field with unknowns or variables.
    pub(super) fn side_by_side(&mut self, terms: &[Object]) -> Result<Object> {
        let family = |term: &Object| match term.varying() {
            Some(Varying::Field(family) | Varying::Value(family)) => Ok(family.clone()),
            _ => term.valued().map(Family::from),
        };
        let sum = Family::sum(&terms.iter().map(family).collect::<Result<Vec<_>>>()?)?;
        let is_value = terms
            .iter()
            .any(|term| is_value(term) && !matches!(term, Object::Value(_)));
        Ok(if is_value {
            Varying::Value(sum)
        } else {
            Varying::Field(sum)
        }
        .into())
    }

    /// `==`, where one side varies and neither is an outcome.
    pub(in crate::lang) fn equal_in_every_case(
        &mut self,
        left: &Object,
        right: &Object,
    ) -> Result<bool> {
        if !is_value(left) && !is_value(right) {
            return Ok(self.exceeds(left, right, 0)? && self.exceeds(right, left, 0)?);
        }
        let [first, second] = [left, right].map(|side| match side.varying() {
            Some(Varying::Field(family) | Varying::Value(family)) => Some(family),
            _ => None,
        });
        Ok(match (first, second) {
            (Some(first), Some(second)) => {
                let (argument, solver) = self.oracle.argument().ok_or_else(unfollowed)?;
                argument.same_value(solver, first, second)?
            }
            (Some(family), None) => self.oracle.family_has_value_of(family, valued(right)?)?,
            (None, Some(family)) => self.oracle.family_has_value_of(family, valued(left)?)?,
            (None, None) => return Err(unfollowed()),
        })
    }

    pub(in crate::lang) fn outcome_of_family(&mut self, family: &Family) -> Result<Outcome> {
        let is_zero = self
            .oracle
            .family_has_value_of(family, Valued::Known(Value::ZERO))?;
        Ok(if is_zero { Outcome::P } else { Outcome::N })
    }

    /// What cutting the string of this name leaves, and how many coins it captures.
    pub(in crate::lang) fn cut_family(
        &mut self,
        family: &Family,
        name: &Expr,
    ) -> Result<(Family, usize)> {
        let string = family.find_string(&self.name(name)?).at(name.span)?;
        Ok((family.cut(string), family.base.captures(string).len()))
    }

    /// The score, with this string cut first if one is named.
    pub(in crate::lang) fn score_of_family(
        &mut self,
        family: &Family,
        cut: Option<&Expr>,
    ) -> Result<Object> {
        check_scored(&family.base)?;
        let Some(name) = cut else {
            return Object::number(
                self.oracle
                    .argument()
                    .ok_or_else(unfollowed)?
                    .0
                    .score(family)?,
            );
        };
        let (left, captured) = self.cut_family(family, name)?;
        let rest = self.score_of_family(&left, None)?;
        self.apply(
            if captured == 0 {
                &Operator::Minus
            } else {
                &Operator::Plus
            },
            &Object::new_count(captured),
            &rest,
        )
    }

    pub(in crate::lang) fn coins_of_family(&mut self, family: &Family) -> Result<Object> {
        Object::number(
            self.oracle
                .argument()
                .ok_or_else(unfollowed)?
                .0
                .coins(family)?,
        )
    }
}
