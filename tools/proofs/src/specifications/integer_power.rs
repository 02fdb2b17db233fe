//! `rootn` and `compoundn`: e^z, where z is a logarithm times 1/n or n.

use super::exponential_step::{Exponential, LOW_PART, growth};
use super::singles::{Logarithm, Reduction, power_of_two};
use super::{allow_subnormal, logarithm, logarithm_step, pow2};
use crate::algebra::{Polynomial, fraction};
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::step::scaled_to;
use crate::trace::{Node, Operation};
use halfulp::internals::Format;
use halfulp_check::probe::Stage;
use rug::Float;

const MOST_N: f64 = (1_u64 << 31) as f64;

/// The rows of the logarithm with small and large results, and the arguments of the second stages.
pub fn rows<const IS_ROOT: bool>() -> Vec<[f64; 2]> {
    let sizes = [-740.0, -575.0, 575.0, 709.0, -102.0, -85.0, 88.0].into_iter().cycle();
    let rows = logarithm::rows().into_iter().step_by(3).zip(sizes).map(|([m, _], z): (_, f64)| {
        let x = m * (z * std::f64::consts::LOG2_E).floor().exp2();
        if IS_ROOT {
            [x, if z < 0.0 { 1.0 } else { -3.0 }]
        } else {
            [m - 1.0, (z / m.ln()).round()]
        }
    });
    let one = if IS_ROOT { 1.0 } else { 0.0 };
    let beside = |t: f64| [-1.0, 2.0, 3.0, -7.0].map(|n| [one + t, n]);
    let huge = (53..120).map(|it| [(1.0 + f64::from(it) / 130.0) * pow2(it), -1.0]);
    rows.chain(huge).chain((10..60).flat_map(|it| beside(-0.3 * pow2(-it)))).collect()
}

/// The logarithm of the base.
fn ln<const IS_ROOT: bool>(sample: &Sample) -> Float {
    if IS_ROOT { sample.argument(0).abs().ln() } else { sample.argument(0).ln_1p() }
}

fn exponent<const IS_ROOT: bool>(sample: &Sample) -> Float {
    let n = sample.arguments[1];
    if IS_ROOT { ln::<true>(sample) / n } else { ln::<false>(sample) * n }
}

/// (1 + t)^y by the binomial series, given p = y·t, (y − 1)·t, and p as the linear term is to be
/// written. Both t and p are under `most`.
fn binomial(proof: &mut Proof, [t, p, first, linear]: [Polynomial; 4], most: f64) -> Polynomial {
    let (second, third) = (&first - &t, &first - t * 2.0);
    let near =
        &p * &first * (second * (third * fraction(1, 24) + fraction(1, 6)) + 0.5) + linear + 1.0;
    // The next term has three more factors of at most 3, 4 and 5 times `most`, over 120.
    let exact = |it: &Sample| scaled_to(it.exact.clone(), 1.0);
    proof.with_error(("rest", most.powi(3) * 0.6), near, p * first, exact)
}

/// The nodes of a binomial series: the two parts of p, and (y − 1)·t.
fn binomial_nodes(proof: &Proof) -> [Node; 3] {
    let [p_lo, last] = proof.operands_of(proof.claim.nodes()[2]);
    let [p, first] = proof.operands_of(proof.operands(last)[0]);
    [p, p_lo, first]
}

fn series_limit<T: Format>() -> f64 {
    pow2(if T::IS_DOUBLE { -20 } else { -9 })
}

