//! Aimed inputs for the functions of two and three arguments.

use super::{Groups, integer, near, scaled, short_integer, table_boundary};
use crate::resized;
use halfulp_catalog::Distribution::{Binades, SignedBinades};
use halfulp_catalog::{Random, Real, special_values};

pub fn add_one_special_value<T: Real>(groups: &mut Groups<T>) {
    let special = special_values();
    groups.draw("one special value", |random| {
        let pair = [random.pick(&special), any(random)];
        shuffled(random, pair)
    });
}

/// Any finite number but zero, uniform in the exponent.
pub fn any<T: Real>(random: &mut Random) -> T {
    random.draw(SignedBinades(T::LEAST_EXPONENT, T::MAX_EXPONENT + 1))
}

/// In either order, with any signs.
pub fn shuffled<T: Real>(random: &mut Random, [x, y]: [T; 2]) -> [T; 2] {
    (if random.one_in(2) { [x, y] } else { [y, x] }).map(|size| random.signed(size))
}

/// The exponent of a result where it starts to overflow, to be subnormal, or to be zero.
pub fn limit<T: Real>(random: &mut Random) -> i32 {
    random.pick(&[T::MAX_EXPONENT + 1, T::MIN_EXPONENT, T::LEAST_EXPONENT - 1])
}

/// `exponent` makes the second argument from a number.
pub fn add_powers<T: Real>(groups: &mut Groups<T>, exponent: fn(f64) -> T) {
    let precision = T::PRECISION as i32;
    type Base<T> = fn(&mut Random) -> T;
    let bases: [(_, Base<T>); 4] = [
        ("any base", |random| random.draw(Binades(T::LEAST_EXPONENT, T::MAX_EXPONENT + 1))),
        ("base near one", |random| near(random, T::of(1.0))),
        ("base in [1/2, 2]", |random| random.draw(Binades(-1, 1))),
        ("base at a table boundary", |random| {
            let boundary = scaled(table_boundary(random), random.between(-1, 0));
            near(random, boundary)
        }),
    ];
    let reaching = |x: T, power: f64| power / log2(x.wide());
    let any_power = |random: &mut Random| {
        random.uniform((T::LEAST_EXPONENT - 2).into(), (T::MAX_EXPONENT + 2).into())
    };
    for (name, base) in bases {
        groups.draw(name, |random| {
            let x = base(random);
            [x, exponent(reaching(x, any_power(random)))]
        });
    }
    groups.draw("results at the limits", |random| {
        let x = random.pick(&bases).1(random);
        let y = T::of(reaching(x, limit::<T>(random).into()));
        [x, exponent(near(random, y).wide())]
    });
    groups.draw("negative bases", |random| {
        let x = random.pick(&bases).1(random);
        [-x, exponent(reaching(x, any_power(random)).round())]
    });
    groups.draw("tiny and huge exponents", |random| {
        [random.pick(&bases).1(random), exponent(random.draw(SignedBinades(-90, 70)))]
    });
    groups.draw("common exponents", |random| {
        [any(random), exponent(random.pick(&[2.0, 0.5, -1.0, 3.0, 1.0, -0.5, -2.0, 1.5]))]
    });

    // x = root^(2^k) and y = n/2^k, where root^n has about as many bits as a float or a tie.
    for (name, at_the_bottom) in [("exact results and ties", false), ("subnormal ties", true)] {
        groups.draw(name, |random| {
            let k = random.pick(&[0, 0, 1, 1, 2, 3]);
            let most = random.pick(&[3, 3, 9, precision / 2]);
            let n = random.between(2, most);
            let bits = ((precision + n) / n).min(precision >> k);
            let (root, shift) = if at_the_bottom {
                (short_integer(random, bits) | 1, (T::LEAST_EXPONENT - random.between(0, 2)) / n)
            } else {
                (integer(random, bits) | 1, random.between(-3, 3))
            };
            let x: T = scaled(root.pow(1 << k) as f64, shift << k);
            [if random.one_in(8) { -x } else { x }, exponent(f64::from(n) / f64::from(1 << k))]
        });
    }
    let pair = |x: f64, y: i32| resized([T::of(x), exponent(y.into())]);
    let small = (-12..=12).flat_map(|x| (-40..=40).map(move |y| pair(x.into(), y)));
    groups.add("small integers", small.collect());
    let exponents = T::LEAST_EXPONENT - 3..=-T::LEAST_EXPONENT + 3;
    let twos = exponents.flat_map(|y| [2.0, -2.0, 0.5, 32.0].map(|x| pair(x, y)));
    groups.add("powers of two", twos.collect());

    // Where the rows beside 1 begin, the cubic term of the logarithm is largest for its size.
    groups.draw("large powers of bases one row from 1", |random| {
        let row_ends = [1.0 / 512.0, -1.0 / 1024.0, 1.0 / 30.0, -1.0 / 60.0];
        let x = T::of(1.0 + random.pick(&row_ends) * random.uniform(0.99, 1.05));
        let power = f64::from(T::MAX_EXPONENT) * random.uniform(0.75, 1.0);
        [x, exponent(reaching(x, random.signed(power)))]
    });
    groups.add(
        "the worst of those known",
        vec![pair(f64::from_bits(0x3ff0_0806_17ea_f79e), 307_084)],
    );
}

