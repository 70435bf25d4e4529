//! The commands. Each has one entry here, which is also its help page, and a test runs its example.

mod call;
mod documents;
mod game;
mod help;
mod nimstring;
mod rules;
mod scores;
mod scripting;
mod store;
mod surveys;

use std::sync::Arc;

use nimstring_grammar::ast::{Command, Expr};
use nimstring_solver::Stop;

use call::Call;
pub use help::topics;

use crate::fault::{Kind, Result, Source, fault};
use crate::report::{Known, Report};
use crate::session::{Session, Sink};

pub struct Spec {
    /// The command's word, then its arguments and clauses. A clause that is not here is refused.
    pub usage: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    run: fn(&mut Call) -> Result<()>,
}

macro_rules! commands {
    ($($usage:literal, $summary:literal, $example:literal, $run:expr;)*) => {
        pub const COMMANDS: &[Spec] = &[$(Spec { usage: $usage, summary: $summary, example: $example, run: $run }),*];
    };
}

commands! {
    "value [F]", "the Nimstring value", "value { ground - o - o - ground }", nimstring::value;
    "outcome [F]", "N if the next player wins Nimstring, P if not", "outcome board(2, 2)", nimstring::outcome;
    "best [F]", "a move that wins Nimstring", "best { ground - o -[X]- o - ground }", nimstring::best;
    "moves [F] [leaving *n]", "each string, the value that cutting it leaves, and whether that wins", "moves chain(2) + *2 leaving *0", nimstring::moves;
    "explain [F]", "the working: captures, parts, labels, mex and the winning cut", "explain chain(2) + loop(3)", nimstring::explain;
    "score [F]", "the mover's net coins under best play", "score board(2, 3)", scores::score;
    "scores [F]", "the mover's net with each cut first", "scores board(1, 2)", scores::scores;
    "line [F]", "best play to the end of the game", "line chain(3) + chain(4)", scores::line;
    "winner [F] [leading n]", "who wins, counting the coins already taken; cheaper than the score", "winner board(2, 2) leading -1", scores::winner;
    "winning [F] [leading n]", "the cuts that win the game, counting the coins already taken", "winning board(2, 2)", scores::winning;
    "control [F]", "chains, loops, regions, and who has control", "control icelandic(2, 2) + chain(3)", scores::control;
    "review [\"file\"] [within n seconds] [to \"page.html\"]", "solve a record, or the current game, backwards from its end", "use board(1, 2); cut a1b1, b1c1, a2b2; review", scores::review;
    "use F", "make a field current, for cuts and for queries with no argument", "use board(2, 2)", game::use_field;
    "cut X, ... [to *n]", "cut strings of the current field, or take a heap down", "use board(2, 2); cut a1b1", game::cut;
    "undo", "take the last cut back", "use chain(2); cut s2; undo", game::undo;
    "redo", "make an undone cut again", "use chain(2); cut s2; undo; redo", game::redo;
    "play [F] [as first|second] [with boxes|nimstring] [within n seconds]", "play against the program", "play board(2, 2); cut a1b1", game::play;
    "hint", "the move that the program would make for you", "play board(2, 2); hint", game::hint;
    "show [F] [as boxes|coins|both] [with names|labels|scores]", "draw a field in the terminal", "show board(2, 2) with labels", documents::show;
    "draw [F] \"file\" [as boxes|coins|both] [with names|labels|scores]", "write a figure, as SVG or as TikZ for a .tex name", "draw dipper(4, 1) \"dipper.svg\" with labels", documents::draw;
    "export [F] as notation|diagram|bits|record|dot [to \"file\"]", "write a position in another format", "export board(1, 2, \"1010100\") as diagram", documents::export;
    "unknown K, ... [is N|P|*n|loony|not ...]", "declare more arbitrary fields", "unknown K is not loony; value K + K", rules::unknown;
    "assume G is N|P|*n|loony|not ...|any, or G.p has n strings", "narrow an unknown, or set the least strings at a port", "assume G is *2; value G + chain(1)", rules::assume;
    "check RULE [up to n strings] [without shortcuts] [must be proved|tested|refuted]", "prove, test or refute a rule or a claim", "check value({ o - G.p }) == value(G)", rules::check;
    "discover [with 1|2 ports] [up to n strings]", "find small pieces that are equal up to a nimber", "discover up to 3 strings", rules::discover;
    "table X, ... for n in LIST [as text|csv|json] [to \"file\"]", "evaluate a family over ranges", "table kayles(n) for n in 1..5", surveys::table;
    "census [F] [with n strings] [up to n strings]", "count all fields of a size, or all regions of F, by value", "census up to 4 strings", surveys::census;
    "store [size | verify [n] | prune [within n seconds] | export [\"file\"] | merge \"file\" ...]", "look after the results kept between runs", "store", store::store;
    "assert CLAIM", "stop with status 1 unless the claim holds", "assert value(chain(1)) == *1", scripting::assert;
    "print X, ...", "print on one line", "print \"half of 7 is\", 7 / 2", scripting::print;
    "include \"file\"", "run another script here", "let T = loop(4); save \"t.nim\"; include \"t.nim\"", scripting::include;
    "save \"file\"", "write the statements that succeeded as a script", "let T = loop(4); save \"t.nim\"", scripting::save;
    "list [catalogue]", "your names, or the standard fields", "let T = loop(4); list", help::list;
    "help [TOPIC]", "the topics, or one command, function or standard field", "help moves", help::help;
    "quit", "leave; so do `exit` and Ctrl-D", "quit", scripting::quit;
}

