//! Aimed inputs for the logarithm of a sum of exponentials.

use super::{Groups, near};
use halfulp_catalog::Distribution::{Binades, SignedBinades};
use halfulp_catalog::{Random, Real};
use rug::Float;
use std::f64::consts::LN_2;

pub fn add<T: Real>(groups: &mut Groups<T>) {
    // The logarithms of the least number and of the least normal one.
    let [least, normal] = [T::LEAST_EXPONENT, T::MIN_EXPONENT].map(|power| f64::from(power) * LN_2);
    for (name, low, high) in
        [("close arguments", -70, -8), ("moderate distances", -8, 6), ("large distances", 6, 11)]
    {
        groups.draw(name, |random| {
            let (x, distance): (T, T) =
                (random.draw(SignedBinades(-60, 62)), random.draw(Binades(low, high)));
            in_any_order(random, x, x - distance)
        });
    }
    groups.draw("tiny results", |random| {
        let y = random.uniform(least - 10.0, -20.0);
        let power = ((y / LN_2) as i32 + random.between(-70, 70)).max(T::LEAST_EXPONENT);
        let x = random.draw(SignedBinades(power, power + 1));
        in_any_order(random, x, T::of(y))
    });
    groups.draw("beside a zero", |random| {
        let (zero, y) = (random.signed(T::of(0.0)), random.uniform(least - 10.0, 0.0));
        in_any_order(random, zero, T::of(y))
    });
    // A tiny x has so many bits below the result's last place that it can steer the result.
    groups.draw("beside a midpoint", |random| {
        let y = T::of(random.uniform(-3.0, 3.0));
        let power = Float::with_val(256, y.wide()).exp();
        let rounded = T::of(power.clone().ln_1p().to_f64());
        let midpoint = (Float::with_val(256, rounded.wide()) + rounded.stepped(1).wide()) / 2_u32;
        in_any_order(random, T::of((midpoint.exp() - power).ln().to_f64()), y)
    });
    for (name, low, high) in [
        ("even odds", -2.0, -0.6),
        ("long odds", -40.0, -2.0),
        ("tiny odds", normal, -40.0),
        ("subnormal odds", least - 2.0, normal + 40.0),
    ] {
        groups.draw(name, |random| {
            let y = T::of(random.uniform(low, high));
            let x = near(random, complement(y));
            in_any_order(random, x, y)
        });
    }
}

/// The x at which e^x + e^y is 1.
fn complement<T: Real>(y: T) -> T {
    T::of((-Float::with_val(128, y.wide()).exp()).ln_1p().to_f64())
}

pub fn in_any_order<T>(random: &mut Random, x: T, y: T) -> [T; 2] {
    if random.one_in(2) { [x, y] } else { [y, x] }
}
