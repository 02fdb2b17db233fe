//! Arguments that take a search to find.

use crate::Oracle;
use halfulp_catalog::{Function, Real};
use rug::float::Constant;
use rug::{Float, Integer};

/// The arguments, in order of their bits, at which the result starts or stops being NaN, infinite,
/// zero, subnormal, ±1, 2 or the argument itself.
pub fn thresholds<T: Real>(function: &Function<T>) -> Vec<T> {
    let oracle = Oracle::of(function);
    let class = |bits: u64| {
        let x = T::with_bits(bits);
        oracle.rounded(crate::resized([x])).map(|y| {
            let size = y.wide().abs();
            let tiny = size < T::power_of_two(T::MIN_EXPONENT).wide();
            [size.is_nan(), size.is_infinite(), size == 0.0, tiny, size == 1.0, size == 2.0, y == x]
        })
    };

    let mut found = Vec::new();
    for sign in [0, T::SIGN] {
        // Three quarters into a binade, no function is exact by coincidence.
        let marks = (T::LEAST_EXPONENT..=T::MAX_EXPONENT + 1)
            .map(|exponent| sign | (T::power_of_two(exponent) * T::of(1.73)).bits());
        let marks: Vec<_> =
            [sign].into_iter().chain(marks).map(|bits| (bits, class(bits))).collect();
        for pair in marks.windows(2) {
            let (mut low, end) = (pair[0], pair[1]);
            // A binade may hold several thresholds; a periodic function has no end of them.
            for _ in 0..3 {
                if low.1 == end.1 {
                    break;
                }
                let mut high = end;
                while high.0 - low.0 > 1 {
                    let bits = low.0.midpoint(high.0);
                    let middle = (bits, class(bits));
                    *(if middle.1 == low.1 { &mut low } else { &mut high }) = middle;
                }
                found.push(T::with_bits(high.0));
                low = high;
            }
        }
    }
    found
}

/// For each last place 2^e, the floats `q·2^e` that are closest to a multiple of π/2.
///
/// Those `q` are the denominators of the convergents of `2^e·2/π`.
pub fn nearest_to_quarter_turns<T: Real>() -> Vec<T> {
    const FRACTION_BITS: u32 = 256;
    let two_over_pi = 2_u32 / Float::with_val(1400, Constant::Pi);
    let precision = T::PRECISION as i32;

    let mut found = Vec::new();
    for exponent in 1 - precision..=T::MAX_EXPONENT + 1 - precision {
        let fraction = (two_over_pi.clone() << exponent).fract() << FRACTION_BITS;
        let mut remainders =
            (Integer::from(1) << FRACTION_BITS, fraction.to_integer().expect("it is finite"));
        let mut denominators = vec![Integer::new(), Integer::from(1)];
        while denominators[denominators.len() - 1].significant_bits() <= T::PRECISION {
            let (quotient, remainder) = remainders.0.div_rem(remainders.1.clone());
            remainders = (remainders.1, remainder);
            let [before, last] = denominators.last_chunk().expect("it starts with two");
            denominators.push(quotient * last + before);
        }
        let best = denominators.iter().rev().skip(1).take(4);
        found.extend(best.map(|q| super::scaled::<T>(q.to_f64(), exponent)));
    }
    found
}
