//! Aimed inputs for the Bessel functions: their zeros, and the ends of their methods.

use super::{Groups, integer, near, short_integer};
use crate::resized;
use halfulp_catalog::Distribution::{Binades, Uniform};
use halfulp_catalog::{Function, Real};
use std::f64::consts::PI;

/// The float nearest to the positive zero with the given number, from 1, or one beside that.
fn zero(base: &str, number: u64) -> f64 {
    use halfulp::{j0, j1, y0, y1};

    let (offset, step): (f64, fn(f64) -> f64) = match base {
        "j0" => (-0.25, |x| j0(x) / j1(x)),
        "j1" => (0.25, |x| -j1(x) / j0(x)),
        "y0" => (-0.75, |x| y0(x) / y1(x)),
        _ => (-0.25, |x| -y1(x) / y0(x)),
    };
    (0..8).fold((number as f64 + offset) * PI, |x, _| x + step(x))
}

pub fn add<T: Real>(function: &Function<T>, groups: &mut Groups<T>) {
    let zero = |number| T::of(zero(function.base, number));
    let nearest = (1..=100).flat_map(|number| (-2..=2).map(move |k| zero(number).stepped(k)));
    groups.add("nearest to zeros", nearest.map(|x| resized([x])).collect());
    for (name, bits) in [("near the first zeros", 5), ("near zeros", 36)] {
        groups.draw(name, |random| {
            let zero = zero(short_integer(random, bits));
            [near(random, zero)]
        });
    }
    groups.draw("least by the phase", |random| [random.draw(Uniform(63.5, 80.0))]);
    groups.draw("few bits by the second stage", |random| {
        let bits = random.between(1, T::PRECISION as i32 / 2);
        let binade = if T::BITS == 64 { random.between(-29, -15) } else { random.between(-15, -7) };
        [T::of(integer(random, bits) as f64 * 2_f64.powi(binade + 1 - bits))]
    });
    groups.draw("largest by the series", |random| [random.draw(Binades(-8, -6))]);
}
