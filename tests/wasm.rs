//! The workbench in WebAssembly, with no machine at all: no files, clock, threads or mapped memory.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{finish, has_programs, root, skip};

const TARGET: &str = "wasm32-unknown-unknown";

/// Given no imports, so a module that needs any does not start.
const RUN_MAIN: &str = "
    const bytes = require('node:fs').readFileSync(process.argv[1]);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), {});
    process.exitCode = exports.main(0, 0);
";

/// A tool from the folder that `NIMSTRING_WASM_TOOLS` names, or else from the path.
fn tool(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("NIMSTRING_WASM_TOOLS").unwrap_or_default()).join(name)
}

/// If not, the test is skipped.
#[track_caller]
pub fn has_target() -> bool {
    let asked = Command::new(tool("rustc"))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    let is_there = asked
        .is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).exists());
    if !is_there {
        skip("needs Rust's wasm32-unknown-unknown target");
    }
    is_there
}

#[test]
fn the_workbench_solves_a_board_under_node() {
    if !has_target() || !has_programs(&["node"]) {
        return;
    }
    let built = root().join("target/wasm");
    let mut cargo = Command::new(tool("cargo"));
    cargo
        .current_dir(root())
        .env("RUSTC", tool("rustc"))
        .env("CARGO_TARGET_DIR", &built);
    cargo.args(["build", "--locked", "--release", "--target", TARGET]);
    cargo.args([
        "-p",
        "nimstring-workbench",
        "--no-default-features",
        "--example",
        "bare",
    ]);
    finish(&mut cargo, b"").fine();

    let module = built.join(TARGET).join("release/examples/bare.wasm");
    let run = finish(Command::new("node").args(["-e", RUN_MAIN]).arg(module), b"");
    assert_eq!(
        run.status, 0,
        "the status is 10 plus the place of the wrong answer\n{}",
        run.err
    );
}
