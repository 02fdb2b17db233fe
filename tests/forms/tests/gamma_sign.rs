//! `lgamma_r` on threads and on `ndarray`'s arrays.

use halfulp_catalog::Random;
use ndarray::{Array, Zip, s};

#[test]
fn threads_give_the_slice_results() {
    let mut random = Random::new(8);
    for len in [100, (1 << 18) + 3] {
        let xs: Vec<_> = (0..len).map(|_| random.uniform(-9.0, 9.0)).collect();
        let (mut apart, mut overwritten) =
            ((vec![0.0; len], vec![0; len]), (xs.clone(), vec![0; len]));
        halfulp::parallel::lgamma_r(&xs, &mut apart.0, &mut apart.1);
        halfulp::parallel::in_place::lgamma_r(&mut overwritten.0, &mut overwritten.1);
        let expected = halfulp::vec::lgamma_r(&xs);
        assert!(apart == expected && overwritten == expected, "{len} elements");
    }
}

#[test]
fn a_strided_array_gives_the_scalar_results() {
    let mut random = Random::new(8);
    let mut whole = Array::from_shape_simple_fn((20, 30), || random.uniform(-9.0, 9.0));
    let mut view = whole.slice_mut(s![..;-1, ..;2]).reversed_axes();
    let (values, signs) = halfulp::ndarray::lgamma_r(&view);
    Zip::from(&view).and(&values).and(&signs).for_each(|&x, &value, &sign| {
        assert_eq!(halfulp::lgamma_r(x), (value, sign));
    });
    assert_eq!(halfulp::ndarray::in_place::lgamma_r(&mut view), signs);
    assert_eq!(view, values);
}
