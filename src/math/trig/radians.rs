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
fn sine<L: Doubles>(point: OnCircle<L>, x: Vector<L>, bound: Bound) -> Attempt<L> { point.sin(bound).round().flip_sign(x.sign())
}

#[inline(always)]
fn cosine<L: Doubles>(point: OnCircle<L>, _: Vector<L>, bound: Bound) -> Attempt<L> { point.cos(bound).round()
}

#[inline(always)]
fn tangent<L: Doubles>(point: OnCircle<L>, x: Vector<L>, _: Bound) -> Attempt<L> { point.tan().0.round().flip_sign(x.sign())
}

/// For an odd function, whose result is x when x is tiny.
#[inline(always)]
fn odd_edge<L: Doubles>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    or_nan(result, x).except(x.abs().lt(pow2(-27)), x)
}

// In f32, a subnormal result is x to within the error bound, so it narrows to x.

#[inline(always)]
fn wide_sine<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    WideEstimate::new(angle.sin(), SINE_ERROR + REDUCTION_ERROR)
}

#[inline(always)]
fn wide_cosine<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    WideEstimate::new(angle.cos(), SINE_ERROR + REDUCTION_ERROR)
}

#[inline(always)]
fn wide_tangent<L: Singles>(angle: HalfTurns<L::Wide>) -> WideEstimate<L> {
    let (shifted, _, r) = angle.quadrant();
    single::tanpi_unsigned(shifted, r ^ (shifted << 63))
}

/// For the main paths of the odd functions: x, or |x| where the sign of a zero would be lost.
#[inline(always)]
fn signed_if_free<L: Singles>(x: Vector<L>) -> Vector<L> {
    if L::FUSED && !L::FAVOURS_TABLES { x } else { x.abs() }
}

#[inline(always)]
fn half_turns<L: Singles>(x: Vector<L>) -> HalfTurns<L::Wide> {
    HalfTurns::moderate(x.widen())
}

#[inline(always)]
fn main_sine<L: Singles>(x: Vector<L>) -> Attempt<L> {
    let argument = signed_if_free(x);
    let angle = half_turns(argument);
    let sine = if L::FAVOURS_TABLES { Point::of_radians(angle).sin() } else { wide_sine(angle) };
    sine.round_normal().flip_sign(x ^ argument)
}

#[inline(always)]
fn main_cosine<L: Singles>(x: Vector<L>) -> Attempt<L> {
    let angle = half_turns(x);
    if L::FAVOURS_TABLES { Point::of_radians(angle).cos() } else { wide_cosine(angle) }.round_normal()
}

#[inline(always)]
fn main_tangent<L: Singles>(x: Vector<L>) -> Attempt<L> {
    let argument = signed_if_free(x);
    let angle = half_turns(argument);
    if L::FAVOURS_TABLES {
        return Point::of_radians(angle).tan().round_normal().flip_sign(x ^ argument);
    }
    // A result under 2^12 is at least 2^-13.7 from a pole, where r and r² are good to 2^-54 and 2^-56.
    let tangent = single::tanpi(angle.nearest(f64::SHIFTER).2, pow2(-39) * 0.53).round_normal();
    tangent.flip_sign(x ^ argument).within(tangent.value().abs().lt(pow2(12)))
}

macro_rules! of_radians {
    ($name:ident, $double:ident, $edge:ident, $main:ident, $single:ident, odd: $odd:literal, interleave $interleave:literal) => {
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
                pub struct Single<L: Singles>, interleave 4;

                main_path(x) {
                    $main(x).within(x.abs().lt(single::MODERATE))
                }

                edge_path(x) {
                    let result = $single(HalfTurns::any(x.abs().widen())).round();
                    or_nan(if $odd { result.flip_sign(x.sign()) } else { result }, x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

of_radians!(sin, sine, odd_edge, main_sine, wide_sine, odd: true, interleave 2);
of_radians!(cos, cosine, or_nan, main_cosine, wide_cosine, odd: false, interleave 2);
of_radians!(tan, tangent, odd_edge, main_tangent, wide_tangent, odd: true, interleave 4);

pub mod sincos {
    use super::*;

    pub struct Double;

    impl<L: Doubles> Kernel<L, 1, 2> for Double {
type Lead = Vector<L>;

#[inline(always)]
fn lead([x]: [Vector<L>; 1]) -> Vector<L> { angle::shifted_radians(x.abs()) }

#[inline(always)]
fn follow([x]: [Vector<L>; 1], shifted: &Vector<L>) -> Attempt<L, 2> { let point = moderate(x, shifted); sine(point, x, Bound::Quick).and(cosine(point, x, Bound::Quick)).within(GUARD.admits(x))
        }

        #[inline(always)]
        fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
            let point = any(x); odd_edge(sine(point, x, Bound::Tight), x).and(or_nan(cosine(point, x, Bound::Tight), x))
        }

        #[inline(always)]
        fn accurate_path([x]: [f64; 1]) -> [f64; 2] {
            accurate::sincos(x)
        }
    }

    pub struct Single;

    impl<L: Singles> Kernel<L, 1, 2> for Single {
        const INTERLEAVE: usize = 4;

        no_lead!(L, 1);

        /// One reduction to a quadrant serves both, and the quadrant is applied in f32 lanes.
        #[inline(always)]
        fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L, 2> {
            if L::FAVOURS_TABLES {
let point = Point::of_radians(half_turns(x.abs()));
let sine = point.sin().round_normal().flip_sign(x.sign());
return sine.and(point.cos().round_normal()).within(x.abs().lt(single::MODERATE));
}
let (_, half_k, r) = half_turns(x.abs()).quadrant();
            let [sin_r, cos_r] = single::sincospi::<L>(r);
            let both = sin_r.round_normal().and(cos_r.round_normal());
            let [sin_r, cos_r] = both.values;

            let k = Vector::<L>::narrow(half_k) + f32::SHIFTER / 2.0;
            let swap = (sin_r ^ cos_r) & (k << 31).shr_signed(31);
            let sin = sin_r ^ swap ^ ((k << 30) ^ x).sign();
            let cos = cos_r ^ swap ^ ((k << 30) ^ (k << 31)).sign();
            Attempt { values: [sin, cos], done: both.done & x.abs().lt(pow2(22)) }
        }

        #[inline(always)]
        fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L, 2> {
            let angle = HalfTurns::any(x.abs().widen());
            or_nan(wide_sine(angle).round().flip_sign(x.sign()), x)
                .and(or_nan(wide_cosine(angle).round(), x))
        }

        #[inline(always)]
        fn accurate_path([x]: [f32; 1]) -> [f32; 2] {
            accurate::sincos(x.into())
        }
    }
}
