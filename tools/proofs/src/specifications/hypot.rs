//! The root of the sum of two squares.

use super::{allow_subnormal, pow2, scaled_like, square_root};
use crate::algebra::Polynomial;
use crate::interval::{ANYTHING, between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::{DoubleDouble, U};
use crate::trace::{Claim, Node, Operation};
use halfulp_check::probe::Stage;

/// The nodes of the larger and the smaller leg, which are squared before the radicand is summed.
fn legs(proof: &Proof, radicand: Node) -> [Node; 2] {
    let squared = proof.used().filter_map(|node| match proof.steps.operation(node) {
        Operation::Mul(a, b) | Operation::Fma(a, b, _) if a == b && node <= radicand => Some(a),
        _ => None,
    });
    let squared: Vec<_> = squared.collect();
    // The halves of Dekker's product are squared too.
    let is_half =
        |node| !matches!(proof.steps.operation(node), Operation::Select(..) | Operation::Widen(_));
    let others = squared.iter().filter(|&&node| node != squared[0]);
    [squared[0], *others.min_by_key(|&&node| (is_half(node), node)).expect("both are squared")]
}

/// The legs, and the sum of their squares.
fn squares(proof: &mut Proof, radicand: Node) -> [Polynomial; 3] {
    let [large, small] = legs(proof, radicand);
    let range = within(pow2(if proof.is_sieve() { 512 } else { 511 }));
    let [large, small] =
        [("large", large), ("small", small)].map(|(name, node)| proof.cut(name, node, range));
    let sum = proof.define("sum", large.pow(2) + small.pow(2));
    for leg in [&large, &small] {
        proof.assume(leg.pow(2) / &sum, between(0.0, 1.0));
    }
    let rounded = proof.value(radicand);
    proof.close_to(&rounded, &sum);
    proof.compare_with(&rounded, &sum);
    [large, small, sum]
}

/// The result is root + remainder·b, where the ends that are tested for b enclose half the guess by a
/// margin.
fn sieve(proof: &mut Proof, radicand: Node) -> Option<Polynomial> {
    let Claim::Estimate { hi: root, ends: Some(ends), .. } = proof.claim else {
        unreachable!("the test has two ends")
    };
    let (u, precision) = (proof.roundoff(radicand), proof.steps.precision(radicand));
    let [[remainder, low, _], [_, high, _]] = ends.map(|end| proof.operands_of(end));
    let [_, low_part] = proof.operands_of(remainder);
    let parts = DoubleDouble { nodes: [radicand, low_part], low: 2.01, error: 3.01 };
    let parts = proof.step("the squares", parts, |proof| {
        let [_, _, sum] = squares(proof, radicand);
        // The squares are in order, since rounding keeps order.
        proof.value(low_part);
        proof.preconditions.clear();
        Some(sum)
    })?;
    let legs = legs(proof, radicand);
    let sum = |it: &Sample| real(it.node(legs[0])).square() + real(it.node(legs[1])).square();
    let [size, of_legs] = square_root::of_parts(proof, parts, sum, &[root]);
    // A much smaller leg is raised.
    let exact = proof.with_error(("slack", u * u / 4.0), of_legs, &size, |it| it.exact.clone());

    // An end is so many last places from half the guess, and each is at least u of it.
    let places = [low, high].map(|end| match proof.steps.operation(proof.operands(end)[1]) {
        Operation::Constant(bits) => bits.abs_diff(1 << (precision - 1)),
        _ => unreachable!("a constant is taken from the guess's bits"),
    });
    let (reach, guess) = (places[0].min(places[1]) as f64 * u, square_root::find(proof));
    for (end, range) in [(low, between(0.0, 1.0 - reach)), (high, between(1.0 + reach, 2.0))] {
        proof.unknown("end", range, |it| real(it.node(end)) * 2_u8 / it.node(guess));
    }
    let (remainder, guess) = (proof.value(remainder), proof.value(guess));
    // `round_between` needs a relative 512u to spare.
    let margin = &remainder / &size * (0.5 * (1.0 - pow2(-14)) * (reach - 512.0 * u));
    let error = proof.value(root) + remainder * guess * 0.5 - exact;
    proof.state(error, &[margin, size * (0.99 * 64.0 * u * u)])
}

/// The excess has the sign of small² − 2·large·g − g², where large + g is the midpoint.
fn residual(proof: &mut Proof, radicand: Node) -> Option<Polynomial> {
    let [hi, offset, excess, bound] = proof.claim.nodes()[..] else {
        unreachable!("it is a residual")
    };
    let [sum, _] = proof.operands_of(offset);
    let [outer, inner] = proof.operands_of(sum);
    // Otherwise no midpoint is near, and the excess is not looked at.
    proof.only(|it| it.node(outer) != it.node(inner))?;
    let [large, small] = legs(proof, radicand);
    let g = proof.used().find(|&it| proof.operands(it).contains(&offset)).expect("it is used");
    let difference =
        proof.find(|it| real(it.node(small) * it.node(small) - 2.0 * it.node(large) * it.node(g)));

    let large = proof.cut("large", large, between(1.0, 2.0));
    let small = proof.cut("small", small, between(pow2(-31), 2.0));
    let g = proof.cut("g", g, between(U, 0.83));
    // The legs are the arguments, but for a power of two.
    let (midpoint, squares) = (&large + &g, large.pow(2) + small.pow(2));
    let exact = scaled_like(&midpoint);
    proof.unknown("legs", within(pow2(-500)), |it| exact(it).square() - it.of(&squares));
    let hi = proof.cut("hi", hi, ANYTHING);
    proof.exactly(offset, &large + &g - hi);
    // The root is within 0.4u of the midpoint, so g is within 0.4g of the root less the larger leg.
    proof.assume(small.pow(2) / (&large * &g), between(1.2, 3.4));
    proof.assume(&large * &g, between(U, 1.66));
    let [square, cross] = proof.operands_of(difference).map(|node| proof.value(node));
    proof.require(&square / &cross, between(0.5, 2.0));
    proof.nodes.insert(difference, square - cross);

    let exact = proof.define("excess", small.pow(2) - &large * &g * 2.0 - g.pow(2));
    proof.freeze(&exact);
    proof.replace(&small, 2, &exact + large * &g * 2.0 + g.pow(2));
    for node in [proof.operands(excess)[0], excess] {
        let value = proof.value(node);
        proof.close_to(&value, &exact);
    }
    let (error, bound) = (proof.value(excess) - &exact, proof.value(bound));
    proof.state(error, &[bound, exact * (8.0 * U)])
}

pub fn hypot(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| it.arguments.iter().all(|argument| argument.is_finite()))?;
    let root = square_root::find(proof);
    let radicand = proof.operands(root)[0];
    if proof.is_sieve() {
        return sieve(proof, radicand);
    }
    if proof.path.stage == Stage::Second {
        return residual(proof, radicand);
    }
    let roundoff = proof.roundoff(radicand);
    let [large, small, sum] = squares(proof, radicand);
    let y = proof.value(root);
    proof.show(y.pow(2) / &sum, between(0.999, 1.001));
    let excess = proof.define("excess", &sum - y.pow(2));
    proof.show(&excess / y.pow(2), within(5.01 * roundoff));
    proof.freeze(&y);
    proof.freeze(&excess);
    proof.replace(&sum, 1, &excess + y.pow(2));
    proof.replace(&large, 2, &excess + y.pow(2) - small.pow(2));

    // The squares are in order, since rounding keeps order.
    let low = proof.divisions().next();
    if let Some(low) = low {
        proof.value(low);
        proof.preconditions.clear();
    }
    if proof.path.stage == Stage::Edge {
        allow_subnormal(proof, &y);
    }
    let of_legs = proof.with_error(
        ("rest", 0.126),
        &y + &excess / (&y * 2.0),
        excess.pow(2) / y.pow(3),
        |it| it.of(&sum).sqrt(),
    );
    // A much smaller leg is raised, or left out.
    Some(proof.with_error(("slack", roundoff * roundoff / 4.0), of_legs, &y, scaled_like(&y)))
}
