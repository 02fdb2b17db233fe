//! Uses every public item of halfulp 0.1.0, as its users could. It is compiled and never run.
//!
//! Do not edit this code to follow a change of the API. If a break is meant, keep the code that it
//! breaks under `#[cfg(before = "WORDS")]`, and put the upgraded code beside it. WORDS must stand in
//! an upgrade step of CHANGELOG.md. `upgrades.rs` has examples.

#[macro_use]
mod signatures;

#[cfg(all(feature = "full", feature = "half", feature = "ndarray"))]
#[cfg(all(feature = "rayon", feature = "wide"))]
mod documented;
mod formulas;
mod functions;
mod operands;
mod types;
mod upgrades;
