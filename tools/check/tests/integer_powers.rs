//! A scalar `powif` with a small exponent has no rounding test. This is its proof.
//!
//! Scaling x by a power of two scales each of its products exactly. So one binade stands for all
//! normal results, and only the bases of subnormal and of overflowing results need a run of their
//! own. The reference is the general kernel, which a slice of exponents reaches.

const BLOCK: u32 = 4096;

fn agrees(bases: &[f32], n: i32) {
    let mut expected = vec![0.0_f32; bases.len()];
    halfulp::slice::powi(bases, &vec![n; bases.len()][..], &mut expected);
    for (&x, expected) in bases.iter().zip(expected) {
        let got = halfulp::powif(x, n);
        let same = got.to_bits() == expected.to_bits() || got.is_nan() && expected.is_nan();
        assert!(same, "powif({x:e}, {n}) is {got:e}, not {expected:e}");
    }
}

/// Every float between two ends, which may come in either order.
fn agrees_between(ends: [f32; 2], n: i32) {
    let [low, high] = [ends[0].min(ends[1]), ends[0].max(ends[1])].map(f32::to_bits);
    for block in low / BLOCK..=high / BLOCK {
        agrees(&(block * BLOCK..(block + 1) * BLOCK).map(f32::from_bits).collect::<Vec<_>>(), n);
    }
}

#[test]
fn every_significand_is_rounded_correctly() {
    // The exponents −1 to 2 are at most one operation, for which rounding twice is harmless.
    for n in (-16..=-2).chain(3..=16) {
        let base_of = |log2: f32| (log2 / n as f32).exp2();
        agrees_between([1.0, 2.0], n);
        agrees_between([base_of(-150.1), base_of(-125.9)], n);
        agrees_between([base_of(127.99), base_of(128.01)], n);
    }
}

#[test]
fn every_binade_and_sign_is_served() {
    let fractions = [0, 1, 0x35_04f3, 0x7f_ffff];
    let bases: Vec<_> =
        (0..512).flat_map(|top| fractions.map(|low| f32::from_bits(top << 23 | low))).collect();
    (-17..=17).for_each(|n| agrees(&bases, n));
}
