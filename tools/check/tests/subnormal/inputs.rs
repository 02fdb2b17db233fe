//! Arguments that might lead a kernel into subnormals.

use halfulp::internals::Format;
use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_2};
use twox_hash::XxHash3_64;

fn random(seed: u64) -> u64 {
    XxHash3_64::oneshot(&seed.to_le_bytes())
}

fn both_signs<T: Format>(sizes: impl IntoIterator<Item = T>) -> Vec<T> {
    sizes.into_iter().flat_map(|size| [size, -size]).collect()
}

fn neighbours<T: Format>(x: f64) -> [T; 3] {
    [-1, 0, 1].map(|step| T::from_pattern(T::from_f64(x).pattern().wrapping_add_signed(step)))
}

/// The exponents of all binades, those of the subnormals included.
fn exponents<T: Format>() -> std::ops::RangeInclusive<i32> {
    1 - T::BIAS - T::FRACTION_BITS as i32..=T::BIAS
}

/// A number of the binade, with random bits.
fn in_binade<T: Format>(exponent: i32, seed: u64) -> T {
    let significand = f64::from_bits(1_f64.to_bits() | random(seed) >> 12);
    T::from_f64(significand * f64::from(exponent).exp2())
}

pub fn special<T: Format>() -> Vec<T> {
    let numbers = [0.0, 0.5, 1.0, 2.0, 3.0, T::MIN_NORMAL, T::MAX, f64::INFINITY, f64::NAN];
    let patterns = [1, T::FRACTION_MASK, T::EXPONENT_MASK + 1, T::SIGN_BIT - 1];
    both_signs(numbers.map(T::from_f64).into_iter().chain(patterns.map(T::from_pattern)))
}

pub fn one<T: Format>() -> Vec<T> {
    // A kernel's thresholds, and the constants that it adds, are powers of two.
    let powers = exponents::<T>().flat_map(|exponent| neighbours(f64::from(exponent).exp2()));
    let per_binade = if T::IS_DOUBLE { 1 } else { 8 };
    let binades = exponents::<T>().flat_map(|exponent| vec![exponent; per_binade]);
    let binades = binades.zip(0..).map(|(exponent, seed)| in_binade(exponent, seed));
    // Zeros and poles, and arguments that a reduction leaves next to nothing of. The multiples go on
    // until the exponentials have underflowed.
    let steps = [0.5, 1.0, LN_2, LOG10_2, FRAC_PI_2];
    let multiples = (1..=10 - exponents::<T>().start())
        .step_by(3)
        .flat_map(|count| steps.map(|step| step * f64::from(count)))
        .flat_map(|x| [T::from_f64(x), neighbours(x)[0], T::from_f64(x + 0.3)]);
    let squares_underflow = (0..700).map(|count| T::from_f64(f64::from(count) / 24.9));
    let near_one = (1..=T::FRACTION_BITS as i32).flat_map(|place| {
        [1.0, -1.0].map(|sign| T::from_f64(1.0 + sign * f64::from(-place).exp2()))
    });
    // The low bits of a NaN can end up in an exponent field.
    let payloads = (0..1 << 12).map(|high| {
        T::from_pattern(T::EXPONENT_MASK | high << 8 | random(high) & (T::FRACTION_MASK & !0xfff00))
    });
    let patterns = (0..1000).map(|seed| T::from_pattern(random(seed)));
    let sizes = powers.chain(binades).chain(multiples).chain(squares_underflow).chain(near_one);
    [special(), both_signs(sizes.chain(patterns)), payloads.collect()].concat()
}

pub fn two<T: Format>() -> Vec<[T; 2]> {
    let (all, special) = (one::<T>(), special::<T>());
    let pick = |seed| all[random(seed) as usize % all.len()];
    let mut pairs: Vec<[T; 2]> = (0..10_000).map(|seed| [pick(seed), pick(!seed)]).collect();

    let binades = |step| exponents::<T>().step_by(step).map(|e| in_binade::<T>(e, e as u64));
    let (coarse, fine) = if T::IS_DOUBLE { (29, 13) } else { (3, 1) };
    let near_one = [neighbours(1.0).to_vec(), special.clone()].concat();
    for x in binades(fine).chain(special) {
        pairs.extend(near_one.iter().flat_map(|&y| [[x, y], [y, x]]));
    }
    for x in binades(coarse) {
        pairs.extend(binades(coarse).flat_map(|y| [[x, y], [-x, -y]]));
    }

    for (exponent, seed) in exponents::<T>().flat_map(|exponent| [exponent; 8]).zip(0..) {
        // A ratio that counts in a sum of squares, or just does not.
        let apart = (random(!seed) % (2 * u64::from(T::FRACTION_BITS))) as i32;
        pairs.push([in_binade(exponent, seed), in_binade(exponent - apart, seed + 1)]);
        // A power in this binade.
        let base = in_binade::<T>(apart % 8 - 4, seed);
        pairs.push([base, T::from_f64(f64::from(exponent) / base.to_f64().log2())]);
    }
    pairs
}
