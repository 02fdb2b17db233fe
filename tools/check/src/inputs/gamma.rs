//! Aimed inputs for the gamma functions: their poles, and the zeros of ln|Γ|.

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
    let (mut pole, mut below) = (-f64::from(halves.div_ceil(2)), -f64::from(halves / 2) - 0.5);
    for _ in 0..54 {
        let middle = pole.midpoint(below);
        let is_above = Float::with_val(53, middle).ln_abs_gamma().0 > 0;
        *(if is_above { &mut pole } else { &mut below }) = middle;
    }
    below
}
