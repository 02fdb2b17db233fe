//! The exact operations, against MPFR and against the `libm` crate.

use halfulp::internals::sqrt_in_integers;
use halfulp_catalog::Distribution::SignedBinades;
use halfulp_catalog::{Random, Real, special_values};
use halfulp_check::nearest;
use rug::Float;
use std::fmt::Debug;

/// Enough that a difference of floats is exact.
const PRECISION: u32 = 2200;

fn exact<T: Real>(x: T) -> Float {
    // `copysign` reads even a NaN's sign.
    let size = Float::with_val(PRECISION, x.wide()).abs();
    if x.bits() & T::SIGN == 0 { size } else { -size }
}

/// Special values, every power of two, and numbers of every size near and between integers.
fn values<T: Real>() -> Vec<T> {
    let mut random = Random::new(1);
    let mut centres: Vec<T> = (T::LEAST_EXPONENT..=T::MAX_EXPONENT).map(T::power_of_two).collect();
    for _ in 0..2000 {
        let x: T = random.draw(SignedBinades(-2, T::PRECISION as i32 + 2));
        let any = random.draw(SignedBinades(T::LEAST_EXPONENT, T::MAX_EXPONENT + 1));
        centres.extend([x, T::of((2.0 * x.wide()).round() / 2.0), any]);
    }
    let around = centres.iter().flat_map(|x| [-1, 0, 1].map(|steps| x.stepped(steps)));
    around.flat_map(|x| [x, -x]).chain(special_values()).collect()
}

/// Pairs of special values, and pairs that are unrelated, close, or in a ratio of halves.
fn pairs<T: Real>() -> Vec<(T, T)> {
    let (mut random, values, special) = (Random::new(2), values::<T>(), special_values::<T>());
    let mut pairs: Vec<_> =
        special.iter().flat_map(|&x| special.iter().map(move |&y| (x, y))).collect();
    for _ in 0..10_000 {
        let (x, y) = (random.pick(&values), random.pick(&values));
        let halves = T::of(f64::from(random.between(-20, 20)) / 2.0);
        let near = x * random.draw(SignedBinades(-3, 3));
        pairs.extend([(x, y), (x, near), (x * halves, x), (x, random.pick(&special))]);
    }
    pairs
}

#[track_caller]
fn assert_rounds<T: Real>(result: T, exact: &Float, arguments: impl Debug) {
    let expected: T = nearest(exact);
    assert!(result.same(expected), "{arguments:?} gave {result:?}, not {expected:?}");
}

fn unary<T: Real>(function: fn(T) -> T, reference: fn(Float) -> Float) {
    values().into_iter().for_each(|x| assert_rounds(function(x), &reference(exact(x)), x));
}

fn binary<T: Real>(function: fn(T, T) -> T, reference: fn(Float, &Float) -> Float) {
    for (x, y) in pairs() {
        assert_rounds(function(x, y), &reference(exact(x), &exact(y)), (x, y));
    }
}

/// Of +0 and −0, `fmax` and `fmin` may return either.
fn with_either_zero<T: Real>(function: fn(T, T) -> T, reference: fn(Float, &Float) -> Float) {
    for (x, y) in pairs() {
        let result = function(x, y);
        if x.wide() == 0.0 && y.wide() == 0.0 {
            assert!(result.same(x) || result.same(y), "{x:?} and {y:?} gave {result:?}");
        } else {
            assert_rounds(result, &reference(exact(x), &exact(y)), (x, y));
        }
    }
}

fn unless_nan(x: Float, y: &Float, operation: fn(Float, &Float) -> Float) -> Float {
    if x.is_nan() || y.is_nan() { x + y } else { operation(x, y) }
}

fn splits_at_the_point<T: Real>(modf: fn(T) -> (T, T)) {
    for x in values() {
        let (fraction, whole) = modf(x);
        // MPFR's `fract` of an infinity is NaN, where C has zero.
        let finite = if exact(x).is_infinite() { exact(x).recip() } else { exact(x) };
        assert_rounds(fraction, &finite.fract(), x);
        assert_rounds(whole, &exact(x).trunc(), x);
    }
}

fn splits_off_the_exponent<T: Real>(frexp: fn(T) -> (T, i32)) {
    for x in values() {
        let ((fraction, exponent), expected) = (frexp(x), exact(x).get_exp().unwrap_or(0));
        assert_rounds(fraction, &(exact(x) >> expected), x);
        assert_eq!(exponent, expected, "{x:?}");
    }
}

fn gives_the_exponent<T: Real>(ilogb: fn(T) -> i32) {
    for x in values() {
        let special = if exact(x).is_infinite() { i32::MAX } else { i32::MIN };
        assert_eq!(ilogb(x), exact(x).get_exp().map_or(special, |exponent| exponent - 1), "{x:?}");
    }
}

fn scales<T: Real>(ldexp: fn(T, i32) -> T) {
    let mut random = Random::new(3);
    for x in values() {
        let exponent = exact(x).get_exp().unwrap_or(0);
        let to_subnormal = random.between(T::LEAST_EXPONENT - 2, T::MIN_EXPONENT + 2) - exponent;
        let to_overflow = T::MAX_EXPONENT + random.between(0, 2) - exponent;
        for n in [0, to_subnormal, to_overflow, random.between(-2500, 2500), i32::MIN, i32::MAX] {
            assert_rounds(ldexp(x, n), &(exact(x) << n), (x, n));
        }
    }
}

