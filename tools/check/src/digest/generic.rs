//! Calls the kernels that are written in Rust, past any shortcut.

use super::code::Run;
use halfulp::Backend;
use halfulp::internals::rounded;
use halfulp_catalog::Function;

include!("../../../../src/list.rs");

/// The entry points of one kernel. Only a `Runner` calls them, on the backend that each needs.
pub struct Generic {
    pub slices: Run,
    pub unfused_scalars: Run,
    pub fused_scalars: Run,
    #[cfg(target_arch = "x86_64")]
    pub as_avx512: Run,
}

macro_rules! return_if_named {
    ([$function:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($x:ident) -> ($($out:ident),*)) => {
        if $function.name == stringify!($namef) {
            use rounded::$namef as kernel;
            return Generic {
                // SAFETY: the job is fresh, and the backend is the active one.
                slices: |_, block| unsafe { kernel::generic_slice(Backend::active(), &block.job()) },
                unfused_scalars: |_, block| {
                    block.run_scalars(|x| {
                        let ($($out),*) = kernel::portable::scalar(x);
                        [$($out),*]
                    })
                },
                fused_scalars: |_, block| {
                    assert!(crate::backends::fuses(Backend::active()));
                    block.run_scalars(|x| {
                        // SAFETY: the active backend has FMA.
                        let ($($out),*) = unsafe { kernel::fused::scalar(x) };
                        [$($out),*]
                    })
                },
                #[cfg(target_arch = "x86_64")]
                as_avx512: |_, block| {
                    super::as_avx512::run::<kernel::K, { kernel::OUT }>(block, kernel::accurate)
                },
            };
        }
    };
    ($($several_arguments:tt)*) => {};
}

impl Generic {
    #[allow(unused_parens, unused_unsafe)]
    pub fn of(function: &Function<f32>) -> Self {
        for_each_function!(return_if_named function);
        panic!("{} has several arguments", function.name)
    }
}
