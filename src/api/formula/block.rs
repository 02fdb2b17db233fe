//! The elements that a formula works on at a time.

use super::real::{Number, SealedReal};
use crate::api::register::{Kernels, OnDoubles, OnSingles};
use crate::dispatch::Entry;
use crate::format::Format;
use crate::lanes::{Lanes, Vector};
use core::fmt;
use core::marker::PhantomData;

/// Marks a [`Block`] whose functions are correctly rounded.
#[derive(Clone, Copy, Debug)]
pub enum Rounded {}

/// Marks a [`Block`] whose functions are those of [`fast`](crate::fast).
#[derive(Clone, Copy, Debug)]
pub enum Fast {}

pub trait Tier: Copy + 'static {
    const IS_FAST: bool;
}

impl Tier for Rounded {
    const IS_FAST: bool = false;
}

impl Tier for Fast {
    const IS_FAST: bool = true;
}

/// Some consecutive elements of a slice, which a formula treats as one number.
///
/// It has the arithmetic operators, with a block or a plain number on either side, and every
/// function as a method. `Block::from(10.0)` has one value everywhere.
///
/// The functions of [`formula`](crate::formula) give their closure blocks of 1,600 bytes, whose `K` is
/// [`Rounded`] or [`Fast`]. The macros choose a `K` of their own for each backend.
///
/// # Panics
/// A block belongs to the call of the closure that was given it. Combining it with a block of another
/// call, as a nested formula would, panics or does not compile, and so does returning it from another
/// call.
#[derive(Clone, Copy)]
#[repr(transparent)]
#[must_use]
pub struct Block<T, K: Kind = Rounded>(pub(super) K::Elements, pub(super) PhantomData<T>);

/// A step of arithmetic, for registers of any kind. It may ignore its later operands.
pub trait Operation {
    fn of<L: Lanes>(operands: [Vector<L>; 3]) -> Vector<L>;
}

/// A plain number as an operand. It saves making a block.
#[derive(Clone, Copy)]
pub struct Value<T>(pub T);

/// An operand of an [`Operation`] on the elements `E`: a reference to them, or a [`Value`].
pub trait Operand<E>: Copy {
    fn elements(&self) -> Option<&E>;

    /// For a value, the register that is full of it.
    #[inline(always)]
    fn splat<L: Lanes>(self) -> Vector<L> {
        unreachable!("these are elements")
    }
}

impl<E> Operand<E> for &E {
    #[inline(always)]
    fn elements(&self) -> Option<&E> {
        Some(self)
    }
}

impl<E, T: Format> Operand<E> for Value<T> {
    #[inline(always)]
    fn elements(&self) -> Option<&E> {
        None
    }

    #[inline(always)]
    fn splat<L: Lanes>(self) -> Vector<L> {
        Vector::bits(self.0.pattern())
    }
}

/// How a block holds its elements, which are all `T`, and computes on them.
pub trait Kind: Copy + 'static {
    type Tier: Tier;
    type Elements: Copy;

    fn apply<T: Format, O: Operation>(
        a: impl Operand<Self::Elements>,
        b: impl Operand<Self::Elements>,
        c: impl Operand<Self::Elements>,
    ) -> Self::Elements;

    /// Computes a function by its compiled code.
    fn through_entry<T: Format, const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&Self::Elements; IN],
    ) -> [Self::Elements; OUT];

    /// The same for a function with a kernel, which may be inlined.
    #[inline(always)]
    fn through_kernel<
        T: Format,
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        entry: Entry<T, IN, OUT>,
        _: PhantomData<(D, S)>,
        args: [&Self::Elements; IN],
    ) -> [Self::Elements; OUT] {
        Self::through_entry(entry, args)
    }

    fn debug<T: Format + fmt::Debug>(elements: &Self::Elements, list: &mut fmt::DebugList);
}

/// A closure on blocks `B`. It is given what the first `OLD` outputs held, and the inputs.
pub trait Formula<B, const OLD: usize, const IN: usize, const OUT: usize>:
    Fn([B; OLD], [B; IN]) -> [B; OUT]
{
}

impl<F, B, const OLD: usize, const IN: usize, const OUT: usize> Formula<B, OLD, IN, OUT> for F where
    F: Fn([B; OLD], [B; IN]) -> [B; OUT]
{
}

impl<T: Format, K: Kind> Block<T, K> {
    #[inline(always)]
    pub(super) fn of<O: Operation>(
        a: impl Operand<K::Elements>,
        b: impl Operand<K::Elements>,
        c: impl Operand<K::Elements>,
    ) -> Self {
        Self(K::apply::<T, O>(a, b, c), PhantomData)
    }

    /// Neither this nor [`Self::all_of`] uses `map`, which the compiler might not inline.
    #[inline(always)]
    fn elements_of<const N: usize>(blocks: [&Self; N]) -> [&K::Elements; N] {
        // SAFETY: a block is laid out as its elements.
        unsafe { core::mem::transmute_copy(&blocks) }
    }

    #[inline(always)]
    fn all_of<const N: usize>(elements: [K::Elements; N]) -> [Self; N] {
        // SAFETY: as above.
        unsafe { core::mem::transmute_copy(&elements) }
    }
}

struct Identity;

impl Operation for Identity {
    #[inline(always)]
    fn of<L: Lanes>([x, ..]: [Vector<L>; 3]) -> Vector<L> {
        x
    }
}

impl<T: Number, K: Kind> From<T> for Block<T, K> {
    #[inline(always)]
    fn from(value: T) -> Self {
        Self::of::<Identity>(Value(value), Value(value), Value(value))
    }
}

impl<T: Number + fmt::Debug, K: Kind> fmt::Debug for Block<T, K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = formatter.debug_list();
        K::debug::<T>(&self.0, &mut list);
        list.finish()
    }
}

impl<T: Number, K: Kind> SealedReal for Block<T, K> {
    type Float = T;
    const IS_FAST: bool = K::Tier::IS_FAST;

    #[inline(always)]
    fn apply<O: Operation>(a: &Self, b: &Self, c: &Self) -> Self {
        Self::of::<O>(&a.0, &b.0, &c.0)
    }

    #[inline(always)]
    fn through_entry<const IN: usize, const OUT: usize>(
        entry: Entry<T, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT] {
        Self::all_of(K::through_entry(entry, Self::elements_of(args)))
    }

    #[inline(always)]
    fn through_kernel<
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        entry: Entry<T, IN, OUT>,
        kernels: Kernels<D, S, IN, OUT>,
        args: [&Self; IN],
    ) -> [Self; OUT] {
        Self::all_of(K::through_kernel(entry, kernels.types, Self::elements_of(args)))
    }
}

/// Nothing has this trait. It only words the error for `<` or `==` on a block.
#[diagnostic::on_unimplemented(
    message = "a block is many numbers, so a comparison is not one `bool`",
    label = "use the method `lt`, `le`, `gt`, `ge`, `eq` or `ne`",
    note = "write `x.lt(0.5).select(yes, no)` for `if x < 0.5 {{ yes }} else {{ no }}`"
)]
pub trait OneBool {}

#[doc(hidden)]
impl<T, K: Kind, Other: OneBool> PartialEq<Other> for Block<T, K> {
    fn eq(&self, _: &Other) -> bool {
        unreachable!()
    }
}

#[doc(hidden)]
impl<T, K: Kind, Other: OneBool> PartialOrd<Other> for Block<T, K> {
    fn partial_cmp(&self, _: &Other) -> Option<core::cmp::Ordering> {
        unreachable!()
    }
}
