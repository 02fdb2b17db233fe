#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    firmware::serve(|x, _| [libm::sinf(x)])
}
