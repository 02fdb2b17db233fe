// cbrt on slices, with AVX2 and FMA. See cbrt_blocks.s for the call and the integer registers.
// No kind of input branches, so all take the same time.
//
//   ymm0-ymm11   three streams z, s, t, y
//   ymm12-ymm14  temporaries

.macro each count, step
    \step ymm0, ymm1, ymm2, ymm3, ymm12, ymm13
    .if \count == 3
        \step ymm4, ymm5, ymm6, ymm7, ymm12, ymm13
        \step ymm8, ymm9, ymm10, ymm11, ymm12, ymm13
    .endif
.endm

// Takes x in y. Any bits give a normal z.
.macro reduce z, s, t, y, a, b
    // A subnormal is multiplied by a cube, which adds b to the exponent of its root. Putting the
    // fraction under an exponent and taking that power away again does no arithmetic on a
    // subnormal, which some CPUs do slowly.
    vandps \z, \y, [rax + {magnitude_mask}]
    fp_const vcmplt, \b, \z, {min_normal}
    vandps \a, \b, [rax + {lift}]
    vorps \z, \z, \a
    fp vsub, \z, \z, \a
    vandps \b, \b, [rax + {root_of_lift}]

    // Only 0, inf and NaN are not below their double.
    fp vadd, ymm14, \z, \z
    fp vcmplt, ymm14, \z, ymm14

    significand \t, \z
    fp_const vsub, \t, \t, {three_halves}

    // A third of the exponent field, in place. The field lies in the top 16 bits of a lane.
    vpmulhuw \s, \z, [rax + {word_third}]
    vandps \s, \s, [rax + {exponent_mask}]

    // z loses 2^3q, and s becomes +-2^q.
    vpsubw \a, \s, [rax + {third_of_bias}]
    vpmullw \a, \a, [rax + {word_three}]
    vpsubw \z, \z, \a
    vpaddw \s, \s, [rax + {rest_of_bias}]
    vpsubw \s, \s, \b
    vandps \a, \y, [rax + {sign_mask}]
    vorps \s, \s, \a

    // 0, inf and NaN are their own scale: times any positive root, they stay what they are.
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
    end gather_difference
