//! One lane: the scalar functions, and the `portable` backend.

use super::truth::Truth;
use super::{Doubles, Lanes, Rows, Singles, Style};
use crate::format::Format;
use core::marker::PhantomData;

// Against a constant, the compiler may turn `min` and `max` into instructions that give NaN for a
// signalling NaN, as those of Arm, POWER, LoongArch, MIPS and z/Architecture do. So the constant is
// hidden, except on the targets that are known to have no such instruction.
cfg_if::cfg_if! {
    if #[cfg(any(target_arch = "x86_64", target_arch = "x86", target_family = "wasm", miri))] {
        #[inline(always)]
        fn opaque_lane<T>(a: T) -> T {
            a
        }
    } else if #[cfg(all(
        target_arch = "aarch64", target_feature = "neon", target_endian = "little",
    ))] {
        use super::neon::opaque_lane;
    } else {
        use core::hint::black_box as opaque_lane;
    }
}

/// Keeps an operation on `f32` out of AltiVec, which flushes subnormals. The compiler may vectorize into
/// that on big-endian POWER, but not if the result is hidden.
#[inline(always)]
fn unvectorized<T: Format, R>(result: R) -> R {
    let is_power = cfg!(any(target_arch = "powerpc", target_arch = "powerpc64"));
    if is_power && cfg!(target_endian = "big") && !T::IS_DOUBLE {
        return core::hint::black_box(result);
    }
    result
}

/// How one lane multiplies and adds.
pub trait Arithmetic: Copy {
    /// Only the lanes that test kernels have the style of a register.
    const STYLE: Style;

    fn mul_add<T: Format>(a: T, b: T, c: T) -> T;

    /// See [`Lanes::mask_in_place`].
    #[inline(always)]
    fn mask_in_place<T: Format>(a: T, mask: T) -> T {
        T::from_pattern(a.pattern() & mask.pattern())
    }

    /// See [`Lanes::audit`].
    #[inline(always)]
    fn audit<T: Format>(_hi: T, _lo: T, _bound: T) -> bool {
        false
    }

    /// See [`Lanes::audit_series`].
    #[inline(always)]
    fn audit_series<T: Format>(_terms: [T; 3], _bound: T) {}

    /// See [`Lanes::audit_residual`].
    #[inline(always)]
    fn audit_residual<T: Format>(_midpoint: [T; 2], _excess: T, _bound: T) {}
}

#[derive(Clone, Copy)]
pub struct Unfused;

impl Arithmetic for Unfused {
    const STYLE: Style = Style::Unfused;

    #[inline(always)]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        a * b + c
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Scalar<T, A>(pub T, PhantomData<A>);

impl<T: Format, A: Arithmetic> Scalar<T, A> {
    #[inline(always)]
    fn new(value: T) -> Self {
        Self(value, PhantomData)
    }

    #[inline(always)]
    fn computed(value: T) -> Self {
        Self(unvectorized::<T, _>(value), PhantomData)
    }

    #[inline(always)]
    fn with_bits(pattern: u64) -> Self {
        Self::new(T::from_pattern(pattern))
    }
}

// SAFETY: it is one float. An `A` that needs FMA is named only where the CPU has that.
unsafe impl<T: Format, A: Arithmetic> Lanes for Scalar<T, A> {
    type Float = T;
    type Mask = Truth;
    const LEN: usize = 1;
    const STYLE: Style = A::STYLE;
    const AUDITED: bool = true;

