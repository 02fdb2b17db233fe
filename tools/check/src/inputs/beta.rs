//! Aimed inputs for the logarithm of the beta function.

use super::few_bits::short;
use super::gamma::bisect;
use super::log_sums::in_any_order;
use super::{Groups, near};
use halfulp_catalog::Distribution::{Binades, SignedBinades, Uniform};
use halfulp_catalog::{Random, Real};

pub fn add<T: Real>(groups: &mut Groups<T>) {
    let (any, large) = (Binades(T::LEAST_EXPONENT, T::MAX_EXPONENT + 1), Binades(7, 70));
    for (name, first, second) in [
        ("ends of the table", Uniform(0.0, 300.0), Uniform(100.0, 300.0)),
        ("one argument large", SignedBinades(-10, 10), large),
        ("one argument huge", SignedBinades(-10, 10), Binades(70, T::MAX_EXPONENT + 1)),
        ("both large", large, large),
        ("both huge", Binades(100, 127), Binades(100, 127)),
        (
            "near overflow",
            Binades(T::MAX_EXPONENT - 3, T::MAX_EXPONENT + 1),
            Binades(T::MAX_EXPONENT - 6, T::MAX_EXPONENT + 1),
        ),
        ("one argument tiny", SignedBinades(T::LEAST_EXPONENT, -40), SignedBinades(-8, 24)),
        ("both tiny", SignedBinades(-126, -100), SignedBinades(-126, -100)),
        ("any sizes", any, any),
        ("either sign", Uniform(-10.0, 10.0), Uniform(-10.0, 10.0)),
        ("either sign, further out", Uniform(-600.0, 600.0), Uniform(-600.0, 600.0)),
        ("far to the left", SignedBinades(-10, 52), SignedBinades(8, 52)),
    ] {
        groups.draw(name, |random| {
            let (x, y) = (random.draw(first), random.draw(second));
            in_any_order(random, x, y)
        });
    }
    let integer = |random: &mut Random| {
        let reach = random.pick(&[5, 400]);
        T::of(random.between(-reach, reach).into())
    };
    groups.draw("integers", |random| [integer(random), integer(random)]);
    groups.draw("near poles", |random| {
        let (pole, y) = (integer(random), random.draw(Uniform(-20.0, 20.0)));
        let x = near(random, pole);
        in_any_order(random, x, y)
    });
    groups.draw("sums near poles", |random| {
        let (pole, x): (T, T) = (integer(random), random.draw(SignedBinades(-30, 12)));
        let y = near(random, pole - x);
        in_any_order(random, x, y)
    });

    let one = T::of(1.0);
    groups.draw("near (1, 1)", |random| [near(random, one), near(random, one)]);
    groups.draw("either side of 1", |random| {
        let offset: T = random.draw(SignedBinades(-(T::PRECISION as i32), -4));
        [one + offset, near(random, one - offset)]
    });
    groups.draw("reciprocals near 1", |random| {
        let size = one + short(random);
        let x = random.signed(size);
        in_any_order(random, x, one)
    });
    groups.draw("sums near half the larger", |random| {
        let y: T = random.draw(SignedBinades(6, 54));
        let x = near(random, y / T::of(-2.0));
        in_any_order(random, x, y)
    });
    // The function itself finds its zeros here, but MPFR still judges the results.
    groups.draw("near zeros", |random| {
        let most = random.pick(&[2, 8, T::MAX_EXPONENT]);
        let y: T = random.draw(Binades(0, most));
        let zero = T::of(bisect(1.0, 0.0, |x| halfulp::betaln(x, y.wide())));
        let x = near(random, zero);
        in_any_order(random, x, y)
    });
    // Beside a pole the function is positive, and halfway to the next it often is not.
    groups.draw("near zeros at negative arguments", |random| {
        let (pole, y) = (f64::from(random.between(-12, -1)), T::of(random.uniform(-3.0, 8.0)));
        let zero = T::of(bisect(pole + 0.5, pole, |x| halfulp::betaln(x, y.wide())));
        let x = near(random, zero);
        in_any_order(random, x, y)
    });
}
