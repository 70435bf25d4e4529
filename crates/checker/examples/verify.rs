//! Checks the certificate on standard input, with nothing but this crate.

use std::process::ExitCode;

fn main() -> ExitCode {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    match nimstring_checker::verify(&text) {
        Ok(theorems) => {
            theorems.iter().for_each(|theorem| println!("{theorem}"));
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}
