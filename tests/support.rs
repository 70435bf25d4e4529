//! Running the program, and finding the shared data.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimstring"));
    command
        .env("NIMSTRING_STORE", "off")
        .env("NO_COLOR", "1")
        .stdin(Stdio::null());
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("the program crashed"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    finish(program().current_dir(folder).args(arguments), b"")
}

pub fn run(arguments: &[&str]) -> Run {
    run_in(&root(), arguments)
}

impl Run {
    pub fn json(&self) -> Vec<Json> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn fine(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }
}

/// The answers of a script that must succeed.
#[track_caller]
pub fn answers(script: &str) -> Vec<Json> {
    finish(program().arg("--json"), script.as_bytes())
        .fine()
        .json()
}

/// Says so on the real standard error, which the test harness does not capture.
pub fn say_skipped(why: &str) {
    let thread = std::thread::current();
    let message = format!("skipped {}: {why}\n", thread.name().unwrap_or("a test"));
    std::io::stderr().write_all(message.as_bytes()).unwrap();
}

/// Skips a test for want of a tool. CI installs every tool, so there that is a failure.
#[track_caller]
pub fn skip(why: &str) {
    assert!(
        std::env::var_os("CI").is_none(),
        "no test may skip in CI, and this one {why}"
    );
    say_skipped(why);
}

/// Whether these programs are installed. If not, the test is skipped.
#[track_caller]
pub fn has_programs(programs: &[&str]) -> bool {
    for program in programs {
        if Command::new(program).arg("--version").output().is_err() {
            skip(&format!("needs {program}"));
            return false;
        }
    }
    true
}

/// A path in the shared data beside the checkout, or `None` if there is no such data at all.
#[track_caller]
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = root().join("../shared");
    if !folder.exists() {
        say_skipped("../shared is absent");
        return None;
    }
    assert!(folder.join(path).exists(), "../shared has no {path}");
    Some(folder.join(path))
}

/// The cells of one row, by their columns' names.
pub type Row = HashMap<String, String>;

pub fn tsv(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let heading: Vec<_> = lines.next().unwrap().collect();
    let padded = lines.map(|cells| cells.chain(std::iter::repeat(String::new())));
    padded
        .map(|cells| heading.iter().cloned().zip(cells).collect())
        .collect()
}

/// Our names for lines written `h,r,c` and `v,r,c`.
pub fn line_names(lines: &str, rows: usize) -> Vec<String> {
    let dot =
        |row: usize, col: usize| format!("{}{}", char::from(b'a' + col as u8), rows + 1 - row);
    let name = |line: &str| {
        let parts: Vec<_> = line.split(',').collect();
        let [row, col] = [parts[1], parts[2]].map(|number| number.parse().unwrap());
        match parts[0] {
            "h" => dot(row, col) + &dot(row, col + 1),
            _ => dot(row + 1, col) + &dot(row, col),
        }
    };
    lines.split_whitespace().map(name).collect()
}

/// A list of texts, or the strings that a list of moves names.
pub fn texts(list: &Json) -> Vec<String> {
    let text = |item: &Json| {
        item.as_str()
            .or(item["string"].as_str())
            .unwrap()
            .to_owned()
    };
    list.as_array().unwrap().iter().map(text).collect()
}
