//! ±a·b ± c, rounded once.
//!
//! With FMA that is one instruction, into which the signs fold. Without, it is built from a sum
//! rounded *to odd*, which a second rounding cannot spoil (Boldo and Melquiond, 2008).

use crate::accurate;
use crate::numeric::*;

/// `a + b`, rounded to the neighbour whose last bit is 1 unless it is exact.
#[inline(always)]
fn sum_to_odd<L: Doubles>(a: Vector<L>, b: Vector<L>) -> Vector<L> {
    let Sum { hi, lo } = Sum::of(a, b);
    let inexact = lo.abs().gt(0.0).keep(Vector::bits(1));
    let rounded_away = ((hi ^ lo) >> 63) & inexact;
    hi.int_sub(rounded_away) | inexact
}

/// The paths for each width, before the signs are applied.
pub trait Width<L: Lanes> {
    fn unfused(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L>;
    fn unfused_edge(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L>;
}

impl<L: Singles> Width<L> for f32 {
    /// The product is exact in f64, where nothing overflows or underflows.
    #[inline(always)]
    fn unfused(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L> {
        Attempt::finished(Vector::narrow(sum_to_odd(a.widen() * b.widen(), c.widen())))
    }

    #[inline(always)]
    fn unfused_edge(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L> {
        Self::unfused(a, b, c)
    }
}

impl<L: Doubles> Width<L> for f64 {
    /// The product's low part is exact above 2^-900, and any overflow ends in infinity or NaN.
    /// Sums are exact on subnormals, and a zero here is a cancellation, which gives +0.
    #[inline(always)]
    fn unfused(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L> {
        let product = Sum::product(a, b);
        let sum = Sum::of(product.hi, c);
        let result = sum.hi + sum_to_odd(sum.lo, product.lo);
        Attempt::new(result, product.hi.abs().gt(pow2(-900)) & result.abs().lt(f64::INFINITY))
    }

    #[inline(always)]
    fn unfused_edge(a: Vector<L>, b: Vector<L>, c: Vector<L>) -> Attempt<L> {
        let ordinary_factors = a.abs().is_positive_finite() & b.abs().is_positive_finite();
        let product = a * b;
        // A product under a quarter of c's ulp leaves c unchanged, and one of 2^1026 overflows
        // whatever c is.
        let only_c = (product.abs().max(f64::MIN_POSITIVE) * pow2(56)).lt(c.abs())
            | !c.abs().lt(f64::INFINITY);
        let overflows = ((a * 0.25) * b).abs().eq(f64::INFINITY);
        Self::unfused(a, b, c)
            .except(overflows, product)
            .except(only_c, c)
            .or_else(ordinary_factors, product + c)
    }
}

pub struct MultiplyAdd<T, const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool>(PhantomData<T>);

pub type Fma<T> = MultiplyAdd<T, false, false>;
pub type Fms<T> = MultiplyAdd<T, false, true>;
pub type Fnma<T> = MultiplyAdd<T, true, false>;
pub type Fnms<T> = MultiplyAdd<T, true, true>;

impl<T, const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool>
    MultiplyAdd<T, NEGATE_PRODUCT, NEGATE_ADDEND>
{
    #[inline(always)]
    fn signed<V: core::ops::Neg<Output = V>>([a, b, c]: [V; 3]) -> (V, V, V) {
        (if NEGATE_PRODUCT { -a } else { a }, b, if NEGATE_ADDEND { -c } else { c })
    }
}

impl<L: Lanes, const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool> Kernel<L, 3>
    for MultiplyAdd<L::Float, NEGATE_PRODUCT, NEGATE_ADDEND>
where
    L::Float: Width<L>,
{
    type Prepared = ();

    #[inline(always)]
    fn evaluate(args: [Vector<L>; 3], (): &()) -> Attempt<L> {
        let (a, b, c) = Self::signed(args);
        if L::FUSED { Attempt::finished(a.mul_add(b, c)) } else { L::Float::unfused(a, b, c) }
    }

    #[inline(always)]
    fn edge_path(args: [Vector<L>; 3]) -> Attempt<L> {
        let (a, b, c) = Self::signed(args);
        if L::FUSED { Attempt::finished(a.mul_add(b, c)) } else { L::Float::unfused_edge(a, b, c) }
    }

    fn accurate_path(args: [L::Float; 3]) -> [L::Float; 1] {
        let (a, b, c) = Self::signed(args);
        [accurate::fma(a.to_f64(), b.to_f64(), c.to_f64())]
    }
}
