//! Asks a kernel whether its main path or its edge path can round a case.

use crate::{Case, Function, Kind, Real};
use halfulp::internals::{Arithmetic, Format, Kernel, Lanes, Scalar, Style, Vector};
use halfulp::internals::{KernelFloat, rounded};
use std::any::Any;

include!("../../../../src/list.rs");

/// Whether both paths of fused vectors leave the case undone.
pub type Undecided<T> = fn(Case<T>) -> bool;

const _: () = assert!(matches!(Fused::STYLE, Style::FusedVector(_)));

/// One lane that takes the steps of fused vectors, on any CPU.
#[derive(Clone, Copy)]
struct Fused;

impl Arithmetic for Fused {
    const STYLE: Style = Style::ALL[2];

    #[inline]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        let [a, b, c] = [a, b, c].map(T::to_f64);
        let single = || (a as f32).mul_add(b as f32, c as f32).into();
        T::from_f64(if T::IS_DOUBLE { a.mul_add(b, c) } else { single() })
    }
}

pub fn undecided<T: Real>(function: &Function<T>) -> Undecided<T> {
    macro_rules! kind {
        (T) => {
            Kind::Float
        };
        (i32) => {
            Kind::Integer
        };
    }
    macro_rules! return_if_named {
        ([] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
            return_if_named!($name, f64, $args);
            return_if_named!($namef, f32, $args);
        };
        ($name:ident, $float:ty, ($first:ident $(, $arg:ident: $type:ident)*)) => {
            if function.name == stringify!($name) {
                use rounded::$name::{IN, K, OUT};
                let test: Undecided<$float> =
                    |case| is_left::<K, _, IN, OUT>([Kind::Float $(, kind!($type))*], case);
                return *(&test as &dyn Any).downcast_ref().expect("a name has one width");
            }
        };
    }
    for_each_function!(return_if_named);
    unreachable!("the catalog follows the same list")
}

fn is_left<K, T, const IN: usize, const OUT: usize>(kinds: [Kind; IN], case: Case<T>) -> bool
where
    T: Format + Real,
    K: Kernel<Scalar<T, Fused>, IN, OUT>,
{
    let args = std::array::from_fn(|place| {
        let value = case[place];
        let is_integer = kinds[place] == Kind::Integer;
        Vector(Scalar::splat(if is_integer {
            KernelFloat::integer_lane(value.carried())
        } else {
            value
        }))
    });
    !K::main_path(args).done.all() && !K::edge_path(args).done.all()
}
