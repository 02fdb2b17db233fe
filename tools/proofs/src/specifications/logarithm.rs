//! ln x = e·ln2 − ln c + ln(1 + r), where x·c = 2^e·(1 + r).

use super::exponential::ln_of;
use super::{pow2, series, times_constant};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::statement::{DoubleDouble, U};
use crate::trace::{Node, Operation};
use halfulp::internals::tables::logarithm::LN_2;
use halfulp_check::probe::Stage;
use rug::Float;

pub fn rows() -> Vec<[f64; 2]> {
    let ends = |count: u32| {
        let end = move |row| 1.0 + (f64::from(row) + 0.5) / f64::from(count);
        (0..count).map(end).flat_map(|end| [end.next_down().next_down(), end.next_up()])
    };
    ends(256).chain(ends(15)).flat_map(|m| [[m, 0.0], [m / 2.0, 0.0]]).collect()
}

pub fn rows_less_one() -> Vec<[f64; 2]> {
    rows().into_iter().map(|[x, _]| [(x - 1.0).next_down(), 0.0]).collect()
}

/// ln x and r. `is_precise` says which of the two polynomials the path takes.
pub fn ln(proof: &mut Proof, x: impl Fn(&Sample) -> Float, is_precise: bool) -> [Polynomial; 2] {
    let [(high, _), (second, _), ref others @ ..] = proof.loads()[..] else {
        unreachable!("a row has two columns")
    };
    let is_sieve = proof.is_sieve();
    let c = |it: &Sample| {
        if is_sieve { it.node(others[0].0) } else { f64::from_bits(it.bits[second] & !0 << 44) }
    };
    let e = |it: &Sample| {
        let (significand, exponent) = x(it).to_f64_exp();
        (significand * c(it)).log2().round() + f64::from(exponent)
    };
    let r = proof.find(|it| ((x(it) * c(it)) >> e(it) as i32) - 1);
    // Without FMA, r is a sum whose second term is zero for a short x.
    let completes = |&node: &Node| {
        matches!(proof.steps.operation(node), Operation::Add(first, _) if first == r)
            && proof.model.samples.iter().all(|it| it.node(node) == it.node(r))
    };
    let r = proof.squares().map(|it| it.1).find(completes).unwrap_or(r);
    let low = if is_sieve { second } else { proof.find(|it| real(it.node(second) - c(it))) };
    let base = proof.find(|it| real(e(it)) * LN_2[0] + it.node(high));
    let e = proof.find(|it| real(e(it)));

    let certificate = match (is_sieve, is_precise) {
        (false, false) => certificate!(logarithm::LOG_TAIL),
        (false, true) => certificate!(logarithm::LOG_CUBIC_TAIL),
        (true, false) => certificate!(f64_avx512::LOG_TAIL),
        (true, true) => certificate!(f64_avx512::LOG_CUBIC_TAIL),
    };
    // The table's low parts and their error, the least result away from 1, and r³ over the result.
    let (low_unit, table_error, least, cube) = if is_sieve {
        (1.0, pow2(-95), 1.0 / 60.0, pow2(-9))
    } else {
        (pow2(-33), pow2(-87), pow2(-10), pow2(-15))
    };
    let r = proof.cut("r", r, certificate.interval());
    let head = r.series(&[0.0, 1.0, if is_precise { -0.5 } else { 0.0 }]);
    let log1p = proof.certified(certificate, (&r, head), Float::ln_1p);
    let far = proof.least_logarithm;
    if far == 0.0 && proof.case("near 1", |it| it.node(base) == 0.0) {
        // Below 1, a sieve has e = −1 and a row that makes up for it.
        let takes_low = |&node: &Node| proof.operands(node).contains(&low);
        let zeros = if is_sieve {
            vec![base, proof.used().find(takes_low).expect("it is used")]
        } else {
            vec![e, low, base]
        };
        for node in zeros {
            proof.exactly(node, 0.0);
        }
        proof.magnitude(&r);
        return [log1p, r];
    }

    let most = proof.most_logarithm;
    let e = proof.cut("e", e, within(1075.0 * (most / 746.0)));
    let low = proof.cut("low", low, between(0.0, pow2(-42) / low_unit));
    let base = proof.cut("base", base, sizes(pow2(-9).max(far - 0.01), most));
    let near = &base + &e * (constant(real(2.0).ln()) - LN_2[0]) + low * low_unit;
    let offset = proof
        .with_error(("table_error", table_error), near, 1.0, |it| x(it).ln() - it.of(&r).ln_1p());
    proof.assume(&r / &base, within(if is_sieve { 0.98 } else { 0.99 }));
    if !is_precise {
        if far > 0.0 {
            proof.magnitude(&base);
        }
        return [offset + log1p, r];
    }
    let ln = proof.define("ln", offset + log1p);
    proof.assume(&ln, sizes(least.max(far), most));
    proof.assume(&r / &ln, within(3.01));
    proof.assume(r.pow(3) / &ln, within(cube));
    proof.assume(&base / &ln, between(0.0, 4.01));
    proof.assume(e / &ln, within(1.0 / least));
    let sum = proof.value(proof.node_of(&(base + r.series(&[0.0, 1.0, -0.5]))));
    proof.close_to(&sum, &ln);
    proof.magnitude(&ln);
    [ln, r]
}

