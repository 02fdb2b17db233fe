// cbrt of one number, with AVX and FMA: fn(x) -> root. An undecided root is left to the accurate path.
//
//   rax        the constant pool
//   rcx        the bits of x, without the sign
//   xmm0       x, until the root replaces it
//   xmm1-xmm4  the stream z, s, t, y; its upper lanes are ignored
//   xmm5-xmm7  temporaries

.macro each count, step
    \step xmm1, xmm2, xmm3, xmm4, xmm5, xmm6
.endm

    .p2align 6
    endbr64

    // One test finds +-0, +-inf and NaN: less one, the bits of a zero wrap round to the top.
    .if {size} == 8
        vmovq rcx, xmm0
        lea rcx, [rcx + rcx - 1]
        movabs rdx, 2 * {infinity_bits} - 1
        cmp rcx, rdx
    .else
        vmovd ecx, xmm0
        lea ecx, [rcx + rcx - 1]
        cmp ecx, 2 * {infinity_bits} - 1
    .endif
    jb 2f
    ret

2:  lea rax, [rip + {pool}]
    vandps xmm1, xmm0, [rax + {magnitude_mask}]
    inc rcx
    shr rcx, {fraction_bits} + 1
    jz 4f
    split xmm1, xmm2, xmm3, xmm5

3:  copy_sign xmm2, xmm0, xmm5
    root 1

    // The root is decided if both ends round alike.
    .if {size} == 8
        vucomisd xmm3, xmm4
        jne {accurate}
        vmulsd xmm0, xmm4, xmm2
    .else
        vucomiss xmm3, xmm4
        jne {accurate}
        vmulss xmm0, xmm4, xmm2
    .endif
    ret

    // A subnormal costs five more instructions.
4:  vpcmpeqd xmm7, xmm7, xmm7
    lift xmm1, xmm7, xmm5
    split xmm1, xmm2, xmm3, xmm5
    vpsubw xmm2, xmm2, [rax + {root_of_lift}]
    jmp 3b

forget_cbrt lift, split, copy_sign
