//! Aimed inputs for the gamma functions: their poles, and the zeros of ln|Γ| and of ψ.

use super::{Groups, near};
use halfulp_catalog::Distribution::{SignedBinades, Uniform};
use halfulp_catalog::Real;
use rug::Float;

pub fn add<T: Real>(groups: &mut Groups<T>) {
    groups.draw("negative", |random| {
        let reach = random.pick(&[5.0, 45.0, 190.0, 300.0]);
        [random.draw(Uniform(-reach, 0.0))]
    });
    groups.draw("positive", |random| [random.draw(Uniform(0.0, 300.0))]);
    groups.draw("near poles", |random| {
        let reach = random.pick(&[20, 190]);
        let pole = T::of(random.between(-reach, -1).into());
        [near(random, pole)]
    });
    let zeros: Vec<f64> = (4..36).map(negative_zero).chain([1.0, 2.0]).collect();
    groups.draw("near zeros of lgamma", |random| {
        let zero = T::of(random.pick(&zeros));
        [near(random, zero)]
    });
    groups.draw("between zeros and poles", |random| {
        let zero = random.pick(&zeros);
        let share: f64 = random.draw(SignedBinades(-12, 0));
        [T::of(zero + share * (zero - zero.round()))]
    });
}

/// The zero of ln|Γ| for which ⌊−2x⌋ is `halves`, by bisection.
fn negative_zero(halves: u32) -> f64 {
    let (pole, below) = (-f64::from(halves.div_ceil(2)), -f64::from(halves / 2) - 0.5);
    bisect(below, pole, |x| Float::with_val(53, x).ln_abs_gamma().0.to_f64())
}

/// ψ rises through zero once between any two poles, and once between 1 and 2.
pub fn add_digamma_zeros<T: Real>(groups: &mut Groups<T>) {
    let poles = (1..=30).chain([61, 62, 63, 1000, 1 << 20]).map(|n| -f64::from(n));
    let digamma = |x: f64| Float::with_val(53, x).digamma().to_f64();
    let zeros = Vec::from_iter(poles.chain([1.0; 8]).map(|low| bisect(low, low + 1.0, digamma)));
    groups.draw("near zeros of digamma", |random| {
        let zero = T::of(random.pick(&zeros));
        [near(random, zero)]
    });
}

/// A float beside a zero of `f`, which is negative next to `below` and positive next to `above`.
pub fn bisect(mut below: f64, mut above: f64, f: impl Fn(f64) -> f64) -> f64 {
    while ![below, above].contains(&below.midpoint(above)) {
        let middle = below.midpoint(above);
        *(if f(middle) > 0.0 { &mut above } else { &mut below }) = middle;
    }
    below
}
