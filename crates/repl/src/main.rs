//! The `nimstring` program.

fn main() -> std::process::ExitCode {
    nimstring::main()
}
