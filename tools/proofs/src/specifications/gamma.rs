//! Γ(x) = e^±F(|x|)/d, where F(y) = ln Γ(1 + y), and d is x or |sin πx|/π. From 1 on, `lgamma` is
//! F(x − 1).

use super::exponential_step::{Exponential, growth};
use super::inverse_hyperbolic::over;
use super::long_row::{self, Row};
use super::piecewise::boundaries;
use super::sine_step::{self, Divisor};
use super::{allow_subnormal, logarithm, logarithm_step, pow2, series, size, unshifted};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::statement::{DoubleDouble, U};
use crate::step::{Estimate, Known, Step, scaled_to};
use crate::trace::{Node, Operation};
use halfulp::internals::tables::Grid;
use halfulp::internals::tables::gamma::{
    LOG_FACTORIAL, LOG_FACTORIAL_ERROR as ERROR, LOG_FACTORIAL_TAIL as TAIL, NEGATIVE_ZEROS,
    NEGATIVE_ZEROS_ERROR, WEIGHT,
};
use halfulp_check::probe::Stage;
use rug::Float;

pub const GRID: Grid = Grid { scale: 1.0, bits: 6 };
pub const TABLE_END: f64 = 254.0;

pub fn tgamma_rows() -> Vec<[f64; 2]> {
    let negative = sine_step::rows(0.0).chain((0..60).map(|step| 70.1 + 1.9 * f64::from(step)));
    boundaries(GRID, 171.6).chain(negative.map(|a| -a)).map(|x| [x, 0.0]).collect()
}

pub fn lgamma_rows() -> Vec<[f64; 2]> {
    let of_table = boundaries(GRID, 253.0).map(|y| y + 1.0).chain(boundaries(GRID, 1.0));
    let large = (1..200).map(|step| TABLE_END + 1.13_f64.powi(step) - 1.12);
    let ends = |row: &[f64; 16]| [-0.999, -0.5, 0.0, 0.999].map(|end| row[0] + end * row[1]);
    let negative = sine_step::rows(0.0).chain(sine_step::rows(TABLE_END));
    let others = large.flat_map(|x| [x, -x]).chain(NEGATIVE_ZEROS.0.iter().flat_map(ends));
    of_table.chain(others).chain(negative.map(|a| -a)).map(|x| [x, 0.0]).collect()
}

/// F(|x|), from ln|Γ(x)|.
fn factorial(sample: &Sample, ln_gamma: Float) -> Float {
    match sample.arguments[0] < 0.0 {
        true => -(ln_gamma + Divisor::exact(sample).ln()),
        false => ln_gamma + sample.argument(0).ln(),
    }
}

/// A row of the table of F. The generator gives its tail and its error in units of `weight`, if there
/// is one, and relative to F.
pub fn by_table(
    proof: &mut Proof,
    nodes: [Node; 2],
    weight: Option<&Polynomial>,
    exact: impl Fn(&Sample) -> Float,
) -> Polynomial {
    let row = Row::of(proof, nodes, &long_row::on_grid(&LOG_FACTORIAL.0, 6, 8));
    let hi = proof.value(nodes[0]);
    // That first part is within 2^-14 of F.
    row.relate_to(proof, &hi, 1.0001 * TAIL[1]);
    let Some(weight) = weight else {
        return proof.with_error(("table_error", 1.0001 * ERROR[1]), row.polynomial, hi, exact);
    };
    row.relate_to(proof, weight, TAIL[0]);
    proof.with_error(("table_error", ERROR[0]), row.polynomial, weight, exact)
}

