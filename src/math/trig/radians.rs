//! `sin`, `cos`, `sincos` and `tan`. The odd ones work on |x|, which keeps the sign of a zero.

use super::angle::{self, Angle, GUARD};
use super::double::{Bound, OnCircle};
use super::or_nan;
use super::single::{self, HalfTurns, REDUCTION_ERROR, SINE_ERROR};
use super::tabled::Point;
use crate::accurate;
use crate::math::support::*;

#[inline(always)]
fn moderate<L: Doubles>(x: Vector<L>, shifted: &Vector<L>) -> OnCircle<L> {
    OnCircle::new(Angle::quick(x.abs(), *shifted), shifted)
}

#[inline(always)]
fn any<L: Doubles>(x: Vector<L>) -> OnCircle<L> {
    let (angle, shifted) = Angle::any(x.abs().flush_tiny());
    OnCircle::new(angle, &shifted)
}

#[inline(always)]
fn sine<L: Doubles>(point: OnCircle<L>, x: Vector<L>, bound: Bound) -> Attempt<L> {
    point.sin(bound).round().flip_sign(x.sign())
}

#[inline(always)]
fn cosine<L: Doubles>(point: OnCircle<L>, _: Vector<L>, bound: Bound) -> Attempt<L> {
    point.cos(bound).round()
}

#[inline(always)]
fn tangent<L: Doubles>(point: OnCircle<L>, x: Vector<L>, _: Bound) -> Attempt<L> {
    point.tan().0.round().flip_sign(x.sign())
}

/// For an odd function, whose result is x when x is tiny.
#[inline(always)]
fn odd_edge<L: Doubles>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    or_nan(result, x).except(x.abs().lt(pow2(-27)), x)
}

// In f32, a subnormal result is x to within the error bound, so it narrows to x.

#[inline(always)]
fn of_remainder<L: Singles>(r: Vector<L::Wide>) -> WideEstimate<L> {
    WideEstimate::new(single::sinpi(r), SINE_ERROR + REDUCTION_ERROR)
}

#[inline(always)]
fn wide_sine<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    of_remainder(angle.for_sin())
}

#[inline(always)]
fn wide_cosine<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    of_remainder(angle.for_cos())
}

#[inline(always)]
fn wide_tangent<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    let (shifted, _, r) = angle.quadrant();
    single::tanpi_unsigned(shifted, r ^ (shifted << 63))
}

/// A result under 2^12 is at least 2^-13.7 from a pole, where r and r² are good to 2^-54 and 2^-56.
#[inline(always)]
fn tangent_of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
    let tangent = single::tanpi(r, 0.53 * pow2(-39)).round_normal();
    tangent.within(tangent.value().abs().lt(pow2(12)))
}

#[inline(always)]
fn sine_of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
    of_remainder(r).round_normal()
}

/// For a main path: x, or |x| where the sign of a zero would be lost.
#[inline(always)]
fn signed_if_free<L: Singles>(x: Vector<L>, odd: bool) -> Vector<L> {
    if odd && (L::IS_FUSED_SCALAR || !L::FUSED) { x.abs() } else { x }
}

/// The angle |x|, which is looked up only if some lane needs that.
#[inline(always)]
fn any_half_turns<L: Singles>(x: Vector<L>) -> HalfTurns<L::Wide> {
    let size = x.abs();
    if size.is_between(single::MODERATE, f64::INFINITY).any() {
        HalfTurns::any(size.widen())
    } else {
        HalfTurns::moderate(size.widen())
    }
}

