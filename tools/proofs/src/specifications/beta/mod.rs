//! `betaln` in both widths, with a file for each kind of term.

mod double;
mod expansions;
mod factorial;
mod logarithms;
mod quotients;
mod single;
mod values;
mod wide_terms;

pub use double::betaln;
pub use single::betalnf;
pub use values::rows;
