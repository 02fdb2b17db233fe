//! Arguments whose results are often exact, or exactly between two numbers.

use super::few_bits::power_of_ten;
use super::{Collection, InputKind::Exact, Values, integer};
use crate::{Kind, Random, Range, Real};

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    let everyday = all.arguments.everyday;
    all.add(Exact, "integers", |random| Range::Integral.draw(everyday, random));

    let mut add = |name: &str, values: Values<T>| all.add_values(Exact, name, values);
    add("1", &|_| T::of(1.0));
    // 10^23 lies halfway between two `f64`s.
    add("23", &|_| T::of(23.0));
    add("0-to-30", &|random| integer(random, 0, 30));
    add("halves", &|random| integer::<T>(random, -1000, 1000) / T::of(2.0));
    add("squares", &|random| T::of(random.between(1, 1000).pow(2).into()));
    add("cubes", &|random| T::of(random.between(-250, 250).pow(3).into()));
    add("powers-of-2", &|random| T::power_of_two(random.between(-60, 12)));
    add("powers-of-10", &|random| T::of(power_of_ten(random.between(0, 22))));
    add("least-exponents", &|random| integer(random, T::LEAST_EXPONENT - 2, T::LEAST_EXPONENT + 2));

    triangles(all);
    powers(all);
}

/// The legs of right triangles with a rational hypotenuse.
fn triangles<T: Real>(all: &mut Collection<T>) {
    for (name, parts) in [("integers", 1.0), ("tenths", 10.0), ("hundredths", 100.0)] {
        for (a, b) in [(3.0, 4.0), (5.0, 12.0)] {
            all.add_pairs(Exact, &format!("{a}x:{b}x-{name}"), |random| {
                let x = integer::<T>(random, 1, 1000) / T::of(parts);
                (T::of(a) * x, T::of(b) * x)
            });
        }
    }
    // For an odd k in this range, 3k and 4k fit the format, and 5k needs one bit more.
    let limit = T::power_of_two(T::PRECISION as i32).wide();
    all.add_pairs(Exact, "3x:4x-ties", |random| {
        let k = odd(random, limit / 5.0, limit / 3.0);
        (T::of(3.0 * k), T::of(4.0 * k))
    });
}

fn powers<T: Real>(all: &mut Collection<T>) {
    let second: fn(i32) -> T = match all.arguments.kinds {
        [Kind::Float, Kind::Float] => |n| T::of(n.into()),
        [Kind::Float, Kind::Integer] => T::carrying,
        _ => return,
    };
    // An odd number whose power has one bit more than the format.
    let tie = |random: &mut Random, exponent: i32| {
        let root = |bits: u32| halfulp::exp2(f64::from(bits) / f64::from(exponent));
        odd(random, root(T::PRECISION), root(T::PRECISION + 1))
    };
    let mut add = |name: &str, exponent: i32, bases: Values<T>| {
        all.add(Exact, name, |random| [bases(random), second(exponent), T::default()]);
    };
    for exponent in [2, 3, 4, 5] {
        let ties = |random: &mut Random| {
            let size = T::of(tie(random, exponent));
            random.signed(size)
        };
        add(&format!("ties:{exponent}"), exponent, &ties);
        add(&format!("ties:={exponent}"), exponent, &ties);
    }
    for exponent in [-2, 3, 4] {
        let halves = |random: &mut Random| integer::<T>(random, 1, 1000) / T::of(2.0);
        add(&format!("halves:{exponent}"), exponent, &halves);
    }
    all.add_pairs(Exact, "ties:1.5", |random| {
        let root = tie(random, 3);
        (T::of(root * root), T::of(1.5))
    });
}

/// An odd integer within 1 of the interval.
fn odd(random: &mut Random, low: f64, high: f64) -> f64 {
    (random.uniform(low, high) as u64 | 1) as f64
}