fn root_beside_power_of_two<T: Format>(proof: &mut Proof) -> Option<Polynomial> {
    let [p, p_lo, first] = binomial_nodes(proof);
    let [t, n] = proof.operands_of(p);
    // Otherwise every step is exact.
    proof.only(|it| it.node(t) != 0.0 && it.node(n) != 1.0)?;
    let (range, factors) = match proof.case("a negative order", |it| it.node(n) < 0.0) {
        true => (between(-pow2(22), -1.0), between(-2.0, -1.0)),
        false => (between(2.0, pow2(22)), between(-1.0, -0.5)),
    };
    let most = series_limit::<T>();
    let (t, n) = (proof.cut("t", t, sizes(T::ROUNDOFF, most)), proof.cut("n", n, range));
    let factor = proof.define("factor", Polynomial::from(1.0) / &n - 1.0);
    proof.show(&factor, factors);
    let [p_lo, first] = [p_lo, first].map(|node| proof.value(node));
    proof.close_to(&first, &(&factor * &t));
    proof.freeze(&factor);
    proof.rounds_closely(&p_lo);
    proof.magnitude(t.pow(2) * &factor / &n);
    Some(binomial(proof, [t.clone(), &t / &n, factor * &t, t / n], most))
}

fn power_beside_power_of_two<T: Format>(proof: &mut Proof) -> Option<Polynomial> {
    let [p, p_lo, first] = binomial_nodes(proof);
    let ([hi, n], factor) = (proof.operands_of(p), proof.operands(first)[0]);
    let lo = proof.operands(proof.operands(proof.operands(p_lo)[0])[1])[0];
    // A smaller t is lost beside 1.
    proof.only(|it| it.node(hi) != 0.0)?;
    let (most, u) = (series_limit::<T>(), T::ROUNDOFF);
    let (t, n) =
        (proof.cut("t", hi, sizes(u * pow2(-29), most)), proof.cut("n", n, sizes(1.0, pow2(22))));
    proof.assume(&t * &n, sizes(u / 65.0, 1.001 * most));
    let lo = proof.cut("t_lo", lo, within(u * most));
    proof.assume(&lo / &t, within(u));
    // That is n − 1, for a whole n other than 0 and 1.
    let factor = proof.cut("factor", factor, sizes(1.0, pow2(22) + 1.0));
    proof.assume(&factor / &n, between(0.5, 2.0));
    proof.magnitude(t.pow(2) * &factor * &n);

    // The low part of p is written from its last sum, since each of two errs by at most u of itself.
    let [sum, last] = proof.operands_of(p_lo);
    let ([p, last], p_lo) =
        ([p, last].map(|it| proof.value(it)), proof.cut("p_lo", p_lo, within(u)));
    let sum = proof.with_error(("second", u), &p_lo - &last, p_lo, |it| real(it.node(sum)));
    let (kept, others) = (lo + &t, p + last);
    let sum = proof.with_error(("first", u), sum.clone(), sum, |it| it.of(&(&kept * &n - &others)));

    let dropped = |it: &Sample| scaled_to(it.argument(0) + 1_u8, 1.0) - 1_u8 - it.of(&kept);
    let dropped = proof.with_error(("dropped", u / 15.0), 0.0.into(), t.pow(2), dropped);
    let (t, linear) = (kept + &dropped, others + sum + dropped * &n);
    Some(binomial(proof, [t.clone(), &t * n, factor * t, linear], most))
}

/// (r + d)^n for an n of 2 or 3, where r is so short that r^n and n·r^(n − 1) are floats.
fn beside_short_number<T: Format>(proof: &mut Proof) -> Option<Polynomial> {
    let n = if proof.case("a cube", |it| it.arguments[1] == 3.0) { 3 } else { 2 };
    let [power, linear] = proof.operands_of(proof.claim.nodes()[0]);
    let ([_, r], [slope, d]) = (proof.operands_of(power), proof.operands_of(linear));
    let r = proof.cut("r", r, between(T::ROUNDOFF, pow2(117)));
    let d = proof.cut("d", d, sizes(pow2(-110), pow2(117)));
    proof.assume(&d / &r, within(1.01 * pow2(-((T::FRACTION_BITS + 1) as i32) / 3)));
    proof.exactly(power, r.pow(n));
    proof.exactly(slope, r.pow(n - 1) * f64::from(n));
    proof.magnitude(d.pow(2) * r.pow(n - 2));
    Some((r + d).pow(n))
}

