//! Finds out whether code runs, by putting a breakpoint on it in a child process.

const HIT: i32 = 42;
const MISSED: i32 = 43;

/// INT3.
#[cfg(target_arch = "x86_64")]
const BREAKPOINT: [u8; 1] = [0xcc];
/// BRK #0.
#[cfg(target_arch = "aarch64")]
const BREAKPOINT: [u8; 4] = 0xd420_0000_u32.to_le_bytes();

extern "C" fn on_trap(_signal: i32) {
    // SAFETY: `_exit` may be called from a signal handler.
    unsafe { libc::_exit(HIT) }
}

/// Whether `body` executes the instruction at `address`.
pub fn reaches(address: usize, body: impl FnOnce()) -> Result<bool, String> {
    let mut status = 0;
    // SAFETY: the child changes only its own copy of the code, and never returns from here.
    let waited = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::signal(libc::SIGTRAP, on_trap as *const () as usize);
            plant(address);
            body();
            libc::_exit(MISSED);
        }
        child > 0 && libc::waitpid(child, &mut status, 0) == child
    };
    match (waited && libc::WIFEXITED(status)).then(|| libc::WEXITSTATUS(status)) {
        Some(HIT) => Ok(true),
        Some(MISSED) => Ok(false),
        _ => Err(format!("the child with the breakpoint failed, with wait status {status:#x}")),
    }
}

/// # Safety
/// `address` must be an instruction of this process.
unsafe fn plant(address: usize) {
    // SAFETY: the page is made writable first. If that fails, the write kills the child.
    unsafe {
        let page = address & !(libc::sysconf(libc::_SC_PAGESIZE) as usize - 1);
        let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
        libc::mprotect(page as _, address + BREAKPOINT.len() - page, access);
        (address as *mut [u8; _]).write_volatile(BREAKPOINT);
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("dc cvau, {0}", "dsb ish", "ic ivau, {0}", "dsb ish", "isb", in(reg) address);
    }
}
