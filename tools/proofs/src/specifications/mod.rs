//! For each function: where its proofs start, what they assume there, and its exact value in those
//! terms. Every hypothesis is checked on every sample, and so is that value.

mod angle;
mod angle_reduction;
mod bessel;
mod beta;
mod bounded;
mod complex;
mod expit;
mod exponential;
mod exponential_avx512;
mod exponential_step;
mod fine_exponential;
mod gamma;
mod gaussian;
mod hyperbolic;
mod hypot;
mod integer_power;
mod inverse_erf;
mod inverse_hyperbolic;
mod inverse_trig;
mod linear;
mod logaddexp;
mod logarithm;
mod logarithm_step;
mod long_row;
mod modified_bessel;
mod near_unit_sum;
mod piecewise;
mod polygamma;
mod power;
mod reduction;
mod roots;
mod scaled_tail;
mod series;
mod sinc;
mod sine_step;
mod singles;
mod softplus;
mod square_root;
mod tabulated;
mod tangent;
mod times_log;
mod trig;

use crate::algebra::Polynomial;
use crate::interval::{Interval, between};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::samples::{Paths, of_kernel};
use crate::trace::{Node, Operation};
use angle::{DEGREES, HALF_TURNS, RADIANS};
use anyhow::Result;
use bessel::{J0, J1, Y0, Y1};
use gaussian::{ERFC, GELU, NDTR};
use halfulp::internals::rounded;
use halfulp_check::probe::Stage;
use inverse_erf::Inverse;
use rug::Float;

pub struct Specification {
    pub name: &'static str,
    /// States a case's hypotheses, and returns its exact result. It is `None` if no sample is left.
    truth: fn(&mut Proof) -> Option<Polynomial>,
    /// Arguments at both ends of every row of the tables, and at the ends of the ranges.
    pub rows: fn() -> Vec<[f64; 2]>,
    /// The paths without a proof. Most decide without an error bound.
    pub argued: &'static [Stage],
    /// Of the reference. It is lower where that is slow, and no hypothesis needs more.
    pub precision: u32,
    pub samples: fn(&Self) -> Result<Paths>,
}

macro_rules! specifications {
    ($($float:ty { $($name:ident: $truth:expr, $rows:expr $(, without $stage:ident)? $(, to $bits:literal bits)?;)* })*) => {
        &[$($(Specification {
            name: stringify!($name),
            truth: $truth,
            rows: $rows,
            argued: &[$(Stage::$stage)?],
            precision: [$($bits,)? PRECISION][0],
            samples: of_kernel::<
                rounded::$name::K,
                $float,
                { rounded::$name::IN },
                { rounded::$name::OUT },
            >,
        },)*)*]
    };
}

const REAL: &[Specification] = specifications! {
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
        expit: expit::expit, expit::rows;
        silu: expit::silu, expit::rows;
        softplus: softplus::softplus, softplus::rows;
        gelu: |it| GELU.truth(it), || GELU.rows();
        erfcx: scaled_tail::erfcx, scaled_tail::erfcx_rows;
        log_ndtr: scaled_tail::log_ndtr, scaled_tail::log_ndtr_rows;
        erfinv: |it| Inverse::Erfinv.truth(it), || Inverse::Erfinv.rows(), to 200 bits;
        erfcinv: |it| Inverse::Erfcinv.truth(it), || Inverse::Erfcinv.rows(), to 200 bits;
        ndtri: |it| Inverse::Ndtri.truth(it), || Inverse::Ndtri.rows(), to 200 bits;
        logaddexp: logaddexp::double, near_unit_sum::rows;
        rootn: integer_power::double::<true>, integer_power::rows::<true>;
        compoundn: integer_power::double::<false>, integer_power::rows::<false>;
        xlogy: times_log::double::<false>, times_log::rows::<false>;
        xlog1py: times_log::double::<true>, times_log::rows::<true>;
        tgamma: gamma::tgamma, gamma::tgamma_rows, to 256 bits;
        lgamma: gamma::lgamma, gamma::lgamma_rows, to 256 bits;
        betaln: beta::betaln, beta::rows, to 200 bits;
        digamma: polygamma::digamma, polygamma::rows, to 256 bits;
        trigamma: polygamma::trigamma, polygamma::rows, to 400 bits;
        i0e: modified_bessel::scaled::<0>, modified_bessel::rows, to 400 bits;
        i1e: modified_bessel::scaled::<1>, modified_bessel::rows, to 400 bits;
        sinc: sinc::sinc, sinc::rows;
        j0: |it| J0.truth(it), || J0.rows(), to 320 bits;
        j1: |it| J1.truth(it), || J1.rows(), to 320 bits;
        y0: |it| Y0.truth(it), || Y0.rows(), to 320 bits;
        y1: |it| Y1.truth(it), || Y1.rows(), to 320 bits;
    }
    f32 {
        powf: singles::powf, singles::power_rows;
        atan2f: singles::atan2f::<RADIANS>, singles::quotient_rows;
        hypotf: hypot::hypot, roots::rows, without Edge;
        powif: singles::powf, singles::power_rows;
        powrf: singles::powf, singles::power_rows;
        atan2pif: singles::atan2f::<HALF_TURNS>, singles::quotient_rows;
        logaddexpf: logaddexp::single, logaddexp::rows;
        betalnf: beta::betalnf, beta::rows, to 200 bits;
        rootnf: integer_power::single::<true>, integer_power::rows::<true>;
        compoundnf: integer_power::single::<false>, integer_power::rows::<false>;
        xlogyf: times_log::single::<false>, times_log::rows::<false>;
        xlog1pyf: times_log::single::<true>, times_log::rows::<true>;
    }
};

pub fn all() -> impl Iterator<Item = &'static Specification> {
    REAL.iter().chain(complex::ALL)
}

impl Specification {
    pub fn apply(&self, proof: &mut Proof) -> Option<Polynomial> {
        let is_tiny = proof.model.samples.iter().all(|it| size(it) < pow2(-110));
        let is_tiny = is_tiny && proof.path.stage == Stage::Edge;
        if proof.steps.is_further_test && is_tiny {
            linear::tiny(proof)
        } else {
            (self.truth)(proof)
        }
    }
}

pub fn pow2(exponent: i32) -> f64 {
    2_f64.powi(exponent)
}

/// The size of the first argument.
fn size(sample: &Sample) -> Float {
    sample.argument(0).abs()
}

fn sum_of(sample: &Sample, [hi, lo]: [Node; 2]) -> Float {
    real(sample.node(hi)) + sample.node(lo)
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

/// The result's high part, before an edge path adds the offset of [`allow_subnormal`].
fn unshifted(proof: &Proof) -> Node {
    let hi = proof.claim.nodes()[0];
    if proof.path.stage == Stage::Edge { proof.operands(hi)[1] } else { hi }
}

/// The sum of `term` and another number that is not negative, which the kernel has sorted. The larger
/// is in `range`.
fn sorted_sum(proof: &mut Proof, sum: Node, range: Interval, term: &Polynomial) -> Polynomial {
    let [larger, smaller] = proof.operands_of(sum);
    let larger = proof.cut("larger", larger, range);
    let smaller = proof.cut("smaller", smaller, between(0.0, range.high));
    proof.assume(&smaller / &larger, between(0.0, 1.0));
    let whole = proof.define("sum", larger + smaller);
    proof.assume(term / &whole, between(0.0, 1.0));
    let hi = proof.value(sum);
    proof.close_to(&hi, &whole);
    proof.compare_with(&hi, &whole);
    proof.magnitude(&whole);
    whole
}
