//! Exports two loops for each function: `ours NAME` and `theirs NAME`. `time.mjs` fills the
//! arguments, and runs them.

use std::cell::Cell;

const COUNT: usize = 4096;

thread_local! {
    static ARGUMENTS: [[Cell<f32>; COUNT]; 2] = const { [const { [const { Cell::new(0.0) }; COUNT] }; 2] };
    static RESULTS: [Cell<f32>; COUNT] = const { [const { Cell::new(0.0) }; COUNT] };
}

#[unsafe(no_mangle)]
extern "C" fn count() -> usize {
    COUNT
}

#[unsafe(no_mangle)]
extern "C" fn set_arguments(index: usize, x: f32, y: f32) {
    ARGUMENTS.with(|[xs, ys]| (xs[index].set(x), ys[index].set(y)));
}

#[unsafe(no_mangle)]
extern "C" fn result(index: usize) -> f32 {
    RESULTS.with(|results| results[index].get())
}

#[inline(always)]
fn run(function: impl Fn(f32, f32) -> f32) {
    ARGUMENTS.with(|[xs, ys]| {
        RESULTS.with(|results| {
            for ((x, y), result) in xs.iter().zip(ys).zip(results) {
                result.set(function(x.get(), y.get()));
            }
        });
    });
}

trait Total {
    fn total(self) -> f32;
}

impl Total for f32 {
    fn total(self) -> f32 {
        self
    }
}

impl Total for (f32, f32) {
    fn total(self) -> f32 {
        self.0 + self.1
    }
}

macro_rules! loops {
    ($parameters:tt $arguments:tt: $($name:ident)*) => {$(
        loops!(@ ours $name $parameters $arguments);
        loops!(@ theirs $name $parameters $arguments);
    )*};
    (@ $library:ident $name:ident [$x:pat, $y:pat] $arguments:tt) => {
        const _: () = {
            #[unsafe(export_name = concat!(stringify!($library), " ", stringify!($name)))]
            extern "C" fn timed() {
                run(|$x, $y| $library::$name $arguments.total());
            }
        };
    };
}

loops!([x, _] (x): sinf cosf sincosf tanf asinf acosf atanf expf exp2f expm1f logf log2f log10f log1pf);
loops!([x, _] (x): sinhf coshf tanhf cbrtf sqrtf floorf ceilf roundf truncf);
loops!([x, y] (x, y): atan2f powf hypotf fmodf);
