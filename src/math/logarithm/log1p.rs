//! ln(1 + x), from the exact sum 1 + x.

use super::{double, of_special, single, tabled};
use crate::accurate;
use crate::math::support::*;

kernel! {
    pub struct Double<L: Doubles>, interleave 2;

    lead(x) -> double::SumKey<L> {
        double::SumKey::of(Sum::ordered(1.0, x))
    }

    main_path(_; key) {
        // From 2^53 on, the ordered sum is not exact. Sums that are not positive have a large e too.
        let reduced = key.reduce().0;
        reduced.quick().round().within(reduced.e.lt(53.0))
    }

    edge_path(x) {
        let one = Vector::splat(1.0);
        // Beside a huge x, the 1 is far inside the bound, and 1/x would underflow.
        let flushed = x.flush_tiny();
        let sum = Sum::ordered(flushed.max(one), x.lt(pow2(200)).keep(flushed.min(one)));
        let log = double::SumKey::of(sum).reduce().precise();

        // Three terms of the series are within 2^-80 of it, relatively: inside `log`'s budget.
        let small = x.abs().lt(pow2(-28));
        let t = small.keep(flushed);
        let series = Sum::new(t, (t * t) * t.mul_add(1.0 / 3.0, -0.5));
        let log = Estimate { value: Sum::select(small, series, log.value), scale: small.select(t, log.scale), ..log };
        log.round().or_else(sum.hi.is_positive_finite(), of_special(sum.hi)).or_else(x.abs().ge(pow2(-54)), x)
    }

    accurate_path(x) {
        accurate::log1p(x)
    }
}

#[inline(always)]
fn reduce<L: Singles>(x: Vector<L>) -> single::Reduced<L::Wide> {
    single::Reduced::of_wide(x.widen(), 1.0)
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    lead(x) -> single::Reduced<L::Wide> {
        reduce(x)
    }

    main_path(x; reduced) {
        if L::IS_FUSED_SCALAR {
            // From 2^-29 on, the sum is exact or huge.
            if x.abs().lt(pow2(-29)).all() {
                return Attempt::finished(x);
            }
            return tabled::ln(x.widen() + 1.0, 0.0).round_normal().within((x + 1.0).is_between(f32::MIN_NORMAL, f64::INFINITY));
        }
        // A subnormal result is x to within the error bound, so it narrows to x.
        let result = reduced.ln::<L>(0.0).round_normal();
        Attempt::new(result.value() | x.sign(), result.done & (x + 1.0).is_between(f32::MIN_NORMAL, f64::INFINITY))
    }

    edge_path(x) {
        let sum = x + 1.0;
        reduce(x).ln(0.0).round().or_else(sum.is_positive_finite(), of_special(sum)).except(x.eq(0.0), x)
    }

    accurate_path(x) {
        accurate::log1p(x)
    }
}
