//! `ndarray` operands of any shape, order and strides.

use crate::panic_message;
use halfulp_catalog::Random;
use ndarray::{Array, Array2, ArrayD, Axis, ShapeBuilder, Slice, Zip, arr0, array, s};

/// An array of the shape with its axes in any order in memory, each with any step and direction.
/// With `broadcast`, axes may be shortened to one element, or left off the front.
fn any_layout(shape: &[usize], broadcast: bool, random: &mut Random) -> ArrayD<f64> {
    let mut shape = shape.to_vec();
    if broadcast && random.one_in(3) {
        shape.drain(..random.between(0, shape.len() as i32) as usize);
        shape.iter_mut().filter(|_| random.one_in(2)).for_each(|len| *len = 1);
    }
    let steps: Vec<isize> = shape.iter().map(|_| random.pick(&[1, 1, 1, -1, 2, -3])).collect();
    let mut order: Vec<_> = (0..shape.len()).collect();
    order.sort_by_cached_key(|_| random.bits());
    let stored: Vec<_> =
        order.iter().map(|&axis| shape[axis] * steps[axis].unsigned_abs()).collect();
    let back: Vec<_> =
        (0..shape.len()).map(|axis| order.iter().position(|&a| a == axis).unwrap()).collect();

    let mut array =
        Array::from_shape_simple_fn(stored, || random.uniform(-9.0, 9.0)).permuted_axes(back);
    for (axis, step) in steps.into_iter().enumerate() {
        array.slice_axis_inplace(Axis(axis), Slice::new(0, None, step));
    }
    array
}

#[test]
fn any_layouts_give_the_scalar_results() {
    let random = &mut Random::new(8);
    for _ in 0..2000 {
        let axes = random.between(0, 4);
        let lens: &[usize] =
            if axes <= 2 { &[0, 1, 2, 7, 40, 40] } else { &[0, 1, 1, 2, 3, 3, 5, 9] };
        let shape: Vec<_> = (0..axes).map(|_| random.pick(lens)).collect();
        let [mut a, b, c] =
            [false, true, true].map(|broadcast| any_layout(&shape, broadcast, random));
        let expected = Zip::from(&a)
            .and_broadcast(&b)
            .and_broadcast(&c)
            .map_collect(|&a, &b, &c| halfulp::fma(a, b, c));
        let layout =
            format!("shape {shape:?}, strides {:?}", [a.strides(), b.strides(), c.strides()]);

        assert_eq!(halfulp::ndarray::fma(&a, &b, &c), expected, "{layout}");
        halfulp::ndarray::in_place::fma(&mut a, &b, &c);
        assert_eq!(a, expected, "in place, {layout}");
    }
}

#[test]
fn elements_between_a_views_strides_are_left_alone() {
    let mut a = Array2::from_elem((700, 5), 8.0_f32);
    halfulp::ndarray::in_place::cbrt(&mut a.slice_mut(s![..;2, 1..4]));
    for ((row, column), &element) in a.indexed_iter() {
        assert_eq!(element, if row % 2 == 0 && (1..4).contains(&column) { 2.0 } else { 8.0 });
    }
}

#[test]
fn a_result_keeps_the_memory_order() {
    for column_major in [false, true] {
        let a = Array2::from_elem((3, 5).set_f(column_major), 8.0);
        assert_eq!(halfulp::ndarray::cbrt(&a).strides(), a.strides());
    }
}

#[test]
fn single_values_and_broadcast_views_are_operands() {
    let row = array![1.0, 8.0];
    assert_eq!(halfulp::ndarray::fma(&row, 2.0, &arr0(0.5)), array![2.5, 16.5]);
    assert_eq!(
        halfulp::ndarray::cbrt(&row.broadcast((2, 2)).unwrap()),
        array![[1.0, 2.0], [1.0, 2.0]]
    );
    assert_eq!(halfulp::ndarray::cbrt(&arr0(8.0).broadcast(3).unwrap()), array![2.0, 2.0, 2.0]);
}

#[test]
fn a_shape_that_does_not_fit_is_named_with_nothing_written() {
    let (mut a, b) = (Array2::from_elem((2, 3), 1.0), Array2::from_elem((3, 2), 1.0));
    let message = panic_message(|| halfulp::ndarray::in_place::fma(&mut a, 2.0, &b));
    assert!(message.contains("[3, 2]") && message.contains("[2, 3]"), "{message}");
    assert!(a.iter().all(|&element| element == 1.0));
}

/// Strides, 16-bit floats, an integer operand and an integer result all share one buffer.
#[test]
fn converted_elements_in_any_layout_give_the_slice_results() {
    fn check<T: halfulp::SliceFloat + PartialEq + std::fmt::Debug>(of: fn(f64) -> T) {
        let random = &mut Random::new(9);
        for shape in [&[5][..], &[3000], &[700, 3], &[9, 5, 50]] {
            for _ in 0..8 {
                // Few bits make many results midpoints of 16-bit floats.
                let [a, b] =
                    [(); 2].map(|()| any_layout(shape, false, random).mapv(|x| (x * 16.0).round()));
                let (xs, ns) = (a.mapv(|x| of(x / 16.0 + 0.03125)), b.mapv(|n| n as i32 / 32));
                let step = Slice::new(0, None, random.pick(&[1, -1, 2]));
                let (mut copy, ns) = (xs.clone(), ns.slice_axis(Axis(0), step));
                let xs = xs.slice_axis(Axis(0), step);
                let (flat, flat_ns) =
                    (Vec::from_iter(xs.iter().copied()), Vec::from_iter(ns.iter().copied()));

                let powers = halfulp::vec::powi(&flat, &flat_ns);
                assert!(halfulp::ndarray::powi(&xs, &ns).iter().eq(&powers), "{shape:?}");
                let (values, signs) = halfulp::ndarray::lgamma_r(&xs);
                assert!(values.iter().eq(&halfulp::vec::lgamma(&flat)), "{shape:?}");
                let sign = |&x: &f64| halfulp::lgamma_r(x / 16.0 + 0.03125).1;
                assert!(size_of::<T>() == 2 || signs == a.slice_axis(Axis(0), step).map(sign));
                assert!(signs.iter().eq(&halfulp::vec::lgamma_r(&flat).1), "{shape:?}");
                let sums = halfulp::vec::fma(&flat, &flat, of(0.5));
                assert!(halfulp::ndarray::fma(&xs, &xs, of(0.5)).iter().eq(&sums), "{shape:?}");

                let mut overwritten = copy.slice_axis_mut(Axis(0), step);
                halfulp::ndarray::in_place::powi(&mut overwritten, &ns);
                assert!(overwritten.iter().eq(&powers), "in place, {shape:?}");
            }
        }
    }

    check(|x| x);
    check(|x| x as f32);
    check(half::f16::from_f64);
    check(half::bf16::from_f64);
}
