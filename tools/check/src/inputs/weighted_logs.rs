//! Aimed inputs for x·ln y and x·ln(1 + y). Each function gets those of both.

use super::few_bits::short;
use super::{Groups, near, scaled, short_integer, table_boundary};
use halfulp_catalog::Distribution::{Binades, SignedBinades};
use halfulp_catalog::{Random, Real};

pub fn add<T: Real>(groups: &mut Groups<T>) {
    let (least, precision) = (T::LEAST_EXPONENT, T::PRECISION as i32);
    let (one, weight) = (T::of(1.0), SignedBinades(-8, 8));
    for (name, first, second) in [
        ("any sizes", SignedBinades(least, T::MAX_EXPONENT), Binades(least, T::MAX_EXPONENT)),
        (
            "near overflow",
            SignedBinades(T::MAX_EXPONENT - 10, T::MAX_EXPONENT + 1),
            Binades(-99, 99),
        ),
        ("near underflow", SignedBinades(least, T::MIN_EXPONENT + 30), SignedBinades(-30, 4)),
        ("small second arguments", weight, SignedBinades(-120, 0)),
    ] {
        groups.draw(name, |random| [random.draw(first), random.draw(second)]);
    }
    groups.draw("near ±1", |random| {
        let size = near(random, one);
        [random.draw(weight), random.signed(size)]
    });
    groups.draw("table boundaries", |random| {
        let boundary = table_boundary(random) * random.pick(&[0.5, 1.0]) - random.pick(&[0.0, 1.0]);
        [random.draw(weight), near(random, T::of(boundary))]
    });

    let count = |random: &mut Random| {
        let size = T::of(short_integer(random, 6) as f64);
        random.signed(size)
    };
    groups.draw("counts and tiny chances", |random| {
        let lowest = random.pick(&[least, -2 * precision - 10]);
        [count(random), random.draw(SignedBinades(lowest, -precision / 2))]
    });
    groups.draw("short numbers", |random| {
        [count(random), short::<T>(random) + random.pick(&[T::of(0.0), one])]
    });
    groups.draw("counts and chances near 1", |random| {
        [count(random), one + random.draw(SignedBinades(-precision, -precision / 2))]
    });
    groups.draw("products on subnormal midpoints", |random| {
        let [x, y] = [(); 2].map(|()| (short_integer(random, precision / 2 + 1) | 1) as f64);
        let exponent = random.between(least / 2, -precision);
        let (x, y) = (scaled::<T>(x, least - 1 - exponent), scaled::<T>(y, exponent));
        [random.signed(x), random.signed(y)]
    });
    groups.draw("products beside the least normal number", |random| {
        let y: T = random.draw(SignedBinades(least / 2, -10));
        [(T::power_of_two(T::MIN_EXPONENT) / y).stepped(random.between(-2, 2).into()), y]
    });
    groups.draw("neighbours of powers of two", |random| {
        let exponents = [random.between(-20, 20), random.between(T::MIN_EXPONENT + 1, -10)];
        exponents.map(|power| {
            let size = T::power_of_two(power).stepped(random.between(-3, 3).into());
            random.signed(size)
        })
    });
}
