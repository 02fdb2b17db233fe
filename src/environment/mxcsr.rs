//! x86 has the mode and the flags in one register. No kernel uses the x87 unit, which has its own.

use core::arch::asm;
use core::mem::MaybeUninit;

const FLAGS: u32 = 0x3f;
/// Every exception is masked, and nothing else is set.
const DEFAULT: u32 = 0x1f80;

#[inline(always)]
fn read() -> u32 {
    let mut word = MaybeUninit::uninit();
    // SAFETY: the instruction writes the word and nothing else.
    unsafe {
        asm!("stmxcsr [{}]", in(reg) word.as_mut_ptr(), options(nostack, preserves_flags));
        word.assume_init()
    }
}

#[inline(always)]
fn write(word: u32) {
    // SAFETY: the word is the default, which compiled code expects, or the one that the caller had.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const word, options(nostack)) };
}

#[inline(always)]
pub fn is_default() -> bool {
    read() & !FLAGS == DEFAULT
}

/// An environment, which is put back when this is dropped.
pub struct Saved(u32);

impl Saved {
    #[inline(always)]
    pub fn and_set_default() -> Self {
        let word = read();
        if word & !FLAGS != DEFAULT {
            write(DEFAULT | word & FLAGS);
        }
        Self(word)
    }
}

impl Drop for Saved {
    // On AMD a write costs less than a second read, which might show it to be needless.
    #[inline(always)]
    fn drop(&mut self) {
        write(self.0);
    }
}

/// The compiler must assume that this reads and changes `value`, and all that it points to.
#[inline(always)]
pub fn barrier<T>(value: &mut T) {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {} */", in(reg) (&raw mut *value).cast::<u8>(), options(nostack, preserves_flags))
    };
}
