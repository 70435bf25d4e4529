//! The built-in functions. Each entry is also its own help page, and a test runs its example.

use std::ops::RangeInclusive;
use std::sync::Arc;

use nimstring_grammar::ast::{Expr, ExprKind, StatementKind};
use nimstring_solver::{Nimber, Shape, StringId, Value};

use super::eval::string_names;
use super::{Evaluator, Object, Outcome, World, operators};
use crate::fault::{Result, fault};
use crate::model::{Board, Figure, Move, Player, Size};
use crate::{files, formats};

pub struct Builtin {
    pub usage: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    arguments: RangeInclusive<usize>,
    run: fn(&mut Evaluator, &[Expr]) -> Result<Object>,
}

const MANY: usize = usize::MAX;

macro_rules! builtins {
    ($($usage:literal, $arguments:expr, $summary:literal, $example:literal, $run:expr;)*) => {
        pub const BUILTINS: &[Builtin] = &[$(Builtin { usage: $usage, summary: $summary, example: $example, arguments: $arguments, run: $run }),*];
    };
}

builtins! {
    "value(F)", 1..=1, "the Nimstring value", "value({ ground - o - ground }) == *1", |e, a| e.eval_as(&a[0], Object::valued).and_then(|f| e.value_of(f));
    "outcome(F)", 1..=1, "N if the next player wins Nimstring, P if not", "outcome({ o - ground })", |e, a| e.eval_as(&a[0], Object::valued).and_then(|f| e.outcome_of(f));
    "wins(F, X)", 2..=2, "whether cutting X wins Nimstring", "wins({ ground - o -[X]- o - ground }, X)", wins;
    "captures(F, X)", 2..=2, "how many coins cutting X captures", "captures({ o -[X]- o }, X)", |e, a| e.string_in(a).map(|(f, x)| count(f.captures(x).len()));
    "cut(F, X, ...)", 2..=MANY, "the field after these cuts", "cut({ a - b -[X]- ground }, X)", cut;
    "score(F) or score(F, X)", 1..=2, "the mover's net coins, with X cut first if given", "score(board(2, 2))", score;
    "reaches(F, n)", 2..=2, "whether the mover can net n coins or more; cheaper than the score", "reaches(board(2, 2), 1)", reaches;
    "mex(a, b, ...)", 0..=MANY, "the least nimber that is not given; takes a list too", "mex(0, 1, 2, loony)", mex;
    "board(rows, cols, lines, owners, mover)", 2..=5, "a board, in boxes; the last three may be left out", "board(1, 2, \"1010100\")", board;
    "walled(rows, cols, sides)", 3..=3, "a board with these sides drawn: t, b, l and r", "walled(2, 2, \"lb\")", walled;
    "load(file) or load(file, rows, cols)", 1..=3, "a position or game from a file, in any known format", "export board(1, 2) as diagram to \"b.txt\"; load(\"b.txt\")", load;
    "strings(F)", 1..=1, "the names of the strings", "strings({ a -[X]- b - ground })", |e, a| string_names(&*e.closed_figure(&a[0])?);
    "own(F)", 1..=1, "the names of the strings outside the unknowns", "own({ o -[X]- G.p })", |e, a| e.eval_as(&a[0], Object::figure).inspect(|f| e.mention(f)).and_then(|f| string_names(&f));
    "coins(F)", 1..=1, "the number of coins", "coins(board(2, 3))", |e, a| e.closed_figure(&a[0]).map(|f| count(f.field.coins_in_play()));
    "parts(F)", 1..=1, "the connected parts, as a list of fields", "parts({ a - b, c - ground })", |e, a| Object::new_list(e.closed_figure(&a[0])?.parts().into_iter().map(Object::from));
    "region(F, coin, ...)", 2..=MANY, "the strings at these coins, with other coins as ground", "region(board(2, 2), a1, b1)", region;
    "same(A, B)", 2..=2, "whether two fields are isomorphic", "same(board(1, 2), board(2, 1))", same;
    "nimber(v)", 1..=1, "the integer n of the value *n", "nimber(*5) + 1", nimber;
    "len(list)", 1..=1, "the number of items", "len(1..5)", |e, a| Ok(count(e.eval_as(&a[0], Object::list)?.items().len()));
    "sum(list)", 1..=1, "the items added with +", "value sum([{ ground -(n)- ground } for n in 1..3])", sum;
    "min(a, b, ...)", 1..=MANY, "the least integer; takes a list too", "min(3, 1, 2)", |e, a| extreme(e, a, i64::min);
    "max(a, b, ...)", 1..=MANY, "the greatest integer; takes a list too", "max([3, 1, 2])", |e, a| extreme(e, a, i64::max);
    "abs(n)", 1..=1, "an integer without its sign", "abs(-3)", |e, a| Ok(Object::Integer(e.eval_as(&a[0], Object::integer)?.saturating_abs()));
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| {
        builtin.usage.as_bytes().get(name.len()) == Some(&b'(') && builtin.name().eq_ignore_ascii_case(name)
    })
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or(self.usage)
    }

    pub(super) fn call(&self, evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
        if !self.arguments.contains(&arguments.len()) {
            return Err(fault!("this call does not match `{}`", self.usage)
                .help(format!("for example, `{}`", self.example)));
        }
        (self.run)(evaluator, arguments)
    }
}

