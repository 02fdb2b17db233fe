//! Shows that each kind of rule can fail: the real rules, turned on deliberately bad kernels.

use crate::code::Architecture::{self, *};
use crate::code::Class::{self, *};
use crate::code::{Program, Signs, Width};
use crate::rule::{Kernels, Rule, Scope};
use crate::rules;
use halfulp_execution::condition::Presence::{Absent, Present};
use halfulp_execution::condition::{Condition, Verdict};
use halfulp_execution::ensure;
use halfulp_execution::harness::{Check, Outcome};

const FAULTS: &str = "halfulp_execution::specimens::faults";

/// A bad kernel, the end of the name of a rule, and the count that must break it.
type Fixture = (&'static str, &'static str, Class);

fn fixtures(architecture: Architecture) -> Vec<Fixture> {
    let mut fixtures = vec![
        ("scalar_loop", "main_loops_are_packed", ScalarArithmetic),
        ("scalar_loop", "main_loops_are_packed", Packed(Width::Bits(128))),
        ("loop_with_call", "main_loops_are_packed", Call),
        ("loop_with_call", "edge_loops_make_no_call", Call),
    ];
    if architecture != Wasm32 {
        fixtures.extend([
            ("sign_flip", "scalar::fma_is_one_instruction", SignFlip),
            ("sign_flip", "negating_a_factor_is_free", SignFlip),
            ("unfused", "scalar::fma_is_one_instruction", Fused),
            ("wrong_form", "scalar::fma_is_one_instruction", FusedWith(Signs::Fma)),
            ("too_wide", "constants_resolve", OverwideLoad),
        ]);
    }
    fixtures.extend(match architecture {
        X86_64 => &[
            ("half_width", "rounded::avx2::main_loops_are_packed", Packed(Width::Bits(128))),
            ("vex", "need_only_sse2", Vex),
            ("wrong_form", "need_only_sse2", Fused),
            ("sse4", "need_only_sse2", BeyondSse2),
            ("evex", "needs_only_avx2_and_fma", Evex),
            ("avx512bw", "needs_only_f_dq_and_vl", BeyondAvx512),
            ("early_return", "upper_halves_are_left_clean", DirtyExit),
            ("early_return", "loops_align_their_frames", AlignsFrame),
            ("inside_constant", "constants_resolve", StrayLoad),
            ("other_constant", "constants_resolve", UnnamedLoad),
            ("misaligned", "constants_resolve", MisalignedLoad),
            ("displacements", "displacements_are_short", LongDisplacement),
        ][..],
        Aarch64 => &[
            ("half_width", "main_loops_are_packed", Packed(Width::Bits(64))),
            ("sve", "only_sve_kernels_need_sve", Sve),
            ("number_min", "min_and_max_stay_comparisons", NumberMinMax),
        ],
        Wasm32 => &[],
    });
    fixtures
}

pub fn checks(program: &'static Program) -> Vec<Check> {
    let check = |name: &str, body: fn(&Program) -> Outcome| {
        Check::new(format!("framework::{name}"), Condition::ALWAYS, move || body(program))
    };
    let mut checks = vec![
        check("a_rule_without_kernels_fails", without_kernels),
        check("conditions_skip_with_a_reason", |_| conditions()),
        check("a_misspelt_feature_fails", |_| misspelt_feature()),
    ];
    if program.architecture == X86_64 {
        checks.push(check("displacements_are_scaled", scaled_displacements));
    }
    checks.extend(fixtures(program.architecture).into_iter().map(
        |fixture @ (kernel, rule, class)| {
            let name = format!("fixtures::{kernel} breaks {rule} by {class:?}");
            Check::new(name, Condition::ALWAYS, move || breaks(program, fixture))
        },
    ));
    checks
}

fn breaks(program: &Program, (kernel, ending, class): Fixture) -> Outcome {
    let found =
        rules::all(program.architecture).into_iter().find(|rule| rule.name.ends_with(ending));
    let mut rule = found.ok_or(format!("no rule is called {ending}"))?;
    rule.kernels = Kernels::Named(vec![format!("{FAULTS}::{kernel}")]);
    fails_with(rule.check(program), &format!(" {class:?} in "))
}

fn fails_with<T: std::fmt::Debug>(outcome: Result<T, String>, words: &str) -> Outcome {
    let as_expected = outcome.as_ref().is_err_and(|error| error.contains(words));
    ensure!(as_expected, "expected a failure with {words:?}, but got {outcome:?}");
    Ok(())
}

fn without_kernels(program: &Program) -> Outcome {
    let check = |kernels| Rule::new("", kernels).forbid(Scope::Function, [Call]).check(program);
    fails_with(check(Kernels::Matching(|name| name.contains("cbrrt"))), "matches no kernel")?;
    fails_with(check(Kernels::Named(Vec::new())), "matches no kernel")?;
    fails_with(check(Kernels::Named(vec!["cbrrt".into()])), "no such kernel")
}

fn conditions() -> Outcome {
    let skipped = |reason: &str| Verdict::Skipped(format!("this CPU {reason}"));
    for (condition, expected) in [
        (Condition::All(&[("avx", Present), ("fma", Absent)]), Verdict::Applies),
        (Condition::All(&[("avx", Present), ("fma", Present)]), skipped("lacks fma")),
        (Condition::Any(&[("avx", Present), ("fma", Present)]), Verdict::Applies),
        (Condition::Any(&[("avx", Absent), ("fma", Present)]), skipped("has avx and lacks fma")),
    ] {
        let found = condition.on(|feature| Some(feature == "avx"));
        ensure!(found == expected, "with AVX alone, {condition:?} gives {found:?}");
    }

    let never = Condition::All(&[("sve", Present), ("sse2", Present)]);
    let outcome = Check::new("", never, || Err("it ran".into())).run();
    ensure!(matches!(outcome, Ok(Some(_))), "a check that does not apply gives {outcome:?}");
    Ok(())
}

/// It fails even where the other terms settle the condition.
fn misspelt_feature() -> Outcome {
    const TERMS: &[halfulp_execution::condition::Term] =
        &[("sve", Present), ("sve", Absent), ("avx3", Absent)];
    [Condition::All(TERMS), Condition::Any(TERMS)]
        .into_iter()
        .try_for_each(|condition| fails_with(Check::new("", condition, || Ok(())).run(), "avx3"))
}

/// A one-byte displacement counts whole operands: 64 bytes, or one lane when it is broadcast.
fn scaled_displacements(program: &Program) -> Outcome {
    let expected = [
        ("40h", false),
        ("10203040h", true),
        ("48h", true),
        ("48h", false),
        ("200h", false),
        ("200h", true),
    ];
    let code = &program.functions[&format!("{FAULTS}::displacements")];
    for (place, (offset, long)) in expected.into_iter().enumerate() {
        let (it, next) = (&code[place], &code[place + 1]);
        ensure!(it.text.contains(&format!("[rax+{offset}]")), "{} is not at {offset}", it.text);
        // The prefix, the opcode and ModRM take six bytes.
        let bytes = next.address - it.address - 6;
        let agrees = it.is(LongDisplacement) == long && bytes == if long { 4 } else { 1 };
        ensure!(agrees, "{} has a displacement of {bytes} bytes", it.text);
    }
    Ok(())
}
