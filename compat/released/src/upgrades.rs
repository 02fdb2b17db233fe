//! Code that an earlier halfulp compiled, beside what the changelog says to write in its place.

use halfulp::array;

#[cfg(before = "array::pow(v, w.into())")]
fn converted_operand(v: [f64; 4], w: (f64, f64, f64, f64)) -> [f64; 4] {
    array::pow(v, w.into())
}

#[cfg(before = "the first included")]
fn converted_first_operand(v: [f64; 4], w: (f64, f64, f64, f64)) -> [f64; 4] {
    array::pow(w.into(), v)
}

#[cfg(before = "try_into()")]
fn operand_from_a_slice(v: [f64; 4], w: &[f64]) -> [f64; 4] {
    array::hypot(v, w.try_into().unwrap())
}

#[cfg(before = "Default::default()")]
fn default_operand(v: [f64; 4]) -> [f64; 4] {
    array::fma(v, v, Default::default())
}

fn operands_with_named_types(v: [f64; 4], w: (f64, f64, f64, f64), slice: &[f64]) -> [[f64; 4]; 4] {
    [
        array::pow(v, <[f64; 4]>::from(w)),
        array::pow(<[f64; 4]>::from(w), v),
        array::hypot(v, <[f64; 4]>::try_from(slice).unwrap()),
        array::fma(v, v, <[f64; 4]>::default()),
    ]
}

#[cfg(before = "array::powi(v, n.into())")]
fn converted_exponents(v: [f64; 4], n: (i32, i32, i32, i32)) -> [f64; 4] {
    array::powi(v, n.into())
}

fn exponents_with_a_named_type(v: [f64; 4], n: (i32, i32, i32, i32)) -> [f64; 4] {
    array::powi(v, <[i32; 4]>::from(n))
}
