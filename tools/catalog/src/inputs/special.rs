//! Zeros, infinities, NaN, domain errors, overflow, subnormals, and tiny arguments.

use super::{Collection, InputKind::Special, Values, largest, normal};
use crate::Distribution::SignedBinades;
use crate::{Random, Range, Real};

pub fn add_to<T: Real>(all: &mut Collection<T>) {
    let (arguments, precision) = (all.arguments, T::PRECISION as i32);
    let binades = |low, high| move |random: &mut Random| random.draw::<T>(SignedBinades(low, high));
    let subnormal = |random: &mut Random| {
        Range::Subnormal.draw::<T>(arguments.everyday, random)[arguments.first_float()]
    };

    // These come alone, and sprinkled among everyday arguments.
    let common: [(&str, Values<T>); 8] = [
        ("zero", &|_| T::of(0.0)),
        ("inf", &|_| T::of(f64::INFINITY)),
        ("-inf", &|_| T::of(f64::NEG_INFINITY)),
        ("nan", &|_| T::of(f64::NAN)),
        ("subnormal", &subnormal),
        ("tiny", &binades(T::MIN_EXPONENT, -precision)),
        ("negative", &|random| T::of(random.uniform(-100.0, -1.0))),
        ("sentinels", &|random| random.signed(largest::<T>())),
    ];
    let places: Vec<_> = arguments.floats().collect();
    for (name, values) in common {
        all.add_values(Special, name, values);
        // Sparse data, masks and missing values come in any share.
        let is_frequent = matches!(name, "zero" | "-inf" | "nan");
        for &percent in if is_frequent { &[1, 5, 10, 50][..] } else { &[1, 10] } {
            all.add(Special, &format!("{percent}%-{name}"), |random| {
                let mut case = arguments.everyday(random);
                if random.one_in(100 / percent) {
                    case[random.pick(&places)] = values(random);
                }
                case
            });
        }
    }

    let mut add = |name: &str, values: Values<T>| all.add_values(Special, name, values);
    add("-zero", &|_| T::of(-0.0));
    // A softmax mask holds this.
    add("-1e30", &|_| T::of(-1e30));
    add("all-normal", &binades(T::MIN_EXPONENT, T::MAX_EXPONENT + 1));
    add("small", &binades(-60, -30));
    add("large", &binades(5, 10));
    add("millions", &binades(17, 27));
    add("huge", &binades(precision, T::MAX_EXPONENT + 1));
    // The low part of a product with one of these is subnormal.
    add("barely-normal", &binades(T::MIN_EXPONENT, T::MIN_EXPONENT + precision));
    for power in [2, 3, 4, 5, 6, 8] {
        let (low, high) = (T::LEAST_EXPONENT / power, T::MIN_EXPONENT / power);
        add(&format!("subnormal-power-{power}"), &binades(low, high));
    }
    let half = T::MIN_EXPONENT / 2;
    add("barely-normal-square", &binades(half, half + precision));

    all.add(Special, "gaussian", |random| {
        arguments.with(random, |_, random| Some(T::of(normal(random))))
    });
    subnormal_results(all);
}

/// Arguments of moderate size at which the function all but underflows, if it has any.
fn subnormal_results<T: Real>(all: &mut Collection<T>) {
    let (mut random, least_normal) = (Random::new(1), T::power_of_two(T::MIN_EXPONENT).wide());
    let mut draw = || all.arguments.with(&mut random, |_, r| Some(r.draw(SignedBinades(0, 11))));
    let found: Vec<_> = (0..1 << 15)
        .map(|_| draw())
        .filter(|&case| {
            let size = (all.function.scalar)(case)[0].wide().abs();
            size > 0.0 && size < least_normal
        })
        .collect();
    if !found.is_empty() {
        all.add(Special, "subnormal-results", |random| random.pick(&found));
    }
}
