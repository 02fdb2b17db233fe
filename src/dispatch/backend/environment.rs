//! The `HALFULP_BACKEND` variable.

use super::Backend;
use std::io::Write;
use std::sync::OnceLock;
use std::vec::Vec;

const VARIABLE: &str = "HALFULP_BACKEND";

/// The available backend that the variable names. It is read once, so a bad name is reported once.
pub fn requested() -> Option<Backend> {
    static REQUESTED: OnceLock<Option<Backend>> = OnceLock::new();
    *REQUESTED.get_or_init(|| {
        let value = std::env::var_os(VARIABLE)?;
        let name = value.as_encoded_bytes().trim_ascii();
        let available = Backend::available();
        let found =
            available.iter().find(|backend| name.eq_ignore_ascii_case(backend.name().as_bytes()));
        if found.is_none() && !name.is_empty() {
            let usable: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            // A closed stderr must not turn a call into a panic.
            let _ = writeln!(
                std::io::stderr(),
                "halfulp: ignoring {VARIABLE}={}; this CPU can run: {}",
                name.escape_ascii(),
                usable.join(", "),
            );
        }
        found.copied()
    })
}
