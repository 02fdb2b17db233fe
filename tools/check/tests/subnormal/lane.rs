//! A lane that notes each multiplication, FMA, division or square root that reads or makes a
//! subnormal, or underflows to zero.

use halfulp::internals::{Doubles, Format, Lanes, Rows, Scalar, Singles, Style, Unfused};
use std::cell::Cell;

/// A slow operation and its operands.
pub type Slow = (&'static str, [f64; 3]);

thread_local! {
    static FIRST_SLOW: Cell<Option<Slow>> = const { Cell::new(None) };
    /// What the other lanes answer when a kernel branches on a mask, if not what this one does.
    static OTHERS: Cell<Option<bool>> = const { Cell::new(None) };
    /// How many branches this run has met.
static BRANCHES: Cell<u32> = const { Cell::new(0) };
/// Whether this lane has answered false, and whether it has answered true.
    static ANSWERED: [Cell<bool>; 2] = const { [Cell::new(false), Cell::new(false)] };
}

/// The first slow operation of `steps`, whichever way the other lanes send its branches.
pub fn first_slow(steps: impl Fn()) -> Option<Slow> {
    let run = |others| {
        OTHERS.set(others);
        BRANCHES.set(0);
        steps();
        ANSWERED.with(|answered| [answered[0].take(), answered[1].take()])
    };
    let [answered_false, answered_true] = run(None);
    if answered_false {
        run(Some(true));
    }
    if answered_true {
        run(Some(false));
    }
    FIRST_SLOW.take()
}

#[inline(always)]
fn is_subnormal<T: Format>(x: T) -> bool {
    x.pattern() & T::EXPONENT_MASK == 0 && x.pattern() & T::FRACTION_MASK != 0
}

/// `result`, noted if it was slow. `exact_zero` tells a true zero from an underflow.
#[inline(always)]
fn noted<T: Format>(
    name: &'static str,
    operands: [T; 3],
    result: T,
    exact_zero: impl Fn([f64; 3]) -> bool,
) -> T {
    let [a, b, c] = operands;
    let wide = || [a.to_f64(), b.to_f64(), c.to_f64()];
    let subnormal = is_subnormal(a) | is_subnormal(b) | is_subnormal(c) | is_subnormal(result);
    if subnormal || (result.to_f64() == 0.0 && !exact_zero(wide())) {
        FIRST_SLOW.set(FIRST_SLOW.get().or(Some((name, wide()))));
    }
    result
}

/// The exponent and the significand of any |x|.
fn taken_apart(x: f64) -> (f64, f64) {
    if x == 0.0 || !x.is_finite() {
        return (x.abs().log2(), if x.is_nan() { x } else { 1.0 });
    }
    let (significand, exponent) = halfulp::frexp(x.abs());
    (f64::from(exponent - 1), 2.0 * significand)
}

/// One watched lane in the style `Style::ALL[STYLE]`. In a register, a second lane stands for
/// all the others: it has no value, and only answers branches.
#[derive(Clone, Copy)]
pub struct Watched<T, const STYLE: usize>(Plain<T>);

type Plain<T> = Scalar<T, Unfused>;

/// Defines operations as those of a plain lane. Any argument that is not a lane follows a `;`.
macro_rules! forward {
    ($($name:ident($($lane:ident),* $(; $other:ident: $type:ty)*) -> $result:ty = $wrap:expr;)*) => {$(
        #[inline(never)]
        fn $name($($lane: Self,)* $($other: $type),*) -> $result {
            $wrap(Plain::<Self::Float>::$name($($lane.0,)* $($other),*))
        }
    )*};
}

// SAFETY: it is one float, and needs no CPU feature.
unsafe impl<T: Format, const STYLE: usize> Lanes for Watched<T, STYLE> {
    type Float = T;
    type Mask = bool;
    const LEN: usize = if matches!(Self::STYLE, Style::FusedScalar(_)) { 1 } else { 2 };
    const STYLE: Style = Style::ALL[STYLE];

    #[inline(never)]
    fn mul(a: Self, b: Self) -> Self {
        let (a, b) = (a.0.0, b.0.0);
        Self::splat(noted("mul", [a, b, b], a * b, |[a, b, _]| a == 0.0 || b == 0.0))
    }

    #[inline(never)]
    fn div(a: Self, b: Self) -> Self {
        let (a, b) = (a.0.0, b.0.0);
        Self::splat(noted("div", [a, b, b], a / b, |[a, b, _]| a == 0.0 || b.is_infinite()))
    }

    #[inline(never)]
    fn sqrt(a: Self) -> Self {
        Self::splat(noted("sqrt", [a.0.0; 3], a.0.0.square_root(), |_| true))
    }

    #[inline(never)]
    fn mul_add(a: Self, b: Self, c: Self) -> Self {
        if !Self::FUSED {
            return Self::add(Self::mul(a, b), c);
        }
        let operands = [a.0.0, b.0.0, c.0.0];
        let [a, b, c] = operands.map(T::to_f64);
        let result = if T::IS_DOUBLE {
            a.mul_add(b, c)
        } else {
            (a as f32).mul_add(b as f32, c as f32).into()
        };
        Self::splat(noted("mul_add", operands, T::from_f64(result), |[a, b, c]| {
            // Scaled up, terms that cancel leave nothing, and an underflow leaves something.
            let scale = if c.abs() < 1.0 { u128::MAX as f64 } else { 1.0 };
            let (small, large) = if a.abs() < b.abs() { (a, b) } else { (b, a) };
            small == 0.0 || (c != 0.0 && (small * scale).mul_add(large, c * scale) == 0.0)
        }))
    }

    // On `avx512`, these three take any operands.

    #[inline(never)]
    fn scale(a: Self, exponent: Self) -> Self {
        let (a, exponent) = (a.0.0, exponent.0.0.to_f64().floor());
        // Three factors keep each one finite, for an exponent that is.
        let third =
            if exponent.is_finite() { (exponent / 3.0).clamp(-900.0, 900.0).trunc() } else { 0.0 };
        let rest = (exponent - 2.0 * third).clamp(-900.0, 900.0);
        let last = if exponent.is_finite() { rest } else { exponent };
        let result = T::from_f64(a.to_f64() * third.exp2() * third.exp2() * last.exp2());
        let operands = [a, T::from_f64(exponent), a];
        Self::splat(noted("scale", operands, result, |[a, b, _]| a == 0.0 || b.is_infinite()))
    }

    #[inline(never)]
    fn exponent(a: Self) -> Self {
        if !Self::STYLE.has_sieves() {
            return Self(Plain::exponent(a.0));
        }
        Self::splat(T::from_f64(taken_apart(a.0.0.to_f64()).0))
    }

    #[inline(never)]
    fn significand(a: Self) -> Self {
        if !Self::STYLE.has_sieves() {
            return Self(Plain::significand(a.0));
        }
        Self::splat(T::from_f64(taken_apart(a.0.0.to_f64()).1))
    }

    forward! {
        splat(; value: T) -> Self = Self;
        add(a, b) -> Self = Self;
        sub(a, b) -> Self = Self;
        neg(a) -> Self = Self;
        min(a, b) -> Self = Self;
        max(a, b) -> Self = Self;
        and(a, b) -> Self = Self;
        or(a, b) -> Self = Self;
        xor(a, b) -> Self = Self;
        int_add(a, b) -> Self = Self;
        int_sub(a, b) -> Self = Self;
        shl(a; count: u32) -> Self = Self;
        shr(a; count: u32) -> Self = Self;
        lt(a, b) -> bool = Plain::<T>::mask_all;
        le(a, b) -> bool = Plain::<T>::mask_all;
        eq(a, b) -> bool = Plain::<T>::mask_all;
    }

    fn select(mask: bool, a: Self, b: Self) -> Self {
        if mask { a } else { b }
    }

    fn keep(mask: bool, a: Self) -> Self {
        Self::select(mask, a, Self::splat(T::from_pattern(0)))
    }

    fn mask_full() -> bool {
        true
    }

    fn mask_and(a: bool, b: bool) -> bool {
        a & b
    }

    fn mask_or(a: bool, b: bool) -> bool {
        a | b
    }

    fn mask_not(a: bool) -> bool {
        !a
    }

    #[inline(never)]
    fn mask_bits(own: bool) -> u64 {
        if Self::LEN == 1 {
            return own.into();
        }
        ANSWERED.with(|answered| answered[usize::from(own)].set(true));
        // Now and then the others agree, so that a loop that waits for every lane ends.
        let agree = BRANCHES.replace(BRANCHES.get() + 1) % 10 == 9;
        u64::from(own) | u64::from(OTHERS.get().filter(|_| !agree).unwrap_or(own)) << 1
    }
}

impl<const STYLE: usize> Doubles for Watched<f64, STYLE> {
    type Offsets = <Plain<f64> as Doubles>::Offsets;

    fn offsets(a: &Self, rows: Rows) -> Self::Offsets {
        Plain::offsets(&a.0, rows)
    }

    unsafe fn load_twos(base: *const f64, offsets: Self::Offsets) -> (Self, Self) {
        // SAFETY: the contract is the same.
        let (first, second) = unsafe { Plain::load_twos(base, offsets) };
        (Self(first), Self(second))
    }
}

impl<const STYLE: usize> Singles for Watched<f32, STYLE> {
    type Wide = Watched<f64, STYLE>;

    forward! {
        widen(a) -> Self::Wide = Watched;
        widen_int(a) -> Self::Wide = Watched;
        shr_signed(a; count: u32) -> Self = Self;
        int_lt(a, b) -> bool = Plain::<f32>::mask_all;
    }

    fn narrow(a: Self::Wide) -> Self {
        Self(Plain::narrow(a.0))
    }

    fn low_words(a: Self::Wide) -> Self {
        Self(Plain::low_words(a.0))
    }

    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self {
        Self(Plain::look_up(column, index.0))
    }
}
