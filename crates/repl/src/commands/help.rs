//! `help` and `list`, drawn from the tables of commands, functions and standard fields.

use super::{COMMANDS, Call};
use crate::fault::{Result, fault};
use crate::lang::{BUILTINS, Object, catalogue};
use crate::render::{self, Notation};
use crate::report::{Picture, Report};

/// Words that people try, and the topic that covers them.
const ALIASES: [(&str, &str); 9] = [
    ("notation", "fields"),
    ("field", "fields"),
    ("for", "let"),
    ("if", "let"),
    ("rules", "rule"),
    ("where", "rule"),
    ("g", "rule"),
    ("exit", "quit"),
    ("ground", "fields"),
];

/// Each prose topic's name, summary and text.
fn prose() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let sections = include_str!("topics.txt").trim_start_matches("== ").split("\n== ");
    sections.filter_map(|section| {
        section
            .split_once(": ")
            .and_then(|(name, rest)| rest.split_once('\n').map(|(summary, text)| (name, summary, text)))
    })
}

/// All that can follow `help`.
pub fn topics() -> Vec<&'static str> {
    let functions = BUILTINS
        .iter()
        .map(|builtin| builtin.name())
        .chain(catalogue::entries().iter().map(|entry| entry.name()));
    prose()
        .map(|topic| topic.0)
        .chain(["functions", "catalogue"])
        .chain(COMMANDS.iter().map(|spec| spec.word()))
        .chain(functions)
        .collect()
}

fn index() -> String {
    let commands = COMMANDS.iter().map(|spec| [spec.word(), spec.summary]);
    let topics = prose()
        .map(|topic| [topic.0, topic.1])
        .chain([["functions", "the built-in functions"], ["catalogue", "the standard fields"]]);
    format!(
        "Commands:\n{}\nTopics:\n{}\n`help NAME` gives the syntax and an example.\n",
        render::listing(commands),
        render::listing(topics)
    )
}

fn page(usage: &str, summary: &str, example: &str) -> String {
    format!("{usage}\n{}{}.\n\n  {example}\n", summary[..1].to_uppercase(), &summary[1..])
}

fn catalogue_index() -> String {
    let rows = catalogue::entries().iter().map(|entry| [entry.usage(), entry.summary.into()]);
    format!("{}\n`help NAME` draws a family and gives its values.\n", render::listing(rows))
}

fn family(call: &mut Call, entry: &catalogue::Entry) -> Result<String> {
    let (members, mut rows) =
        (entry.members(), vec![["field", "strings", "value", "score"].map(String::from)]);
    for (name, figure) in &members {
        let (value, score) =
            (call.session.solver.value(&figure.field)?, call.session.solver.score(&figure.field)?);
        rows.push([name.clone(), figure.strings.len().to_string(), value.to_string(), score.to_string()]);
    }
    let (name, figure) = &members[members.len() / 3];
    let picture = render::text(&Report::Picture(Picture::plain(figure)), Notation(&call.session.state.names));
    Ok(format!(
        "{}\n{picture}\n{}",
        page(&entry.usage(), entry.summary, &format!("show {name}")),
        render::columns(rows)
    ))
}

pub fn help(call: &mut Call) -> Result<()> {
    let Some(argument) = call.optional_argument()? else {
        return call.report(Report::Document("help", index()));
    };
    let asked = call.eval_as(argument, Object::text)?.to_lowercase();
    let topic = ALIASES.iter().find(|alias| alias.0 == asked).map_or(asked.as_str(), |alias| alias.1);
    let mut pages: Vec<String> =
        prose().filter(|entry| entry.0 == topic).map(|entry| format!("{}\n", entry.2.trim_end())).collect();
    pages.extend(
        COMMANDS
            .iter()
            .filter(|spec| spec.word() == topic)
            .map(|spec| page(spec.usage, spec.summary, spec.example)),
    );
    pages.extend(
        BUILTINS
            .iter()
            .filter(|builtin| builtin.name() == topic)
            .map(|builtin| page(builtin.usage, builtin.summary, builtin.example)),
    );
    pages.extend(
        (topic == "functions")
            .then(|| render::listing(BUILTINS.iter().map(|builtin| [builtin.usage, builtin.summary]))),
    );
    pages.extend((topic == "catalogue").then(catalogue_index));
    if let Some(entry) = catalogue::entries().iter().find(|entry| entry.name() == topic) {
        pages.push(family(call, entry)?);
    }
    if pages.is_empty() {
        return Err(fault!("there is no help on `{asked}`")
            .help("`help` lists the topics")
            .suggest(topic, topics())
            .at(argument.span));
    }
    call.report(Report::Document("help", pages.join("\n")))
}

pub fn list(call: &mut Call) -> Result<()> {
    let report = match call.optional_argument()? {
        Some(what) => call
            .one_of(what, &[("catalogue", ()), ("catalog", ())])
            .map(|()| Report::Document("list", catalogue_index()))?,
        None => Report::Names(call.session.state.names.clone().into_iter().collect()),
    };
    call.report(report)
}
