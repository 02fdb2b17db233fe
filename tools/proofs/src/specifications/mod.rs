//! For each function: where its proofs start, what they assume there, and its exact value in those
//! terms. Every hypothesis is checked on every sample, and so is that value.

mod angle;
mod angle_reduction;
mod exponential;
mod exponential_avx512;
mod gaussian;
mod hyperbolic;
mod hypot;
mod inverse_hyperbolic;
mod inverse_trig;
mod linear;
mod logarithm;
mod piecewise;
mod power;
mod reduction;
mod roots;
mod series;
mod singles;
mod square_root;
mod tabulated;
mod tangent;
mod trig;

use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::Sample;
use crate::proof::{Proof, constant};
use crate::samples::{Paths, of_kernel};
use crate::trace::{Node, Operation};
use angle::{DEGREES, HALF_TURNS, RADIANS};
use anyhow::Result;
use gaussian::{ERFC, NDTR};
use halfulp::internals::rounded;
use halfulp_check::probe::Stage;
use rug::Float;

pub struct Specification {
    pub name: &'static str,
    /// States a case's hypotheses, and returns its exact result. It is `None` if no sample is left.
    truth: fn(&mut Proof) -> Option<Polynomial>,
    /// Arguments at both ends of every row of the tables, and at the ends of the ranges.
    pub rows: fn() -> Vec<[f64; 2]>,
    /// The paths that decide without an error bound.
    pub without_claim: &'static [Stage],
    pub samples: fn(&str, &[[f64; 2]]) -> Result<Paths>,
}

macro_rules! specifications {
    ($($float:ty { $($name:ident: $truth:expr, $rows:expr $(, without $stage:ident)?;)* })*) => {
        &[$($(Specification {
            name: stringify!($name),
            truth: $truth,
            rows: $rows,
            without_claim: &[$(Stage::$stage)?],
            samples: of_kernel::<
                rounded::$name::K,
                $float,
                { rounded::$name::IN },
                { rounded::$name::OUT },
            >,
        },)*)*]
    };
}

pub const ALL: &[Specification] = specifications! {
    f64 {
        exp: exponential::exp::<0>, exponential::rows::<0>;
        exp2: exponential::exp::<2>, exponential::rows::<2>, without Second;
        exp10: exponential::exp::<10>, exponential::rows::<10>, without Second;
        expm1: exponential::expm1::<0>, exponential::rows::<0>;
        log: logarithm::log::<0>, logarithm::rows;
        log2: logarithm::log::<2>, logarithm::rows;
        log10: logarithm::log::<10>, logarithm::rows;
        log1p: logarithm::log1p::<0>, logarithm::rows_less_one;
        pow: power::pow, power::rows;
        sin: trig::sin::<RADIANS>, angle::rows::<RADIANS>;
        cos: trig::cos::<RADIANS>, angle::rows::<RADIANS>;
        tan: tangent::tan::<RADIANS>, angle::rows::<RADIANS>;
        atan: inverse_trig::atan::<RADIANS>, inverse_trig::rows;
        atan2: inverse_trig::atan2::<RADIANS>, inverse_trig::rows;
        cbrt: roots::cbrt, roots::rows;
        rsqrt: roots::rsqrt, roots::rows, without Second;
        hypot: hypot::hypot, roots::rows;
        sincos: trig::sincos, angle::rows::<RADIANS>;
        sinpi: trig::sin::<HALF_TURNS>, angle::rows::<HALF_TURNS>;
        cospi: trig::cos::<HALF_TURNS>, angle::rows::<HALF_TURNS>;
        tanpi: tangent::tan::<HALF_TURNS>, angle::rows::<HALF_TURNS>;
        sind: trig::sin::<DEGREES>, angle::rows::<DEGREES>;
        cosd: trig::cos::<DEGREES>, angle::rows::<DEGREES>;
        tand: tangent::tan::<DEGREES>, angle::rows::<DEGREES>;
        asin: tabulated::arcsine::<false, RADIANS>, tabulated::arcsine_rows;
        acos: tabulated::arcsine::<true, RADIANS>, tabulated::arcsine_rows;
        sinh: hyperbolic::rotated::<true>, hyperbolic::rows;
        cosh: hyperbolic::rotated::<false>, hyperbolic::rows;
        tanh: tabulated::tanh, tabulated::tanh_rows;
        asinh: inverse_hyperbolic::asinh, || inverse_hyperbolic::rows(f64::sinh);
        acosh: inverse_hyperbolic::acosh, || inverse_hyperbolic::rows(f64::cosh);
        atanh: inverse_hyperbolic::atanh, || inverse_hyperbolic::rows(|ln| (ln / 2.0).tanh());
        erf: tabulated::erf, tabulated::erf_rows;
        erfc: |it| ERFC.truth(it), || ERFC.rows();
        asinpi: tabulated::arcsine::<false, HALF_TURNS>, tabulated::arcsine_rows;
        acospi: tabulated::arcsine::<true, HALF_TURNS>, tabulated::arcsine_rows;
        atanpi: inverse_trig::atan::<HALF_TURNS>, inverse_trig::rows;
        atan2pi: inverse_trig::atan2::<HALF_TURNS>, inverse_trig::rows;
        exp2m1: exponential::expm1::<2>, exponential::rows::<2>;
        exp10m1: exponential::expm1::<10>, exponential::rows::<10>;
        log2p1: logarithm::log1p::<2>, logarithm::rows_less_one;
        log10p1: logarithm::log1p::<10>, logarithm::rows_less_one;
        powr: power::pow, power::rows;
        ndtr: |it| NDTR.truth(it), || NDTR.rows();
        logit: inverse_hyperbolic::logit, inverse_hyperbolic::logit_rows;
    }
    f32 {
        powf: singles::powf, singles::power_rows;
        atan2f: singles::atan2f::<RADIANS>, singles::quotient_rows;
        hypotf: hypot::hypot, roots::rows, without Edge;
        powif: singles::powf, singles::power_rows;
        powrf: singles::powf, singles::power_rows;
        atan2pif: singles::atan2f::<HALF_TURNS>, singles::quotient_rows;
    }
};

impl Specification {
    pub fn apply(&self, proof: &mut Proof) -> Option<Polynomial> {
        if proof.steps.is_linear { linear::tiny(proof) } else { (self.truth)(proof) }
    }
}

pub fn pow2(exponent: i32) -> f64 {
    2_f64.powi(exponent)
}

/// The size of the first argument.
fn size(sample: &Sample) -> Float {
    sample.argument(0).abs()
}

/// The function's value, with the sign and the power of two that put it near `y`.
fn scaled_like(y: &Polynomial) -> impl Fn(&Sample) -> Float {
    move |it| {
        let shift = (it.of(y) / &it.exact).abs().log2().round().to_f64();
        it.exact.clone().copysign(&it.of(y)) << shift as i32
    }
}

/// The result, as `value` times a constant that may be irrational, but for its sign and scale.
fn times_constant(proof: &mut Proof, value: Polynomial, factor: Float) -> Polynomial {
    let near = &value * constant(factor);
    let weight = proof.define("whole", value);
    proof.with_error(("slack", pow2(-170)), near.clone(), &weight, scaled_like(&near))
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
