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