/// MPFR's, so that the inputs are the same on every machine.
fn log2(x: f64) -> f64 {
    rug::Float::with_val(53, x).log2().to_f64()
}

/// Pairs at every distance that matters, in the middle and at both ends of the format.
fn add_ratios<T: Real>(groups: &mut Groups<T>) {
    let precision = T::PRECISION as i32;
    for (name, low, high) in [
        ("ratios", -4, 4),
        ("ratios at any size", T::LEAST_EXPONENT, T::MAX_EXPONENT),
        ("ratios at the top", T::MAX_EXPONENT - 1, T::MAX_EXPONENT),
        ("ratios at the bottom", T::LEAST_EXPONENT, T::MIN_EXPONENT + precision),
    ] {
        groups.draw(name, |random| {
            let (exponent, reach) = (random.between(low, high), random.pick(&[2, precision + 12]));
            let smaller = exponent - random.between(0, reach);
            let pair = [random.in_binade(exponent), random.in_binade(smaller)];
            shuffled(random, pair)
        });
    }
}

pub fn add_hypotenuses<T: Real>(groups: &mut Groups<T>) {
    add_ratios(groups);
    let precision = T::PRECISION as i32;
    // The legs k(m² − n²) and 2kmn have the hypotenuse k(m² + n²), a tie if it has one bit too
    // many. That of a primitive triple is 1 modulo 4, so only k = 3 gives ties that round up.
    groups.draw("exact results and ties", |random| {
        let k = random.pick(&[1_u64, 3]);
        let size = (2_f64.powi(precision) * random.uniform(0.9, 1.3) / k as f64).sqrt();
        let slope = random.uniform(0.3, 0.55);
        let m = size / (1.0 + slope * slope).sqrt();
        let (m, n) = (m as u64 | 1, (m * slope) as u64 & !1);
        let top = T::MAX_EXPONENT - precision;
        let anywhere = random.between(T::LEAST_EXPONENT, top);
        let shift = random.pick(&[0, T::LEAST_EXPONENT, top, anywhere]);
        shuffled(random, [m * m - n * n, 2 * m * n].map(|leg| scaled((k * leg) as f64, shift)))
    });
    // hypot(x, y) is about x + y²/2x.
    groups.draw("nearly ties", |random| {
        let x: T = random.draw(Binades(0, 1));
        let halves = (2 * short_integer(random, 8) - 1) as f64;
        let y = T::of((halves * x.wide() * 2_f64.powi(1 - precision)).sqrt());
        shuffled(random, [x, y])
    });
    for (name, power) in [("results at the limits", 1), ("squares at the limits", 2)] {
        groups.draw(name, |random| {
            let (cosine, exponent) = (random.uniform(0.0, 1.0), limit::<T>(random) / power);
            let x = scaled(cosine, exponent);
            [near(random, x), scaled((1.0 - cosine * cosine).sqrt(), exponent)]
        });
    }
}

