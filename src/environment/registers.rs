//! Any other target is taken to be in the default mode. WebAssembly and Miri have no other.

#[inline(always)]
pub fn is_default() -> bool {
    true
}

pub struct Saved;

impl Saved {
    #[inline(always)]
    pub fn and_set_default() -> Self {
        Self
    }
}

#[inline(always)]
pub fn barrier<T>(_value: &mut T) {}
