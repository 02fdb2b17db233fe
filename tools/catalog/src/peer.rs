//! The same functions in other Rust crates.

use crate::{Case, Real, Results};

/// A Rust library of scalar functions. All but `Std` need this crate's feature of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crate {
    Std,
    Libm,
    CoreMath,
    Pxfm,
    Metallic,
}

/// Receives a peer's function with its own type, so that a timed loop can inline it.
pub trait Visitor {
    type Output;

    fn visit<T: Real>(self, function: impl Scalar<T>) -> Self::Output;
}

/// A scalar function of any signature.
pub trait Scalar<T>: Fn(Case<T>) -> Results<T> + Copy + Send + Sync + 'static {}

impl<T, F: Fn(Case<T>) -> Results<T> + Copy + Send + Sync + 'static> Scalar<T> for F {}

pub type BoxedScalar<T> = Box<dyn Fn(Case<T>) -> Results<T> + Send + Sync>;

impl Crate {
    /// Shows `visitor` this crate's `f64` or `f32` form of the function, if it has one.
    pub fn visit<V: Visitor>(self, base: &str, is_double: bool, visitor: V) -> Option<V::Output> {
        crate::entries::visit_peer(self, base, is_double, visitor)
    }

    /// This crate's form of the function, if it has one.
    pub fn scalar<T: Real>(self, base: &str) -> Option<BoxedScalar<T>> {
        struct Boxing;
        impl Visitor for Boxing {
            type Output = Box<dyn std::any::Any>;

            fn visit<T: Real>(self, function: impl Scalar<T>) -> Self::Output {
                Box::new(Box::new(function) as BoxedScalar<T>)
            }
        }
        let boxed = self.visit(base, T::BITS == 64, Boxing)?;
        Some(*boxed.downcast().expect("the entry has the f64 function first"))
    }
}

/// A function with its own signature. `Signature` only keeps the implementations apart.
pub(crate) trait Native<T, Signature> {
    fn on_cases(self) -> impl Scalar<T>;
}

macro_rules! native {
    ($(($($type:ty),*) -> $result:ty = |$function:ident, $case:pat_param| $results:expr;)*) => {$(
        impl<T: Real, F> Native<T, fn($($type),*) -> $result> for F
        where
            F: Fn($($type),*) -> $result + Copy + Send + Sync + 'static,
        {
            fn on_cases(self) -> impl Scalar<T> {
                let $function = self;
                move |$case: Case<T>| $results
            }
        }
    )*};
}

native! {
    (T) -> T = |function, [x, ..]| [function(x), T::default()];
    (T) -> (T, T) = |function, [x, ..]| function(x).into();
    (T, T) -> T = |function, [x, y, _]| [function(x, y), T::default()];
    (T, i32) -> T = |function, [x, n, _]| [function(x, n.carried()), T::default()];
    (T, T, T) -> T = |function, [a, b, c]| [function(a, b, c), T::default()];
}
