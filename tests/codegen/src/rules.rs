//! The rules. They follow from the function list, so a new function is covered once it is listed.

use crate::code::Architecture::{self, *};
use crate::code::Class::*;
use crate::code::{Program, Signs, Width};
use crate::rule::Count::*;
use crate::rule::Kernels::{self, Matching, Named};
use crate::rule::Rule;
use crate::rule::Scope::*;
use halfulp_execution::condition::Condition;
use halfulp_execution::condition::Presence::{Absent, Present};
use std::any::type_name_of_val;

include!("../../../src/list.rs");

/// A loop that every generic kernel is compiled into for each backend, and the rule on it.
struct Loop {
    item: &'static str,
    rule_name: &'static str,
    rule: fn(Rule, Width) -> Rule,
}

const LOOPS: &[Loop] = &[
    Loop {
        item: "main_loop",
        rule_name: "main_loops_are_packed",
        rule: |rule, width| packed_loop(rule, width).forbid(Function, [ScalarArithmetic]),
    },
    // An intrinsic that was not inlined would show as a call.
    Loop {
        item: "edge_loop",
        rule_name: "edge_loops_make_no_call",
        rule: |rule, width| stage_loop(rule.expect(Function, Packed(width), AtLeastOne)),
    },
];

fn stage_loop(rule: Rule) -> Rule {
    rule.forbid(Function, [Call, ScalarArithmetic])
}

const SIGNED_FORMS: [(&str, Signs); 4] =
    [("fma", Signs::Fma), ("fms", Signs::Fms), ("fnma", Signs::Fnma), ("fnms", Signs::Fnms)];
const WIDTHS: [Width; 5] =
    [Width::Bits(64), Width::Bits(128), Width::Bits(256), Width::Bits(512), Width::Scalable];

/// The backends that generic kernels are compiled for.
fn generic_backends(architecture: Architecture) -> &'static [(&'static str, Width)] {
    match architecture {
        X86_64 => {
            &[("sse2", Width::Bits(128)), ("avx2", Width::Bits(256)), ("avx512", Width::Bits(512))]
        }
        Aarch64 => &[("neon", Width::Bits(128))],
        Wasm32 => &[("simd128", Width::Bits(128))],
    }
}

/// The backends that have hand-written slice kernels.
fn assembly_backends(architecture: Architecture) -> &'static [(&'static str, Width)] {
    match architecture {
        X86_64 => &generic_backends(X86_64)[1..],
        Aarch64 => &[("sve", Width::Scalable)],
        Wasm32 => &[],
    }
}

/// The kernel `item` of both widths of each function, in a module of `dispatch`.
fn kernels(module: &str, functions: &[&str], item: &str) -> Kernels {
    let both =
        |name| ["", "f"].map(|width| format!("halfulp::dispatch::{module}::{name}{width}::{item}"));
    Named(functions.iter().flat_map(both).collect())
}

/// In `f64`, `pow` and `powi` have one kernel. The compiler may merge their loops, and WebAssembly then
/// keeps only one of the names.
pub fn restore_merged_names(program: &mut Program) {
    for Loop { item, .. } in LOOPS {
        let twins = ["pow", "powi"]
            .map(|name| format!("halfulp::dispatch::rounded::{name}::simd128::{item}"));
        if let Some(code) = twins.iter().find_map(|name| program.functions.get(name)).cloned() {
            for name in twins {
                program.functions.entry(name).or_insert_with(|| code.clone());
            }
        }
    }
}

pub fn all(architecture: Architecture) -> Vec<Rule> {
    let mut rules = vectorized(architecture);
    rules.extend(instruction_sets(architecture));
    rules.extend(hand_written(architecture));
    if architecture != Wasm32 {
        rules.extend(folded_signs(architecture));
        rules.extend(negated_factors(architecture));
    }
    if architecture == X86_64 {
        rules.extend(on_this_cpu());
    }
    rules
}

/// The main loop is packed arithmetic of the full width, and nothing else is hidden in it.
fn packed_loop(rule: Rule, width: Width) -> Rule {
    let narrower = WIDTHS.into_iter().filter(|&other| other != width).map(Packed);
    rule.expect(MainLoop, Packed(width), AtLeastOne)
        .forbid(MainLoop, narrower.chain([ScalarArithmetic]))
        .forbid(Function, [Call])
}

/// Each tier, with the module of every function and width. A module that a tier borrows from
/// another has the path of its definition.
fn tiers() -> [(&'static str, Vec<&'static str>); 2] {
    macro_rules! add {
        ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
            let paths = [
                type_name_of_val(&halfulp::internals::$tier::$name::slice),
                type_name_of_val(&halfulp::internals::$tier::$namef::slice),
            ];
            $tier.extend(paths.map(|path| path.trim_end_matches("::slice")));
        };
    }
    let (mut rounded, mut fast) = (Vec::new(), Vec::new());
    for_each_function!(add rounded);
    for_each_function!(add fast);
    [("rounded", rounded), ("fast", fast)]
}

