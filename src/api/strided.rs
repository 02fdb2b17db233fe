//! The forms for `ndarray`.
//!
//! All operands are walked in the memory order of the first. What is contiguous in that order goes
//! to the slice kernels as it is, and the rest through a small buffer.

use super::call::{self, Call, Input, Output};
use super::operand::{Element, SliceFloat};
use core::cmp::Reverse;
use ndarray::iter::LanesIter;
use ndarray::{Array, ArrayBase, ArrayRef, ArrayView, ArrayView1, Axis, Data, Dimension, RawData};
use std::vec::Vec;

/// How many elements the buffer holds, for all strided operands together. More would take too
/// much of a small stack.
const BUFFER: usize = 192;
/// A piece is a multiple of this, so that it fills whole blocks of the main loop.
const GRAIN: usize = 32;

/// A further operand: one value for all elements, or a reference to an array or a view
/// that can be broadcast to the result's shape.
#[diagnostic::on_unimplemented(
    message = "expected a borrowed array of `{E}` or one `{E}`, found `{Self}`",
    label = "not an operand of this function",
    note = "borrow an array or a view, as in `&a`"
)]
pub trait ArrayOperand<E>: SealedArrayOperand<E> {}

#[diagnostic::do_not_recommend]
impl<E, O: SealedArrayOperand<E>> ArrayOperand<E> for O {}

pub trait SealedArrayOperand<E> {
    #[doc(hidden)]
    #[track_caller]
    fn with_shape<D: Dimension>(&self, shape: D) -> ArrayView<'_, E, D>;
}

impl<E, B: Dimension> SealedArrayOperand<E> for &ArrayRef<E, B> {
    fn with_shape<D: Dimension>(&self, shape: D) -> ArrayView<'_, E, D> {
        broadcast(self, shape)
    }
}

impl<E, S: Data<Elem = E>, B: Dimension> SealedArrayOperand<E> for &ArrayBase<S, B> {
    fn with_shape<D: Dimension>(&self, shape: D) -> ArrayView<'_, E, D> {
        broadcast(self, shape)
    }
}

macro_rules! value_operand {
    ($($value:ty),*) => {$(
        impl SealedArrayOperand<$value> for $value {
            fn with_shape<D: Dimension>(&self, shape: D) -> ArrayView<'_, $value, D> {
                use ndarray::ShapeBuilder;
                let strides = D::zeros(shape.ndim());
                ArrayView::from_shape(shape.strides(strides), core::slice::from_ref(self))
                    .expect("with no strides, one element fills any shape")
            }
        }
    )*};
}

value_operand!(f32, f64, i32);
#[cfg(feature = "half")]
value_operand!(half::f16, half::bf16);

#[track_caller]
fn broadcast<E, B: Dimension, D: Dimension>(
    array: &ArrayRef<E, B>,
    shape: D,
) -> ArrayView<'_, E, D> {
    let Some(view) = array.broadcast(shape.clone()) else {
        panic!(
            "halfulp: an operand of shape {:?} does not fit the result's shape {:?}",
            array.shape(),
            shape.slice()
        );
    };
    view
}

/// How to turn an array so that row-major order is its order in memory.
pub struct Order<D> {
    shape: D,
    /// 1 for each axis that runs backwards.
    backwards: D,
    /// From the longest stride to the shortest.
    axes: D,
}

impl<D: Dimension> Order<D> {
    pub fn of<T>(array: &ArrayRef<T, D>) -> Self {
        let (shape, strides) = (array.raw_dim(), array.strides());
        let (mut backwards, mut axes) = (shape.clone(), shape.clone());
        for (axis, &stride) in strides.iter().enumerate() {
            (backwards[axis], axes[axis]) = (usize::from(stride < 0), axis);
        }
        // An axis of one element would make the shortest rows, whatever its stride.
        let key = |&axis: &usize| (shape[axis] > 1, Reverse(strides[axis].unsigned_abs()), axis);
        axes.slice_mut().sort_unstable_by_key(key);
        Self { shape, backwards, axes }
    }

    fn flip<S: RawData>(&self, array: &mut ArrayBase<S, D>) {
        for axis in (0..self.shape.ndim()).filter(|&axis| self.backwards[axis] == 1) {
            array.invert_axis(Axis(axis));
        }
    }

    fn turn<S: RawData>(&self, mut array: ArrayBase<S, D>) -> ArrayBase<S, D> {
        self.flip(&mut array);
        array.permuted_axes(self.axes.clone())
    }

    /// The array whose elements, in this order, are `elements`.
    fn array<T>(&self, elements: Vec<T>) -> Array<T, D> {
        let (mut shape, mut back) = (self.shape.clone(), self.axes.clone());
        for (place, &axis) in self.axes.slice().iter().enumerate() {
            (shape[place], back[axis]) = (self.shape[axis], place);
        }
        let turned =
            Array::from_shape_vec(shape, elements).expect("there is a result for each element");
        let mut array = turned.permuted_axes(back);
        self.flip(&mut array);
        array
    }

