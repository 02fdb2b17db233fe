//! What Python needs of each function's record.

use crate::loops::Signature;

include!("../../src/list.rs");

pub struct Record {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    pub summary: &'static str,
    pub special_values: &'static str,
    pub example: (&'static str, &'static str),
    pub signatures: Vec<Signature>,
}

macro_rules! text_of {
    ($(#[doc = $line:literal])*) => {
        concat!($($line, "\n"),*)
    };
}

macro_rules! push_record {
    (
        [$records:ident $tier:ident] $(#[$($summary:tt)*])* $name:ident, $namef:ident:
        ($($arg:ident: $type:ident),*) -> $results:tt, code { $kind:ident $($code:tt)* },
        fast: $fast:ident,
        page {
            method: $method:ident, aliases: $aliases:tt,
            example: ($($argument:literal),*) -> ($($expected:literal),*), $(#[$($special:tt)*])*
        }
    ) => {
        $records.push(Record {
            name: stringify!($name),
            arguments: &[$(stringify!($arg)),*],
            summary: text_of!($(#[$($summary)*])*),
            special_values: text_of!($(#[$($special)*])*),
            example: (stringify!($($argument),*), stringify!($($expected),*)),
            signatures: signatures!($kind, $tier, $name, $namef, ($($arg: $type),*) -> $results),
        });
    };
}

macro_rules! signatures {
    (kernel, $($function:tt)*) => {
        kernel_signatures!($($function)*)
    };
    (scalars, $tier:ident, $name:ident, $namef:ident, (n: i32, x: T) -> $results:tt) => {{
        use $crate::scalars::{of_order, of_order_in_half};

        signatures_of!((i32 T) -> (T), [
            // SAFETY: the loop is not strided, and has these types.
            |operands, len| unsafe { of_order_in_half(halfulp::$name, operands, len) },
            // SAFETY: as above.
            |operands, len| unsafe { of_order(halfulp::$namef, operands, len) },
            // SAFETY: as above.
            |operands, len| unsafe { of_order(halfulp::$name, operands, len) }
        ], false)
    }};
    (scalars, $tier:ident, lgamma_r, $($function:tt)*) => {{
        use $crate::scalars::{lgamma_r, lgamma_r_in_half};
        use halfulp_foreign::rounded::{lgamma, lgammaf};

        signatures_of!((T) -> (T i32), [
            lgamma_r_in_half,
            // SAFETY: the loop is not strided, and has these types.
            |operands, len| unsafe { lgamma_r(lgammaf::FUNCTION, operands, len) },
            // SAFETY: as above.
            |operands, len| unsafe { lgamma_r(lgamma::FUNCTION, operands, len) }
        ], false)
    }};
}

pub fn rounded() -> Vec<Record> {
    use halfulp::slice as slices;

    let mut records = Vec::new();
    for_each_record!(push_record records rounded);
    records
}

pub fn fast() -> Vec<Record> {
    use halfulp::fast::slice as slices;

    let mut records = Vec::new();
    for_each_record!(push_record records fast);
    records
}
