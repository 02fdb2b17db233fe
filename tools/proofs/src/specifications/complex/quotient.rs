//! A part of a quotient is a sum of two products over the divisor's norm.

use super::arithmetic::{cut_exact, cut_parts, inverse, norm, positive, rounds, wide_sum};
use super::rounding::Part;
use crate::algebra::Polynomial;
use crate::interval::{sizes, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::specifications::{pow2, scaled_like};
use crate::statement::U;
use crate::trace::{Node, Operation};
use halfulp_check::probe::Stage;

/// The numerator's two parts, and the denominator's first.
fn operands(proof: &Proof, [hi, lo]: [Node; 2]) -> ([Node; 2], Node) {
    let [above, inverse] = proof.operands_of(hi);
    ([above, proof.operands(proof.operands(lo)[0])[1]], proof.operands(inverse)[1])
}

/// The products' high parts add exactly, and their low parts with one rounding.
fn moderate(proof: &mut Proof, nodes: [Node; 2]) -> Option<Polynomial> {
    let ([hi, lo], below) = operands(proof, nodes);
    let below = norm(proof, below)?;
    let [divisor, inverse] = inverse(proof, &below);
    let lows =
        proof.operands_of::<2>(hi).map(|it| proof.steps.remainders(it).expect("it is exact"));
    let low = proof.operands(lo)[1];
    assert_eq!(proof.steps.operation(low), Operation::Add(lows[0], lows[1]));

    let [high, ratio] = cut_exact(proof, hi, within(pow2(202)));
    let low = proof.cut("low", low, within(pow2(150)));
    let exact = |it: &Sample| real(it.node(lows[0])) + it.node(lows[1]);
    let exact_low = proof.with_error(("rounding", U), low.clone(), &low, exact);
    proof.magnitude(&high / &divisor);
    proof.magnitude(low / &divisor);
    Some((high * (ratio + 1.0) + exact_low) * inverse / divisor)
}

fn raised(proof: &mut Proof, nodes: [Node; 2]) -> Option<Polynomial> {
    let (above, below) = operands(proof, nodes);
    let below = norm(proof, below)?;
    let [divisor, inverse] = inverse(proof, &below);
    let [high, ratio] = cut_parts(proof, above, (sizes(pow2(-900), 32.0), 1.0));
    let size = high / divisor;
    proof.magnitude(&size);
    let near = &size * (ratio + 1.0) * inverse;
    // The accurate sum errs by 3u² + 13u³, and the stand-ins by 2^-120.
    Some(proof.with_error(("sum_error", 3.01 * U * U), near.clone(), size, scaled_like(&near)))
}

pub fn double(proof: &mut Proof) -> Option<Polynomial> {
    let part = Part::find(proof);
    if proof.path.stage == Stage::Main {
        return moderate(proof, part.nodes);
    }
    // A tie is recognised exactly, and has no bound.
    proof.only(|it| it.node(part.scale) != 0.0)?;
    part.prove(proof, |proof| {
        let nodes = part.nodes.map(|node| proof.selected(node));
        raised(proof, nodes)
    })
}

pub fn single(proof: &mut Proof) -> Option<Polynomial> {
    let [above, _] = proof.operands_of(proof.claim.nodes()[0]);
    let [_, below] = proof.operands_of(proof.divisions().next().expect("there is a division"));
    let [numerator, denominator] =
        [("N", above, sizes(pow2(-298), pow2(257))), ("D", below, positive())].map(
            |(name, node, range)| {
                let exact = proof.unknown(name, range, wide_sum(proof, node));
                rounds(proof, node, &exact);
                exact
            },
        );
    let quotient = numerator / denominator;
    proof.magnitude(&quotient);
    Some(quotient)
}
