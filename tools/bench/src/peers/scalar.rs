//! The peers that take one element at a time.

use super::library::GLIBC;
use super::{Peer, Signature};
use crate::arrays::Row;
use crate::scalar_loops::ScalarLoops;
use halfulp_catalog::{Crate, Real, Scalar, Visitor};

pub fn loops(peer: Peer, function: Signature) -> Option<ScalarLoops> {
    let from = |library: Crate| library.visit(function.entry.name, function.is_double, function);
    match peer {
        Peer::Std => from(Crate::Std),
        Peer::Libm => from(Crate::Libm),
        Peer::CoreMath => from(Crate::CoreMath),
        Peer::Pxfm => from(Crate::Pxfm),
        Peer::Metallic => from(Crate::Metallic),
        Peer::Glibc if function.is_double => glibc::<f64>(function, ""),
        Peer::Glibc => glibc::<f32>(function, "f"),
        _ => None,
    }
}

impl Visitor for Signature {
    type Output = ScalarLoops;

    fn visit<T: Real>(self, function: impl Scalar<T>) -> ScalarLoops {
        ScalarLoops::of(self.outputs, move |row: Row<T>| function([row.x, row.y, row.z]))
    }
}

fn glibc<T: Real>(function: Signature, suffix: &str) -> Option<ScalarLoops> {
    let (symbol, zero) = (format!("{}{suffix}", function.entry.name), T::default());
    // SAFETY: these are the signatures that C gives functions of floats.
    unsafe {
        Some(match (function.inputs, function.outputs) {
            (1, 1) => {
                let call: extern "C" fn(T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(1, move |row: Row<T>| [call(row.x), zero])
            }
            (2, 1) => {
                let call: extern "C" fn(T, T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(1, move |row: Row<T>| [call(row.x, row.y), zero])
            }
            (3, 1) => {
                let call: extern "C" fn(T, T, T) -> T = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(1, move |row: Row<T>| [call(row.x, row.y, row.z), zero])
            }
            (1, 2) if function.entry.name == "sincos" => {
                let sincos: extern "C" fn(T, &mut T, &mut T) = GLIBC.symbol(&symbol)?;
                ScalarLoops::of(2, move |row: Row<T>| {
                    let [mut sin, mut cos] = [zero; 2];
                    sincos(row.x, &mut sin, &mut cos);
                    [sin, cos]
                })
            }
            _ => return None,
        })
    }
}