pub fn tgamma(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| (pow2(-110)..=185.0).contains(&it.arguments[0].abs()))?;
    let is_edge = proof.path.stage == Stage::Edge;
    let exponential = Exponential::find(proof);
    let power = exponential.prove(proof, 750.0)?;

    // An edge path takes 320·ln 2 from a large F, and gives it the sign of x.
    let z = if is_edge { proof.operands(exponential.z)[0] } else { exponential.z };
    let parts: [Node; 2] = proof.operands_of(z);
    let shift = is_edge.then(|| proof.operands(parts[0])[1]);
    let is_large = move |it: &Sample| shift.is_some_and(|shift| it.node(shift) != 0.0);
    let large_shift = real(2.0).ln() * 320_u32;
    let f = |it: &Sample| factorial(it, it.exact.clone().abs().ln());
    let error = if proof.path.is_fused() { 7.15 } else { 10.15 } * U * TAIL[0] + 1.001 * ERROR[0];
    if proof.aside("F") {
        let nodes = proof.fast_sum(z);
        proof.focus(nodes);
        let row = if is_edge { parts.map(|it| proof.operands(it)[0]) } else { parts };
        let is_large = is_edge && proof.case("large", is_large);
        let weight = proof.unknown("weight", between(WEIGHT, 189.0), |it| size(it) + WEIGHT);
        let mut exact = by_table(proof, row, Some(&weight), f);
        if is_large {
            let hi = proof.value(row[0]);
            proof.assume(&hi, between(400.0, 790.0));
            let difference = proof.unrounded(parts[0]);
            proof.exactly(parts[0], difference);
            exact = exact - constant(large_shift);
        }
        let [hi, lo] = nodes.map(|node| proof.value(node));
        return proof.state(hi + lo - exact, &[weight * error]);
    }

    let is_negative = is_edge && proof.case("negative", |it| it.arguments[0] < 0.0);
    let divisor = if is_negative { Some(Divisor::prove(proof)?) } else { None };
    let is_clamped = |&node: &Node| {
        matches!(proof.steps.operation(node), Operation::Select(..))
            && proof.model.samples.iter().all(|it| it.node(node) == it.arguments[0].abs())
    };
    let y = proof.used().filter(is_clamped).nth(1).expect("the size is clamped at both ends");
    let y = proof.cut("y", y, between(pow2(-110), 185.0));
    let w = proof.with_error(("error_of_F", error), 0.0.into(), &y + WEIGHT, |it| {
        let f = if is_large(it) { f(it) - &large_shift } else { f(it) };
        (if is_negative { -f } else { f }) - exponential.exponent(it)
    });
    let [power, excess] = power.cut(proof, "e", between(0.5, pow2(840)));
    let above = [power, (excess + 1.0) * growth(proof, &w) - 1.0];
    let (d, excess, errors) = match divisor.map(|it| it.cut(proof)) {
        Some((d, excess)) => (d.hi, excess, d.scale),
        None => (y.clone(), 0.0.into(), 0.0.into()),
    };
    proof.magnitude(&above[0] / &d * y);
    proof.magnitude(&above[0] / &d * errors);
    let result = over(proof, above, [d * if is_edge { pow2(55) } else { 1.0 }, excess]);
    let quotient = proof.value(unshifted(proof));
    allow_subnormal(proof, &quotient);
    Some(result)
}

/// ln √(2π) + 1/(12z) − …, and its error, which is under the first term left out.
pub fn stirling_rest(z: &Polynomial) -> (Polynomial, f64) {
    let series = series::of_inverses(&(Polynomial::from(1.0) / z), &[0, 12, 0, -360, 0, 1260]);
    (series + constant((sine_step::pi() * 2_u8).ln() / 2_u8), 1.4 * pow2(-67))
}

/// (z ± 1/2)·(ln z − 1) ± 1/2, and [`stirling_rest`].
pub fn stirling(
    proof: &mut Proof,
    hi: Node,
    exact: impl Fn(&Sample) -> Float,
) -> Option<Polynomial> {
    let [product, _] = proof.operands_of(proof.operands(hi)[0]);
    let [sum, less_one] = proof.operands_of(product);
    let ([z, half], log) = (proof.operands_of(sum), proof.operands(less_one)[0]);
    let error = logarithm_step::relative_error(proof, pow2(-25) / 5.53);
    let parts = DoubleDouble { nodes: proof.fast_sum(log), low: 1.001, error };
    let step = Step::new(parts, |it| size(it).ln()).prove(proof, "ln z", |proof, _| {
        proof.least_logarithm = 5.53;
        let [ln, _] = logarithm::ln(proof, size, true);
        Some(ln)
    })?;

    let half = proof.exactly(half, proof.model.samples[0].node(half));
    let z = proof.cut("z", z, between(TABLE_END, pow2(957)));
    let less_one = proof.cut("L", less_one, between(4.537, 710.0));
    let excess = parts.excess(proof, &(&less_one + 1.0), |it| step.exact(it));
    let inverse = proof.divisions().next_back().expect("z is inverted");
    let clamped = proof.cut("clamped", proof.operands(inverse)[1], between(TABLE_END, pow2(200)));
    let (rest, error) = stirling_rest(&clamped);
    let near = (&z + &half) * ((&less_one + 1.0) * (excess + 1.0) - 1.0) + half + rest;
    proof.magnitude(&z * &less_one);
    // A huge z is scaled down, and the smaller terms are not.
    let errors = [error.into(), z * less_one * pow2(-128)];
    Some(proof.with_errors(near, &errors, |it| scaled_to(exact(it), it.node(hi))))
}

