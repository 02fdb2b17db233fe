//! Aimed inputs for the normal distribution and the error function's relatives: their tails, and
//! the places where one method hands over to the next.

use super::{Groups, integer, near, scaled, table_boundary};
use halfulp_catalog::Distribution::{Binades, Uniform};
use halfulp_catalog::{Random, Real};

pub fn add<T: Real>(base: &str, groups: &mut Groups<T>) {
    match base {
        "erfinv" => add_gaps(groups, |random, gap| random.signed(T::of(1.0 - gap))),
        "erfcinv" => add_gaps(groups, |random, gap| T::of(random.pick(&[gap, gap, 2.0 - gap]))),
        "ndtri" => add_gaps(groups, |random, gap| T::of(random.pick(&[gap, gap, 2.0 - gap]) / 2.0)),
        _ => add_tails(groups),
    }
}

/// For an inverse, given the argument whose distance from a pole of erfinv is the gap.
fn add_gaps<T: Real>(groups: &mut Groups<T>, argument: fn(&mut Random, f64) -> T) {
    let depths = [("central gaps", -16), ("small gaps", -54), ("any gaps", T::LEAST_EXPONENT)];
    for (name, least) in depths {
        groups.draw(name, |random| {
            let gap = random.draw(Binades(least, 0));
            [argument(random, gap)]
        });
    }
    groups.draw("borders of rows", |random| {
        let gap = scaled(table_boundary(random), random.between(-16, -1));
        let border = argument(random, gap);
        [near(random, border)]
    });
    groups.draw("near the zero", |random| {
        let distance: f64 = random.draw(Binades(-54, -5));
        [argument(random, 1.0 - distance)]
    });
}

fn add_tails<T: Real>(groups: &mut Groups<T>) {
    groups.draw("both tails", |random| [random.draw(Uniform(-45.0, 45.0))]);
    groups.draw("ends of methods", |random| {
        let end = T::of(random.pick(&[8.5, 12.875, 14.5, 33.875, 38.625, 176.0]));
        let size = near(random, end);
        [random.signed(size)]
    });
    // Such a number's square is often a midpoint, and −x²/2 is nearly all of `log_ndtr`.
    groups.draw("squares on midpoints", |random| {
        let odd = integer(random, T::PRECISION as i32 / 2 + 1) | 1;
        let most = random.pick(&[40, T::MAX_EXPONENT / 2]);
        [-scaled::<T>(odd as f64, random.between(-5, most))]
    });
}
