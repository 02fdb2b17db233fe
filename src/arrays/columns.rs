//! The slices of a formula, each of which has a type of element of its own.
//!
//! A slice of `f32` or `f64` is computed on where it is. Any other is converted, a piece at a time, by a
//! loop that is compiled for its type. So interleaved values are taken apart in registers.

#![allow(clippy::missing_safety_doc, reason = "`Columns` states the conditions once")]
#![allow(missing_docs, reason = "only the macros reach it from outside")]

use super::check_lengths;
use crate::dispatch::vectorized;
use core::marker::PhantomData;
use core::ops::Range;

/// A truth value that the compiler knows while it infers types.
pub trait Flag {
    type Or<Other: Flag>: Flag;
}

pub enum Yes {}
pub enum No {}

impl Flag for Yes {
    type Or<Other: Flag> = Yes;
}

impl Flag for No {
    type Or<Other: Flag> = Other;
}

/// Unless a column sets the width `T` of a formula, it is `f32`.
pub trait Chooses<T> {}

impl<T> Chooses<T> for Yes {}
impl Chooses<f32> for No {}

/// Unless a column is interleaved, a formula has as many `VALUES` as `COLUMNS`. Otherwise its closure
/// tells.
#[diagnostic::on_unimplemented(message = "the formula has {VALUES} values for {COLUMNS} columns")]
pub trait Counts<const COLUMNS: usize, const VALUES: usize> {}

impl<const COLUMNS: usize, const VALUES: usize> Counts<COLUMNS, VALUES> for Yes {}
impl<const COLUMNS: usize> Counts<COLUMNS, COLUMNS> for No {}

/// An element of a column: one number, or an array of them.
#[diagnostic::on_unimplemented(
    message = "a formula cannot take a column of `{Self}`",
    note = "it takes floats, integers of up to 32 bits, and arrays of those"
)]
pub trait Record: Copy {
    #[doc(hidden)]
    type ColumnValue: Copy;
    #[doc(hidden)]
    const COLUMN_VALUES: usize = 1;
    #[doc(hidden)]
    type IsInterleaved: Flag;
    /// Whether it goes with only one width.
    #[doc(hidden)]
    type HasWidth: Flag;
}

/// A number that a `T` holds exactly.
#[diagnostic::on_unimplemented(
    message = "a formula in `{T}` cannot read a column of `{Self}`",
    note = "the columns of `f32` or `f64` must all have one type, and 32-bit integers need `f64`"
)]
pub trait Widens<T>: Copy {
    #[doc(hidden)]
    const IS_SAME_FLOAT: bool = false;
    #[doc(hidden)]
    fn widened_exactly(self) -> T;

    /// Converts a whole piece, if there is a faster way than one number at a time.
    ///
    /// # Safety
    /// There must be `len` elements, and room for them in whole groups of 32.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn widen_piece(_from: *const Self, _to: *mut T, _len: usize) -> bool {
        false
    }
}

/// A number to which a `T` is rounded, once.
#[diagnostic::on_unimplemented(
    message = "a formula in `{T}` cannot write a column of `{Self}`",
    note = "its results are `{T}`, or 16-bit floats with the `half` feature"
)]
pub trait Narrows<T>: Widens<T> {
    #[doc(hidden)]
    fn rounded_from(value: T) -> Self;

    /// The inverse of [`Widens::widen_piece`].
    ///
    /// # Safety
    /// The floats must fill whole groups of 32, and there must be room for `len` elements.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn narrow_piece(_from: *mut T, _to: *mut Self, _len: usize) -> bool {
        false
    }
}

macro_rules! numbers {
    ($($Number:ty: $HasWidth:ty $(, into $($Float:ty)|+)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Record for $Number {
            type ColumnValue = Self;
            type IsInterleaved = No;
            type HasWidth = $HasWidth;
        }

        $($(impl Widens<$Float> for $Number {
            const IS_SAME_FLOAT: bool = size_of::<Self>() == size_of::<$Float>();

            #[inline(always)]
            fn widened_exactly(self) -> $Float {
                self.into()
            }
        })+)?
    )*};
}

