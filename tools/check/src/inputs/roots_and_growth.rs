//! Aimed inputs for `rootn` and `compoundn`.

use super::few_bits::{beside, precise, short, to_midpoint};
use super::several_arguments::{any, limit};
use super::{Groups, near, scaled, short_integer, table_boundary};
use crate::resized;
use halfulp_catalog::Distribution::{Binades, SignedBinades};
use halfulp_catalog::{Random, Real};

/// An `i32` of either sign, and of up to `bits` bits.
fn order(random: &mut Random, bits: i32) -> i32 {
    let size = short_integer(random, bits) as i32;
    random.pick(&[size, -size])
}

fn at_table_boundary<T: Real>(random: &mut Random) -> T {
    let boundary = scaled(table_boundary(random), random.between(-1, 0));
    near(random, boundary)
}

/// A number that is a few bits or a few places from `2^exponent`.
fn beside_power_of_two<T: Real>(random: &mut Random, exponent: i32) -> T {
    let choices = [T::of(1.0) + short(random), near(random, T::of(1.0))];
    scaled(random.pick(&choices).wide(), exponent)
}

pub fn add_roots<T: Real>(groups: &mut Groups<T>) {
    let precision = T::PRECISION as i32;
    for (name, bits) in [("low orders", 3), ("any order", 31)] {
        groups.draw(name, |random| [any(random), T::carrying(order(random, bits))]);
    }
    groups.draw("radicand at a table boundary", |random| {
        [at_table_boundary(random), T::carrying(order(random, 4))]
    });
    groups.draw("results at the limits", |random| {
        let n = random.pick(&[1, -1]);
        let exponent = n * limit::<T>(random) + random.between(-2, 2);
        [beside_power_of_two(random, exponent), T::carrying(n)]
    });
    groups.draw("exact roots", |random| {
        let n = random.between(2, precision / 2);
        let power = short_integer(random, precision / n).pow(n as u32);
        let shift = random.between(T::LEAST_EXPONENT, T::MAX_EXPONENT - precision) / n * n;
        [random.signed(scaled::<T>(power as f64, shift)), T::carrying(random.pick(&[n, -n]))]
    });
    for (name, bits) in [("beside a power of two", 3), ("high orders beside a power of two", 23)] {
        groups.draw(name, |random| {
            let (n, anywhere) =
                (order(random, bits), random.between(T::MIN_EXPONENT, T::MAX_EXPONENT + 1));
            let exponent = random.pick(&[0, anywhere / n * n, anywhere / n * n, anywhere]);
            let x: T = beside_power_of_two(random, exponent);
            [if random.one_in(4) { -x } else { x }, T::carrying(n)]
        });
    }
    groups.draw("powers of a midpoint", |random| {
        let n = order(random, 8);
        let x = (precise(to_midpoint::<T>(random, -12)).ln_1p() * n).exp();
        [beside(random, T::of(x.to_f64())), T::carrying(n)]
    });
}

pub fn add_growth<T: Real>(groups: &mut Groups<T>) {
    let (one, precision) = (T::of(1.0), T::PRECISION as i32);
    type Rate<T> = fn(&mut Random) -> T;
    let rates: [(_, Rate<T>); 5] = [
        ("large rates", |random| random.draw(Binades(0, T::MAX_EXPONENT / 2))),
        ("small rates", |random| random.draw(SignedBinades(-32, 0))),
        ("tiny rates", |random| random.draw(SignedBinades(-125, -26))),
        ("rates near -1", |random| near(random, T::of(-1.0))),
        ("base at a table boundary", |random| {
            at_table_boundary::<T>(random) - near(random, T::of(1.0))
        }),
    ];
    let reaching =
        |x: T, power: f64| T::carrying((power / precise(x.wide()).log2_1p().to_f64()) as i32);
    for (name, rate) in rates {
        groups.draw(name, |random| {
            let x = rate(random);
            let power = random.uniform((T::LEAST_EXPONENT - 2).into(), T::MAX_EXPONENT.into());
            [x, reaching(x, power)]
        });
    }
    groups.draw("low orders", |random| [any(random), T::carrying(order(random, 2))]);
    groups.draw("results at the limits", |random| {
        let n = order(random, 31);
        let x = (precise(limit::<T>(random).into()) / n).exp2_m1();
        [near(random, T::of(x.to_f64())), T::carrying(n)]
    });
    groups.draw("short rates", |random| [short(random), T::carrying(order(random, 23))]);
    groups.draw("base beside a power of two", |random| {
        let n = order(random, 3);
        let anywhere = random.between(0, T::MAX_EXPONENT + 1) / n.abs();
        let exponent = random.pick(&[-3, 1, precision, anywhere]) + random.between(-2, 2);
        [beside_power_of_two::<T>(random, exponent) - one, T::carrying(n)]
    });
    // The 1 that is added, or a few last places, can put the second term on a midpoint.
    groups.draw("base beside a short number", |random| {
        let n = random.between(2, 3);
        let short = short_integer(random, precision / n + 1) as f64;
        let exponents = [-(short.log2() as i32), random.between(-precision, 2 * precision)];
        let x: T = scaled(short, random.pick(&exponents));
        let choices = [x, near(random, x), near(random, x) - one];
        [random.pick(&choices), T::carrying(n)]
    });
    groups.draw("roots of a midpoint", |random| {
        let n = order(random, 23);
        let x = (precise(to_midpoint::<T>(random, -8)).ln_1p() / n).exp_m1();
        [beside(random, T::of(x.to_f64())), T::carrying(n)]
    });
    // Where the rate is huge, subtracting 1 changes nothing, and the power is just above a tie.
    groups.draw("ties of every degree", |random| {
        let most = random.pick(&[3, precision * 2 / 3]);
        let n = random.between(2, most);
        let bits = random.uniform(precision.into(), (precision + 1).into()) / f64::from(n);
        let root = (precise(bits).exp2().to_f64() as u64 | 1).max(3);
        let top = (T::MAX_EXPONENT - precision) / n;
        let bottom = (T::LEAST_EXPONENT - 1) / n;
        let choices = [0, -(root.ilog2() as i32), random.between(0, top), top, bottom];
        [scaled::<T>(root as f64, random.pick(&choices)) - one, T::carrying(n)]
    });
    // x^n is half the least subnormal, and the result is just under that.
    let threshold = T::LEAST_EXPONENT - 1;
    let orders = (threshold..-1).filter(|n| threshold % n == 0);
    let case = |n| resized([T::power_of_two(threshold / n), T::carrying(n)]);
    groups.add("powers on the threshold of underflow", orders.map(case).collect());
}