fn gives_remainder_and_quotient<T: Real>(remquo: fn(T, T) -> (T, i32)) {
    for (x, y) in pairs() {
        let ((rest, quotient), (expected, bits)) =
            (remquo(x, y), exact(x).remainder_quo31(&exact(y)));
        assert_rounds(rest, &expected, (x, y));
        assert!(expected.is_nan() || quotient == bits, "{x:?} and {y:?} gave {quotient}");
    }
}

/// A step of the smallest subnormal, rounded away from `x`.
fn steps_toward<T: Real>(nextafter: fn(T, T) -> T) {
    use rug::float::Round::{Down, Up};
    for (x, y) in pairs() {
        let next = match exact(x).partial_cmp(&exact(y)) {
            None => exact(x) + exact(y),
            Some(std::cmp::Ordering::Equal) => exact(y),
            Some(order) => {
                let (step, round) = if order.is_lt() { (1, Up) } else { (-1, Down) };
                // In MPFR's wider range, an infinity's place is taken by the next power of two.
                let end = Float::with_val(2, 2) << T::MAX_EXPONENT;
                let start = exact(x).clamp(&-end.clone(), &end);
                let sum = start + exact(T::with_bits(1)) * step;
                let next = Float::with_val_round(T::PRECISION, sum, round).0;
                if next.is_zero() { next.copysign(&exact(x)) } else { next }
            }
        };
        assert_rounds(nextafter(x, y), &next, (x, y));
    }
}

macro_rules! tests {
    ($($double:ident, $single:ident: $check:ident $(, $reference:expr)?;)*) => {$(
        #[test]
        fn $double() {
            $check::<f64>(halfulp::$double $(, $reference)?);
        }

        #[test]
        fn $single() {
            $check::<f32>(halfulp::$single $(, $reference)?);
        }
    )*};
}

tests! {
    ceil, ceilf: unary, Float::ceil;
    floor, floorf: unary, Float::floor;
    rint, rintf: unary, Float::round_even;
    round, roundf: unary, Float::round;
    roundeven, roundevenf: unary, Float::round_even;
    trunc, truncf: unary, Float::trunc;
    modf, modff: splits_at_the_point;

    fmod, fmodf: binary, |x, y| x % y;
    remainder, remainderf: binary, Float::remainder;
    remquo, remquof: gives_remainder_and_quotient;

    copysign, copysignf: binary, Float::copysign;
    fabs, fabsf: unary, Float::abs;
    frexp, frexpf: splits_off_the_exponent;
    ilogb, ilogbf: gives_the_exponent;
    ldexp, ldexpf: scales;
    scalbn, scalbnf: scales;
    nextafter, nextafterf: steps_toward;

    fdim, fdimf: binary, Float::positive_diff;
    fmax, fmaxf: with_either_zero, Float::max;
    fmin, fminf: with_either_zero, Float::min;
    fmaximum, fmaximumf: binary, |x, y| unless_nan(x, y, Float::max);
    fminimum, fminimumf: binary, |x, y| unless_nan(x, y, Float::min);
    fmaximum_num, fmaximum_numf: binary, Float::max;
    fminimum_num, fminimum_numf: binary, Float::min;
}

/// As text, results differ exactly if their bits do and they are not both NaN.
fn agree<A: Copy + Debug, R: Debug>(name: &str, cases: &[A], functions: [&dyn Fn(A) -> R; 2]) {
    for &case in cases {
        let [ours, theirs] = functions.map(|function| format!("{:?}", function(case)));
        assert_eq!(ours, theirs, "{name} of {case:?}");
    }
}

fn with_exponents<T: Real>() -> Vec<(T, i32)> {
    let mut random = Random::new(4);
    values()
        .into_iter()
        .map(|x| (x, random.between(-3, 3) * T::MAX_EXPONENT / 2 + random.between(-60, 60)))
        .collect()
}

#[test]
fn results_are_those_of_the_libm_crate() {
    macro_rules! compare {
        ($cases:expr, $arguments:pat => $call:tt: $($name:ident)*) => {
            let cases = $cases;
            $(agree(
                stringify!($name),
                &cases,
                [&|$arguments| halfulp::$name $call, &|$arguments| libm::$name $call],
            );)*
        };
    }
    compare!(values(), x => (x): ceil fabs floor frexp ilogb modf rint round roundeven trunc);
    compare!(values(), x => (x):
        ceilf fabsf floorf frexpf ilogbf modff rintf roundf roundevenf truncf);
    compare!(with_exponents(), (x, n) => (x, n): ldexp scalbn);
    compare!(with_exponents(), (x, n) => (x, n): ldexpf scalbnf);
    compare!(pairs(), (x, y) => (x, y):
        copysign fdim fmax fmaximum fmaximum_num fmin fminimum fminimum_num
        fmod nextafter remainder remquo);
    compare!(pairs(), (x, y) => (x, y):
        copysignf fdimf fmaxf fmaximumf fmaximum_numf fminf fminimumf fminimum_numf
        fmodf nextafterf remainderf remquof);
}

/// It serves the targets without `std` or an instruction. Two binades hold every significand.
#[test]
fn the_square_root_in_integers_is_the_instruction_s() {
    let mut random = Random::new(5);
    let singles = (1.0_f32.to_bits()..4.0_f32.to_bits()).map(f32::from_bits);
    for x in singles.chain(values()) {
        assert!(sqrt_in_integers(x).same(x.sqrt()), "{x:?}");
    }
    // The float nearest to a midpoint's square has a root next to that midpoint.
    let beside_midpoints = (0..1_000_000).map(|_| {
        let root = random.uniform(1.0, 2.0);
        root.mul_add(root, root * f64::EPSILON)
    });
    for x in beside_midpoints.chain(values()) {
        assert!(sqrt_in_integers(x).same(x.sqrt()), "{x:?}");
    }
}
