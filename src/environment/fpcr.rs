//! AArch64 has the mode in FPCR, where the default is zero, and the flags in FPSR.

use core::arch::asm;

#[inline(always)]
fn mode() -> u64 {
    let mode;
    // SAFETY: the instruction only reads a register.
    unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
    mode
}

#[inline(always)]
fn set_mode(mode: u64) {
    // SAFETY: the mode is the default, which compiled code expects, or the one that the caller had.
    unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack, preserves_flags)) };
}

#[inline(always)]
pub fn is_default() -> bool {
    mode() == 0
}

/// An environment, which is put back when this is dropped.
pub struct Saved {
    mode: u64,
    flags: u64,
}

impl Saved {
    #[inline(always)]
    pub fn and_set_default() -> Self {
        let (mode, flags) = (mode(), flags());
        if mode != 0 {
            set_mode(0);
        }
        Self { mode, flags }
    }
}

impl Drop for Saved {
    #[inline(always)]
    fn drop(&mut self) {
        if flags() != self.flags {
            // SAFETY: compiled code does not depend on these flags.
            unsafe { asm!("msr fpsr, {}", in(reg) self.flags, options(nostack)) };
        }
        if self.mode != 0 {
            set_mode(self.mode);
        }
    }
}

#[inline(always)]
fn flags() -> u64 {
    let flags;
    // SAFETY: the instruction only reads a register.
    unsafe { asm!("mrs {}, fpsr", out(reg) flags, options(nostack, preserves_flags)) };
    flags
}

/// The compiler must assume that this reads and changes `value`, and all that it points to.
#[inline(always)]
pub fn barrier<T>(value: &mut T) {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {} */", in(reg) (&raw mut *value).cast::<u8>(), options(nostack, preserves_flags))
    };
}
