// What both SVE kernels share. They work for any vector length.
//
// Names in braces are constants from src/dispatch/assembly, and a doubled brace is a plain one.
// A kernel is a macro over the element's suffix `e`, the suffix `m` of its loads and stores, and the
// logarithm of its size. It uses no stack, and leaves v8-v15 alone, which the caller keeps.

.arch_extension sve

// An input is read as a stream ORed with a repeated value, of which one is all zeros: a register
// may be longer than the memory that holds a repeated value.
//
// Prepares input `which` of the job at x0: its address, how long its stream is, and its repeated
// value. Takes the length in x3, and overwrites x9 and p1.
.macro open e, m, which, address, stream_len, repeated
    ldr \address, [x0, {job_inputs} + 8 * \which]
    ldr x9, [x0, {job_strides} + 8 * \which]
    mul \stream_len, x3, x9
    sub x9, x9, 1
    whilelo p1.\e, xzr, x9
    ld1r\m {{\repeated\().\e}}, p1/z, [\address]
.endm

// Reads an input from element x1 on. Overwrites p1.
.macro read e, m, log_size, to, address, stream_len, repeated
    whilelo p1.\e, x1, \stream_len
    ld1\m {{\to\().\e}}, p1/z, [\address, x1, lsl \log_size]
    orr \to\().d, \to\().d, \repeated\().d
.endm

// Emits the kernel, and forgets the macros: they outlive a function, and the next one may come
// from another version of this crate.
.macro emit names:vararg
    // BTI C, in a form that every assembler takes.
    hint 34
    .if {size} == 8
        kernel d, d, 3
    .else
        kernel s, w, 2
    .endif
    .irp name, \names, open, read, emit
        .purgem \name
    .endr
.endm
