// cbrt on slices, with AVX-512. See cbrt_blocks.s for the call and the integer registers.
// No kind of input branches, so all take the same time.
//
//   zmm0-zmm15   four streams z, s, t, y
//   zmm16-zmm17  temporaries
//   k1           the lanes of the tail
//   k2, k3       undecided lanes

.macro each count, step
    \step zmm0, zmm1, zmm2, zmm3, zmm16, zmm17
    .if \count == 4
        \step zmm4, zmm5, zmm6, zmm7, zmm16, zmm17
        \step zmm8, zmm9, zmm10, zmm11, zmm16, zmm17
        \step zmm12, zmm13, zmm14, zmm15, zmm16, zmm17
    .endif
.endm

// Takes x in y.
.macro reduce z, s, t, y, a, b
    // |x| = 2^a * m, for subnormals too. For 0 and inf, m is 1 and a is infinite.
    fp vgetexp, \a, \y
    fp vgetmant, \z, \y, 4
    fp_const vsub, \t, \z, {three_halves}

    // q = a/3, to the nearest integer, and s = +-2^q. So 0, inf and NaN are their own scale.
    fp_const vmul, \b, \a, {third}
    fp vrndscale, \b, \b, 8
    fp_const vand, \s, \y, {sign_mask}
    fp_const vor, \s, \s, {one}
    fp vscalef, \s, \s, \b

    // i = a - 3q. Where that is inf - inf, the maximum takes its second operand.
    fp_const vfnmadd231, \a, \b, {three}
    fp_const vmax, \a, \a, {minus_one}
    fp vscalef, \z, \z, \a
.endm

// A lane that holds NaN is decided.
.macro gather_difference z, s, t, y, a, b
    .ifc \t, zmm2
        fp vcmpneq_oq, k2, \t, \y
    .else
        fp vcmpneq_oq, k3, \t, \y
        korw k2, k2, k3
    .endif
.endm

.macro test_ends count
    each \count, gather_difference
    kortestw k2, k2
.endm

    begin
    blocks 4
    blocks 1

    // The tail, under a mask. The lanes outside it hold zeros.
    mov rdx, rdi
    sub rdi, rsi
    jz 9f
    first_lanes edi, ecx
    fp vmovu, zmm3{{k1}}{{z}}, [r9]
    each 1, reduce
    root 1
    test_ends 1
    jnz 9f
    fp vmul, zmm3, zmm3, zmm1
    fp vmovu, [r8]{{k1}}, zmm3
    mov rsi, rdx
    end gather_difference
