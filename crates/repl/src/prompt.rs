//! The interactive prompt.

use std::io::ErrorKind;
use std::path::PathBuf;

use nimstring_game::formats::read::{is_diagram, starts_diagram};
use nimstring_workbench::render::Colour;
use nimstring_workbench::{Fault, Sink, Source, Status, Workbench};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config};

use crate::console::Console;
use crate::editor::Helper;
use crate::machine;

type Editor = rustyline::Editor<Helper, FileHistory>;

const HISTORY_ENTRIES: usize = 10_000;
const BANNER: &str = concat!(
    "nimstring ",
    env!("CARGO_PKG_VERSION"),
    ". Try `value { ground - o - ground }`, or `help`. Ctrl-D leaves.\n"
);

pub fn run(workbench: &mut Workbench, console: &mut Console) -> Result<(), Fault> {
    converse(workbench, console)
        .map_err(|error| Fault::bad_input(format!("the terminal failed: {error}")))
}

fn history_path() -> Option<PathBuf> {
    let folder = machine::data_folder()?;
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

fn editor(colour: Colour) -> rustyline::Result<Editor> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .color_mode(match colour {
            Colour::On => ColorMode::Forced,
            Colour::Off => ColorMode::Disabled,
        });
    Editor::with_config(config.build())
}

fn converse(workbench: &mut Workbench, console: &mut Console) -> rustyline::Result<()> {
    let mut editor = editor(console.style.colour)?;
    // The history is a convenience: a missing or read-only file is no reason to stop.
    let history = history_path();
    if let Some(path) = &history {
        editor.load_history(path).ok();
    }
    if !console.style.json {
        console.print(BANNER);
    }
    console.enter_prompt();
    workbench.clear_status();

    while !workbench.has_quit() && console.time_limit_status() == Status::Fine {
        editor.set_helper(Some(Helper::new(workbench)));
        match read_input(&mut editor) {
            Ok(input) if input.trim().is_empty() => {}
            Ok(input) => {
                editor.add_history_entry(input.trim_end())?;
                if let Some(path) = &history {
                    editor.append_history(path).ok();
                }
                workbench.run_at_prompt(&Source::new("input", input), console);
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                console.fault(
                    &Fault::bad_input("that line was not UTF-8, and was dropped")
                        .help("set the terminal's encoding to UTF-8"),
                );
            }
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Reads on while a bracket is open, or while a diagram is arriving line by line.
fn read_input(editor: &mut Editor) -> rustyline::Result<String> {
    let mut input = editor.readline("nim> ")?;
    let is_typed_diagram = starts_diagram(&input) && !is_diagram(&input);
    while let Some(prompt) = prompt_for_more(&input, is_typed_diagram) {
        match editor.readline(prompt) {
            Ok(line) => input = format!("{input}\n{}", line.trim_end()),
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(input)
}

/// `None` if the input is complete.
fn prompt_for_more(input: &str, is_typed_diagram: bool) -> Option<&'static str> {
    const MORE: &str = "...> ";
    if !is_typed_diagram {
        return nimstring_grammar::is_unfinished(input).then_some(MORE);
    }
    // A diagram's rows of boxes can be blank, so it takes two blank lines to end one.
    if input.ends_with("\n\n") {
        None
    } else if input.ends_with('\n') {
        Some("(Enter again to finish) ")
    } else {
        Some(MORE)
    }
}
