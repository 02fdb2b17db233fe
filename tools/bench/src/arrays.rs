//! The memory that every contender works on.

use halfulp_catalog::Real;
use std::marker::PhantomData;
use std::slice;

/// Computes a function over the arrays.
pub type Loop = Box<dyn Fn(&mut Arrays)>;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[allow(dead_code, reason = "read through pointers")] [u8; 64]);

const COLUMNS: usize = 6;
/// Columns a whole number of pages apart would make loads wait for unrelated stores.
const STAGGER: usize = 9;

/// Three columns of operands, one of integers and two of results, each aligned to 64 bytes.
pub struct Arrays {
    memory: Vec<CacheLine>,
    capacity: usize,
    len: usize,
    step: usize,
}

/// The part of the arrays that one call takes.
pub struct Chunk<'a, T> {
    pub inputs: [&'a mut [T]; 3],
    /// The second input again, as integers.
    pub integers: &'a mut [i32],
    pub outputs: [&'a mut [T]; 2],
}

/// The operands of one element.
#[derive(Clone, Copy)]
pub struct Row<T> {
    pub x: T,
    pub y: T,
    pub z: T,
    pub n: i32,
}

impl Arrays {
    pub fn new(capacity: usize) -> Self {
        let column = capacity.next_multiple_of(512) / 8 + STAGGER;
        Self { memory: vec![CacheLine([1; 64]); COLUMNS * column], capacity, len: 0, step: 1 }
    }

    /// Makes a loop take the first `len` elements, `step` of them in each call.
    pub fn shape(&mut self, len: usize, step: usize) {
        assert!(len <= self.capacity && step > 0 && len.is_multiple_of(step));
        (self.len, self.step) = (len, step);
    }

    /// All the elements in use.
    pub fn whole<T: Real>(&mut self) -> Chunk<'_, T> {
        // SAFETY: `shape` keeps the length within the capacity.
        unsafe { self.columns().chunk(0, self.len) }
    }

    #[inline(always)]
    pub fn for_each_chunk<T: Real>(&mut self, mut call: impl FnMut(Chunk<'_, T>)) {
        let (len, step, columns) = (self.len, self.step, self.columns());
        let mut start = 0;
        while start < len {
            // SAFETY: `shape` made the length whole steps, and the last chunk is gone.
            call(unsafe { columns.chunk(start, step) });
            start += step;
        }
    }

    #[inline(always)]
    fn columns<'a>(&mut self) -> Columns<'a> {
        let (base, column) = (self.memory.as_mut_ptr(), self.memory.len() / COLUMNS);
        Columns(std::array::from_fn(|which| base.wrapping_add(which * column)), PhantomData)
    }
}

struct Columns<'a>([*mut CacheLine; COLUMNS], PhantomData<&'a mut Arrays>);

impl<'a> Columns<'a> {
    /// # Safety
    /// The range must be within the capacity, and no other chunk alive.
    #[inline(always)]
    unsafe fn chunk<T: Real>(&self, start: usize, len: usize) -> Chunk<'a, T> {
        // SAFETY: the columns are apart, each has room for `f64`s, and any bits are a number.
        unsafe {
            let column =
                |which: usize| slice::from_raw_parts_mut(self.0[which].cast::<T>().add(start), len);
            Chunk {
                inputs: [column(0), column(1), column(2)],
                integers: slice::from_raw_parts_mut(self.0[3].cast::<i32>().add(start), len),
                outputs: [column(4), column(5)],
            }
        }
    }
}
