// cbrt and cbrtf of one number, with AVX and FMA: fn(x) -> root. Both compute in f64, and leave an
// undecided root to the accurate path. The exponent goes through the integer units meanwhile.
//
//   rax        the constant pool
//   rdi        the bits of x as an f64, and later what the sign and 2^q add to those of the root
//   rcx        the exponent field, and later i
//   xmm0       x, until the root replaces it
//   xmm1-xmm6  z, s, t, y and two temporaries, as in cbrt_root.s; the upper lanes are ignored

// One test finds +-0, +-inf and NaN: less one, the bits of a zero wrap round to the top.
// For anything else this leaves the exponent field in rcx, with ZF set if it is zero, and the sign
// in bit 11 of edi.
.macro return_if_special from
    vmovq rdi, \from
    lea rcx, [rdi + rdi - 1]
    movabs rdx, 2 * {infinity_bits} - 1
    cmp rcx, rdx
    jb 2f
    ret
2:  lea rax, [rip + {pool}]
    lea rsi, [rcx + 1]
    shr rdi, 63
    shl edi, 11
    mov rcx, rsi
    shr rcx, 53
.endm

// The exponent field is 3*(q + 341) + i. The product divides any number under 2^15 by 3.
.macro split_exponent
    imul edx, ecx, (1 << 16) / 3 + 1
    shr edx, 16
    lea edi, [rdi + rdx - 341]
    shl rdi, 52
    lea edx, [rdx + 2 * rdx]
    sub ecx, edx
.endm

    .p2align 6
    endbr64

.if {single}
    // No f32 is subnormal as an f64.
    vcvtss2sd xmm1, xmm0, xmm0
    return_if_special xmm1
    significand xmm1, xmm1
    split_exponent

    // The guess y, for m alone, and the scale s = +-2^q * 2^(i/3).
    vmovsd xmm4, [rax + {rough3}]
    vfmadd213sd xmm4, xmm1, [rax + {rough2}]
    vfmadd213sd xmm4, xmm1, [rax + {rough1}]
    vfmadd213sd xmm4, xmm1, [rax + {rough0}]
    add rdi, [rax + 8 * rcx + {scalar_roots}]
    vmovq xmm2, rdi

    // s * y * (y^3 + 2m) / (2y^3 + m)
    vmulsd xmm3, xmm4, xmm4
    vmulsd xmm3, xmm3, xmm4
    vmulsd xmm4, xmm4, xmm2
    vmovaps xmm5, xmm3
    vfmadd231sd xmm5, xmm1, [rax + {two}]
    vfmadd231sd xmm1, xmm3, [rax + {two}]
    vmulsd xmm4, xmm4, xmm5
    vdivsd xmm4, xmm4, xmm1

    // The root is decided unless the 29 bits that narrowing drops are within reach of a half.
    vmovd ecx, xmm4
    add ecx, (1 << 28) + {halley_reach}
    and ecx, (1 << 29) - 1
    cmp ecx, 2 * {halley_reach}
    jbe {accurate}
    vcvtsd2ss xmm0, xmm4, xmm4
    ret
.else
    return_if_special xmm0
    jz 4f
    significand xmm1, xmm0
3:  split_exponent

    // The guess y, for z = 2^i * m.
    vsubpd xmm3, xmm1, [rax + {three_halves}]
    vmulsd xmm1, xmm1, [rax + 8 * rcx + {scalar_powers}]
    polynomial xmm1, xmm2, xmm3, xmm4, xmm5, xmm6
    vmulsd xmm4, xmm4, [rax + 8 * rcx + {scalar_roots}]

    // The root is decided if both ends round alike.
    residual xmm1, xmm2, xmm3, xmm4, xmm5, xmm6
    round_both_ends xmm1, xmm2, xmm3, xmm4, xmm5, xmm6
    vucomisd xmm3, xmm4
    jne {accurate}
    vmovq xmm2, rdi
    vpaddq xmm0, xmm4, xmm2
    ret

    // The bits of a subnormal, read as an integer, are the number times 2^(3*358).
4:  shr rsi, 1
    vcvtsi2sd xmm1, xmm0, rsi
    vmovq rcx, xmm1
    shr rcx, 52
    sub edi, 358
    significand xmm1, xmm1
    jmp 3b
.endif

forget_cbrt return_if_special, split_exponent
