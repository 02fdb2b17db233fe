//! Aimed inputs for the functions of one argument.

use super::{Groups, landmarks, near, scaled, short_integer, table_boundary};
use crate::resized;
use halfulp_catalog::Distribution::{SignedBinades, Uniform};
use halfulp_catalog::{Case, Entry, Family, Function, Real};
use std::f64::consts::FRAC_PI_2;

pub fn add<T: Real>(function: &Function<T>, groups: &mut Groups<T>) {
    let exponents = T::LEAST_EXPONENT..=T::MAX_EXPONENT + 1;
    groups.add("powers of two", around(exponents.map(T::power_of_two), 2));
    groups.add("quarters", around((1..=4400).map(|n| T::of(f64::from(n) / 4.0)), 0));
    let tens = (-50..=50).map(|n| T::of(format!("1e{n}").parse().expect("it is a number")));
    groups.add("powers of ten", around(tens, 1));

    for (name, low, high) in [("tiny", -70, -8), ("small", -8, 0), ("medium", 0, 11)] {
        groups.draw(name, |random| [random.draw(SignedBinades(low, high))]);
    }
    groups.draw("large", |random| [random.draw(SignedBinades(11, 70))]);
    groups.draw("near one", |random| {
        let size = near(random, T::of(1.0));
        [random.signed(size)]
    });
    groups.draw("near half-integers", |random| {
        let half_integer = T::of(short_integer(random, T::PRECISION as i32) as f64 / 2.0);
        let size = near(random, half_integer);
        [random.signed(size)]
    });
    groups.draw("squares and cubes", |random| {
        let degree = random.between(2, 3);
        let power = short_integer(random, T::PRECISION as i32 / degree).pow(degree as u32);
        let exponent = random.between(T::LEAST_EXPONENT, T::MAX_EXPONENT - T::PRECISION as i32);
        [random.signed(scaled::<T>(power as f64, exponent / degree * degree))]
    });

    add_thresholds(function, groups);
    add_table_boundaries(function.entry(), groups);
    if function.entry().family == Family::Gamma {
        super::gamma::add(groups);
    }
    if function.base == "digamma" {
        super::gamma::add_digamma_zeros(groups);
    }
    if function.entry().family == Family::ModifiedBessel {
        groups.draw("table and asymptote", |random| [random.draw(Uniform(-130.0, 130.0))]);
    }
    if function.entry().family == Family::Normal {
        super::normal::add(function.base, groups);
    }
    if function.entry().family == Family::Degrees {
        groups.draw("near multiples of 15 degrees", |random| {
            let odd_part = 15 * short_integer(random, T::PRECISION as i32 - 4);
            let most = random.pick(&[0, 3, 70, T::MAX_EXPONENT - T::PRECISION as i32]);
            let multiple = scaled::<T>(odd_part as f64, random.between(0, most));
            [random.signed(multiple).stepped(random.between(-1, 1).into())]
        });
    }
    if function.entry().family == Family::Bessel {
        super::bessel::add(function, groups);
    }
    if function.entry().family == Family::Radians {
        let nearest = landmarks::nearest_to_quarter_turns();
        groups.add("nearest to multiples of pi/2", around(nearest.into_iter(), 0));
        groups.draw("near multiples of pi/2", |random| {
            let multiple = T::of(short_integer(random, 40) as f64 * FRAC_PI_2);
            [random.signed(multiple).stepped(random.between(-1, 1).into())]
        });
    }
}

/// Each size with both signs, and its neighbours up to `reach` places away.
fn around<T: Real>(sizes: impl Iterator<Item = T>, reach: i64) -> Vec<Case<T>> {
    let sizes = sizes.flat_map(|size| (-reach..=reach).map(move |steps| size.stepped(steps)));
    let sizes: Vec<_> = sizes.collect();
    sizes.iter().copied().chain(sizes.iter().map(|&size| -size)).map(|x| resized([x])).collect()
}

fn add_thresholds<T: Real>(function: &Function<T>, groups: &mut Groups<T>) {
    let thresholds = landmarks::thresholds(function);
    let sides = thresholds.iter().flat_map(|&x| [x.stepped(-1), x]);
    groups.add("thresholds", sides.map(|x| resized([x])).collect());
    groups.draw("near thresholds", |random| {
        let threshold = random.pick(&thresholds);
        [near(random, threshold)]
    });
    // Such a stretch may be narrow, as that of the subnormal results is.
    groups.draw("between thresholds", |random| {
        let place = random.between(1, thresholds.len() as i32 - 1) as usize;
        let (low, high) = (thresholds[place - 1].bits(), thresholds[place].bits());
        [T::with_bits(low + random.bits() % (high - low))]
    });
}

fn add_table_boundaries<T: Real>(entry: &Entry, groups: &mut Groups<T>) {
    let Entry { argument_of, period, .. } = *entry;
    for (name, map) in [("table boundaries", (|t| t) as _), ("inner boundaries", argument_of)] {
        let map: fn(f64) -> f64 = map;
        groups.draw(name, |random| {
            let reach = random.pick(&[1, 9]);
            let boundary = scaled(table_boundary(random), random.between(-reach, reach));
            let x = near(random, T::of(map(boundary)));
            [if random.one_in(4) { -x } else { x }]
        });
    }

    for (name, bits) in [("first reduction steps", 6), ("reduction steps", 22)] {
        groups.draw(name, |random| {
            let step = period / random.pick(&[256.0, 512.0, 1024.0, 2048.0]);
            let multiple = T::of(short_integer(random, bits) as f64 * step);
            let size = near(random, multiple);
            [random.signed(size)]
        });
    }
}
