//! The syntax tree. Every node knows the bytes of the text that it came from.
#![allow(
    missing_docs,
    reason = "the variants mirror the grammar, and their fields are named for what they hold"
)]

use std::sync::Arc;

/// A range of bytes in the parsed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of another.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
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
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum StatementKind {
    /// `let C = ...`
    Let(Word, Expr),
    /// `let vine(n) = ...`
    Function(Arc<Definition>),
    /// `rule name: ...`
    Rule(Arc<Definition>),
    For(Each, Vec<Statement>),
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Command(Command),
    /// A bare expression, which prints.
    Expr(Expr),
}

/// A function or a rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    pub name: Word,
    pub parameters: Vec<Word>,
    pub body: Expr,
    /// Every name in the body, each once: all that it can refer to.
    pub mentions: Vec<String>,
}

/// `for name in list`
#[derive(Clone, Debug)]
pub struct Each {
    pub name: Word,
    pub list: Expr,
}

/// A command word, its arguments, and clauses such as `up to 7 strings`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Command {
    pub word: Word,
    pub arguments: Vec<Expr>,
    pub clauses: Vec<(Word, Expr)>,
    pub loops: Vec<Each>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ExprKind {
    Integer(i64),
    /// A time in seconds, such as `0.5`.
    Decimal(f64),
    Text(String),
    Loony,
    Name(String),
    Call(Word, Vec<Expr>),
    Prefix(Prefix, Box<Expr>),
    /// Operators of one precedence, from left to right. A long sum stays flat.
    Infix(Box<Expr>, Vec<(Operator, Expr)>),
    Member(Box<Expr>, Word),
    Index(Box<Expr>, Vec<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    /// `every x in list: claim`, or `some`.
    Quantified {
        every: bool,
        each: Box<Each>,
        claim: Box<Expr>,
    },
    List(Vec<Expr>),
    Comprehension {
        element: Box<Expr>,
        loops: Vec<Each>,
        filter: Option<Box<Expr>>,
    },
    Field(Vec<Item>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    Not,
    Minus,
    Star,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Operator {
    Iff,
    Implies,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    /// `where G =`
    Where(Word),
    Range,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
}

/// One entry between a field's braces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    Path(End, Vec<(Tie, End)>),
    /// `l = T`
    Copy(Word, Expr),
    For(Each, Vec<Item>),
    If(Expr, Vec<Item>),
}

/// A place on a path: `a`, `c[i]`, `T.b`, `vine(3).tip`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct End {
    /// A name, a number, a text or a call.
    pub head: Expr,
    pub indices: Vec<Expr>,
    pub member: Option<Indexed>,
    pub span: Span,
}

/// A name, with the indices that complete it.
#[derive(Clone, Debug)]
pub struct Indexed {
    pub name: Word,
    pub indices: Vec<Expr>,
}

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
