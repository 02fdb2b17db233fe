//! The forms for `ndarray`.
//!
//! All operands are walked in the memory order of the first.

use super::operand::SliceFloat;
use crate::arrays::{self, Axes, Call, Element, Routine};
use core::cmp::Reverse;
use core::mem::MaybeUninit;
use ndarray::{
    Array, ArrayBase, ArrayRef, ArrayView, Axis, Data, Dimension, RawData, ShapeBuilder,
};
use std::boxed::Box;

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

impl<E: Element> SealedArrayOperand<E> for E {
    fn with_shape<D: Dimension>(&self, shape: D) -> ArrayView<'_, E, D> {
        let strides = D::zeros(shape.ndim());
        ArrayView::from_shape(shape.strides(strides), core::slice::from_ref(self))
            .expect("with no strides, one element fills any shape")
    }
}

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

    pub fn turn<S: RawData>(&self, mut array: ArrayBase<S, D>) -> ArrayBase<S, D> {
        self.flip(&mut array);
        array.permuted_axes(self.axes.clone())
    }

    /// Room for a result's elements, in this order.
    pub fn room<E>(&self) -> Box<[MaybeUninit<E>]> {
        Box::new_uninit_slice(self.shape.size())
    }

    /// The array whose elements, in this order, are `elements`.
    pub fn array<E>(&self, elements: Box<[E]>) -> Array<E, D> {
        let (mut shape, mut back) = (self.shape.clone(), self.axes.clone());
        for (place, &axis) in self.axes.slice().iter().enumerate() {
            (shape[place], back[axis]) = (self.shape[axis], place);
        }
        let turned = Array::from_shape_vec(shape, elements.into())
            .expect("there is a result for each element");
        let mut array = turned.permuted_axes(back);
        self.flip(&mut array);
        array
    }

    /// An operand's elements, in this order.
    #[track_caller]
    pub fn view<'a, E>(&self, operand: &'a impl ArrayOperand<E>) -> ArrayView<'a, E, D> {
        self.turn(operand.with_shape(self.shape.clone()))
    }

    /// # Safety
    /// The operands must be as [`Call::new`] needs them, with this order's shape.
    pub unsafe fn run<T: SliceFloat, const IN: usize, const OUT: usize>(
        &self,
        routine: Routine<T::ComputedIn, IN, OUT>,
        inputs: [arrays::Array; IN],
        outputs: [arrays::Array; OUT],
    ) {
        // SAFETY: passed on to the caller.
        unsafe { Call::<T, IN, OUT>::new(inputs, outputs, self.shape.size()) }.run(routine);
    }
}

impl<S: RawData, D: Dimension> Axes for ArrayBase<S, D> {
    fn shape_and_strides(&self) -> (&[usize], &[isize]) {
        (self.shape(), self.strides())
    }
}

/// A view's elements in row-major order, as the runner takes them.
pub fn elements<S: RawData<Elem: Element>, D: Dimension>(
    view: &ArrayBase<S, D>,
) -> arrays::Array<'_> {
    let (start, strides) = (view.as_ptr(), view.strides());
    match strides {
        _ if view.is_standard_layout() => arrays::Array::new(start, 1),
        [.., _, last] if strides.iter().any(|&stride| stride != 0) => {
            arrays::Array { axes: Some(view), ..arrays::Array::new(start, *last) }
        }
        _ => arrays::Array::new(start, strides[0]),
    }
}

/// The same for the room of a result.
pub fn room<E: Element>(room: &mut [MaybeUninit<E>]) -> arrays::Array<'_> {
    arrays::Array::new(room.as_mut_ptr().cast::<E>(), 1)
}

macro_rules! ndarray_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident: T $(, $arg:ident: $type:ident)*) -> ($($out:ident: $out_type:ident),*)) => {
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
        ) -> ($(::ndarray::Array<$out_type, D>),*) {
            use $crate::api::ndarray::{Order, elements, room};
            let order = Order::of($first);
            let $first = order.turn($first.view());
            $(let $arg = order.view(&$arg);)*
            $(let mut $out = order.room::<$out_type>();)*
            let inputs = [elements(&$first) $(, elements(&$arg))*];
            // SAFETY: all have one shape, and the results are new. The call writes each element.
            unsafe {
                order.run::<T, _, _>(routine!($tier, $name), inputs, [$(room(&mut $out)),*]);
                ($(order.array($out.assume_init())),*)
            }
        }
    };
}

macro_rules! ndarray_in_place_form {
    (
        [$tier:ident] $(#[$doc:meta])* $name:ident:
        [$($before:ident),*] $own:ident [$($after:ident: $type:ident),*]
        -> ($result:ident: T $(, $out:ident: $out_type:ident)?)
    ) => {
        $(#[$doc])*
        ///
        #[doc = concat!(
            $("It returns `", stringify!($out), "`. ",)?
            "The result ", $("other than `", stringify!($out), "` ",)?
            "overwrites `", stringify!($own), "`."
        )]
        ///
        /// # Panics
        /// If an operand cannot be broadcast to the result's shape. Nothing has been written then.
        #[track_caller]
        pub fn $name<T: $crate::SliceFloat, D: ::ndarray::Dimension>(
            $($before: impl $crate::ndarray::ArrayOperand<T>,)*
            $own: &mut ::ndarray::ArrayRef<T, D>
            $(, $after: impl $crate::ndarray::ArrayOperand<$type>)*
        ) $(-> ::ndarray::Array<$out_type, D>)? {
            use $crate::api::ndarray::{Order, elements};
            let order = Order::of($own);
            $(let $before = order.view(&$before);)*
            $(let $after = order.view(&$after);)*
            $(let mut $out = order.room::<$out_type>();)?
            let $own = order.turn($own.raw_view_mut());
            let inputs = [$(elements(&$before),)* elements(&$own) $(, elements(&$after))*];
            let outputs = [elements(&$own) $(, $crate::api::ndarray::room(&mut $out))?];
            // SAFETY: all have one shape, the first output is borrowed exclusively, and any other is
            // new. The call writes each element.
            unsafe {
                order.run::<T, _, _>(routine!($tier, $name), inputs, outputs);
                $(order.array($out.assume_init()))?
            }
        }
    };
}
