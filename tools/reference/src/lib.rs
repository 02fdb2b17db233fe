//! What halfulp is checked against, on which inputs, and how.

pub mod budget;
pub mod check;
pub mod inputs;
mod oracle;
pub mod probe;

pub use oracle::{Oracle, nearest, ulp_error};

/// The same elements, cut short or followed by zeros.
fn resized<T: Copy + Default, const FROM: usize, const TO: usize>(elements: [T; FROM]) -> [T; TO] {
    std::array::from_fn(|place| elements.get(place).copied().unwrap_or_default())
}