numbers! {
    f64: Yes, into f64;
    f32: Yes, into f32;
    i32: Yes, into f64;
    u32: Yes, into f64;
    i16: No, into f32 | f64;
    u16: No, into f32 | f64;
    i8: No, into f32 | f64;
    u8: No, into f32 | f64;
}
#[cfg(feature = "half")]
numbers! {
    half::f16: No;
    half::bf16: No;
}

impl Narrows<f64> for f64 {
    #[inline(always)]
    fn rounded_from(value: f64) -> Self {
        value
    }
}

impl Narrows<f32> for f32 {
    #[inline(always)]
    fn rounded_from(value: f32) -> Self {
        value
    }
}

#[diagnostic::do_not_recommend]
impl<E: Record<IsInterleaved = No>, const N: usize> Record for [E; N] {
    type ColumnValue = E::ColumnValue;
    const COLUMN_VALUES: usize = N;
    type IsInterleaved = Yes;
    type HasWidth = E::HasWidth;
}

pub enum Reading {}
pub enum Writing {}

/// A borrowed slice.
pub struct Column<'a, E, Access> {
    start: *mut E,
    len: usize,
    borrow: PhantomData<(&'a mut [E], Access)>,
}

/// Some columns, whose values become `T`.
///
/// # Safety
/// To load or store a range, the columns must have it, and there must be a place for each value. Unless
/// its column is a plain slice of `T`, that is the next of a row of buffers of [`BUFFER_BYTES`], in which
/// the range fits.
pub trait Columns<T> {
    const VALUES: usize;
    const IS_DIRECT: bool;
    type IsInterleaved: Flag;
    type HasWidth: Flag;

    /// The length of the columns, which must be `len` too if that is given.
    fn common_len(&self, len: Option<usize>) -> Option<usize>;

    /// Points the places of the plain slices at their elements from `first` on.
    fn point(&self, first: usize, places: &mut [*mut T]);

    /// Fills the other places.
    unsafe fn load(&self, range: Range<usize>, places: &[*mut T]);
}

pub trait WritableColumns<T>: Columns<T> {
    /// The inverse of [`Columns::load`], with the same conditions.
    unsafe fn store(&self, range: Range<usize>, places: &[*mut T]);
}

impl<T, E: Record<ColumnValue: Widens<T>>, Access> Columns<T> for Column<'_, E, Access> {
    const VALUES: usize = E::COLUMN_VALUES;
    const IS_DIRECT: bool = E::COLUMN_VALUES == 1 && E::ColumnValue::IS_SAME_FLOAT;
    type IsInterleaved = E::IsInterleaved;
    type HasWidth = E::HasWidth;

    #[inline(always)]
    #[track_caller]
    fn common_len(&self, len: Option<usize>) -> Option<usize> {
        check_lengths(len.unwrap_or(self.len), self.len);
        Some(self.len)
    }

    #[inline(always)]
    fn point(&self, first: usize, places: &mut [*mut T]) {
        if <Self as Columns<T>>::IS_DIRECT {
            places[0] = self.start.wrapping_add(first).cast();
        }
    }

    #[inline(always)]
    unsafe fn load(&self, range: Range<usize>, places: &[*mut T]) {
        if const { <Self as Columns<T>>::IS_DIRECT } {
            return;
        }
        let (from, len) =
            (self.start.wrapping_add(range.start).cast::<E::ColumnValue>(), range.len());
        // SAFETY: a record is its values in a row, and the caller vouches for the rest.
        unsafe {
            if E::COLUMN_VALUES != 1 || !Widens::widen_piece(from, places[0], len) {
                for_each_value::<E, T>(
                    len,
                    places,
                    #[inline(always)]
                    move |value, lane| lane.write((*from.add(value)).widened_exactly()),
                );
            }
        }
    }
}

impl<T: Copy, E: Record<ColumnValue: Narrows<T>>> WritableColumns<T> for Column<'_, E, Writing> {
    #[inline(always)]
    unsafe fn store(&self, range: Range<usize>, places: &[*mut T]) {
        if const { <Self as Columns<T>>::IS_DIRECT } {
            return;
        }
        let (to, len) =
            (self.start.wrapping_add(range.start).cast::<E::ColumnValue>(), range.len());
        // SAFETY: as for `load`.
        unsafe {
            if E::COLUMN_VALUES != 1 || !Narrows::narrow_piece(places[0], to, len) {
                for_each_value::<E, T>(
                    len,
                    places,
                    #[inline(always)]
                    move |value, lane| to.add(value).write(Narrows::rounded_from(*lane)),
                );
            }
        }
    }
}

