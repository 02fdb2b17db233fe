//! Whole formulas on slices, a block at a time.

/// An `$R` whose every element is `$body`, in which each operand's name stands for its element.
macro_rules! each_element {
    ($R:ty, $x:ident => $body:expr) => {
        <$R>::each_element(&$x, &$x, &$x, |$x, _, _| $body)
    };
    ($R:ty, $x:ident, $y:ident => $body:expr) => {
        <$R>::each_element(&$x, &$y, &$y, |$x, $y, _| $body)
    };
    ($R:ty, $x:ident, $y:ident, $z:ident => $body:expr) => {
        <$R>::each_element(&$x, &$y, &$z, |$x, $y, $z| $body)
    };
}

#[macro_use]
mod forms;

pub mod block;
pub mod mask;
mod operators;
mod origin;
pub mod real;
pub mod run;
