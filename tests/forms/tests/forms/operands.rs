//! The kinds of operand that the forms take. Private traits decide these, so the listing of the
//! released API does not show them.

use crate::panic_message;
use std::mem::MaybeUninit;

#[test]
fn any_reference_to_elements_is_an_operand() {
    use halfulp::vec::{cbrt, powi};

    let mut xs = vec![8.0_f32];
    let boxed: Box<[f32]> = xs.clone().into();
    let roots = [cbrt(&xs), cbrt(&xs[..]), cbrt(&[8.0]), cbrt(&boxed), cbrt(&mut xs), cbrt(8.0)];
    assert_eq!(roots, [[2.0]; 6]);
    assert_eq!([powi(&xs, 2), powi(&xs, &[2]), powi(&xs, &vec![2])], [[64.0]; 3]);
}

#[test]
fn arrays_and_references_to_them_are_operands() {
    use halfulp::ndarray::{pow, powi};

    let (xs, ys) = (ndarray::array![8.0_f32], ndarray::array![2.0_f32]);
    let squares =
        [pow(&xs, &ys), pow(&xs, &*ys), pow(&xs, &ys.view()), pow(&xs, 2.0), powi(&xs, 2)];
    assert_eq!(squares.map(|square| square.to_vec()), [[64.0]; 5]);
}

#[test]
fn single_values_make_a_vec_of_one() {
    assert_eq!(halfulp::vec::fma(2.0, 3.0, 1.0), [7.0]);
    assert_eq!(halfulp::vec::fma(2.0, &[3.0, 4.0], 1.0), [7.0, 9.0]);
    assert_eq!(halfulp::vec::fma(2.0, &[], 1.0), [0.0; 0]);
}

#[test]
fn unequal_lengths_are_named() {
    for message in [
        panic_message(|| halfulp::vec::fma(&[1.0; 7], 2.0, &[3.0; 5])),
        panic_message(|| halfulp::uninit::cbrt(&[1.0; 5], &mut [MaybeUninit::uninit(); 7]).len()),
    ] {
        assert!(message.contains("has 5 elements and another 7"), "{message}");
    }
}

#[test]
fn every_vector_of_wide_is_taken() {
    macro_rules! check {
        ($($Vector:ident $scalar:ident),*) => {$(
            let xs = std::array::from_fn(|lane| (lane as u8 + 2).into());
            assert_eq!(halfulp::array::cbrt(wide::$Vector::from_array(xs)).to_array(), xs.map(halfulp::$scalar));
        )*};
    }
    check!(f32x4 cbrtf, f32x8 cbrtf, f32x16 cbrtf, f64x2 cbrt, f64x4 cbrt, f64x8 cbrt);
    assert_eq!(halfulp::array::cbrt([0.0_f32; 0]), [0.0_f32; 0]);
}

/// The exponents are converted in parts: in the output, or on the stack for a call in place.
#[test]
fn a_long_slice_of_integer_exponents_gives_the_scalar_results() {
    for len in [127, 129, 2047, 2048, 2049, 4096 + 131] {
        let ns: Vec<i32> = (0..len).map(|index| index % 37 - 18).collect();
        // The zeros take their neighbours through the later stages, which read the exponents again.
        let mut xs: Vec<f64> = (0..len).map(|index| f64::from(index % 101) * 0.13).collect();
        let expected: Vec<f64> = xs.iter().zip(&ns).map(|(&x, &n)| halfulp::powi(x, n)).collect();

        let mut out = vec![f64::NAN; xs.len()];
        halfulp::slice::powi(&xs, &ns, &mut out);
        assert_eq!(out, expected);
        halfulp::slice::powi(1.3, &ns, &mut out);
        assert!(out.iter().zip(&ns).all(|(&power, &n)| power == halfulp::powi(1.3, n)));
        halfulp::in_place::powi(&mut xs, &ns);
        assert_eq!(xs, expected);
    }
}

#[test]
fn one_value_is_an_operand_of_an_array() {
    use halfulp::array::{atan2, fma, pow, powi};

    assert_eq!(pow([3.0, 4.0], 2.0), [9.0, 16.0]);
    assert_eq!(pow(10.0, [1.0_f32, 2.0]), [10.0, 100.0]);
    assert_eq!(pow(wide::f32x8::splat(3.0), 2.0).to_array(), [9.0; 8]);
    assert_eq!(powi(wide::f64x4::splat(2.0), -2).to_array(), [0.25; 4]);
    assert_eq!(fma([1.0_f32; 8], 2.0, [0.5; 8]), [2.5; 8]);
    assert_eq!(atan2(1.0, [0.0; 4]), [std::f64::consts::FRAC_PI_2; 4]);
    assert_eq!(halfulp::fast::array::pow([3.0_f32; 16], 1.0), [3.0; 16]);
}

/// Code that is generic over the released traits needs no further bound.
#[test]
fn generic_operands_are_taken() {
    fn power<P: halfulp::array::Packed>(x: P, n: P::Integers) -> P {
        halfulp::array::pow(halfulp::array::powi(x, n), x)
    }
    fn square<T: halfulp::Float>(xs: &mut [T], two: T) {
        halfulp::in_place::pow(xs, two);
    }

    let mut xs = power([2.0, 1.0], [3, 5]);
    square(&mut xs, 2.0);
    assert_eq!(xs, [4096.0, 1.0]);
}

#[test]
fn a_later_operand_can_be_overwritten() {
    use halfulp::{in_place, parallel, vec};

    for len in [3, 300] {
        let xs = Vec::from_iter((0..len).map(|index| f64::from(index) / 7.0 - 3.0));
        let changed = |change: &dyn Fn(&mut [f64])| {
            let mut copy = xs.clone();
            change(&mut copy);
            copy
        };
        assert_eq!(changed(&|x| in_place::second::pow(10.0, x)), vec::exp10(&xs));
        assert_eq!(changed(&|x| parallel::in_place::second::atan2(1.0, x)), vec::atan2(1.0, &xs));
        assert_eq!(changed(&|b| in_place::second::fma(2.0, b, 3.0)), vec::fma(2.0, &xs, 3.0));
        assert_eq!(changed(&|c| in_place::third::fma(&xs, 3.0, c)), vec::fma(&xs, 3.0, &xs));

        let mut doubled = ndarray::Array1::from_iter(xs.iter().flat_map(|&x| [x; 2]));
        let mut view = doubled.slice_mut(ndarray::s![..;2]);
        halfulp::ndarray::in_place::second::atan2(1.0, &mut view);
        assert_eq!(view.to_vec(), vec::atan2(1.0, &xs));
    }
    let message = panic_message(|| in_place::second::pow(&[1.0; 5], &mut [1.0; 7]));
    assert!(message.contains("has 5 elements and another 7"), "{message}");
}
