//! Leaves out the records whose Cargo feature is off, so that using one names that feature.

macro_rules! gated {
    ([] $callback:ident $($record:tt)*) => {
        $callback! { $($record)* }
    };
    ([[cfg($($condition:tt)*)]] $callback:ident $($record:tt)*) => {
        #[cfg($($condition)*)]
        $callback! { $($record)* }
        #[cfg(not($($condition)*))]
        left_out! { [$($condition)*] $callback $($record)* }
    };
}

/// What stands in for a record that is left out.
///
/// The compiler names the feature of an item that it has seen and dropped, but not that of a method.
/// So a method stays, with a bound that nothing meets.
#[allow(unused_macros)]
macro_rules! left_out {
    ($condition:tt in_form [method_form $tier:ident] $($record:tt)*) => {
        left_out! { @method $condition [pub] T, $($record)* }
    };
    ($condition:tt function_method $public:tt $($record:tt)*) => {
        left_out! { @method $condition $public Self, $($record)* }
    };
    ([$($condition:tt)*] $callback:ident $extra:tt $(#[$summary:meta])* $name:ident, $namef:ident: $($rest:tt)*) => {
        #[cfg($($condition)*)]
        pub fn $name() {}
        #[cfg($($condition)*)]
        pub fn $namef() {}
    };
    (
        @method [feature = $feature:tt] [$($public:ident)?] $Result:ty,
        $(#[$summary:meta])* $name:ident, $namef:ident: ($first:ident: $kind:ident $(, $arg:ident: $type:ident)*) -> $results:tt,
        code $code:tt, fast: $fast:ident, facts $facts:tt, page { method: $method:ident, $($page:tt)* }
    ) => {
        #[doc(hidden)]
        #[inline]
        #[allow(unused_variables)]
        $($public)? fn $method(self $(, $arg: impl Sized)*) -> $Result
        where
            T: $crate::features::Needs<left_out!(@named $feature)>,
        {
            unreachable!()
        }
    };
    (@named "c23") => { $crate::features::names::c23 };
    (@named "degrees") => { $crate::features::names::degrees };
    (@named "special") => { $crate::features::names::special };
    (@named "stats") => { $crate::features::names::stats };
}

#[diagnostic::on_unimplemented(
    message = "this function needs a Cargo feature of halfulp: `{Feature}`",
    label = "turn that feature on, or `full`"
)]
#[allow(dead_code)]
pub trait Needs<Feature> {}

/// They are named so that the message names the feature.
#[allow(dead_code, non_camel_case_types)]
pub mod names {
    pub struct c23;
    pub struct degrees;
    pub struct special;
    pub struct stats;
}

/// Defines nothing. Where a glob brings in the functions, it hides those that are left out, so the
/// records go through this there.
macro_rules! only_left_out {
    ($($record:tt)*) => {};
}