pub fn add_quotients<T: Real>(groups: &mut Groups<T>) {
    add_ratios(groups);
    let precision = T::PRECISION as i32;
    groups.draw("quotient at a table boundary", |random| {
        let x: T = random.draw(Binades(-4, 4));
        let y = x * scaled(table_boundary(random), random.between(-9, 0));
        let pair = [near(random, y), x];
        shuffled(random, pair)
    });
    groups.draw("quotient underflows", |random| {
        let exponent = random.between(precision, T::MAX_EXPONENT);
        let quotient = random.between(T::LEAST_EXPONENT - 3, T::MIN_EXPONENT + 2 * precision);
        let pair = [random.in_binade(exponent + quotient), random.in_binade(exponent)];
        shuffled(random, pair)
    });
    // The quotient is a tie between subnormals, and the arctangent is just under it.
    groups.draw("quotient is a tie", |random| {
        let (odd, factor) = (short_integer(random, precision - 4) | 1, short_integer(random, 4));
        let shift = random.between(1, T::MAX_EXPONENT - 4);
        let y: T = scaled((odd * factor) as f64, T::LEAST_EXPONENT - 1 + shift);
        [random.signed(y), scaled(factor as f64, shift)]
    });
}

pub fn add_products<T: Real>(groups: &mut Groups<T>) {
    let precision = T::PRECISION as i32;
    // The exponents of two factors, whose product is anywhere or near a limit.
    let exponents = |random: &mut Random| {
        let anywhere = random.between(T::LEAST_EXPONENT, T::MAX_EXPONENT);
        let at_limit = limit::<T>(random) + random.between(-3, 3);
        let above_limit = T::MIN_EXPONENT + random.between(0, 2 * precision);
        let product = random.pick(&[0, anywhere, at_limit, above_limit]);
        let first = product / 2 + random.between(0, T::MAX_EXPONENT / 2);
        (first, product - first)
    };
    let with_signs = |random: &mut Random, case: [T; 3]| case.map(|size| random.signed(size));

    groups.draw("cancellation", |random| {
        let (first, second) = exponents(random);
        let (a, b): (T, T) = (random.in_binade(first), random.in_binade(second));
        let c = near(random, a * b);
        with_signs(random, [a, b, c])
    });
    // Splitting such a factor, or multiplying the halves, may overflow though the product does not.
    groups.draw("product near overflow", |random| {
        let most = T::with_bits(T::INFINITY_BITS - 1);
        let (anywhere, power) =
            (random.between(0, T::MAX_EXPONENT), random.between(0, T::MAX_EXPONENT + 1));
        let choices =
            [random.in_binade(anywhere), near(random, T::power_of_two(power)), near(random, most)];
        let a = random.pick(&choices);
        let case = [a, near(random, most / a), any(random)];
        with_signs(random, case)
    });
    groups.draw("overlapping addend", |random| {
        let (first, second) = exponents(random);
        let third = first + second + random.between(-2 * precision - 3, precision + 3);
        let case = [first, second, third].map(|exponent| random.in_binade(exponent));
        with_signs(random, case)
    });
    groups.draw("product is a tie", |random| {
        let (first, second) = exponents(random);
        let bits = random.between(2, precision);
        let [a, b] = [(bits, first), (precision + 2 - bits, second)].map(|(bits, exponent)| {
            scaled((integer(random, bits) | 1) as f64, exponent + 1 - bits)
        });
        let below = first + second - random.between(precision, 3 * precision);
        let choices = [T::of(0.0), T::with_bits(1), random.in_binade(below)];
        let c = random.pick(&choices);
        with_signs(random, [a, b, c])
    });
    // (1 + e)(1 − e) times half the addend's last place, which is a tie after a first rounding.
    groups.draw("double rounding", |random| {
        let anywhere = random.between(T::LEAST_EXPONENT, T::MAX_EXPONENT);
        let subnormal = random.between(T::LEAST_EXPONENT, T::MIN_EXPONENT);
        let exponent = random.pick(&[0, anywhere, subnormal, T::MAX_EXPONENT]);
        let half = exponent.max(T::MIN_EXPONENT) - precision;
        let e = short_integer(random, precision / 2) as f64 * 2_f64.powi(1 - precision);
        let (a, b) = (scaled(1.0 + e, half / 2), scaled(1.0 - e, half - half / 2));
        let c = random.in_binade(exponent);
        with_signs(random, [a, b, c])
    });
}
