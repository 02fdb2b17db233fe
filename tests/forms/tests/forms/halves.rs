//! The forms that are built on slices take 16-bit floats, and give the bits of `slice`.
//! `halfulp-check` compares those with MPFR.

use half::{bf16, f16};
use halfulp_execution::modes::Mode;
use ndarray::{Array1, s};
use std::mem::MaybeUninit;

macro_rules! in_both_formats {
    ($($float:ident),*) => {$(
        #[test]
        fn $float() {
            let bits = |xs: &[$float]| Vec::from_iter(xs.iter().map(|x| x.to_bits()));
            let xs = Vec::from_iter((0..0x7c00).step_by(7).map($float::from_bits));
            let ns = Vec::from_iter((0..xs.len() as i32).map(|index| [2, -3, 1 << 20][index as usize % 3]));
            let (two, mut expected) = ($float::from_f32(2.0), xs.clone());
            halfulp::slice::powi(&xs, &ns, &mut expected);

            let mut memory = vec![MaybeUninit::uninit(); xs.len()];
            let mut strided: Array1<_> = xs.iter().flat_map(|&x| [x; 2]).collect();
            let strided_ns: Array1<_> = ns.iter().flat_map(|&n| [n; 2]).collect();
            let new = halfulp::ndarray::powi(&strided.slice(s![..;2]), &strided_ns.slice(s![..;2]));
            halfulp::ndarray::in_place::powi(&mut strided.slice_mut(s![..;2]), &strided_ns.slice(s![..;2]));
            let mut in_other_mode = Vec::new();
            Mode::WORST.run(&mut || in_other_mode = halfulp::vec::powi(&xs, &ns));
            for results in [
                in_other_mode,
                halfulp::uninit::powi(&xs, &ns, &mut memory).to_vec(),
                new.to_vec(),
                strided.slice(s![..;2]).to_vec(),
            ] {
                assert!(bits(&results) == bits(&expected));
            }

            // One value stands for a whole slice, in any place.
            let twos = vec![two; xs.len()];
            let squares = bits(&halfulp::vec::pow(&xs, &twos));
            assert!(bits(&halfulp::vec::pow(&xs, two)) == squares);
            assert!(bits(&halfulp::vec::powi(&xs, 2)) == squares);
            assert!(bits(&halfulp::vec::fma(&xs, &xs, $float::ZERO)) == squares);
            let (mut powers, mut sums) = (xs.clone(), xs.clone());
            halfulp::in_place::second::pow(two, &mut powers);
            halfulp::in_place::third::fma(two, &xs, &mut sums);
            assert!(bits(&powers) == bits(&halfulp::vec::pow(&twos, &xs)));
            assert!(bits(&sums) == bits(&halfulp::vec::fma(&twos, &xs, &xs)));

            let mut long = xs.repeat(60);
            halfulp::parallel::in_place::powi(&mut long, 2);
            assert!(bits(&long) == squares.repeat(60));
        }
    )*};
}

in_both_formats!(f16, bf16);