    /// An operand's elements, in this order.
    #[track_caller]
    pub fn view<'a, E>(&self, operand: &'a impl ArrayOperand<E>) -> ArrayView<'a, E, D> {
        self.turn(operand.with_shape(self.shape.clone()))
    }
}

/// A place among the rows of an array.
pub struct Cursor<'a, E, D: Dimension> {
    rows: LanesIter<'a, E, D::Smaller>,
    rest_of_row: ArrayView1<'a, E>,
}

impl<'a, E, D: Dimension> Cursor<'a, E, D> {
    fn new(array: &'a ArrayRef<E, D>) -> Self {
        Self { rows: array.rows().into_iter(), rest_of_row: ArrayView1::from(&[]) }
    }

    /// Pairs each slot with the next element.
    #[inline]
    fn advance<T>(&mut self, mut slots: &mut [T], visit: impl Fn(&E, &mut T)) {
        while !slots.is_empty() {
            if self.rest_of_row.is_empty() {
                self.rest_of_row = self.rows.next().expect("there is an element for each slot");
            }
            let count = slots.len().min(self.rest_of_row.len());
            let (elements, now);
            (elements, self.rest_of_row) = self.rest_of_row.split_at(Axis(0), count);
            (now, slots) = slots.split_at_mut(count);
            for (index, slot) in now.iter_mut().enumerate() {
                visit(&elements[index], slot);
            }
        }
    }
}

/// An operand, handed out a piece at a time.
pub enum Source<'a, E, D: Dimension> {
    Value(E),
    Contiguous(&'a [E]),
    Strided(Cursor<'a, E, D>),
}

impl<'a, E: Copy, D: Dimension> Source<'a, E, D> {
    pub fn of(array: &'a ArrayRef<E, D>) -> Self {
        if let Some(elements) = array.as_slice() {
            return Self::Contiguous(elements);
        }
        let first = *array.first().expect("an empty array is contiguous");
        if array.strides().iter().all(|&stride| stride == 0) {
            Self::Value(first)
        } else {
            Self::Strided(Cursor::new(array))
        }
    }
}

/// A [`Source`] with any kind of element.
pub trait Pieces<T> {
    fn is_strided(&self) -> bool;
    /// The next `len` elements. If they are strided, they go to the start of `spare`, which keeps
    /// the rest.
    fn next<'s>(&'s mut self, len: usize, spare: &mut &'s mut [u64]) -> Input<'s, T>;
}

impl<T: SliceFloat, E: Element<T>, D: Dimension> Pieces<T> for Source<'_, E, D> {
    fn is_strided(&self) -> bool {
        matches!(self, Self::Strided(_))
    }

    fn next<'s>(&'s mut self, len: usize, spare: &mut &'s mut [u64]) -> Input<'s, T> {
        match self {
            Self::Value(value) => value.value_input(),
            Self::Contiguous(elements) => {
                E::slice_input(elements.split_off(..len).expect("the operands have one shape"))
            }
            Self::Strided(cursor) => {
                let piece = take::<T, E>(spare, len);
                cursor.advance(piece, |element, slot| *slot = *element);
                E::slice_input(piece)
            }
        }
    }
}

/// Room for `len` elements at the start of `spare`, which keeps the rest. Each takes a word, so
/// that floats and integers of any size can share the buffer.
fn take<'s, T, E: Element<T>>(spare: &mut &'s mut [u64], len: usize) -> &'s mut [E] {
    const { assert!(size_of::<E>() <= size_of::<u64>() && align_of::<E>() <= align_of::<u64>()) };
    let words = spare.split_off_mut(..len).expect("the buffer has room for each piece");
    // SAFETY: the elements fit and are aligned, and any bits are valid in either type.
    unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), len) }
}

/// The lengths of the pieces in which `sources` give `len` elements, when `more_strided` other
/// operands need the buffer too.
fn piece_lengths<T>(
    sources: &[&mut dyn Pieces<T>],
    len: usize,
    more_strided: usize,
) -> impl Iterator<Item = usize> + use<T> {
    let strided = more_strided + sources.iter().filter(|source| source.is_strided()).count();
    let step = BUFFER.checked_div(strided).map_or(usize::MAX, |share| share / GRAIN * GRAIN);
    (0..len).step_by(step).map(move |start| step.min(len - start))
}

pub fn to_new<T: SliceFloat, D: Dimension, const IN: usize, const OUT: usize>(
    code: T::SliceCode<IN, OUT>,
    order: &Order<D>,
    mut sources: [&mut dyn Pieces<T>; IN],
) -> [Array<T, D>; OUT] {
    let total = order.shape.size();
    let mut outputs = core::array::from_fn(|_| Vec::with_capacity(total));
    let mut buffer = [0; BUFFER];
    for len in piece_lengths(&sources, total, 0) {
        let mut spare = &mut buffer[..];
        let inputs = sources.each_mut().map(|source| source.next(len, &mut spare));
        call::append(code, inputs, &mut outputs, len);
    }
    outputs.map(|elements| order.array(elements))
}

