//! The accurate paths of `pown`, `rootn` and `compoundn` round correctly for every `i64`, as the C
//! library needs.

use halfulp::bindings::long_order;
use halfulp::internals::Format;
use halfulp_catalog::Distribution::SignedBinades;
use halfulp_catalog::{Random, Real};
use rug::Float;

const TRIALS: usize = 400;

/// `base` draws an argument for an n, and `exponent` gives the logarithm of the result's size.
fn check<T: Real + Format>(
    accurate: fn(f64, i64) -> T,
    base: fn(&mut Random, i64) -> T,
    exponent: fn(Float, i64) -> Float,
    is_odd_in_x: bool,
) {
    let mut random = Random::new(1);
    for _ in 0..TRIALS {
        let any = random.bits() as i64 >> random.between(0, 31);
        let n = random.pick(&[any, any, any, any, any | 1, i64::MAX, i64::MIN]);
        let x = base(&mut random, n).wide();
        let size = exponent(Float::with_val(400, x), n).exp();
        let exact = if is_odd_in_x && x < 0.0 && n % 2 != 0 { -size } else { size };
        let (result, expected) = (accurate(x, n), halfulp_check::nearest::<T>(&exact));
        assert!(result.same(expected), "at {x:e} and {n}: {result:?}, not {expected:?}");
    }
}

/// A rate whose nth power is anywhere from zero to infinity.
fn rate<T: Real>(random: &mut Random, n: i64) -> f64 {
    random.uniform(-0.8, 0.8) * f64::from(T::MAX_EXPONENT) / n as f64
}

fn check_all<T: Real + Format>() {
    let beside_one = |random: &mut Random, n| {
        let size = T::of(1.0 + rate::<T>(random, n)).stepped(random.between(-1, 1).into());
        random.signed(size)
    };
    check(long_order::pown, beside_one, |x, n| x.abs().ln() * n, true);
    let any = |random: &mut Random, n| {
        let x: T = random.draw(SignedBinades(T::LEAST_EXPONENT, T::MAX_EXPONENT + 1));
        if n % 2 == 0 { x.magnitude() } else { x }
    };
    check(long_order::rootn, any, |x, n| x.abs().ln() / n, true);
    let small = |random: &mut Random, n| T::of(rate::<T>(random, n));
    check(long_order::compoundn, small, |x, n| x.ln_1p() * n, false);
}

#[test]
fn doubles() {
    check_all::<f64>();
}

#[test]
fn singles() {
    check_all::<f32>();
}
