//! Arguments with few significant bits, or a few bits away from 1.

use super::{Collection, InputKind::FewBits, Values, epsilon, integer, largest, normal};
use crate::{Random, Real};
use std::f64::consts::{FRAC_PI_2, PI};

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    let mut add = |name: &str, values: Values<T>| all.add_values(FewBits, name, values);
    near_zero_and_one(&mut add);
    left_by_arithmetic(&mut add);
    round_numbers(&mut add);
    shortened(all);
}

fn near_zero_and_one<T: Real>(add: &mut impl FnMut(&str, Values<T>)) {
    let (one, eps, precision) = (T::of(1.0), epsilon::<T>(), T::PRECISION as i32);
    // These are the usual steps of finite differences.
    let [sqrt_eps, cbrt_eps] = [2, 3].map(|root| T::power_of_two(-precision / root));

    // A mixture would dilute the cost of its worst member, so the likeliest values come alone too.
    for (name, value) in [
        ("eps", eps),
        ("-eps", -eps),
        ("sqrt-eps", sqrt_eps),
        ("1+eps", one + eps),
        ("1-eps", one - eps),
        ("1-half-eps", one.stepped(-1)),
    ] {
        add(name, &|_| value);
    }

    let steps = |random: &mut Random, most, step: T| {
        let size = integer::<T>(random, 1, most) * step;
        random.signed(size)
    };
    let half_eps = eps / T::of(2.0);
    add("eps-steps", &|random| steps(random, 16, half_eps));
    add("1000-eps-steps", &|random| steps(random, 1000, half_eps));
    add("sqrt-eps-steps", &|random| steps(random, 16, sqrt_eps));
    add("cbrt-eps-steps", &|random| steps(random, 16, cbrt_eps));
    add("1+eps-steps", &|random| one + steps(random, 16, half_eps));
    add("1+1000-eps-steps", &|random| one + steps(random, 1000, half_eps));
    add("1+sqrt-eps-steps", &|random| one + steps(random, 16, sqrt_eps));
    add("-1+eps-steps", &|random| steps(random, 16, half_eps) - one);

    let short = |random: &mut Random, least_exponent| {
        let step = T::power_of_two(random.between(least_exponent, -6));
        steps(random, 32, step)
    };
    add("short-small", &|random| short(random, -precision - 8));
    add("1+short-small", &|random| one + short(random, -precision));

    for (name, margin) in [("clipped-eps", eps), ("clipped-1e-7", T::of(1e-7))] {
        add(name, &|random| random.pick(&[margin, one - margin]));
    }
    add("clipped-1e-k", &|random| {
        let margin = T::of(1.0 / power_of_ten(random.between(3, precision * 3 / 10)));
        random.pick(&[margin, one - margin])
    });
}

fn left_by_arithmetic<T: Real>(add: &mut impl FnMut(&str, Values<T>)) {
    add("residuals", &|random| {
        let [a, b] = [(); 2].map(|()| T::of(normal(random)));
        a + b - b - a
    });
    add("close-differences", &|random| {
        let log_probability = T::of(random.uniform(-10.0, 0.0));
        log_probability.stepped(random.between(-8, 8).into()) - log_probability
    });
    add("unit-norms", &|random| {
        let squared_length = |[x, y, z]: [T; 3]| x * x + y * y + z * z;
        let vector = [(); 3].map(|()| T::of(normal(random)));
        let length = T::of(squared_length(vector).wide().sqrt());
        squared_length(vector.map(|part| part / length))
    });
    // The spread is about 1e-10 in `f64`.
    let spread = T::power_of_two(T::PRECISION as i32 * -5 / 8).wide();
    add("close-ratios", &|random| T::of(1.0 + spread * normal(random)));
}

fn round_numbers<T: Real>(add: &mut impl FnMut(&str, Values<T>)) {
    add("max", &|_| largest());
    add("-max", &|_| -largest::<T>());
    add("quarter-turns", &|random| integer::<T>(random, -1000, 1000) * T::of(FRAC_PI_2));
    add("degrees", &|random| integer::<T>(random, -360, 360) * T::of(PI / 180.0));
    add("rationals", &|random| integer::<T>(random, -32, 32) / integer(random, 1, 32));
    add("short-decimals", &|random| {
        T::of(integer::<f64>(random, -99, 99) / power_of_ten(random.between(0, 20)))
    });
    for (name, low, high) in [
        ("near-small-powers-of-2", -(T::PRECISION as i32) - 8, 6),
        ("near-powers-of-2", T::MIN_EXPONENT + 1, T::MAX_EXPONENT),
    ] {
        add(name, &|random| {
            let power = T::power_of_two(random.between(low, high));
            let size = power.stepped(random.between(-2, 2).into());
            random.signed(size)
        });
    }
    // Counts of bytes, say. With 1 added, the first two terms of a square are often a midpoint.
    add("short-large", &|random| {
        let precision = T::PRECISION as i32;
        integer::<T>(random, 1, 1 << (precision / 4)) * T::power_of_two(precision * 4 / 7)
    });
    add("near-integers", &|random| {
        integer::<T>(random, 1, 30).stepped(random.between(-2, 2).into())
    });
}

/// Modest arguments, cut to a few digits or bits.
fn shortened<T: Real>(all: &mut Collection<T>) {
    let arguments = all.arguments;
    let first = arguments.first_float();
    for (name, parts) in [
        ("tenths", 10.0),
        ("hundredths", 100.0),
        ("thousandths", 1000.0),
        ("sixteenths", 16.0),
        ("256ths", 256.0),
    ] {
        all.add_values(FewBits, name, &|random| arguments.on_grid::<T>(parts, random)[first]);
    }
    let narrower = [("widened-f32", 24), ("widened-f16", 11), ("widened-bf16", 8)];
    for (name, bits) in narrower.into_iter().filter(|&(_, bits)| bits < T::PRECISION) {
        all.add_values(FewBits, name, &|random| {
            let value = T::of(arguments.modest(first, random));
            T::with_bits(value.bits() & u64::MAX << (T::PRECISION - bits))
        });
    }
}

/// It is exact up to 10^22.
pub fn power_of_ten(exponent: i32) -> f64 {
    (0..exponent).fold(1.0, |power, _| power * 10.0)
}