/// Overwrites `first`, which is the operand at `place`, and returns the `MORE` further outputs.
pub fn in_place<
    T: SliceFloat,
    D: Dimension,
    const IN: usize,
    const OUT: usize,
    const MORE: usize,
>(
    code: T::SliceCode<IN, OUT>,
    order: &Order<D>,
    place: usize,
    first: &mut ArrayRef<T, D>,
    others: &mut [&mut dyn Pieces<T>],
) -> [Array<T, D>; MORE] {
    let total = first.len();
    let mut further: [Vec<T>; MORE] = core::array::from_fn(|_| Vec::with_capacity(total));
    let mut first = order.turn(first.view_mut());
    let lengths = piece_lengths(others, total, usize::from(!first.is_standard_layout()));
    let mut buffer = [0; BUFFER];

    let mut compute = |piece: &mut [T], spare: &mut [u64]| {
        let (len, mut spare) = (piece.len(), spare);
        let inputs = others.iter_mut().map(|source| source.next(len, &mut spare));
        let outputs = further
            .iter_mut()
            .map(|output| Output::uninit(&mut output.spare_capacity_mut()[..len]));
        T::run_slices(Call::in_place(place, piece, inputs, outputs), code);
        for output in &mut further {
            // SAFETY: the call has written that many more elements.
            unsafe { output.set_len(output.len() + len) };
        }
    };

    const { assert!(MORE + 1 == OUT) };
    if let Some(mut elements) = first.as_slice_mut() {
        for len in lengths {
            compute(elements.split_off_mut(..len).expect("the pieces add up"), &mut buffer);
        }
    } else {
        let cells = first.cell_view();
        let (mut reader, mut writer) = (Cursor::new(&cells), Cursor::new(&cells));
        for len in lengths {
            let mut spare = &mut buffer[..];
            let piece = take::<T, T>(&mut spare, len);
            reader.advance(piece, |cell, slot| *slot = cell.get());
            compute(piece, spare);
            writer.advance(piece, |cell, slot| cell.set(*slot));
        }
    }
    further.map(|elements| order.array(elements))
}

macro_rules! ndarray_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        $(#[$doc])*
        ///
        /// # Panics
        /// If an operand cannot be broadcast to the shape of the first.
        #[must_use]
        #[track_caller]
        #[allow(unused_parens)]
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            $first: &::ndarray::ArrayRef<T, D>
            $(, $arg: impl $crate::ndarray::ArrayOperand<$type>)*
        ) -> ($(type_for!($out, ::ndarray::Array<T, D>)),*) {
            use $crate::api::strided::{Order, Source, to_new};
            let order = Order::of($first);
            let [$($out),*] = to_new(code!($tier, $name, $namef), &order, [
                &mut Source::of(&order.view(&$first)) $(, &mut Source::of(&order.view(&$arg)))*
            ]);
            ($($out),*)
        }
    };
}

macro_rules! ndarray_in_place_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($overwritten:ident $(, $out:ident)?)) => {
        $(#[$doc])*
        ///
        #[doc = concat!(
            "The ", $(first_if!($out),)? "result overwrites `", stringify!($first), "`",
            $(", and `", stringify!($out), "` is returned",)? "."
        )]
        ///
        /// # Panics
        /// If an operand cannot be broadcast to the shape of the first. Nothing has been written
        /// then.
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            $first: &mut ::ndarray::ArrayRef<T, D>
            $(, $arg: impl $crate::ndarray::ArrayOperand<$type>)*
        ) $(-> type_for!($out, ::ndarray::Array<T, D>))? {
            use $crate::api::strided;
            let order = strided::Order::of($first);
            let code = code!($tier, $name, $namef);
            let [$($out)?] = strided::in_place(code, &order, 0, $first, &mut [
                $(&mut strided::Source::of(&order.view(&$arg))),*
            ]);
            $($out)?
        }
    };
}

macro_rules! ndarray_later_in_place_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        [$($before:ident),*] $own:ident [$($after:ident),*]) => {
        $(#[$doc])*
        ///
        #[doc = concat!("The result overwrites `", stringify!($own), "`.")]
        ///
        /// # Panics
        /// If an operand cannot be broadcast to the result's shape. Nothing has been written then.
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            $($before: impl $crate::ndarray::ArrayOperand<T>,)*
            $own: &mut ::ndarray::ArrayRef<T, D>
            $(, $after: impl $crate::ndarray::ArrayOperand<T>)*
        ) {
            use $crate::api::strided::{Order, Source, in_place};
            let (order, place) = (Order::of($own), [$(stringify!($before)),*].len());
            let [] = in_place(code!($tier, $name, $namef), &order, place, $own, &mut [
                $(&mut Source::of(&order.view(&$before))),*
                $(, &mut Source::of(&order.view(&$after)))*
            ]);
        }
    };
}