fn vectorized(architecture: Architecture) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (tier, modules) in tiers() {
        for &(backend, width) in generic_backends(architecture) {
            for Loop { item, rule_name, rule } in LOOPS {
                let names = modules.iter().map(|module| format!("{module}::{backend}::{item}"));
                let name = format!("{tier}::{backend}::{rule_name}");
                rules.push(rule(Rule::new(name, Named(names.collect())), width));
            }
        }
    }
    let is_loop_of_bounds = |name: &str| {
        within(name, &["sides_loop"])
            || within(name, &["bounds"]) && within(name, &["main_loop", "edge_loop"])
    };
    rules.push(stage_loop(Rule::new("bounds::loops_make_no_call", Matching(is_loop_of_bounds))));
    // A second stage that only recognises one tie has a comparison, but no arithmetic.
    for &(backend, _) in generic_backends(architecture) {
        let loops = Named(vec![format!("halfulp::dispatch::shared::{backend}::second_loop")]);
        rules.push(stage_loop(Rule::new(format!("{backend}::second_loops_make_no_call"), loops)));
        let screens = ["frequent", "special"]
            .map(|kind| format!("halfulp::dispatch::shared::{backend}::{kind}_screen"));
        rules.push(stage_loop(Rule::new(
            format!("{backend}::screens_make_no_call"),
            Named(screens.into()),
        )));
    }
    rules
}

/// Whether a function of the library lies in one of the modules, or has one of their names.
fn within(name: &str, modules: &[&str]) -> bool {
    if let Some(rest) = name.strip_prefix("<halfulp::api::formula::registers::x86_64::") {
        // A formula's code belongs to the backend that its registers are named for.
        return modules.iter().any(|module| rest.to_lowercase().starts_with(module));
    }
    name.starts_with("halfulp::dispatch") && name.split("::").any(|part| modules.contains(&part))
}

fn is_library(name: &str) -> bool {
    name.contains("halfulp::")
}

/// The shared functions that contain the scalar `powi`, whose FMAs are behind a test of the backend.
/// The emulated CPUs without FMA run them.
fn inlines_powi(name: &str) -> bool {
    ["rounded::powi::scalar", "rounded::powif::settle", "bounds::powi::settle"]
        .iter()
        .any(|item| name.strip_prefix("halfulp::dispatch::") == Some(item))
}

/// No code needs more of the CPU than its backend has checked for.
fn instruction_sets(architecture: Architecture) -> Vec<Rule> {
    match architecture {
        X86_64 => vec![
            Rule::new(
                "sse2_and_portable_need_only_sse2",
                Matching(|name| within(name, &["sse2", "portable"])),
            )
            .forbid(Function, [Vex, Evex, Fused, BeyondSse2]),
            // Dispatch, the driver and the accurate path. Detection has XGETBV, behind its own test.
            Rule::new(
                "shared_code_has_no_avx",
                Matching(|name| {
                    is_library(name)
                        && !within(name, &["avx2", "avx512", "avx512_scalar", "fused", "assembly"])
                        && !inlines_powi(name)
                }),
            )
            .forbid(Function, [Vex, Evex]),
            Rule::new("inlined_powi_needs_only_fma", Matching(inlines_powi))
                .forbid(Function, [Evex, BeyondAvx2]),
            Rule::new(
                "avx2_needs_only_avx2_and_fma",
                Matching(|name| {
                    within(name, &["avx2", "fused", "assembly"])
                        && !within(name, &["avx512", "vectorized"])
                }),
            )
            .forbid(Function, [Evex, BeyondAvx2]),
            // These convert `f16` with F16C, which the backend's detection asks for.
            Rule::new(
                "plain_loops_of_avx2_have_no_avx512",
                Matching(|name| within(name, &["vectorized"]) && within(name, &["avx2"])),
            )
            .forbid(Function, [Evex, BeyondAvx512]),
            Rule::new(
                "avx512_needs_only_f_dq_and_vl",
                Matching(|name| within(name, &["avx512", "avx512_scalar"])),
            )
            .forbid(Function, [BeyondAvx512]),
            Rule::new(
                "upper_halves_are_left_clean",
                Matching(|name| name.starts_with("halfulp::dispatch")),
            )
            .forbid(Function, [DirtyExit]),
            Rule::new(
                "loops_align_their_frames",
                Matching(|name| within(name, &["main_loop", "edge_loop", "second_loop"])),
            )
            .expect(Function, AlignsFrame, AtLeastOne),
        ],
        Aarch64 => vec![
            Rule::new(
                "only_sve_kernels_need_sve",
                Matching(|name| is_library(name) && !within(name, &["sve"])),
            )
            .forbid(Function, [Sve]),
            Rule::new(
                "min_and_max_stay_comparisons",
                Matching(|name| within(name, &["neon", "fused", "portable"])),
            )
            .forbid(Function, [NumberMinMax]),
        ],
        // A relaxed multiply-add rounds once or twice, as the engine likes.
        Wasm32 => {
            vec![Rule::new("nothing_is_relaxed", Matching(is_library)).forbid(Function, [Fused])]
        }
    }
}

