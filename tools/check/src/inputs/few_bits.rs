//! Aimed inputs for the second stages: results on or beside a rounding boundary by their structure.

use super::several_arguments::{limit, shuffled};
use super::{Groups, near, scaled, short_integer};
use crate::resized;
use halfulp_catalog::{Aim, Function, Kind, Random, Real};
use rug::Float;

pub fn add<T: Real>(function: &Function<T>, groups: &mut Groups<T>) {
    match function.entry().aim {
        Aim::OneArgument => add_series(groups),
        Aim::Powers if function.arguments[1] == Kind::Integer => {
            add_powers(groups, |y| T::carrying(y.abs().ceil().copysign(y) as i32));
        }
        Aim::Powers => add_powers(groups, T::of),
        Aim::Hypotenuses | Aim::Quotients => add_legs(groups),
        Aim::Roots | Aim::Growth | Aim::LogSums | Aim::Products => {}
        Aim::WeightedLogs | Aim::Betas => {}
    }
}

/// A number of a few bits and either sign, from far under the last place of 1 up to 1/8.
pub fn short<T: Real>(random: &mut Random) -> T {
    let (digits, precision) = (short_integer(random, 10), T::PRECISION as i32);
    let anywhere = random.between(-precision - 9, -4) - digits.ilog2() as i32;
    let exponent = random.pick(&[-precision, -precision / 2, anywhere, anywhere]);
    random.signed(scaled::<T>(digits as f64, exponent))
}

/// The distance from 1 to a midpoint at most about 2^`reach` away, on either side.
pub fn to_midpoint<T: Real>(random: &mut Random, reach: i32) -> f64 {
    let precision = T::PRECISION as i32;
    let odd = (short_integer(random, precision + reach) | 1) as f64;
    if random.one_in(2) { scaled(odd, -precision) } else { scaled(-odd, -precision - 1) }
}

pub fn beside<T: Real>(random: &mut Random, value: T) -> T {
    value.stepped(random.between(-1, 1).into())
}

/// MPFR's functions give the same inputs on every machine.
pub fn precise(value: f64) -> Float {
    Float::with_val(128, value)
}

fn add_series<T: Real>(groups: &mut Groups<T>) {
    let (one, precision) = (T::of(1.0), T::PRECISION as i32);
    groups.draw("short numbers", |random| [short(random)]);
    groups.draw("short steps from powers of two", |random| {
        let anywhere = random.between(T::MIN_EXPONENT, T::MAX_EXPONENT);
        let at_end = random.pick(&[T::MIN_EXPONENT, T::MAX_EXPONENT + 1]) + random.between(-2, 2);
        let exponent = random.pick(&[0, 0, anywhere, at_end]);
        let size: T = scaled((one + short(random)).wide(), exponent);
        [if random.one_in(8) { -size } else { size }]
    });
    // Each series ends at a power of two. Those around 0 are in another group.
    let ends = (1..=precision).flat_map(|n| [1.0, -1.0].map(|sign| 1.0 + scaled::<f64>(sign, -n)));
    let ends = ends.flat_map(|end| (-2..=2).map(move |steps| resized([T::of(end).stepped(steps)])));
    groups.add("ends of series", ends.collect());

    groups.draw("terms that cancel at a midpoint", |random| {
        let x = match random.between(0, 5) {
            0 => precise(to_midpoint::<T>(random, -8)).ln_1p().to_f64(),
            1 | 2 => {
                let midpoint = precise(to_midpoint::<T>(random, -10)) + 1_u32;
                let size = if midpoint < 1 { midpoint.acos() } else { midpoint.acosh() };
                random.signed(size.to_f64())
            }
            3 => half_places_away::<T>(random, 2, |t| 0.5 + t / 6.0 + t * t / 24.0),
            4 => half_places_away::<T>(random, 2, |t| 0.5 - t / 3.0 + t * t / 4.0),
            _ => half_places_away::<T>(random, 3, |t| 1.0 / 6.0 - t * t / 120.0),
        };
        [beside(random, T::of(x))]
    });
}

/// A small t for which `|t|^degree·factor(t)` is an odd number of halves of its last place.
fn half_places_away<T: Real>(random: &mut Random, degree: u32, factor: fn(f64) -> f64) -> f64 {
    let precision = T::PRECISION as i32;
    let exponent = random.between(2 - precision / (degree as i32 - 1), 2 - precision / 4);
    let start = random.in_binade::<f64>(exponent);
    let (start, half) = (random.signed(start), scaled::<f64>(1.0, exponent - precision));
    let power = (0..degree).fold(1.0, |power, _| power * start.abs());
    let distance = ((power * factor(start) / half) as u64 | 1) as f64 * half;
    let step = |t: f64| Float::with_val(53, distance / factor(t)).root(degree).to_f64().copysign(t);
    (0..4).fold(start, |t, _| step(t))
}

