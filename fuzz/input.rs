//! Feeds libFuzzer's inputs to the notation or the reader that `NIMSTRING_FUZZ` names.
#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("NIMSTRING_FUZZ").unwrap_or("notation".into()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nimstring::exercise(&TARGET, bytes));
