//! The syntax tree. Every node knows the bytes of the text that it came from.

use std::sync::Arc;

/// A range of bytes in the parsed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// Just past the last byte.
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of another.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }
}

impl From<Span> for miette::SourceSpan {
    fn from(span: Span) -> Self {
        (span.start..span.end).into()
    }
}

/// A name as written, or a keyword in lower case.
#[derive(Clone, Debug)]
pub struct Word {
    /// The word, without any quotes.
    pub text: String,
    /// Where it is in the text.
    pub span: Span,
}

/// One statement of a script.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it says.
    pub kind: StatementKind,
    /// Where it is in the text.
    pub span: Span,
}

/// The forms of a statement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum StatementKind {
    /// `let C = ...`
    Let(Word, Expr),
    /// `let vine(n) = ...`
    Function(Arc<Definition>),
    /// `rule name: ...`
    Rule(Arc<Definition>),
    /// `for i in 1..3 { ... }`
    For(Each, Vec<Statement>),
    /// `if c { ... } else { ... }`
    If {
        /// What is tested.
        condition: Expr,
        /// What runs if it holds.
        then: Vec<Statement>,
        /// What runs if not. Empty without an `else`.
        otherwise: Vec<Statement>,
    },
    /// `value C`
    Command(Command),
    /// A bare expression, which prints.
    Expr(Expr),
}

/// A function or a rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// The name.
    pub name: Word,
    /// A rule has none.
    pub parameters: Vec<Word>,
    /// What follows the `=` or the `:`.
    pub body: Expr,
    /// Every name in the body, each once: all that it can refer to.
    pub mentions: Vec<String>,
}

/// `for name in list`
#[derive(Clone, Debug)]
pub struct Each {
    /// The name.
    pub name: Word,
    /// What the name runs through.
    pub list: Expr,
}

/// A command word, its arguments, and clauses such as `up to 7 strings`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Command {
    /// Which command it is.
    pub word: Word,
    /// What stands between the word and the first clause.
    pub arguments: Vec<Expr>,
    /// Each clause as its keyword and its argument, without the unit.
    pub clauses: Vec<(Word, Expr)>,
    /// The unit of each clause, such as `seconds`, if it has one.
    pub units: Vec<Option<Word>>,
    /// The `for` clauses, outermost first.
    pub loops: Vec<Each>,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it says.
    pub kind: ExprKind,
    /// Where it is in the text.
    pub span: Span,
}

/// The forms of an expression.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ExprKind {
    /// `3`
    Integer(i64),
    /// A time in seconds, such as `0.5`.
    Decimal(f64),
    /// `"text"`, without its quotes and escapes.
    Text(String),
    /// `☽`. The word `loony` is a name.
    Loony,
    /// `C`
    Name(String),
    /// `board(2, 2)`
    Call(Word, Vec<Expr>),
    /// `*2`
    Prefix(Prefix, Box<Expr>),
    /// Operators of one precedence, from left to right. A long sum stays flat.
    Infix(Box<Expr>, Vec<(Operator, Expr)>),
    /// `G.p`
    Member(Box<Expr>, Word),
    /// `xs[1]`
    Index(Box<Expr>, Vec<Expr>),
    /// `if c then a else b`
    If {
        /// What is tested.
        condition: Box<Expr>,
        /// The result if it holds.
        then: Box<Expr>,
        /// The result if not.
        otherwise: Option<Box<Expr>>,
    },
    /// `every x in list: claim`, or `some`.
    Quantified {
        /// False for `some`.
        every: bool,
        /// The name and its list.
        each: Box<Each>,
        /// What follows the `:`.
        claim: Box<Expr>,
    },
    /// `3..`, which stands only as the list of a quantifier.
    From(Box<Expr>),
    /// `[1, 2]`
    List(Vec<Expr>),
    /// `[f(n) for n in 1..9 if n > 2]`
    Comprehension {
        /// What is collected.
        element: Box<Expr>,
        /// The loops, outermost first.
        loops: Vec<Each>,
        /// What follows the `if`.
        filter: Option<Box<Expr>>,
    },
    /// `{ a - b }`
    Field(Vec<Item>),
}

/// An operator before its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    /// `not`
    Not,
    /// `-`
    Minus,
    /// `*` or `★`
    Star,
}

/// An operator between two operands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Operator {
    /// `iff`
    Iff,
    /// `implies`
    Implies,
    /// `or`
    Or,
    /// `and`
    And,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
    /// `in`
    In,
    /// `where G =`
    Where(Word),
    /// `..`
    Range,
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `*`
    Times,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

/// One entry between a field's braces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// `a - b - ground`
    Path(End, Vec<(Tie, End)>),
    /// `l = T`
    Copy(Word, Expr),
    /// `for i in 1..3: c[i] - ground`
    For(Each, Vec<Item>),
    /// `if n > 1: a - b`
    If(Expr, Vec<Item>),
}

/// A place on a path: `a`, `c[i]`, `T.b`, `vine(3).tip`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct End {
    /// A name, a number, a text or a call.
    pub head: Expr,
    /// What follows in square brackets.
    pub indices: Vec<Expr>,
    /// What follows the `.`.
    pub member: Option<Indexed>,
    /// Where it is in the text.
    pub span: Span,
}

/// A name, with the indices that complete it.
#[derive(Clone, Debug)]
pub struct Indexed {
    /// The name.
    pub name: Word,
    /// What follows in square brackets.
    pub indices: Vec<Expr>,
}

/// What ties two ends of a path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Tie {
    /// `-`
    Plain,
    /// `-[X]-`
    Named(Box<Indexed>),
    /// `-(n)-`
    Chain(Box<Expr>),
}
