//! Every listed function on 16-bit floats, behind one signature.

use super::Half;
use halfulp_catalog::Function;

include!("../../../../src/list.rs");

#[derive(Clone, Copy, Debug)]
pub enum Operand<'a, H> {
    Floats(&'a [H]),
    Integers(&'a [i32]),
}

pub struct HalfFunction<H> {
    /// The correctly rounded function in `f64`.
    pub double: Function<f64>,
    /// Takes every operand. It writes as many of the outputs as the function has.
    pub slice: fn(&[Operand<H>], &mut [Vec<H>; 2]),
    /// The same, but the first output holds the first operand.
    pub in_place: fn(&[Operand<H>], &mut [Vec<H>; 2]),
}

impl<H: Half> HalfFunction<H> {
    /// The results of `slice`, once `in_place` has given the same.
    pub fn run(&self, operands: &[Operand<H>]) -> [Vec<H>; 2] {
        let Operand::Floats(first) = operands[0] else { panic!("the first operand is a float") };
        let mut results = [(); 2].map(|()| vec![H::default(); first.len()]);
        let mut overwritten = [first.to_vec(), results[1].clone()];
        (self.slice)(operands, &mut results);
        (self.in_place)(operands, &mut overwritten);
        let mut pairs = results.iter().flatten().zip(overwritten.iter().flatten());
        let name = self.double.name;
        // Another test may change the backend between the two calls, and with it a NaN's bits.
        let same =
            |(a, b): (&H, &H)| a.bits() == b.bits() || a.wide().is_nan() && b.wide().is_nan();
        assert!(pairs.all(same), "{name} differs in place");
        results
    }
}

macro_rules! bind {
    ($operand:ident: T) => {
        let &Operand::Floats($operand) = $operand else { panic!("expected floats") };
    };
    ($operand:ident: i32) => {
        let &Operand::Integers($operand) = $operand else { panic!("expected integers") };
    };
}

macro_rules! add {
    ([$api:ident $catalog:ident $all:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($out:ident $(, $second:ident)?)) => {
        $all.push(HalfFunction {
            double: $catalog.get(stringify!($name)).expect("the catalog follows the same list"),
            slice: |operands, [$out, $($second,)? ..]| {
                let [$first $(, $arg)*] = operands else { panic!("the wrong number of operands") };
                bind!($first: T);
                $(bind!($arg: $type);)*
                $api::slice::$name::<H>($first, $($arg,)* $out $(, $second)?);
            },
            in_place: |operands, [$out, $($second,)? ..]| {
                let [_ $(, $arg)*] = operands else { panic!("the wrong number of operands") };
                $(bind!($arg: $type);)*
                $api::in_place::$name::<H>($out $(, $arg)* $(, $second)?);
            },
        });
    };
}

macro_rules! tier {
    ($name:ident = $($path:ident)::+) => {
        #[allow(clippy::vec_init_then_push)]
        pub fn $name<H: Half>() -> Vec<HalfFunction<H>> {
            use $($path)::+ as api;
            let (catalog, mut all) = (halfulp_catalog::rounded(), Vec::new());
            for_each_function!(add api catalog all);
            all
        }
    };
}

tier!(rounded = halfulp);
tier!(fast = halfulp::fast);
