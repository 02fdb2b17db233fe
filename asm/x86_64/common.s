// Macros that let one source serve f64 and f32, and registers of any length.
//
// Names in braces are constants from src/dispatch/assembly, and a doubled brace is a plain one.
// Every kernel follows the System V convention, on Windows too. It uses no stack and only
// caller-saved registers.

// A packed floating-point instruction, named without its "pd" or "ps".
.macro fp op, operands:vararg
    .if {size} == 8
        \op\()pd \operands
    .else
        \op\()ps \operands
    .endif
.endm

// The same with a last operand from the pool at rax. EVEX broadcasts it from one element.
.macro fp_const op, to, from, constant
    .if {lanes} * {size} < 64
        fp \op, \to, \from, [rax + \constant]
    .elseif {size} == 8
        \op\()pd \to, \from, qword ptr [rax + \constant]{{1to8}}
    .else
        \op\()ps \to, \from, dword ptr [rax + \constant]{{1to16}}
    .endif
.endm

// Fills a register with a constant from the pool at rax.
.macro load_const to, constant
    .if {lanes} * {size} < 64
        vmovaps \to, [rax + \constant]
    .elseif {size} == 8
        vbroadcastsd \to, qword ptr [rax + \constant]
    .else
        vbroadcastss \to, dword ptr [rax + \constant]
    .endif
.endm

// Sets k1 to the first `count` lanes, 16 at most.
.macro first_lanes count, scratch
    xor \scratch, \scratch
    bts \scratch, \count
    dec \scratch
    kmovw k1, \scratch
.endm

// Macros outlive a function, and the next one may come from another version of this crate. So each
// kernel ends by forgetting those it defined.
.macro forget names:vararg
    .irp name, \names, fp, fp_const, load_const, first_lanes, forget
        .purgem \name
    .endr
.endm
