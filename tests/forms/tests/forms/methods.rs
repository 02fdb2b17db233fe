//! The method form.

use halfulp::FloatExt;

#[test]
fn generic_code_reaches_the_functions() {
    fn shifted_root<T: FloatExt>(x: T) -> T {
        x.cr().cbrt().cr().mul_add(x, x)
    }
    assert_eq!(shifted_root(8.0_f32), 24.0);
    assert_eq!(shifted_root(27.0_f64), 108.0);
}

#[test]
fn stds_names_lead_to_the_right_functions() {
    let (x, y) = (0.7_f64, 1.9);
    let ours = [x.cr().ln(), x.cr().ln_1p(), x.cr().exp_m1(), x.cr().powf(y), x.cr().atan2(y)];
    let listed = [
        halfulp::log(x),
        halfulp::log1p(x),
        halfulp::expm1(x),
        halfulp::pow(x, y),
        halfulp::atan2(x, y),
    ];
    assert_eq!(ours, listed);
    assert_eq!(x.cr().sin_cos(), halfulp::sincos(x));
    assert_eq!((3.0_f32.cr().powi(-2), x.cr().powi(5)), (1.0 / 9.0, halfulp::powi(x, 5)));
}