impl Evaluator<'_> {
    fn closed_figure(&mut self, expr: &Expr) -> Result<Arc<Figure>> {
        self.eval_as(expr, Object::figure)
            .and_then(|figure| self.closed(&figure))
            .map_err(|fault| fault.at(expr.span))
    }

    pub fn string(&mut self, figure: &Figure, name: &Expr) -> Result<StringId> {
        figure.find_string(&self.name(name)?).map_err(|fault| fault.at(name.span))
    }

    /// A field, and a string of it that may lie inside an unknown where those are at hand.
    fn string_in(&mut self, arguments: &[Expr]) -> Result<(Arc<Figure>, StringId)> {
        let figure = self.eval_as(&arguments[0], Object::figure)?;
        self.string_of(figure, &arguments[1])
    }

    fn string_of(&mut self, figure: Arc<Figure>, name: &Expr) -> Result<(Arc<Figure>, StringId)> {
        self.mention(&figure);
        match self.string(&figure, name) {
            Err(_) if matches!(self.world, World::Case(..)) => {
                let closed = self.closed(&figure)?;
                self.string(&closed, name).map(|string| (closed, string))
            }
            found => Ok((figure, found?)),
        }
    }

    /// The arguments, or the items of the only one if that is a list.
    fn spread(&mut self, arguments: &[Expr]) -> Result<Vec<Object>> {
        let objects = arguments.iter().map(|argument| self.eval(argument)).collect::<Result<Vec<_>>>()?;
        Ok(if let [Object::List(list)] = &objects[..] { list.items().to_vec() } else { objects })
    }

    /// A field that has a score: no unknown and no heap.
    pub fn scored(&mut self, figure: &Arc<Figure>) -> Result<Arc<Figure>> {
        if !figure.heaps.is_empty() {
            return Err(fault!("a Nim heap has no coins, so this field has no score"));
        }
        self.closed(figure)
    }

    fn size(&mut self, arguments: &[Expr]) -> Result<Size> {
        Size::new(self.eval_as(&arguments[0], Object::count)?, self.eval_as(&arguments[1], Object::count)?)
    }
}

fn count(count: usize) -> Object {
    Object::Integer(count as i64)
}

fn wins(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let (figure, string) = evaluator.string_in(arguments)?;
    let left = evaluator.outcome(&Object::OutcomeOf(Arc::new(figure.cut(string))))?;
    Ok(Object::Truth((left == Outcome::P) == figure.captures(string).is_empty()))
}

fn cut(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let mut figure = evaluator.eval_as(&arguments[0], Object::figure)?;
    for name in &arguments[1..] {
        let (whole, string) = evaluator.string_of(figure, name)?;
        figure = Arc::new(whole.after(Move::Cut(string)));
    }
    Ok(Object::Field(figure))
}

fn score(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let figure =
        evaluator.eval_as(&arguments[0], Object::figure).and_then(|figure| evaluator.scored(&figure))?;
    Ok(Object::Integer(i64::from(
        match arguments.get(1).map(|name| evaluator.string(&figure, name)).transpose()? {
            Some(string) => evaluator.solver.score_of_cut(&figure.field, string, 0)?,
            None => evaluator.solver.score(&figure.field)?,
        },
    )))
}

fn reaches(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let figure =
        evaluator.eval_as(&arguments[0], Object::figure).and_then(|figure| evaluator.scored(&figure))?;
    let target = evaluator.eval_as(&arguments[1], Object::integer)?.clamp(i32::MIN.into(), i32::MAX.into());
    Ok(Object::Truth(evaluator.solver.reaches(&figure.field, target as i32)?))
}

fn mex(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let labels = evaluator
        .spread(arguments)?
        .iter()
        .map(|label| evaluator.concrete_value(label))
        .collect::<Result<Vec<_>>>()?;
    Ok(Object::Value(Nimber::mex(labels).into()))
}