fn hand_written(architecture: Architecture) -> Vec<Rule> {
    const FUNCTIONS: [&str; 5] = ["cbrt", "fma", "fms", "fnma", "fnms"];
    let constants = |item: &str| {
        Rule::new(
            format!("assembly::{item}::constants_resolve"),
            kernels("assembly", &["cbrt"], item),
        )
        .expect(Function, ConstantLoad, AtLeastOne)
        .forbid(Function, [StrayLoad, OverwideLoad, MisalignedLoad, UnnamedLoad])
    };

    let mut rules = Vec::new();
    for &(backend, width) in assembly_backends(architecture) {
        let name = format!("assembly::{backend}::main_loops_are_packed");
        rules.extend([
            packed_loop(Rule::new(name, kernels("assembly", &FUNCTIONS, backend)), width),
            constants(backend),
        ]);
    }
    if architecture == X86_64 {
        rules.extend([
            constants("scalar"),
            Rule::new(
                "assembly::avx512::displacements_are_short",
                kernels("assembly", &FUNCTIONS, "avx512"),
            )
            .forbid(Function, [LongDisplacement]),
        ]);
    }
    rules
}

/// One fused instruction for each register of results.
fn fused_per_register(name: String, kernels: Kernels) -> Rule {
    Rule::new(name, kernels).expect(Function, Fused, AtLeastOne).expect(
        Function,
        Fused,
        AsMany(Store),
    )
}

/// The fused instructions apply the signs themselves.
fn folded(rule: Rule, signs: Signs) -> Rule {
    rule.expect(Function, FusedWith(signs), AsMany(Fused)).forbid(Function, [SignFlip])
}

fn folded_signs(architecture: Architecture) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (function, signs) in SIGNED_FORMS {
        let name = |place: &str| format!("{place}::{function}_is_one_instruction");
        let scalar = Rule::new(name("scalar"), kernels("rounded", &[function], "fused::scalar"));
        rules.push(folded(scalar.expect(Function, Fused, Exactly(1)), signs));

        for (backend, _) in assembly_backends(architecture) {
            let kernels = kernels("assembly", &[function], backend);
            rules.push(folded(
                fused_per_register(name(&format!("assembly::{backend}")), kernels),
                signs,
            ));
        }
        for &(backend, _) in generic_backends(architecture).iter().filter(|it| it.0 != "sse2") {
            let kernels = kernels("rounded", &[function], &format!("{backend}::main_loop"));
            let rule = fused_per_register(name(&format!("rounded::{backend}")), kernels);
            // NEON has only FMLA and FMLS, so no vector instruction of its negates the addend.
            rules.push(if backend == "neon" && matches!(signs, Signs::Fms | Signs::Fnms) {
                Rule {
                    name: format!("rounded::neon::{function}_is_one_instruction_and_a_negation"),
                    ..rule
                }
                .expect(Function, SignFlip, AsMany(Store))
            } else {
                folded(rule, signs)
            });
        }
    }
    rules
}

fn negated_factors(architecture: Architecture) -> Vec<Rule> {
    let backends = generic_backends(architecture).iter().filter(|(backend, _)| *backend != "sse2");
    let rule = |&(backend, width): &(&str, Width)| {
        let names = ["", "_single"].into_iter().flat_map(|lanes| {
            ["first", "second"].map(|factor| {
                format!("halfulp_execution::specimens::{backend}{lanes}::{factor}_negated")
            })
        });
        let rule = Rule::new(
            format!("lanes::{backend}::negating_a_factor_is_free"),
            Named(names.collect()),
        );
        folded(
            rule.expect(Function, Fused, Exactly(1)).expect(Function, Packed(width), Exactly(1)),
            Signs::Fnma,
        )
    };
    backends.map(rule).collect()
}

/// The `fma` that this CPU's own dispatch picks is fused exactly if the CPU can fuse.
fn on_this_cpu() -> [Rule; 2] {
    let best = halfulp::Backend::available().last().expect("a backend").to_string();
    let chosen = match best.as_str() {
        "sse2" => kernels("rounded", &["fma"], "sse2::main_loop"),
        backend => kernels("assembly", &["fma"], backend),
    };
    [
        Rule::new("this_cpu::fma_is_fused", chosen.clone())
            .when(Condition::All(&[("avx2", Present), ("fma", Present)]))
            .expect(MainLoop, Fused, AtLeastOne),
        Rule::new("this_cpu::fma_is_built_from_sums", chosen)
            .when(Condition::Any(&[("avx2", Absent), ("fma", Absent)]))
            .forbid(Function, [Fused]),
    ]
}
