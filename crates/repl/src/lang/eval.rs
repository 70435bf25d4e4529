//! Names, calls, conditions and loops.

use std::collections::BTreeMap;
use std::sync::Arc;

use nimstring_grammar::ast::{Definition, Each, Expr, ExprKind, Operator, Word};
use nimstring_solver::{Solver, Value};

use super::object::{Function, List, Object, Outcome};
use super::{BUILTINS, World, builtins, catalogue};
use crate::fault::{Fault, Result, Source, fault};
use crate::limits::EVALUATION_DEPTH;
use crate::model::{Assumptions, Figure};

pub type Names = BTreeMap<Arc<str>, Object>;

pub struct Evaluator<'a> {
    pub solver: &'a mut Solver,
    pub assumptions: &'a Assumptions,
    pub world: World<'a>,
    pub warnings: Vec<Fault>,
    /// How often a condition of a rule was met, and how often it was tried.
    pub premises: (usize, usize),
    /// The items for which a rule's `every` failed, the innermost first.
    pub culprits: Vec<(String, Object)>,
    globals: &'a Names,
    /// The innermost call. It sees its own names, not the globals.
    function: Option<Arc<Function>>,
    /// Parameters and loop variables. Those before `frame` belong to callers.
    locals: Vec<(Arc<str>, Object)>,
    frame: usize,
    pub(super) source: Arc<Source>,
    depth: usize,
    pub(super) calls: usize,
    steps: u32,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        solver: &'a mut Solver,
        globals: &'a Names,
        assumptions: &'a Assumptions,
        source: Arc<Source>,
    ) -> Self {
        let (world, warnings, locals) = (World::Open, Vec::new(), Vec::new());
        Self {
            solver,
            assumptions,
            world,
            warnings,
            premises: (0, 0),
            culprits: Vec::new(),
            globals,
            function: None,
            locals,
            frame: 0,
            source,
            depth: 0,
            calls: 0,
            steps: 0,
        }
    }

    /// What the user's own definitions make of a name.
    pub(super) fn bound(&self, name: &str) -> Option<Object> {
        let find = |names: &[(Arc<str>, Object)]| {
            names.iter().rfind(|entry| *entry.0 == *name).map(|entry| entry.1.clone())
        };
        find(&self.locals[self.frame..]).or_else(|| match &self.function {
            None => self.globals.get(name).cloned(),
            Some(function) if function.definition.name.text == name && self.calls > 0 => {
                Some(Object::Function(Arc::clone(function)))
            }
            Some(function) => find(&function.captured),
        })
    }

    fn look_up(&self, name: &str) -> Result<Object> {
        let predefined = || match name.to_lowercase().as_str() {
            "loony" => Some(Object::Value(Value::Loony)),
            "true" => Some(Object::Truth(true)),
            "false" => Some(Object::Truth(false)),
            _ => outcome_named(name).or_else(|| catalogue::function(name).map(Object::Function)),
        };
        self.bound(name).or_else(predefined).ok_or_else(|| self.undefined(name))
    }

    pub(super) fn undefined(&self, name: &str) -> Fault {
        if name.eq_ignore_ascii_case("o") || name.eq_ignore_ascii_case("ground") {
            return fault!("`{name}` means something only inside braces")
                .help("write a field in braces, as in `{ o - o - ground }`");
        } else if let Some(builtin) = builtins::find(name) {
            return fault!("`{name}` is a function")
                .help(format!("call it as `{}`, with no space before the `(`", builtin.usage));
        }
        let own = self
            .globals
            .keys()
            .chain(self.locals[self.frame..].iter().map(|entry| &entry.0))
            .map(|name| &**name);
        let given = BUILTINS
            .iter()
            .map(|builtin| builtin.name())
            .chain(catalogue::entries().iter().map(|entry| entry.name()));
        let help = if self.function.is_some() && self.globals.contains_key(name) {
            "names bind where they are written: define it before the definition that uses it".into()
        } else {
            format!("define it with `let {name} = ...`, or make it an arbitrary field with `unknown {name}`")
        };
        fault!("`{name}` is not defined").help(help).suggest(name, own.chain(given).chain(["loony"]))
    }

    /// A function or rule that keeps what its names mean now.
    pub fn close(&self, definition: &Arc<Definition>) -> Result<Arc<Function>> {
        let captured =
            definition.mentions.iter().filter_map(|name| Some((name.as_str().into(), self.bound(name)?)));
        Function::new(Arc::clone(definition), captured.collect(), Arc::clone(&self.source))
    }

    pub fn eval(&mut self, expr: &Expr) -> Result<Object> {
        self.step().map_err(|fault| fault.at(expr.span))?;
        if self.depth >= EVALUATION_DEPTH {
            return Err(fault!("calls nest deeper than the limit of {EVALUATION_DEPTH} steps")
                .help("does the recursion have a way to end?")
                .at(expr.span));
        }
        self.depth += 1;
        let result = self.eval_kind(&expr.kind);
        self.depth -= 1;
        result.map_err(|fault| fault.at(expr.span))
    }

    /// Lets a long evaluation be stopped, as a search can be.
    pub(super) fn step(&mut self) -> Result<()> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(64) {
            self.solver.watch().check()?;
        }
        Ok(())
    }

    /// Evaluates, and converts to the kind that is needed.
    pub fn eval_as<T>(&mut self, expr: &Expr, convert: impl FnOnce(&Object) -> Result<T>) -> Result<T> {
        convert(&self.eval(expr)?).map_err(|fault| fault.at(expr.span))
    }

    fn eval_kind(&mut self, kind: &ExprKind) -> Result<Object> {
        match kind {
            ExprKind::Integer(integer) => Ok(Object::Integer(*integer)),
            ExprKind::Text(text) => Ok(Object::Text(text.as_str().into())),
            ExprKind::Loony => Ok(Object::Value(Value::Loony)),
            ExprKind::Name(name) => self.look_up(name),
            ExprKind::Call(name, arguments) => self.call_named(name, arguments),
            ExprKind::Prefix(prefix, operand) => self.prefix(*prefix, operand),
            ExprKind::Infix(first, rest) => self.infix(first, rest),
            ExprKind::Member(..) => Err(fault!("a coin means something only inside braces")
                .help("tie it to something, as in `{ T.b - ground }`")),
            ExprKind::Index(list, indices) => {
                indices.iter().try_fold(self.eval(list)?, |list, index| self.index(&list, index))
            }
            ExprKind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise.as_deref())
            }
            ExprKind::Quantified { every, each, claim } => self.quantified(*every, each, claim),
            ExprKind::List(elements) => {
                let mut list = List::default();
                elements.iter().try_for_each(|element| list.push(self.eval(element)?))?;
                Ok(Object::List(Arc::new(list)))
            }
            ExprKind::Comprehension { element, loops, filter } => {
                self.comprehension(element, loops, filter.as_deref())
            }
            ExprKind::Field(items) => self.braces(items).map(Object::from),
            _ => Err(fault!("numbers are whole, except for a time after `within`")),
        }
    }

    pub(super) fn index(&mut self, list: &Object, index: &Expr) -> Result<Object> {
        let (list, place) = (list.list()?, self.eval_as(index, Object::integer)?);
        let item = usize::try_from(place).ok().and_then(|place| list.items().get(place.checked_sub(1)?));
        item.cloned().ok_or_else(|| {
            fault!("the list has {} items, counted from 1, and no item {place}", list.items().len())
                .at(index.span)
        })
    }

    /// Evaluates a condition, and counts it if it is one of a rule's own.
    pub(super) fn premise(&mut self, condition: &Expr) -> Result<bool> {
        let met = self.eval_as(condition, Object::truth)?;
        if self.calls == 0 {
            self.premises = (self.premises.0 + usize::from(met), self.premises.1 + 1);
        }
        Ok(met)
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: Option<&Expr>) -> Result<Object> {
        let (chosen, skipped) =
            if self.premise(condition)? { (Some(then), otherwise) } else { (otherwise, Some(then)) };
        self.survey(skipped);
        chosen.map_or(Ok(Object::Truth(true)), |chosen| self.eval(chosen))
    }

    /// Runs `body` with the name bound to each item, until it returns false.
    pub(super) fn each_of(
        &mut self,
        name: &Word,
        items: &[Object],
        mut body: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let name: Arc<str> = name.text.as_str().into();
        for item in items {
            self.step()?;
            self.locals.push((Arc::clone(&name), item.clone()));
            let go_on = body(self);
            self.locals.pop();
            if !go_on? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs `body` for each combination of the loops' items, the last loop innermost.
    pub fn for_each(&mut self, loops: &[Each], body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let Some((first, inner)) = loops.split_first() else { return body(self) };
        let list = self.eval_as(&first.list, Object::list)?;
        self.each_of(&first.name, list.items(), |this| this.for_each(inner, body).map(|()| true)).map(drop)
    }

    /// The items of the loops that are under way.
    pub fn loop_items(&self) -> Vec<Object> {
        self.locals[self.frame..].iter().map(|entry| entry.1.clone()).collect()
    }

    fn comprehension(&mut self, element: &Expr, loops: &[Each], filter: Option<&Expr>) -> Result<Object> {
        let mut list = List::default();
        self.for_each(loops, &mut |this| {
            let wanted = filter.map_or(Ok(true), |filter| this.eval_as(filter, Object::truth))?;
            if wanted { list.push(this.eval(element)?) } else { Ok(()) }
        })?;
        Ok(Object::List(Arc::new(list)))
    }

    fn quantified(&mut self, every: bool, each: &Each, claim: &Expr) -> Result<Object> {
        // A field stands for its strings. Those inside an unknown may not be at hand, but need not matter.
        let (list, unseen) = match self.eval(&each.list)? {
            Object::Field(figure) => match self.closed(&figure) {
                Ok(closed) => (string_names(&closed)?, None),
                Err(fault) => (string_names(&figure)?, Some(fault)),
            },
            list => (list, None),
        };
        let (list, mut settled) = (list.list().map_err(|fault| fault.at(each.list.span))?, false);
        // An empty range is a premise that is never met.
        let is_range =
            matches!(&each.list.kind, ExprKind::Infix(_, rest) if matches!(rest[0].0, Operator::Range));
        self.premises.1 += usize::from(is_range && self.calls == 0 && list.items().is_empty());
        self.each_of(&each.name, list.items(), |this| {
            let earlier = this.culprits.len();
            settled |= this.eval_as(claim, Object::truth)? != every;
            if settled && every && this.calls == 0 {
                this.culprits.extend(this.locals.last().map(|(name, item)| (name.to_string(), item.clone())));
            } else {
                this.culprits.truncate(earlier);
            }
            Ok(!settled || this.is_surveying())
        })?;
        unseen.filter(|_| !settled).map_or(Ok(Object::Truth(settled != every)), Err)
    }

    fn call_named(&mut self, name: &Word, arguments: &[Expr]) -> Result<Object> {
        let function = match (self.bound(&name.text), builtins::find(&name.text)) {
            (Some(Object::Function(function)), _) => function,
            (_, Some(builtin)) => return builtin.call(self, arguments),
            (bound, None) => catalogue::function(&name.text).ok_or_else(|| {
                bound
                    .map_or_else(|| self.undefined(&name.text), |other| other.not_a("a function"))
                    .at(name.span)
            })?,
        };
        let parameters = &function.definition.parameters;
        if parameters.len() != arguments.len() {
            let names: Vec<_> = parameters.iter().map(|parameter| parameter.text.as_str()).collect();
            return Err(fault!("this call does not match `{}({})`", name.text, names.join(", ")));
        }
        let arguments = arguments.iter().map(|argument| self.eval(argument)).collect::<Result<_>>()?;
        self.calls += 1;
        let result = self.enter(&function, arguments);
        self.calls -= 1;
        // The catalogue's text is not the user's, so point at their call instead.
        result.map_err(|mut fault| {
            if fault.0.source.as_ref().is_some_and(catalogue::is_source) {
                (fault.0.span, fault.0.source) = (None, None);
            }
            fault
        })
    }

    /// Evaluates the body of a function or a rule.
    pub fn enter(&mut self, function: &Arc<Function>, arguments: Vec<Object>) -> Result<Object> {
        let frame = std::mem::replace(&mut self.frame, self.locals.len());
        let caller = self.function.replace(Arc::clone(function));
        let source = std::mem::replace(&mut self.source, Arc::clone(&function.source));
        self.locals.extend(
            function.definition.parameters.iter().map(|name| name.text.as_str().into()).zip(arguments),
        );
        let result = self.eval(&function.definition.body);
        self.locals.truncate(self.frame);
        (self.frame, self.function, self.source) = (frame, caller, source);
        result.map_err(|fault| fault.within(&function.source))
    }

    /// Reads an expression that stands for the name of a string or a coin: `X`, `a1-b1`, `c[i]`, or a text.
    pub fn name(&mut self, expr: &Expr) -> Result<String> {
        match &expr.kind {
            ExprKind::Name(name) if !matches!(self.bound(name), Some(Object::Text(_))) => Ok(name.clone()),
            ExprKind::Integer(number) => Ok(number.to_string()),
            ExprKind::Infix(first, rest) if matches!(rest[..], [(Operator::Minus, _)]) => {
                Ok(format!("{}-{}", self.name(first)?, self.name(&rest[0].1)?))
            }
            ExprKind::Index(head, indices) => match &head.kind {
                ExprKind::Name(name) if !matches!(self.bound(name), Some(Object::List(_))) => {
                    self.indexed(name, indices)
                }
                _ => Ok(self.eval_as(expr, Object::text)?.to_string()),
            },
            _ => Ok(self.eval_as(expr, Object::text)?.to_string()),
        }
    }

    /// `c[1, 2]` is the name `c_1_2`.
    pub(super) fn indexed(&mut self, name: &str, indices: &[Expr]) -> Result<String> {
        indices.iter().try_fold(name.to_owned(), |name, index| {
            Ok(format!("{name}_{}", self.eval_as(index, Object::count)?))
        })
    }
}

pub(super) fn outcome_named(name: &str) -> Option<Object> {
    [("N", Outcome::N), ("P", Outcome::P)]
        .into_iter()
        .find(|entry| entry.0 == name)
        .map(|entry| Object::Outcome(entry.1))
}

pub(super) fn string_names(figure: &Figure) -> Result<Object> {
    Object::new_list(figure.strings.iter().map(|name| Object::Text(name.to_string().into())))
}
