// cbrt on slices, with AVX2 and FMA. See cbrt_blocks.s for the call and the integer registers.
// No kind of input branches, so all take the same time.
//
//   ymm0-ymm11   three streams z, s, t, y
//   ymm12-ymm15  temporaries

.macro each count, step
    \step ymm0, ymm1, ymm2, ymm3, ymm12, ymm13
    .if \count == 3
        \step ymm4, ymm5, ymm6, ymm7, ymm12, ymm13
        \step ymm8, ymm9, ymm10, ymm11, ymm12, ymm13
    .endif
.endm

// Takes x in y.
.macro reduce z, s, t, y, a, b
    // Subnormals become normal, and b is what that adds to the exponent of the root.
    vandps \z, \y, [rax + {magnitude_mask}]
    fp_const vcmplt, \b, \z, {min_normal}
    lift \z, \b, \a
    vandps \b, \b, [rax + {root_of_lift}]

    // Only 0, inf and NaN are not below their double.
    fp vadd, ymm14, \z, \z
    fp vcmplt, ymm14, \z, ymm14

    split \z, \s, \t, \a
    vpsubw \s, \s, \b
    copy_sign \s, \y, \a

    // Those three are their own scale: times any positive root, they stay what they are.
    fp vblendv, \s, \y, \s, ymm14
.endm

.macro gather_difference z, s, t, y, a, b
    vxorps \t, \t, \y
    .ifnc \t, ymm2
        vorps ymm2, ymm2, \t
    .endif
.endm

.macro test_ends count
    each \count, gather_difference
    vptest ymm2, ymm2
.endm

    begin
    blocks 3
    blocks 1

    // Less than a register is left to the scalar kernel.
    mov rdx, rdi
    end lift, split, copy_sign, gather_difference
