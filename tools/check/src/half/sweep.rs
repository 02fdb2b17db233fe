//! Every argument of a function, or every pair.

use super::{Half, HalfFunction, Operand, Verifier};
use crate::fingerprint::Fingerprint;
use anyhow::Result;
use halfulp::internals::Style;
use halfulp_catalog::Kind;
use rayon::prelude::*;
use twox_hash::{XxHash3_64, XxHash3_128};

/// The elements that are computed and checked at a time, so that they stay in the cache.
const PIECE: usize = 4096;

/// Second arguments beside which some `f64` results are midpoints: exact powers and half the least
/// subnormal, subnormal quotients, and the hypotenuses 265 in `bf16` and 2055 in `f16`.
const SECONDS_WITH_TIES: [f64; 10] = [-5.0, -2.0, 0.5, 1.5, 2.0, 3.0, 6.0, 212.0, 1644.0, 24576.0];

/// What a sweep found, once every result was right.
pub struct Verified {
    pub digest: u128,
    /// How many results lay so near a midpoint that MPFR decided them.
    pub referred: u64,
}

/// Whether the function has one argument, or two floats.
pub fn is_exhaustible<H>(function: &HalfFunction<H>) -> bool {
    matches!(function.double.arguments, [_] | [_, Kind::Float])
}

pub fn takes_two_floats<H>(function: &HalfFunction<H>) -> bool {
    function.double.arguments == [Kind::Float; 2]
}

/// The fingerprint of a function of two floats, for a sweep in this style.
pub fn fingerprint<H: Half>(function: &HalfFunction<H>, style: Style) -> Fingerprint {
    let all = H::all();
    let (mut results, mut hash) = ([all.clone(), all.clone()], 0);
    for second in SECONDS_WITH_TIES.map(|second| vec![H::of(second); all.len()]) {
        (function.slice)(&[Operand::Floats(&all), Operand::Floats(&second)], &mut results);
        let canonical = |float: &H| if float.wide().is_nan() { !0 } else { float.bits().to_le() };
        let bits = Vec::from_iter(results[0].iter().map(canonical));
        hash = XxHash3_64::oneshot_with_seed(hash, bytemuck::cast_slice(&bits));
    }
    let single = halfulp_catalog::rounded().get(function.double.base);
    Fingerprint::of_halves(&single.expect("every function has both widths"), style, hash)
}

/// Verifies every first argument, beside every `step`-th second one if the function has two.
pub fn sweep<H: Half>(function: &HalfFunction<H>, step: usize) -> Result<Verified> {
    let (all, arguments) = (H::all(), function.double.arguments.len());
    let seconds = Vec::from_iter(all.iter().step_by(if arguments == 1 { all.len() } else { step }));
    let is_nan = Vec::from_iter(all.iter().map(|float| float.wide().is_nan()));
    let canonical = |float: &H| if is_nan[usize::from(float.bits())] { !0 } else { float.bits() };
    let bar = crate::progress_bar(seconds.len() as u64, function.double.name);

    let row = |verifier: &mut Verifier, &&second: &&H| {
        let (second, mut results) = (vec![second; PIECE], [(); 2].map(|()| all[..PIECE].to_vec()));
        let (mut hash, mut bits) = (0, vec![0; PIECE]);
        verifier.referred = 0;
        for first in all.chunks(PIECE) {
            let operands = &[Operand::Floats(first), Operand::Floats(&second)][..arguments];
            (function.slice)(operands, &mut results);
            verifier.check(operands, &results)?;
            for column in &results[..function.double.outputs] {
                bits.iter_mut().zip(column).for_each(|(bits, x)| *bits = canonical(x).to_le());
                hash = XxHash3_64::oneshot_with_seed(hash, bytemuck::cast_slice(&bits));
            }
        }
        bar.inc(1);
        Ok((hash.to_le_bytes(), verifier.referred))
    };
    let rows = seconds.par_iter().map_init(|| Verifier::new::<H>(function.double), row);
    let (hashes, referred): (Vec<_>, Vec<_>) = rows.collect::<Result<_>>()?;
    Ok(Verified {
        digest: XxHash3_128::oneshot(hashes.as_flattened()),
        referred: referred.iter().sum(),
    })
}
