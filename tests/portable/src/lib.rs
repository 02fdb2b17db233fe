//! The tests that need no MPFR, files or processes, and so run on every target.

pub mod stored;

#[cfg(test)]
mod suite;
