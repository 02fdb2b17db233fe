//! Macros that read the arguments and results of a record, each of which is a `T` or an `i32`.

/// The first expression for a listed operand that is a float, and the second for an `i32`.
macro_rules! by_kind {
    (T, $float:expr, $integer:expr) => {
        $float
    };
    (i32, $float:expr, $integer:expr) => {
        $integer
    };
}

/// The type of a listed operand: `$float`, or `$integer` for an `i32`.
macro_rules! operand_type {
    (T, $float:ty, $integer:ty) => {
        $float
    };
    (i32, $float:ty, $integer:ty) => {
        $integer
    };
}

/// Expands to the type, ignoring the name: a way to repeat a type once for each name.
macro_rules! type_for {
    ($name:ident, $type:ty) => {
        $type
    };
}