pub fn log<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::log1p(proof, 1.0);
    }
    proof.only(|it| it.arguments[0] > 0.0)?;
    let is_edge = proof.path.stage == Stage::Edge;
    let [ln, r] = ln(proof, |it| it.argument(0), is_edge);
    proof.magnitude(r.pow(if is_edge { 3 } else { 2 }));
    Some(in_base::<BASE>(proof, ln))
}

pub fn in_base<const BASE: u8>(proof: &mut Proof, ln: Polynomial) -> Polynomial {
    if BASE == 0 { ln } else { times_constant(proof, ln, ln_of::<BASE>().recip()) }
}

/// The low and the high part of a sum whose logarithm is taken.
pub fn division(proof: &Proof) -> [Node; 2] {
    proof.operands_of(proof.divisions().next_back().expect("one part is divided by the other"))
}

/// The `exact` logarithm of what a double-double stands for. The table takes its high part for `x`.
pub fn corrected(
    proof: &mut Proof,
    parts: DoubleDouble,
    x: impl Fn(&Sample) -> Float,
    exact: impl Fn(&Sample) -> Float,
) -> Polynomial {
    let hi = proof.cut("hi", parts.nodes[0], between(pow2(-110), f64::MAX));
    let q = DoubleDouble { error: 0.0, ..parts }.excess(proof, &hi, &exact);
    times_one_plus(proof, (q, parts), x, exact)
}

/// ln x + ln(1 + q), where q is the double-double's second part over its first.
pub fn times_one_plus(
    proof: &mut Proof,
    (q, parts): (Polynomial, DoubleDouble),
    x: impl Fn(&Sample) -> Float,
    exact: impl Fn(&Sample) -> Float,
) -> Polynomial {
    let is_edge = proof.path.stage == Stage::Edge;
    let [ln, r] = ln(proof, x, is_edge);
    if is_edge && !q.is_zero() {
        // The results are at least 2^-28.
        proof.assume(
            &q / if ln.only_atom().is_some() { &ln } else { &r },
            within(parts.low * pow2(-24)),
        );
    }
    proof.magnitude(r.pow(if is_edge { 3 } else { 2 }));
    let slack = 1.001 * (parts.low * parts.low / 2.0 + parts.error) * U * U;
    proof.with_error(("slack", slack), ln + q, 1.0, exact)
}

pub fn log1p<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::log1p(proof, 0.0);
    }
    let exact = |it: &Sample| it.argument(0).ln_1p();
    let is_small = |it: &Sample| it.arguments[0].abs() < pow2(-28);
    let ln = if proof.path.stage == Stage::Edge && proof.case("small", is_small) {
        let argument = (|it: &Sample| it.argument(0), [-110, -28]);
        series::taylor(proof, argument, (&[0, 1, -2, 3], 0.26), exact)?.0
    } else {
        // The sum is exact, but for a perturbation, or a 1 that is left out beside a huge argument.
        let [lo, hi] = division(proof);
        let parts = DoubleDouble { nodes: [hi, lo], low: 1.0, error: 0.01 };
        corrected(proof, parts, |it| real(it.node(hi)), exact)
    };
    Some(in_base::<BASE>(proof, ln))
}
