//! What takes the place of a library's loop. It runs halfulp's loop if the process or the thread is
//! patched, and otherwise the library's.

use super::Library;
use super::scipy::Conventions;
use crate::inner_loop::BoundLoop;
use crate::numpy::InnerLoop;
use numpy::npyffi::npy_intp;
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub enum Tier {
    Rounded,
    Fast,
}

impl Tier {
    pub fn new(is_fast: bool) -> Self {
        if is_fast { Self::Fast } else { Self::Rounded }
    }
}

thread_local! {
    static THREAD_TIER: Cell<Option<Tier>> = const { Cell::new(None) };
}

/// Patches this thread alone, or with `None` leaves it to the process. Returns the former setting.
pub fn set_thread_tier(tier: Option<Tier>) -> Option<Tier> {
    THREAD_TIER.replace(tier)
}

pub struct Switch {
    /// The C function to put into the ufunc.
    pub entry: InnerLoop,
    library: Library,
    /// An [`InnerLoop`].
    original: AtomicPtr<()>,
    tiers: [BoundLoop; 2],
    conventions: Option<Conventions>,
}

/// A replacement is given the data of the loop that it replaces, so each switch needs a C function
/// of its own to be found by.
const ENTRIES: &[InnerLoop] = seq_macro::seq!(NUMBER in 0..256 { &[#(entry::<NUMBER>,)*] });
static SWITCHES: [OnceLock<Switch>; ENTRIES.len()] = [const { OnceLock::new() }; _];

unsafe extern "C" fn entry<const NUMBER: usize>(
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
) {
    // SAFETY: these are NumPy's arguments for the loop that this switch replaces.
    unsafe { run(starts, len, steps, data, &SWITCHES[NUMBER]) }
}

/// # Safety
/// The arguments must be those that NumPy gives the loop that the switch replaces.
#[inline(never)]
unsafe extern "C" fn run(
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
    switch: &OnceLock<Switch>,
) {
    let switch = switch.get().expect("only a switch gives out its entry");
    let of_process = || switch.library.is_patched().load(Relaxed).then_some(Tier::Rounded);
    let ours = THREAD_TIER.get().or_else(of_process).map(|tier| switch.tiers[tier as usize]);
    let theirs = BoundLoop { function: switch.original(), data };
    // SAFETY: all these loops have the same types.
    unsafe {
        if let (Some(ours), Some(conventions)) = (ours, &switch.conventions) {
            conventions.run(ours, theirs, starts, len.read().cast_unsigned(), steps);
        } else {
            let chosen = ours.unwrap_or(theirs);
            (chosen.function)(starts, len, steps, chosen.data);
        }
    }
}

impl Switch {
    /// # Panics
    /// If [`ENTRIES`] has none left.
    pub fn new(
        library: Library,
        original: InnerLoop,
        tiers: [BoundLoop; 2],
        conventions: Option<Conventions>,
    ) -> &'static Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (number, original) = (COUNT.fetch_add(1, Relaxed), AtomicPtr::new(original as *mut ()));
        let entry = ENTRIES[number];
        SWITCHES[number].get_or_init(|| Self { entry, library, original, tiers, conventions })
    }

    pub fn original(&self) -> InnerLoop {
        // SAFETY: nothing else is stored there.
        unsafe { std::mem::transmute::<*mut (), InnerLoop>(self.original.load(Relaxed)) }
    }

    pub fn set_original(&self, original: InnerLoop) {
        // Another package that patches the library may have put this switch back.
        if !std::ptr::fn_addr_eq(original, self.entry) {
            self.original.store(original as *mut (), Relaxed);
        }
    }
}
