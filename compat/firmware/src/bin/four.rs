#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    firmware::serve(|x, y| [libm::sinf(x), libm::cosf(x), libm::atan2f(x, y), libm::powf(x, y)])
}