fn add_powers<T: Real>(groups: &mut Groups<T>, exponent: fn(f64) -> T) {
    let (one, precision) = (T::of(1.0), T::PRECISION as i32);
    let beside_one = |random: &mut Random| {
        let choices = [one + short(random), near(random, one)];
        random.pick(&choices)
    };
    groups.draw("base beside a power of two", |random| {
        let usual = random.pick(&[0.5, 1.5, -1.0, -0.5, 2.0, 3.0, -2.0, 0.1, 2.4, 1.0 / 3.0, 1.0]);
        let any: f64 = scaled(short_integer(random, 6) as f64, random.between(-12, 22));
        let choices = [usual, usual, random.signed(any), near(random, T::of(usual)).wide()];
        let y = random.pick(&choices);
        let at_limit = (f64::from(limit::<T>(random)) / y) as i32;
        let at_limit = at_limit.clamp(T::MIN_EXPONENT, T::MAX_EXPONENT) + random.between(-2, 2);
        let choices = [0, 0, random.between(-30, 30), at_limit];
        let x: T = scaled(beside_one(random).wide(), random.pick(&choices));
        [if random.one_in(4) { -x } else { x }, exponent(y)]
    });
    groups.draw("terms that cancel at a midpoint", |random| {
        let x = beside_one(random);
        let y = precise(to_midpoint::<T>(random, -8)).ln_1p() / precise(x.wide()).ln();
        [x, exponent(beside(random, T::of(y.to_f64())).wide())]
    });

    // x = root^(2^k) and y = n/2^k. Where no odd root gives a tie, the power just misses being one.
    groups.draw("ties of every degree", |random| {
        let n = random.between(2, precision * 2 / 3);
        let bits = random.uniform(precision.into(), (precision + 1).into()) / f64::from(n);
        let root = (precise(bits).exp2().to_f64() as u64 | 1).max(3);
        let fits = |k: &i32| root.checked_pow(1 << k).is_some_and(|x| x >> precision == 0);
        let k = (0..=random.between(0, 5)).rev().find(fits).expect("the root itself fits");
        let at_limit = (limit::<T>(random) - precision) / n + random.between(-1, 2);
        let shift = random.pick(&[0, -(root.ilog2() as i32), at_limit, at_limit]);
        // With one more factor of 2, the base is no square.
        let x: T = scaled(root.pow(1 << k) as f64, (shift << k) + i32::from(random.one_in(8)));
        [if random.one_in(4) { -x } else { x }, exponent(f64::from(n) / f64::from(1 << k))]
    });
}

fn add_legs<T: Real>(groups: &mut Groups<T>) {
    let precision = T::PRECISION as i32;
    // Scales legs of which the larger is about 1.
    let at_any_size = |random: &mut Random, legs: [f64; 2]| {
        let anywhere = random.between(T::MIN_EXPONENT, T::MAX_EXPONENT);
        let bottom = T::MIN_EXPONENT + random.between(-4, precision / 2 + 4);
        let top = T::MAX_EXPONENT - random.between(0, 2);
        let shift = random.pick(&[0, anywhere, bottom, top]);
        shuffled(random, legs.map(|leg| scaled::<T>(leg, shift)))
    };
    groups.draw("short legs", |random| {
        let (steps, digits) = (short::<T>(random), short_integer(random, 6));
        let short_large = scaled(digits as f64, -(digits.ilog2() as i32));
        let large = random.pick(&[1.0, 1.0, short_large, (T::of(1.0) + steps).wide()]);
        let legs = [large, short::<T>(random).wide()];
        at_any_size(random, legs)
    });
    // For odd a and b, the legs k(b² − a²)/2 and kab have the odd hypotenuse k(b² + a²)/2.
    groups.draw("ties of any shape", |random| {
        let (k, a) = (random.pick(&[1_u64, 3]), short_integer(random, precision / 2 - 2) | 1);
        let b = scaled::<f64>(random.uniform(2.0, 3.8) / k as f64, precision).sqrt() as u64 | 1;
        let [large, small] = [(b * b - a * a) / 2, a * b].map(|leg| (k * leg) as f64);
        let small = beside(random, scaled::<T>(small, -precision));
        at_any_size(random, [scaled(large, -precision), small.wide()])
    });
    groups.draw("legs that cancel at a midpoint", |random| {
        let large = random.in_binade::<T>(0).wide();
        let midpoint = precise(large) + to_midpoint::<T>(random, -2).abs();
        let small = (midpoint.square() - precise(large).square()).sqrt();
        let small = beside(random, T::of(small.to_f64()));
        at_any_size(random, [large, small.wide()])
    });
}
