//! A program's frame: it answers requests through Linux's system calls, so that `qemu-arm` can run
//! the very file that is measured.

#![no_std]

use core::arch::asm;

const EXIT: usize = 1;
const READ: usize = 3;
const WRITE: usize = 4;

/// # Safety
/// The arguments must be valid for that call.
unsafe fn system_call(number: usize, [first, second, third]: [usize; 3]) -> usize {
    let result;
    // SAFETY: the caller vouches for the call. It takes its number in r7, which is Rust's frame
    // pointer, and so is put back.
    unsafe {
        asm!(
            "mov {saved}, r7", "mov r7, {number}", "svc 0", "mov r7, {saved}",
            saved = out(reg) _, number = in(reg) number,
            inout("r0") first => result, in("r1") second, in("r2") third,
        );
    }
    result
}

fn exit(status: usize) -> ! {
    loop {
        // SAFETY: any status is valid.
        unsafe { system_call(EXIT, [status, 0, 0]) };
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(1)
}

/// Reads pairs of floats until the input ends, and writes the results of each.
pub fn serve<const COUNT: usize>(results: impl Fn(f32, f32) -> [f32; COUNT]) -> ! {
    let mut pair = [0.0_f32; 2];
    // SAFETY: each buffer has the size that is given, and any bytes are a float.
    unsafe {
        while system_call(READ, [0, pair.as_mut_ptr() as usize, 8]) == 8 {
            let results = results(pair[0], pair[1]);
            system_call(WRITE, [1, results.as_ptr() as usize, size_of_val(&results)]);
        }
    }
    exit(0)
}
