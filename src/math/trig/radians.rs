//! `sin`, `cos` and `tan`. The odd ones mostly work on |x|, which keeps the sign of a zero.

use super::angle::{self, Angle, GUARD};
use super::double::{Bound, OnCircle};
use super::or_nan;
use super::single::{self, HalfTurns, REDUCTION_ERROR};
use super::tabled::Point;
use crate::accurate;
use crate::math::support::*;

#[inline(always)]
pub fn moderate<L: Doubles>(x: Vector<L>, shifted: &Vector<L>) -> OnCircle<L> {
    OnCircle::new(Angle::quick(x.abs(), *shifted), shifted)
}

#[inline(always)]
pub fn any<L: Doubles>(x: Vector<L>) -> OnCircle<L> {
    let (angle, shifted) = Angle::any(x.abs().flush_tiny());
    OnCircle::new(angle, &shifted)
}

#[inline(always)]
pub fn sine<L: Doubles>(point: OnCircle<L>, x: Vector<L>, bound: Bound) -> Attempt<L> {
    point.sin(bound).round().flip_sign(x.sign())
}

#[inline(always)]
pub fn cosine<L: Doubles>(point: OnCircle<L>, _: Vector<L>, bound: Bound) -> Attempt<L> {
    point.cos(bound).round()
}

#[inline(always)]
fn tangent<L: Doubles>(point: OnCircle<L>, x: Vector<L>, _: Bound) -> Attempt<L> {
    point.tan().0.round().flip_sign(x.sign())
}

/// For an odd function, whose result is x when x is tiny.
#[inline(always)]
pub fn odd_edge<L: Doubles>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    or_nan(result, x).except(x.abs().lt(pow2(-27)), x)
}

// In f32, a subnormal result is x to within the error bound, so it narrows to x.

/// A result under 2^12 is at least 2^-13.7 from a pole, where r and r² are good to 2^-54 and 2^-56.
#[inline(always)]
fn tangent_of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
    let tangent = single::tanpi(r, 0.53 * pow2(-39)).round_normal();
    tangent.within(tangent.value().abs().lt(pow2(12)))
}

#[inline(always)]
fn sine_of_remainder<L: Singles>(r: Vector<L::Wide>) -> Attempt<L> {
    single::sinpi(r, REDUCTION_ERROR).round_normal()
}

/// For a main path: x, or |x| where the sign of a zero would be lost.
#[inline(always)]
fn signed_if_free<L: Singles>(x: Vector<L>, odd: bool) -> Vector<L> {
    if odd && (L::IS_FUSED_SCALAR || !L::FUSED) { x.abs() } else { x }
}

macro_rules! of_radians {
    ($name:ident, odd: $odd:literal,
        double: $double:ident, $edge:ident, interleave $interleave:literal,
        single: $reduce:ident, $finish:ident, interleave $single_interleave:literal) => {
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
                    let result = HalfTurns::of_size(x).$name().round();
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
    single: for_sin, sine_of_remainder, interleave 3
}
of_radians! { cos, odd: false,
    double: cosine, or_nan, interleave 2,
    single: for_cos, sine_of_remainder, interleave 3
}
of_radians! { tan, odd: true,
    double: tangent, odd_edge, interleave 4,
    single: for_tan, tangent_of_remainder, interleave 2
}
