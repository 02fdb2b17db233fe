//! No argument makes a function panic, hang or allocate.

use crate::condition::Condition;
use crate::harness::Check;
use crate::stored;
use halfulp_catalog::{Case, Columns, Function, Random, Real, tiers};
use halfulp_catalog::{combinations, essential_values};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

include!("../../../src/list.rs");

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

/// The allocator that a program needs for these checks.
pub struct Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub(crate) fn checks() -> Vec<Check> {
    let mut checks = Check::on_each_backend("any_argument::no_call_allocates_or_panics", || {
        tiers().iter().for_each(|tier| tier.for_each(check, check));
    });
    checks.push(Check::new("any_argument::the_accurate_path_ends", Condition::ALWAYS, || {
        the_accurate_path_ends();
        Ok(())
    }));
    checks
}

fn any_bits<T: Real>(count: usize) -> impl Iterator<Item = Case<T>> {
    let mut random = Random::new(1);
    (0..count).map(move |_| [(); 3].map(|()| T::with_bits(random.bits())))
}

fn check<T: Real>(function: &Function<T>) {
    let (mut cases, _) = stored::vectors(function);
    cases.extend(any_bits::<T>(500));
    let at_start = ALLOCATIONS.get();
    let columns = Columns::of(function.arguments, &cases);
    assert!(ALLOCATIONS.get() > at_start, "allocations are not counted");
    let inputs = columns.inputs();
    let (mut first, mut second) = (columns.floats[0].clone(), columns.floats[0].clone());

    let before = ALLOCATIONS.get();
    let outputs = &mut [&mut first[..], &mut second][..function.outputs];
    (function.in_place)(&inputs[1..], outputs);
    (function.slice)(&inputs, outputs);
    cases.iter().for_each(|&case| _ = black_box((function.scalar)(case)));
    assert_eq!(ALLOCATIONS.get(), before, "{} allocated", function.name);
}

fn check_accurate<T: Real, const IN: usize, const OUT: usize>(
    function: Option<Function<T>>,
    accurate: fn([T; IN]) -> [T; OUT],
) {
    let function = function.expect("the catalog follows the same list");
    let mut cases = combinations(&function, &essential_values());
    cases.extend(any_bits::<T>(40));
    let before = ALLOCATIONS.get();
    for case in &cases {
        black_box(accurate(std::array::from_fn(|place| case[place])));
    }
    assert_eq!(ALLOCATIONS.get(), before, "{} allocated", function.name);
}

/// Under a foreign floating-point environment, any lane may fail its rounding test.
fn the_accurate_path_ends() {
    let tier = halfulp_catalog::rounded();
    macro_rules! both_widths {
        ([] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
            check_accurate(
                tier.get(stringify!($name)),
                halfulp::internals::rounded::$name::accurate,
            );
            check_accurate(
                tier.get(stringify!($name)),
                halfulp::internals::rounded::$namef::accurate,
            );
        };
    }
    for_each_function!(both_widths);
}