/// Calls `visit` with the index of each value of `len` records, and with its lane in the places. The
/// places of one column's values are buffers in a row.
#[inline(always)]
fn for_each_value<E: Record, T>(len: usize, places: &[*mut T], visit: impl Fn(usize, *mut T)) {
    let Some(&first) = places.first() else { return };
    vectorized(
        #[inline(always)]
        move |_| {
            for index in 0..len {
                for value in 0..E::COLUMN_VALUES {
                    visit(
                        index * E::COLUMN_VALUES + value,
                        first.wrapping_byte_add(value * BUFFER_BYTES).wrapping_add(index),
                    );
                }
            }
        },
    );
}

/// The size of the buffer for one value of each record of a piece.
pub const BUFFER_BYTES: usize = 3072;

impl<T> Columns<T> for () {
    const VALUES: usize = 0;
    const IS_DIRECT: bool = true;
    type IsInterleaved = No;
    type HasWidth = No;

    #[inline(always)]
    fn common_len(&self, len: Option<usize>) -> Option<usize> {
        len
    }

    #[inline(always)]
    fn point(&self, _: usize, _: &mut [*mut T]) {}

    #[inline(always)]
    unsafe fn load(&self, _: Range<usize>, _: &[*mut T]) {}
}

impl<T> WritableColumns<T> for () {
    #[inline(always)]
    unsafe fn store(&self, _: Range<usize>, _: &[*mut T]) {}
}

impl<T, A: Columns<T>, B: Columns<T>> Columns<T> for (A, B) {
    const VALUES: usize = A::VALUES + B::VALUES;
    const IS_DIRECT: bool = A::IS_DIRECT && B::IS_DIRECT;
    type IsInterleaved = <A::IsInterleaved as Flag>::Or<B::IsInterleaved>;
    type HasWidth = <A::HasWidth as Flag>::Or<B::HasWidth>;

    #[inline(always)]
    #[track_caller]
    fn common_len(&self, len: Option<usize>) -> Option<usize> {
        self.1.common_len(self.0.common_len(len))
    }

    #[inline(always)]
    fn point(&self, first: usize, places: &mut [*mut T]) {
        self.0.point(first, places);
        self.1.point(first, &mut places[A::VALUES..]);
    }

    #[inline(always)]
    unsafe fn load(&self, range: Range<usize>, places: &[*mut T]) {
        // SAFETY: passed on to the caller.
        unsafe {
            self.0.load(range.clone(), places);
            self.1.load(range, &places[A::VALUES..]);
        }
    }
}

impl<T, A: WritableColumns<T>, B: WritableColumns<T>> WritableColumns<T> for (A, B) {
    #[inline(always)]
    unsafe fn store(&self, range: Range<usize>, places: &[*mut T]) {
        // SAFETY: passed on to the caller.
        unsafe {
            self.0.store(range.clone(), places);
            self.1.store(range, &places[A::VALUES..]);
        }
    }
}

/// Slices that are all of `T`.
impl<T, Access, const N: usize> Columns<T> for [Column<'_, T, Access>; N] {
    const VALUES: usize = N;
    const IS_DIRECT: bool = true;
    type IsInterleaved = No;
    type HasWidth = Yes;

    #[inline(always)]
    #[track_caller]
    fn common_len(&self, mut len: Option<usize>) -> Option<usize> {
        for column in self {
            check_lengths(*len.get_or_insert(column.len), column.len);
        }
        len
    }

    #[inline(always)]
    fn point(&self, first: usize, places: &mut [*mut T]) {
        for (column, place) in self.iter().zip(places) {
            *place = column.start.wrapping_add(first);
        }
    }

    #[inline(always)]
    unsafe fn load(&self, _: Range<usize>, _: &[*mut T]) {}
}