fn second_stage<T: Format, const IS_ROOT: bool>(proof: &mut Proof) -> Option<Polynomial> {
    if IS_ROOT {
        return root_beside_power_of_two::<T>(proof);
    }
    let is_short = proof.steps.constant(proof.operands(proof.claim.nodes()[0])[0]).is_none();
    match proof.case("a short number", |_| is_short) {
        true => beside_short_number::<T>(proof),
        false => power_beside_power_of_two::<T>(proof),
    }
}

pub fn double<const IS_ROOT: bool>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return second_stage::<f64, IS_ROOT>(proof);
    }
    let is_edge = proof.path.stage == Stage::Edge;
    proof.only(|it| {
        let z = exponent::<IS_ROOT>(it).to_f64();
        z != 0.0 && (-749.0..709.9).contains(&z) && (IS_ROOT || it.arguments[0].abs() >= pow2(-110))
    })?;
    let exponential = Exponential::find(proof);
    let power = exponential.prove(proof, 750.0)?;
    let [z, z_lo] =
        [exponential.z, exponential.z_lo.expect("z has two parts")].map(|it| proof.selected(it));
    let [first, second] = proof.operands_of(z);
    let (hi, factor) = if IS_ROOT { (first, second) } else { (second, first) };
    let scale = proof.operands(proof.last_product_with(factor))[0];
    let log = if IS_ROOT {
        logarithm_step::of_float(proof, [0, hi, scale], |it| it.argument(0).abs())?
    } else {
        let nodes = if is_edge { proof.operands_of(hi) } else { proof.fast_sum(hi) };
        logarithm_step::of_one_plus(proof, (nodes, scale), 1.0, |it| it.argument(0))?
    };

    let log = logarithm_step::cut(proof, &log);
    let n = proof.cut(
        "n",
        if IS_ROOT { proof.operands(factor)[1] } else { factor },
        sizes(1.0, MOST_N),
    );
    let y = if IS_ROOT { Polynomial::from(1.0) / n } else { n };
    proof.assume(&log.hi * &y, within(749.1));
    let [z, z_lo] = [z, z_lo].map(|node| proof.value(node));
    proof.require(z.clone(), within(750.0));
    proof.require(z_lo.clone(), within(LOW_PART));
    let w = proof.cancelled(log.exact * &y - z - z_lo);
    let [power, excess] = power.cut(proof, "e", between(pow2(-840), pow2(840)));
    proof.magnitude(&power);
    proof.magnitude(&power * log.scale * y);
    allow_subnormal(proof, &power);
    let growth = growth(proof, &w);
    Some(power * (excess + 1.0) * growth)
}

pub fn single<const IS_ROOT: bool>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return second_stage::<f32, IS_ROOT>(proof);
    }
    let most = if IS_ROOT && proof.path.stage == Stage::Main { 125.001 } else { 154.999 };
    proof.only(|it| {
        let z = exponent::<IS_ROOT>(it).to_f64() * std::f64::consts::LOG2_E;
        z != 0.0 && z.abs() < most
    })?;
    let is_order = |&node: &Node| match proof.steps.operation(node) {
        Operation::Other("widen_int", [of, _], _) => {
            proof.steps.operation(of) == Operation::Argument(1)
        }
        _ => false,
    };
    let n = proof.used().find(is_order).expect("the order is widened");
    let n = proof.cut("n", n, sizes(1.0, MOST_N));
    let y = if IS_ROOT { Polynomial::from(1.0) / n } else { n };
    let reduction = if IS_ROOT {
        Reduction::Significand
    } else {
        Reduction::NearestPower { addend: 1.0, place: 0 }
    };
    let [log, near] = Logarithm::for_powers(reduction).at(proof);
    proof.assume(&y * &near, within(most * 1.00001));
    proof.approximated(&near);
    proof.freeze(&near);
    Some(power_of_two(proof, y * log, false))
}