    operations! {
        splat(value: T) -> Self = Self::new(value);
        add(a: Self, b: Self) -> Self = Self::computed(a.0 + b.0);
        sub(a: Self, b: Self) -> Self = Self::computed(a.0 - b.0);
        mul(a: Self, b: Self) -> Self = Self::computed(a.0 * b.0);
        div(a: Self, b: Self) -> Self = Self::new(a.0 / b.0);
        mul_add(a: Self, b: Self, c: Self) -> Self = Self::computed(A::mul_add(a.0, b.0, c.0));
        sqrt(a: Self) -> Self = Self::new(a.0.square_root());
        neg(a: Self) -> Self = Self::new(-a.0);
        min(a: Self, b: Self) -> Self =
            if unvectorized::<T, _>(a.0 < opaque_lane(b.0)) { a } else { b };
        max(a: Self, b: Self) -> Self =
            if unvectorized::<T, _>(a.0 > opaque_lane(b.0)) { a } else { b };

        exponent_field(a: Self, offset: i32) -> Self = {
            let field = (a.0.pattern() >> T::FRACTION_BITS) as i32;
            Self::new(T::from_f64((field - T::BIAS + offset).into()))
        };
        mask_in_place(a: Self, mask: Self) -> Self = Self::new(A::mask_in_place(a.0, mask.0));

        and(a: Self, b: Self) -> Self = Self::with_bits(a.0.pattern() & b.0.pattern());
        or(a: Self, b: Self) -> Self = Self::with_bits(a.0.pattern() | b.0.pattern());
        xor(a: Self, b: Self) -> Self = Self::with_bits(a.0.pattern() ^ b.0.pattern());
        int_add(a: Self, b: Self) -> Self =
            Self::with_bits(a.0.pattern().wrapping_add(b.0.pattern()));
        int_sub(a: Self, b: Self) -> Self =
            Self::with_bits(a.0.pattern().wrapping_sub(b.0.pattern()));
        shl(a: Self, count: u32) -> Self = Self::with_bits(a.0.pattern() << count);
        shr(a: Self, count: u32) -> Self = Self::with_bits(a.0.pattern() >> count);

        lt(a: Self, b: Self) -> Truth = unvectorized::<T, _>(Truth::lt(a.0, b.0));
        le(a: Self, b: Self) -> Truth = unvectorized::<T, _>(Truth::le(a.0, b.0));
        eq(a: Self, b: Self) -> Truth = unvectorized::<T, _>(Truth::eq(a.0, b.0));
        select(mask: Truth, a: Self, b: Self) -> Self = Self::new(mask.select(a.0, b.0));
        keep(mask: Truth, a: Self) -> Self = Self::new(mask.select(a.0, T::from_pattern(0)));

        mask_full() -> Truth = Truth::of(true);
        mask_and(a: Truth, b: Truth) -> Truth = a.and(b);
        mask_or(a: Truth, b: Truth) -> Truth = a.or(b);
        mask_not(a: Truth) -> Truth = a.inverse();
        mask_bits(a: Truth) -> u64 = a.value.into();

        audit(hi: Self, lo: Self, bound: Self) -> bool = A::audit(hi.0, lo.0, bound.0);
    }

    #[inline(always)]
    fn audit_series([hi, lo, rest]: [Self; 3], bound: Self) {
        A::audit_series([hi.0, lo.0, rest.0], bound.0);
    }

    #[inline(always)]
    fn audit_residual([hi, offset]: [Self; 2], excess: Self, bound: Self) {
        A::audit_residual([hi.0, offset.0], excess.0, bound.0);
    }
}

impl<A: Arithmetic> Doubles for Scalar<f64, A> {
    type Offsets = usize;

    operations! {
        offsets(a: &Self, rows: Rows) -> usize = rows.offset(a.0.to_bits());
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, offset: usize) -> (Self, Self) {
        // SAFETY: the caller vouches for both elements.
        unsafe { (Self::new(*base.add(offset)), Self::new(*base.add(offset + 1))) }
    }
}

impl<A: Arithmetic> Singles for Scalar<f32, A> {
    type Wide = Scalar<f64, A>;

    operations! {
        widen(a: Self) -> Self::Wide = Scalar::new(a.0 as f64);
        widen_int(a: Self) -> Self::Wide = Scalar::new(a.0.to_bits() as i32 as f64);
        narrow(a: Self::Wide) -> Self = Self::new(a.0 as f32);
        low_words(a: Self::Wide) -> Self = Self::with_bits(a.0.to_bits());
        shr_signed(a: Self, count: u32) -> Self =
            Self::with_bits((a.0.to_bits() as i32 >> count) as u64);
        int_lt(a: Self, b: Self) -> Truth =
            Truth::of((a.0.to_bits() as i32) < b.0.to_bits() as i32);
    }
}