impl<T, const N: usize> WritableColumns<T> for [Column<'_, T, Writing>; N] {
    #[inline(always)]
    unsafe fn store(&self, _: Range<usize>, _: &[*mut T]) {}
}

/// The columns of a list so far.
pub struct List<C>(C);

/// A whole list, and how many columns it has.
pub struct Counted<C, const COLUMNS: usize>(C);

impl List<()> {
    pub const EMPTY: Self = Self(());
}

impl<C> List<C> {
    #[inline(always)]
    pub fn reading<E: Record>(self, slice: &[E]) -> List<(C, Column<'_, E, Reading>)> {
        List((self.0, Column::new(slice.as_ptr().cast_mut(), slice.len())))
    }

    #[inline(always)]
    pub fn writing<E: Record>(self, slice: &mut [E]) -> List<(C, Column<'_, E, Writing>)> {
        List((self.0, Column::new(slice.as_mut_ptr(), slice.len())))
    }

    #[inline(always)]
    pub fn counted<const COLUMNS: usize>(self, _: [(); COLUMNS]) -> Counted<C, COLUMNS> {
        Counted(self.0)
    }
}

impl<E, Access> Column<'_, E, Access> {
    #[inline(always)]
    fn new(start: *mut E, len: usize) -> Self {
        Self { start, len, borrow: PhantomData }
    }
}

#[inline(always)]
pub fn inputs<T, const N: usize>(slices: [&[T]; N]) -> Counted<[Column<'_, T, Reading>; N], N> {
    Counted(slices.map(|slice| Column::new(slice.as_ptr().cast_mut(), slice.len())))
}

#[inline(always)]
pub fn outputs<T, const N: usize>(
    slices: [&mut [T]; N],
) -> Counted<[Column<'_, T, Writing>; N], N> {
    Counted(slices.map(|slice| Column::new(slice.as_mut_ptr(), slice.len())))
}

/// The columns that give a formula `N` values for each element. The conditions of the methods are those
/// of [`Columns`].
pub trait Inputs<T, const N: usize> {
    const IS_DIRECT: bool;
    type HasWidth: Flag;

    fn common_len(&self, len: Option<usize>) -> Option<usize>;

    /// Where each value is, from element `first` on: in its column, or in its buffer.
    fn places(&self, first: usize, buffers: [*mut T; N]) -> [*mut T; N];

    /// Fills the buffers that are needed, and returns the places.
    unsafe fn load(&self, range: Range<usize>, buffers: [*mut T; N]) -> [*const T; N];
}

pub trait Outputs<T, const N: usize>: Inputs<T, N> {
    unsafe fn store(&self, range: Range<usize>, places: [*mut T; N]);
}

impl<T, C, const COLUMNS: usize, const N: usize> Inputs<T, N> for Counted<C, COLUMNS>
where
    C: Columns<T, IsInterleaved: Counts<COLUMNS, N>>,
{
    const IS_DIRECT: bool = C::IS_DIRECT;
    type HasWidth = C::HasWidth;

    #[inline(always)]
    #[track_caller]
    fn common_len(&self, len: Option<usize>) -> Option<usize> {
        const { assert!(C::VALUES == N, "a formula needs one block for each value of its columns") };
        self.0.common_len(len)
    }

    #[inline(always)]
    fn places(&self, first: usize, mut buffers: [*mut T; N]) -> [*mut T; N] {
        self.0.point(first, &mut buffers);
        buffers
    }

    #[inline(always)]
    unsafe fn load(&self, range: Range<usize>, buffers: [*mut T; N]) -> [*const T; N] {
        let places = self.places(range.start, buffers);
        // SAFETY: passed on to the caller.
        unsafe { self.0.load(range, &places) };
        places.map(<*mut T>::cast_const)
    }
}

impl<T, C, const COLUMNS: usize, const N: usize> Outputs<T, N> for Counted<C, COLUMNS>
where
    C: WritableColumns<T, IsInterleaved: Counts<COLUMNS, N>>,
{
    #[inline(always)]
    unsafe fn store(&self, range: Range<usize>, places: [*mut T; N]) {
        // SAFETY: passed on to the caller.
        unsafe { self.0.store(range, &places) };
    }
}
