//! Pairs of arguments that were computed from one number, so that a function of both may cancel or
//! come out almost exact.

use super::InputKind::{FewBits, Ordinary};
use super::{Collection, integer};
use crate::Distribution::Binades;
use crate::{Random, Real};
use std::f64::consts::{E, LN_2};

/// A second argument, from the first.
type Partner<T> = fn(T) -> T;

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    log_probabilities(all);

    let arguments = all.arguments;
    let partners: [(&str, Partner<T>); 5] = [
        ("same", |x| x),
        ("opposite", |x| -x),
        ("neighbour", |x| x.stepped(1)),
        ("complement", |x| T::of(1.0) - x),
        ("reciprocal", |x| T::of(1.0) / x),
    ];
    for (name, partner) in partners {
        all.add_pairs(Ordinary, &format!("x:{name}"), |random| {
            let x = arguments.everyday::<T>(random)[0];
            (x, partner(x))
        });
    }
    all.add_pairs(Ordinary, "sin:cos", |random| {
        let (sin, cos) = halfulp::sincos(integer::<f64>(random, -360, 360).to_radians());
        (T::of(sin), T::of(cos))
    });
    for (name, base) in [("2", 2.0), ("e", E), ("10", 10.0)] {
        all.add_pairs(Ordinary, &format!("{name}:its-logarithms"), |random| {
            (T::of(base), T::of(halfulp::log(integer(random, 1, 1000)) / halfulp::log(base)))
        });
    }
}

/// The logarithms of p and of 1 − p, whose exponentials add up to 1 but for the roundings.
fn log_probabilities<T: Real>(all: &mut Collection<T>) {
    let mut add = |name: &str, logarithms: &dyn Fn(&mut Random) -> (f64, f64)| {
        all.add_pairs(FewBits, name, |random| {
            let (first, second) = logarithms(random);
            (T::of(first), T::of(second))
        });
    };
    let of_probability = |p: f64| (halfulp::log(p), halfulp::log1p(-p));
    add("log-p:log-1-p", &|random| of_probability(random.uniform(0.0, 1.0)));
    add("log-tiny-p:log-1-p", &|random| {
        of_probability(random.draw::<T>(Binades(T::LEAST_EXPONENT, T::LEAST_EXPONENT / 2)).wide())
    });
    add("log_ndtr-both-tails", &|random| {
        let x = random.uniform(-10.0, 10.0);
        (halfulp::log_ndtr(x), halfulp::log_ndtr(-x))
    });

    // Two logits are so far apart that p is 2 to a power between these.
    let precision = T::PRECISION as i32;
    for (name, low, high) in [
        ("sure", -2 * precision, -precision),
        ("very-sure", T::MIN_EXPONENT, -2 * precision),
        ("barely-normal", T::MIN_EXPONENT, T::MIN_EXPONENT + precision),
        ("subnormal", T::LEAST_EXPONENT, T::MIN_EXPONENT),
    ] {
        add(&format!("log-softmax-{name}"), &|random| {
            let gap = T::of(-LN_2 * random.uniform(low.into(), high.into())).wide();
            (-halfulp::softplus(-gap), -halfulp::softplus(gap))
        });
    }
}
