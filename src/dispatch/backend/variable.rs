//! The `HALFULP_BACKEND` variable.
//!
//! The first call may come from a signal handler or an allocator, so nothing here locks or
//! allocates. That rules out std's environment and its stderr.

use super::{Backend, system};
use core::ffi::CStr;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::io::{Cursor, Write};

const VARIABLE: &CStr = c"HALFULP_BACKEND";
/// A bad value is cut to this many bytes in the warning.
const LONGEST_SHOWN: usize = 40;

/// The available backend that the variable names.
pub fn requested(available: &[Backend]) -> Option<Backend> {
    system::with_variable(VARIABLE, |value| {
        let name = value.trim_ascii();
        let found =
            available.iter().find(|backend| name.eq_ignore_ascii_case(backend.name().to_bytes()));
        if found.is_none() && !name.is_empty() {
            warn_once(name, available);
        }
        found.copied()
    })?
}

#[inline(never)]
fn warn_once(name: &[u8], available: &[Backend]) {
    static WARNED: AtomicBool = AtomicBool::new(false);
    if WARNED.swap(true, Relaxed) {
        return;
    }

    // An escaped byte takes four at most, so every write fits.
    let mut line = Cursor::new([0; 4 * LONGEST_SHOWN + 96]);
    let shown = name[..name.len().min(LONGEST_SHOWN)].escape_ascii();
    let variable = VARIABLE.to_bytes().escape_ascii();
    _ = write!(line, "halfulp: ignoring {variable}={shown}; this CPU can run: ");
    for (place, backend) in available.iter().enumerate() {
        _ = write!(line, "{backend}{}", if place + 1 < available.len() { ", " } else { "\n" });
    }
    system::write_to_stderr(&line.get_ref()[..line.position() as usize]);
}