fn board(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let size = evaluator.size(arguments)?;
    let mut board = match arguments.get(2) {
        Some(lines) => evaluator.eval_as(lines, |lines| Board::from_bits(size, &lines.text()?))?,
        None => Board::new(size),
    };
    if let Some(owners) = arguments.get(3) {
        evaluator.eval_as(owners, |owners| board.set_owners(&owners.text()?))?;
    }
    if let Some(mover) = arguments.get(4) {
        let player = |mover: &Object| {
            Player::BOTH
                .get(mover.count()?.wrapping_sub(1))
                .copied()
                .ok_or_else(|| fault!("the mover is 1 or 2"))
        };
        board.mover = evaluator.eval_as(mover, player)?;
    }
    Ok(Figure::from(board).into())
}

fn walled(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let (size, sides) =
        (evaluator.size(arguments)?, evaluator.eval_as(&arguments[2], Object::text)?.to_lowercase());
    if let Some(other) = sides.chars().find(|&side| !"tblr".contains(side)) {
        return Err(fault!("a side is `t`, `b`, `l` or `r`, not `{other}`").at(arguments[2].span));
    }
    let mut board = Board::new(size);
    for line in size.lines() {
        let [before, after] = size.boxes_beside(line).map(|beside| beside.is_none());
        let [first, last] = if line.horizontal { ['t', 'b'] } else { ['l', 'r'] };
        board.set(line, before && sides.contains(first) || after && sides.contains(last));
    }
    Ok(Figure::from(board).into())
}

fn load(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let name = evaluator.eval_as(&arguments[0], Object::text)?;
    let size = match arguments.len() {
        1 => None,
        2 => return Err(fault!("give both the rows and the columns, or neither")),
        _ => Some(evaluator.size(&arguments[1..])?),
    };
    let source = files::read(&evaluator.source.folder, &name, &mut evaluator.warnings)?;
    // A field that was exported as notation is one expression.
    let parsed = formats::is_notation(&source).then(|| nimstring_grammar::parse(&source.text)).transpose();
    match parsed.map_err(|error| crate::fault::Fault::from(error).within(&source))?.as_deref() {
        None => formats::read(&source, size, &mut evaluator.warnings).map(Object::from),
        Some([only]) if let StatementKind::Expr(expr) = &only.kind => {
            let caller = std::mem::replace(&mut evaluator.source, Arc::clone(&source));
            let figure = evaluator.eval_as(expr, Object::figure);
            evaluator.source = caller;
            figure.map(Object::Field).map_err(|fault| fault.within(&source))
        }
        Some(_) => {
            Err(fault!("`{name}` is a script, not one field")
                .help(format!("run it with `include \"{name}\"`")))
        }
    }
}

fn region(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let (figure, mut coins) = (evaluator.closed_figure(&arguments[0])?, Vec::new());
    for argument in &arguments[1..] {
        let names = match &argument.kind {
            ExprKind::List(names) => names.iter().map(|name| evaluator.name(name)).collect::<Result<_>>()?,
            ExprKind::Comprehension { element, loops, filter: None } => {
                let mut names = Vec::new();
                evaluator
                    .for_each(loops, &mut |evaluator| evaluator.name(element).map(|name| names.push(name)))?;
                names
            }
            ExprKind::Name(name) if let Some(Object::List(list)) = evaluator.bound(name) => {
                list.items().iter().map(|item| Ok(item.text()?.to_string())).collect::<Result<_>>()?
            }
            _ => vec![evaluator.name(argument)?],
        };
        for name in names {
            coins.push(figure.find_coin(&name).map_err(|fault| fault.at(argument.span))?);
        }
    }
    Ok(figure.region(&coins).into())
}

fn same(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    let mut form = |expr| -> Result<_> {
        let figure = evaluator.closed_figure(expr)?;
        let mut heaps = figure.heaps.clone();
        heaps.sort_unstable();
        Ok((
            Shape::of(&figure.field, 0)
                .ok_or_else(|| fault!("this field is too large and regular to compare").at(expr.span))?,
            heaps,
        ))
    };
    Ok(Object::Truth(form(&arguments[0])? == form(&arguments[1])?))
}

fn nimber(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    match evaluator.eval(&arguments[0]).and_then(|object| evaluator.concrete_value(&object))? {
        Value::Nimber(nimber) => Ok(Object::Integer(nimber.0.into())),
        Value::Loony => Err(fault!("a loony value is not a nimber")),
    }
}

fn sum(evaluator: &mut Evaluator, arguments: &[Expr]) -> Result<Object> {
    operators::sum(evaluator.eval_as(&arguments[0], Object::list)?.items())
}

fn extreme(evaluator: &mut Evaluator, arguments: &[Expr], better: fn(i64, i64) -> i64) -> Result<Object> {
    let integers = evaluator.spread(arguments)?.iter().map(Object::integer).collect::<Result<Vec<_>>>()?;
    integers.into_iter().reduce(better).map(Object::Integer).ok_or_else(|| fault!("the list is empty"))
}