macro_rules! of_radians {
    ($name:ident, odd: $odd:literal,
        double: $double:ident, $edge:ident, interleave $interleave:literal,
        single: $reduce:ident, $finish:ident, $single:ident, interleave $single_interleave:literal) => {
        pub mod $name {
            use super::*;

            kernel! {
                pub struct Double<L: Doubles>, interleave $interleave;

                lead(x) -> Vector<L> {
                    angle::shifted_radians(x.abs())
                }

                main_path(x; shifted) {
                    $double(moderate(x, shifted), x, Bound::Quick).within(GUARD.admits(x))
                }

                edge_path(x) {
                    $edge($double(any(x), x, Bound::Tight), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }

            kernel! {
                pub struct Single<L: Singles>, interleave $single_interleave;

                lead(x) -> Vector<L::Wide> {
                    HalfTurns::moderate(signed_if_free(x, $odd).widen()).$reduce()
                }

                main_path(x; r) {
                    let argument = signed_if_free(x, $odd);
                    let result = if L::IS_FUSED_SCALAR {
                        Point::of_radians(HalfTurns::moderate(argument.widen())).$name().round_normal()
                    } else {
                        $finish(*r)
                    };
                    result.flip_sign(x ^ argument).within(x.abs().lt(single::MODERATE))
                }

                edge_path(x) {
                    let result = $single(any_half_turns(x)).round();
                    or_nan(if $odd { result.flip_sign(x.sign()) } else { result }, x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

of_radians! { sin, odd: true,
    double: sine, odd_edge, interleave 2,
    single: for_sin, sine_of_remainder, wide_sine, interleave 3
}
of_radians! { cos, odd: false,
    double: cosine, or_nan, interleave 2,
    single: for_cos, sine_of_remainder, wide_cosine, interleave 3
}
of_radians! { tan, odd: true,
    double: tangent, odd_edge, interleave 4,
    single: for_tan, tangent_of_remainder, wide_tangent, interleave 2
}

pub mod sincos {
    use super::*;

    pub struct Double;

    impl<L: Doubles> Kernel<L, 1, 2> for Double {
        type Lead = Vector<L>;

        #[inline(always)]
        fn lead([x]: [Vector<L>; 1]) -> Vector<L> {
            angle::shifted_radians(x.abs())
        }

        #[inline(always)]
        fn follow([x]: [Vector<L>; 1], shifted: &Vector<L>) -> Attempt<L, 2> {
            let point = moderate(x, shifted);
            sine(point, x, Bound::Quick).and(cosine(point, x, Bound::Quick)).within(GUARD.admits(x))
        }

        #[inline(always)]
        fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
            let point = any(x);
            odd_edge(sine(point, x, Bound::Tight), x).and(or_nan(cosine(point, x, Bound::Tight), x))
        }

        #[inline(always)]
        fn accurate_path([x]: [f64; 1]) -> [f64; 2] {
            accurate::sincos(x)
        }
    }

    pub struct Single;

    impl<L: Singles> Kernel<L, 1, 2> for Single {
        const INTERLEAVE: usize = 2;

        /// One reduction to a quadrant serves both. k is in the low bits of the f32 lanes.
        type Lead = (Vector<L::Wide>, Vector<L>);

        #[inline(always)]
        fn lead([x]: [Vector<L>; 1]) -> Self::Lead {
            let (_, half_k, r) = HalfTurns::moderate(x.abs().widen()).quadrant();
            (r, Vector::narrow(half_k) + f32::SHIFTER / 2.0)
        }

        #[inline(always)]
        fn follow([x]: [Vector<L>; 1], &(r, k): &Self::Lead) -> Attempt<L, 2> {
            if L::IS_FUSED_SCALAR {
                let point = Point::of_radians(HalfTurns::moderate(x.abs().widen()));
                let sine = point.sin().round_normal().flip_sign(x.sign());
                // One test at a time is faster than the pair that the compiler would make of them.
                if !(sine.done & x.abs().lt(single::MODERATE)).all() {
                    return sine.and(sine).within(!Mask::full());
                }
                let cosine = point.cos().round_normal();
                return Attempt { values: [sine.value(), cosine.value()], done: cosine.done };
            }
            let [sin_r, cos_r] = single::sincospi::<L>(r);
            let both = sin_r.round_normal().and(cos_r.round_normal());
            let [sin_r, cos_r] = both.values;

            let swap = (sin_r ^ cos_r) & (k << 31).shr_signed(31);
            let sin = sin_r ^ swap ^ ((k << 30) ^ x).sign();
            let cos = cos_r ^ swap ^ ((k << 30) ^ (k << 31)).sign();
            Attempt { values: [sin, cos], done: both.done & x.abs().lt(pow2(22)) }
        }

        #[inline(always)]
        fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
            let angle = any_half_turns(x);
            or_nan(wide_sine(angle).round().flip_sign(x.sign()), x)
                .and(or_nan(wide_cosine(angle).round(), x))
        }

        #[inline(always)]
        fn accurate_path([x]: [f32; 1]) -> [f32; 2] {
            accurate::sincos(x.into())
        }
    }
}
