// The workspace's other crates `include!` this file, so it holds nothing but the macro.

/// Calls `$callback!` once for each function, with any extra tokens in brackets first:
///
/// ```text
/// [extra] #[doc] f64_name, f32_name: (first, other: T or i32, ..) -> (output, ..)
/// ```
///
/// The API, dispatch, tests, benchmarks and rules on generated code all follow from this list.
macro_rules! for_each_function {
    ($callback:ident $($extra:tt)*) => {
        for_each_function! { @each $callback [$($extra)*]
            { /** The cube root of `x`. */ cbrt, cbrtf: (x) -> (out) }
            { /** `a·b + c`, rounded once. */ fma, fmaf: (a, b: T, c: T) -> (out) }
            { /** `a·b − c`, rounded once. */ fms, fmsf: (a, b: T, c: T) -> (out) }
            { /** `−a·b + c`, rounded once. */ fnma, fnmaf: (a, b: T, c: T) -> (out) }
            { /** `−a·b − c`, rounded once. */ fnms, fnmsf: (a, b: T, c: T) -> (out) }
        }
    };
    (@each $callback:ident $extra:tt $({ $($function:tt)* })*) => {
        $($callback! { $extra $($function)* })*
    };
}
