//! The values at which C23 Annex F, or the format, makes a special case.

use crate::{Case, Function, Kind, Real};

/// Zeros, infinities, NaN, ones and the ends of the format: few enough to combine in every way.
pub fn essential_values<T: Real>() -> Vec<T> {
    let infinity = T::of(f64::INFINITY);
    let sizes = [T::of(0.0), T::with_bits(1), T::of(1.0), infinity.stepped(-1), infinity];
    sizes.into_iter().flat_map(|size| [size, -size]).chain([T::of(f64::NAN)]).collect()
}

/// The [`essential_values`], more kinds of NaN, and the numbers at which parity or a domain changes.
pub fn special_values<T: Real>() -> Vec<T> {
    let (one, min_normal) = (T::of(1.0), T::power_of_two(T::MIN_EXPONENT));
    let integral = T::power_of_two(T::PRECISION as i32 - 1);
    let sizes = [0.25, 0.5, 1.5, 2.0, 2.5, 3.0, 10.0].map(T::of).into_iter().chain([
        min_normal.stepped(-1),
        min_normal,
        one.stepped(-1),
        one.stepped(1),
        integral.stepped(-1),
        integral,
        integral.stepped(1),
        (integral + integral).stepped(-1),
        integral + integral,
        T::power_of_two(64),
        // A signalling NaN, and one with every bit set.
        T::with_bits(T::INFINITY_BITS + 1),
        T::with_bits(T::SIGN - 1),
    ]);
    essential_values().into_iter().chain(sizes.flat_map(|size| [size, -size])).collect()
}

/// Every combination of `values` as the function's arguments, with the special `i32`s.
pub fn combinations<T: Real>(function: &Function<T>, values: &[T]) -> Vec<Case<T>> {
    // An `f32` cannot hold 2^24 + 1, and so would lose its parity.
    let sizes = [1, 2, 3, (1 << 24) + 1, i32::MAX];
    let integers = sizes.into_iter().flat_map(|n| [n, -n]).chain([0, i32::MIN]);
    let integers: Vec<T> = integers.map(T::carrying).collect();

    let mut cases = vec![Case::default()];
    for (place, kind) in function.arguments.iter().enumerate() {
        let choices = if *kind == Kind::Float { values } else { &integers };
        let with = |mut case: Case<T>, value| {
            case[place] = value;
            case
        };
        cases =
            cases.iter().flat_map(|&case| choices.iter().map(move |&x| with(case, x))).collect();
    }
    cases
}
