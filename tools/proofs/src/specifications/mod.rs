//! For each function: where its proofs start, what they assume there, and its exact value in those
//! terms. Every hypothesis is checked on every sample, and so is that value.

mod angle;
mod exponential;
mod exponential_sieve;
mod inverse_trig;
mod logarithm;
mod power;
mod reduction;
mod roots;
mod series;
mod singles;
mod tangent;
mod trig;

use crate::algebra::Polynomial;
use crate::interval::between;
use crate::proof::Proof;
use crate::samples::{Paths, of_kernel};
use crate::trace::{Node, Operation};
use anyhow::Result;
use halfulp::internals::rounded;
use halfulp_check::probe::Stage;

pub struct Specification {
    pub name: &'static str,
    /// States a case's hypotheses, and returns its exact result. It is `None` if no sample is left.
    pub truth: fn(&mut Proof) -> Option<Polynomial>,
    /// Arguments at both ends of every row of the tables, and at the ends of the ranges.
    pub rows: fn() -> Vec<[f64; 2]>,
    /// The paths that decide without an error bound.
    pub without_claim: &'static [Stage],
    pub samples: fn(&str, &[[f64; 2]]) -> Result<Paths>,
}

macro_rules! specifications {
    ($($name:ident: $truth:expr, $rows:expr $(, without $($stage:ident)+)?;)*) => {
        &[$(Specification {
            name: stringify!($name),
            truth: $truth,
            rows: $rows,
            without_claim: &[$($(Stage::$stage),+)?],
            samples: of_kernel::<rounded::$name::K, width!($name), { rounded::$name::IN }>,
        }),*]
    };
}

macro_rules! width {
    (powf) => {
        f32
    };
    (atan2f) => {
        f32
    };
    (hypotf) => {
        f32
    };
    ($name:ident) => {
        f64
    };
}

pub const ALL: &[Specification] = specifications! {
    exp: exponential::exp::<0>, exponential::rows::<0>;
    exp2: exponential::exp::<2>, exponential::rows::<2>, without Second;
    exp10: exponential::exp::<10>, exponential::rows::<10>, without Second;
    expm1: exponential::expm1, exponential::rows::<0>;
    log: logarithm::log::<0>, logarithm::rows;
    log2: logarithm::log::<2>, logarithm::rows;
    log10: logarithm::log::<10>, logarithm::rows;
    log1p: logarithm::log1p, logarithm::rows_less_one;
    pow: power::pow, power::rows;
    sin: trig::sin, angle::rows;
    cos: trig::cos, angle::rows;
    tan: tangent::tan, angle::rows;
    atan: inverse_trig::atan, inverse_trig::rows;
    atan2: inverse_trig::atan2, inverse_trig::rows;
    cbrt: roots::cbrt, roots::rows;
    rsqrt: roots::rsqrt, roots::rows, without Second;
    hypot: roots::hypot, roots::rows, without Main Second;
    powf: singles::powf, singles::power_rows;
    atan2f: singles::atan2f, singles::quotient_rows;
    hypotf: roots::hypot, roots::rows, without Edge Second;
};

pub fn pow2(exponent: i32) -> f64 {
    2_f64.powi(exponent)
}

/// The node that stands in for an argument: the last that is within 2^-110 of it, and only selects
/// from it or adds a constant to it. `fold` is what the kernel does to the argument's sign.
fn stand_in_for(proof: &Proof, place: usize, fold: fn(f64) -> f64) -> Node {
    fn is_plain(proof: &Proof, node: Node) -> bool {
        match proof.steps.operation(node) {
            Operation::Argument(_) => true,
            Operation::Add(a, b) | Operation::And(a, b) => {
                is_plain(proof, a) && proof.steps.constant(b).is_some()
            }
            Operation::Select(_, a, b) => is_plain(proof, a) || is_plain(proof, b),
            _ => false,
        }
    }
    let is_near = |node| {
        proof
            .model
            .samples
            .iter()
            .all(|it| (it.node(node) - fold(it.arguments[place])).abs() <= pow2(-110))
    };
    proof
        .used()
        .rfind(|&node| is_plain(proof, node) && is_near(node))
        .expect("the argument is used")
}

fn stand_in(proof: &Proof, place: usize) -> Node {
    stand_in_for(proof, place, |argument| argument)
}

/// If the result is subnormal, an edge path adds a power of two that puts its last place right.
fn allow_subnormal(proof: &mut Proof, magnitude: &Polynomial) {
    let Operation::Add(offset, _) = proof.steps.operation(proof.claim.nodes()[0]) else { return };
    if proof.path.stage == Stage::Edge && proof.case("subnormal", |it| it.node(offset) != 0.0) {
        let offset = proof.cut("offset", offset, between(pow2(-200), pow2(1000)));
        proof.assume(magnitude / &offset, between(0.0, 1.002));
        proof.powers_of_two.extend(offset.only_atom());
        proof.magnitude(&offset);
        proof.offset = offset;
    }
}
