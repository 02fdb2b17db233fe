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