impl Spec {
    pub fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }

    fn takes(&self, clause: &str) -> bool {
        [' ', '['].iter().any(|before| self.usage.contains(&format!("{before}{clause} ")))
    }
}

/// Whether `save` should leave the command out.
pub fn is_aside(command: &Command) -> bool {
    ["save", "help", "list", "quit", "exit", "hint", "store"].contains(&command.word.text.as_str())
}

pub fn run(
    session: &mut Session,
    command: &Command,
    source: &Arc<Source>,
    sink: &mut dyn Sink,
) -> Result<()> {
    let word = if command.word.text == "exit" { "quit" } else { &command.word.text };
    let spec = COMMANDS
        .iter()
        .find(|spec| spec.word() == word)
        .ok_or_else(|| fault!("there is no command `{word}`"))?;
    let clauses = command.clauses.iter().map(|(word, _)| (word.text.as_str(), word.span));
    let mut seen = Vec::new();
    for (clause, span) in clauses.chain(command.loops.iter().map(|each| ("for", each.name.span))) {
        if !spec.takes(clause) || clause != "for" && seen.contains(&clause) {
            return Err(fault!("`{word}` does not take `{clause}` here")
                .help(format!("write `{}`", spec.usage))
                .at(span));
        }
        seen.push(clause);
    }
    let bare = command.arguments.is_empty() && seen.is_empty();
    let shadowed = session.state.names.get(source.slice(command.word.span)).filter(|_| bare).cloned();
    let mut call = Call {
        session,
        source,
        sink,
        usage: spec.usage,
        arguments: &command.arguments,
        clauses: &command.clauses,
        loops: &command.loops,
    };
    match shadowed {
        // Command words are not reserved: after `let best = 3`, `best` alone is that name.
        Some(object) if !matches!(object, crate::lang::Object::Function(_)) => {
            call.report(Report::Objects(vec![object]))
        }
        _ => match (spec.run)(&mut call) {
            // A query that meets a limit says so, and the script goes on. An assertion cannot.
            Err(fault)
                if let Kind::Stopped(stop) = fault.kind()
                    && stop != Stop::Interrupted
                    && !["assert", "include", "use", "cut", "play"].contains(&word) =>
            {
                call.report(Report::Stopped(word.into(), Known::Nothing(stop)))
            }
            result => result,
        },
    }
}

/// A bare expression prints. During a game, a line's name is a cut.
pub fn run_bare(
    session: &mut Session,
    expr: &Expr,
    is_cut: bool,
    source: &Arc<Source>,
    sink: &mut dyn Sink,
) -> Result<()> {
    let mut call = Call {
        session,
        source,
        sink,
        usage: "",
        arguments: std::slice::from_ref(expr),
        clauses: &[],
        loops: &[],
    };
    if is_cut { game::cut(&mut call) } else { scripting::print(&mut call) }
}
