//! Whole formulas on slices.
//!
//! A formula is a closure on [`Block`](block::Block)s, which come in two kinds. A closure is compiled
//! only once, so a function gives it *chunks*, on which each operation chooses the backend. A macro
//! pastes it once for each backend and gives it *tiles*, whose operations are inlined into one
//! loop. The operations and the way over the slices are the same for both.

/// An `$R` that is `$body` in every register, in which each operand's name stands for its register.
macro_rules! operation {
    ($R:ty, $x:ident $(, $y:ident $(, $z:ident)?)? => $body:expr) => {{
        struct This;

        impl $crate::api::formula::block::Operation for This {
            #[inline(always)]
            fn of<L: $crate::lanes::Lanes>(operands: [Vector<L>; 3]) -> Vector<L> {
                let [$x, $($y, $($z,)?)? ..] = operands;
                $body
            }
        }
        let [a, b, c, ..] = [&$x, $(&$y, $(&$z,)?)? &$x, &$x];
        <$R>::apply::<This>(a, b, c)
    }};
}

#[macro_use]
mod forms;

pub mod block;
mod chunk;
pub mod mask;
mod operators;
mod origin;
pub mod real;
mod registers;
#[allow(missing_docs, reason = "only the macros reach it from outside")]
pub mod run;
mod sieve;
mod tile;
