//! `every n in 3..`

use std::sync::Arc;

use nimstring_game::analysis::argument::Need;
use nimstring_game::analysis::oracle::World;
use nimstring_game::analysis::prover::checker::length::VARIABLES;
use nimstring_game::analysis::prover::checker::statement::{Form, Quantity};
use nimstring_grammar::ast::{Each, Expr, ExprKind, Operator, Word};

use super::unfollowed;
use crate::fault::{Blame, FaultKind, Result, fault};
use crate::lang::evaluator::Evaluator;
use crate::lang::object::{List, Object};
use crate::lang::varying::{TURN, Varying, constant, growth, multiple_of};

/// The `every`s that a claim rests on: where one fails for some item, it cannot help the claim.
pub fn spine(claim: &Expr) -> Vec<&Each> {
    match &claim.kind {
        ExprKind::Quantified {
            every: true,
            each,
            claim,
        } => [vec![&**each], spine(claim)].concat(),
        ExprKind::If {
            then, otherwise, ..
        } => [then]
            .into_iter()
            .chain(otherwise)
            .flat_map(|branch| spine(branch))
            .collect(),
        ExprKind::Infix(first, rest) => match rest.first() {
            Some((Operator::Implies, conclusion)) => spine(conclusion),
            Some((Operator::And | Operator::Or, _)) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, operand)| operand))
                .flat_map(spine)
                .collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

type Body<'b, 'e> = &'b mut dyn FnMut(&mut Evaluator<'e>) -> Result<bool>;

impl<'e> Evaluator<'e> {
    /// Settles a quantifier whose list varies or has no end, in an argument.
    pub(in crate::lang) fn for_all(
        &mut self,
        each: &Each,
        list: &Varying,
        claim: &Expr,
    ) -> Result<Object> {
        let body: Body = &mut |this| this.eval_as(claim, Object::truth);
        match list {
            _ if !self.is_on_spine(each) => Err(unfollowed()),
            Varying::Number(start) => self.for_all_from(&each.name, start, body),
            Varying::Range(start, end) => self.for_all_between(&each.name, start, end, body),
            _ => Err(unfollowed()),
        }
        .map(|()| Object::Truth(true))
    }

    fn is_on_spine(&self, each: &Each) -> bool {
        self.spine.iter().any(|&own| std::ptr::eq(own, each))
    }

    /// A range with no end: its first numbers in a test, and its start in an argument.
    pub(in crate::lang) fn endless_range(&mut self, each: &Each, start: &Expr) -> Result<Object> {
        if matches!(self.oracle.world, World::Open | World::Proof(_)) {
            let fault =
                fault!("a range with no end cannot be gone through").of_kind(FaultKind::Depends);
            return Err(fault
                .help("`check` proves or tests such a claim")
                .at(each.list.span));
        } else if !self.is_on_spine(each) {
            let help = "write it in the claim itself, and not in `some`, `not`, `iff`, a condition or a function";
            return Err(
                fault!("only an `every` that the whole claim rests on can have no end")
                    .help(help)
                    .at(each.list.span),
            );
        }
        let first = self.eval(start)?;
        if self.oracle.argument().is_some() {
            return first
                .form()
                .map(|first| Varying::Number(first).into())
                .ok_or_else(unfollowed);
        }
        let first = first.integer().at(start.span)?;
        let mut list = List::default();
        (first..=i64::MAX)
            .take(self.oracle.span)
            .try_for_each(|item| list.push(Object::Integer(item)))?;
        Ok(Object::List(Arc::new(list)))
    }

    /// Fails unless the body holds with the name bound to this.
    fn must_hold(&mut self, name: &Word, item: Form, body: Body<'_, 'e>) -> Result<()> {
        if self.each_of(name, &[Object::number(item)?], body)? {
            Ok(())
        } else {
            // It is false for some number, which says nothing of a claim that only has it as a part.
            Err(fault!("this may be false").of_kind(FaultKind::Failed))
        }
    }

    fn with_variable(
        &mut self,
        work: impl FnOnce(&mut Self, Quantity) -> Result<()>,
    ) -> Result<()> {
        if self.variables == VARIABLES.len() {
            return Err(unfollowed());
        }
        self.variables += 1;
        let result = work(self, Quantity::Variable(self.variables - 1));
        self.variables -= 1;
        result
    }

    /// Fails unless the body holds for every number from `start` on.
    pub(in crate::lang) fn for_all_from(
        &mut self,
        name: &Word,
        start: &Form,
        body: Body<'_, 'e>,
    ) -> Result<()> {
        let plan = self.oracle.argument().ok_or_else(unfollowed)?.0.plan;
        let item = |offset: i64| start.clone().plus(offset.into(), Quantity::One);
        // These come first, since the others can be slow and are of no use without them.
        for remainder in 0..plan.modulus {
            self.with_variable(|this, variable| {
                this.must_hold(
                    name,
                    item(plan.first + remainder).plus(plan.modulus.into(), variable),
                    body,
                )
            })?;
        }
        (0..plan.first).try_for_each(|offset| self.must_hold(name, item(offset), body))
    }

    /// For `m` up to `n`, it is the same to let `n` be `m` and any more.
    fn for_all_between(
        &mut self,
        name: &Word,
        start: &Form,
        end: &Form,
        body: Body<'_, 'e>,
    ) -> Result<()> {
        let width = end.clone().plus_form(-1, start);
        let Some((outer, 1)) = growth(&width) else {
            return Err(unfollowed());
        };
        let outer = Quantity::Variable(outer);
        if width.constant() < 0 {
            return Err(self.needs(Need::LaterStart));
        }
        let is_free = self
            .oracle
            .argument()
            .is_some_and(|(argument, _)| !argument.supposes_of_a_variable());
        if !is_free || start.contains_key(&outer) || outer == TURN {
            return Err(unfollowed());
        }

        let locals = self.locals.clone();
        let result = self.with_variable(|this, inner| {
            for (_, local) in &mut this.locals {
                *local = match local.form() {
                    Some(form) => Object::number(
                        form.clone().plus(multiple_of(&form, &outer), inner.clone()),
                    )?,
                    None if matches!(local, Object::List(_) | Object::Varying(_)) => {
                        return Err(unfollowed());
                    }
                    None => local.clone(),
                };
            }
            this.must_hold(
                name,
                constant(width.constant())
                    .plus_form(1, start)
                    .plus(1, inner),
                body,
            )
        });
        self.locals = locals;
        result?;
        (0..width.constant())
            .try_for_each(|offset| self.must_hold(name, constant(offset).plus_form(1, start), body))
    }
}