/// F, from the table or from Stirling's series. The table's scale is the smaller of two.
fn log_factorial(
    proof: &mut Proof,
    (nodes, scale): ([Node; 2], Node),
    exact: impl Fn(&Sample) -> Float,
) -> Option<Polynomial> {
    let (nodes, scale) = (nodes.map(|node| proof.selected(node)), proof.selected(scale));
    if proof.path.stage == Stage::Edge && proof.case("large", |it| size(it) > TABLE_END) {
        return stirling(proof, nodes[0], exact);
    }
    let is_weight = matches!(proof.steps.operation(scale), Operation::Add(..));
    let weight = proof.case("by the weight", |_| is_weight);
    let weight = weight.then(|| proof.cut("weight", scale, between(WEIGHT, TABLE_END + WEIGHT)));
    Some(by_table(proof, nodes, weight.as_ref(), exact))
}

/// The polynomial around a negative zero, whose certificate is relative to the terms after c0.
fn beside_zero(proof: &mut Proof, [hi, lo]: [Node; 2]) -> Polynomial {
    let ([c0, product], [first, rest]) = (proof.operands_of(hi), proof.operands_of(lo));
    let slope = [proof.operands(product)[1], proof.mul_add(rest)[1]];
    let tails = NEGATIVE_ZEROS.0.iter().map(|row| (row[1], &row[8..])).collect();
    let row = Row::without_constant(proof, slope, &tails);
    let [c0, constant] = long_row::coefficient(proof, [c0, proof.operands(first)[1]]);
    let unit = proof.value(slope[0]) * &row.h;
    row.relate_to(proof, &unit, 0.001);
    let errors = [unit * (1.002 * NEGATIVE_ZEROS_ERROR), c0 * (U * U)];
    proof.with_errors(row.polynomial + constant, &errors, |it| it.exact.clone())
}

pub fn lgamma(proof: &mut Proof) -> Option<Polynomial> {
    let (is_edge, claim) = (proof.path.stage == Stage::Edge, proof.claim.nodes());
    let ([scale, _], budget) = (proof.operands_of(claim[2]), proof.budget());
    if proof.case("from 1 on", |it| it.arguments[0] >= 1.0) {
        return log_factorial(proof, ([claim[0], claim[1]], scale), |it| it.exact.clone());
    }
    let nodes = [claim[0], claim[1]].map(|node| proof.selected(node));
    let [first, negated] = proof.operands_of(nodes[0]);
    let is_loaded = matches!(proof.steps.operation(first), Operation::Table(..));
    if is_edge && proof.case("beside a negative zero", |_| is_loaded) {
        return Some(beside_zero(proof, nodes));
    }

    if nodes[0] != claim[0] {
        // The argument is near a zero but beyond its row's reach, and takes the steps of any other.
        return None;
    }

    let [log_scale, _, f_scale] = proof.mul_add(scale);
    let is_tiny = is_edge && proof.case("tiny", |it| size(it) < pow2(-110));
    let is_negative = is_edge && !is_tiny && proof.case("negative", |it| it.arguments[0] < 0.0);
    let f = if is_tiny {
        None
    } else {
        let parts =
            proof.operands_of(first).map(|it| if is_edge { proof.operands(it)[0] } else { it });
        let exact = |it: &Sample| factorial(it, it.exact.clone());
        let estimate = Estimate::new((parts, 4.7e-5), (f_scale, 0.99 * budget), exact);
        Some(estimate.prove(proof, "F", |proof, _| log_factorial(proof, (parts, f_scale), exact))?)
    };
    let divisor = if is_negative { Some(Divisor::prove(proof)?) } else { None };
    let (start, d) = divisor.as_ref().map_or((0, 0), |it| (it.error + 1, it.hi()));
    let log_scale = if is_edge { proof.mul_add(log_scale)[2] } else { log_scale };
    let log = [start, proof.operands(negated)[0], log_scale];
    let log = logarithm_step::of_float(proof, log, move |it| real(it.node(d).abs()))?;

    let Known { scale, exact: mut log, .. } = logarithm_step::cut(proof, &log);
    if is_negative || is_tiny {
        // The divisor is at most 1/π.
        proof.assume(scale, between(1.1, 747.0));
    }
    if let Some(divisor) = divisor {
        let (_, excess) = divisor.cut(proof);
        let exact = |it: &Sample| Divisor::exact(it).ln();
        log = proof.with_error(("rest", 0.501), log + &excess, excess.pow(2), exact);
    }
    let Some(f) = f else {
        return Some(proof.with_error(("F", pow2(-110)), -log, 1.0, |it| it.exact.clone()));
    };
    let f = f.cut(proof, "F", within(pow2(60)), between(0.0, pow2(62)));
    proof.assume(&f.hi / f.scale, within(5.0));
    Some(if is_negative { -f.exact } else { f.exact } - log)
}
