// The argument reduction of cbrt without AVX-512, on the bits. The streams are as in cbrt_root.s.

// Multiplies z by a cube, in the lanes that the mask marks as subnormal. Putting the fraction under
// an exponent and taking that power away again does no arithmetic on a subnormal, which some CPUs
// do slowly.
.macro lift z, mask, scratch
    vandps \scratch, \mask, [rax + {lift}]
    vorps \z, \z, \scratch
    fp vsub, \z, \z, \scratch
.endm

// Splits a magnitude in z that is not subnormal. Any bits give a normal z and a normal s.
.macro split z, s, t, a
    // t = m - 3/2
    vandps \t, \z, [rax + {fraction_mask}]
    vorps \t, \t, [rax + {one}]
    fp_const vsub, \t, \t, {three_halves}

    // A third of the exponent field, in place. The field lies in the top word of a lane.
    vpmulhuw \s, \z, [rax + {word_third}]
    vandps \s, \s, [rax + {exponent_mask}]

    // z loses 2^3q, and s becomes 2^q.
    vpsubw \a, \s, [rax + {third_of_bias}]
    vpmullw \a, \a, [rax + {word_three}]
    vpsubw \z, \z, \a
    vpaddw \s, \s, [rax + {rest_of_bias}]
.endm

// Gives s the sign of x.
.macro copy_sign s, x, scratch
    vandps \scratch, \x, [rax + {sign_mask}]
    vorps \s, \s, \scratch
.endm
