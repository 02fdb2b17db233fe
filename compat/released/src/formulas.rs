//! Formulas, blocks, masks and softmax.

use halfulp::formula::{self, Block, Fast, Mask, Number, Real, Rounded};

macro_rules! drivers {
    ($($module:ident)::+) => {
        const _: () = {
            use halfulp::$($module)::+ as driver;

            fn calls<T: Number>(a: &[T], b: &[T], x: &mut [T], y: &mut [T], scale: T) -> T {
                let () = driver::map::<T, 2>([a, b], x, |[a, b]| a * b * scale);
                let () = driver::map_many::<T, 1, 2>([a], [x, y], |[a]| [a, scale.into()]);
                let () = driver::in_place::<T, 1>(x, [a], |x, [a]| x.hypot(a));
                let () = driver::in_place_many::<T, 2, 0>([x, y], [], |[x, y], []| [y, x]);
                driver::sum::<T, 1>([a], |[a]| either_width(a))
            }
        };
    };
}

drivers!(formula);
drivers!(fast::formula);
#[cfg(feature = "rayon")]
drivers!(formula::parallel);
#[cfg(feature = "rayon")]
drivers!(fast::formula::parallel);

macro_rules! softmax {
    ($($slice:ident)::+, $($in_place:ident)::+) => {
        const _: () = {
            use halfulp::{$($in_place)::+ as in_place, $($slice)::+ as slice};

            fn calls<T: Number>(xs: &[T], out: &mut [T]) -> T {
                let _: [fn(&[T], &mut [T]); 2] = [slice::softmax::<T>, slice::log_softmax::<T>];
                let _: [fn(&mut [T]); 2] = [in_place::softmax::<T>, in_place::log_softmax::<T>];
                slice::softmax(xs, out);
                slice::logsumexp::<T>(xs)
            }
        };
    };
}

softmax!(slice, in_place);
softmax!(fast::slice, fast::in_place);
#[cfg(feature = "rayon")]
softmax!(parallel, parallel::in_place);
#[cfg(feature = "rayon")]
softmax!(fast::parallel, fast::parallel::in_place);

/// `Real` is not imported here.
mod exact_methods {
    use halfulp as tier;

    macro_rules! methods {
    ($arguments:tt -> $result:tt: $($method:ident)*) => {$(
        formula_method!($method $arguments -> $result);
    )*};
}

    methods!(() -> R: abs ceil floor fract recip round round_ties_even signum to_degrees to_radians trunc);
    methods!((y: impl Into<R> = 2.0) -> R: copysign max min);
    methods!((low: impl Into<R> = 1.0, high: impl Into<R> = 2.0) -> R: clamp);
    methods!((y: impl Into<R> = 2.0) -> Mask: eq ge gt le lt ne);
    methods!(() -> Mask: is_finite is_infinite is_nan);
}

/// Every operator, with a plain number on either side.
macro_rules! operators {
    ($x:ident, $number:expr) => {{
        let (mut x, number) = ($x, $number);
        x = -(x + x - x * x / x % x);
        x = (x + number - number) * number / number % number;
        x = number + (number - number * (number / (number % x)));
        x += $x;
        x -= $x;
        x *= $x;
        x /= $x;
        x %= $x;
        x += number;
        x -= number;
        x *= number;
        x /= number;
        x %= number;
        let mask = !(x.lt($x) & x.gt(number) | x.is_nan() ^ x.is_finite());
        formula::select(mask, x, number) + mask.select(number, x)
    }};
}

fn double<R: Real>(x: R, rate: f64) -> R {
    operators!(x, rate * 0.5) * R::from(rate)
}

fn single<R: Real<f32>>(x: R) -> R {
    operators!(x, 0.5_f32)
}

fn either_width<T: Number, R: Real<T>>(x: R) -> R {
    x * R::constant(0.5)
}

fn mask_as_argument<R: Real>(mask: Mask<R>, x: R) -> Mask<R> {
    mask & x.is_nan()
}

fn helpers_take_blocks_and_numbers(xs: &mut [f64], ys: &mut [f32]) -> (f64, f32) {
    formula::in_place(xs, [], |x, []| double(x, 1.0) + operators!(x, 2.0_f64));
    halfulp::fast::formula::in_place(ys, [], |y, []| single(y) + operators!(y, 2.0_f32));
    formula::in_place(xs, [], |x, []| Block::from(10.0).powf(x) * Block::constant(0.5));
    (double(1.0, 1.0) + Real::exp(1.0), single(1.0))
}

// Helpers may name a block's type.

fn block_helper(x: Block<f64>) -> Block<f64, Rounded> {
    x.exp()
}

fn two_block_helper(x: Block<f32, Fast>, y: Block<f32, Fast>) -> Block<f32, Fast> {
    x.hypot(y)
}

fn whole_formula<T: Number>([x, y]: [Block<T>; 2]) -> Block<T> {
    let positive: Mask<Block<T>> = x.gt(Block::constant(0.0));
    positive.select(x, y)
}

fn formula_as_argument(xs: &[f64], formula: impl Fn([Block<f64>; 1]) -> Block<f64>) -> f64 {
    formula::sum([xs], formula)
}

fn named_blocks(xs: &[f64], ys: &[f32]) -> (f64, f32) {
    let constant = Block::<f64>::from(2.0);
    let sum = formula::sum([xs, xs], whole_formula)
        + formula::sum([xs], |[x]: [Block<f64>; 1]| block_helper(x) * constant)
        + formula_as_argument(xs, |[x]| x.sqrt());
    (sum, halfulp::fast::formula::sum([ys], |[y]| two_block_helper(y, y)))
}

fn a_serial_formula_need_not_be_sync(xs: &[f64], scale: &std::cell::Cell<f64>) -> f64 {
    formula::sum([xs], |[x]| x * scale.get())
}
