// +-a*b +- c on slices, with AVX2 and FMA or with AVX-512: fn(job).
//
//   rsi          the elements that are left
//   r8, r9, r10  where the next a, b and c are
//   rax, rcx, rdx  the bytes from one register of each to the next: none for a repeated value
//   rdi          where the next result goes
//   vector registers 0-2, and k1 for the lanes of the tail

// a = +-a*b +- c. The choice of instruction applies the signs.
.macro fused form, operands:vararg
    .if {negate_product} && {negate_addend}
        vfnmsub213\form \operands
    .elseif {negate_product}
        vfnmadd213\form \operands
    .elseif {negate_addend}
        vfmsub213\form \operands
    .else
        vfmadd213\form \operands
    .endif
.endm

// One register of results, from the operands at the given addresses.
.macro compute form, a, b, out, at_a, at_b, at_c
    vmovups \a, [\at_a]
    vmovups \b, [\at_b]
    fused \form, \a, \b, [\at_c]
    vmovups [\out], \a
.endm

.macro advance times, bytes
    lea r8, [r8 + \times * rax]
    lea r9, [r9 + \times * rcx]
    lea r10, [r10 + \times * rdx]
    add rdi, \times * \bytes
.endm

.macro kernel packed, single, a, b
    .p2align 6
    endbr64
    mov rsi, [rdi + {job_len}]
    mov r8, [rdi + {job_inputs}]
    mov r9, [rdi + {job_inputs} + 8]
    mov r10, [rdi + {job_inputs} + 16]
    imul rax, [rdi + {job_strides}], {lanes} * {size}
    imul rcx, [rdi + {job_strides} + 8], {lanes} * {size}
    imul rdx, [rdi + {job_strides} + 16], {lanes} * {size}
    mov rdi, [rdi + {job_outputs}]

    // Two registers at a time.
    sub rsi, 2 * {lanes}
    jb 3f
    .p2align 5
2:  compute \packed, \a, \b, rdi, r8, r9, r10
    compute \packed, \a, \b, rdi+{lanes}*{size}, r8+rax, r9+rcx, r10+rdx
    advance 2, {lanes}*{size}
    sub rsi, 2 * {lanes}
    jae 2b

    // One more register, if it is full.
3:  test esi, {lanes}
    jz 4f
    compute \packed, \a, \b, rdi, r8, r9, r10
    advance 1, {lanes}*{size}
4:  and esi, {lanes} - 1
    jz 6f

    .if {lanes} * {size} == 64
        // The tail, under a mask.
        first_lanes esi, eax
        fp vmovu, zmm0{{k1}}{{z}}, [r8]
        fp vmovu, zmm1{{k1}}{{z}}, [r9]
        fp vmovu, zmm2{{k1}}{{z}}, [r10]
        fused \packed, zmm0, zmm1, zmm2
        fp vmovu, [rdi]{{k1}}, zmm0
    .else
        // The tail, from its last element down. A repeated value fills a register, so it needs no
        // stride here. The FMA takes no memory operand, of which QEMU 7 would read 16 bytes.
5:      vmov\single xmm0, [r8 + {size} * rsi - {size}]
        vmov\single xmm1, [r9 + {size} * rsi - {size}]
        vmov\single xmm2, [r10 + {size} * rsi - {size}]
        fused \single, xmm0, xmm1, xmm2
        vmov\single [rdi + {size} * rsi - {size}], xmm0
        dec esi
        jnz 5b
    .endif

6:  vzeroupper
    ret
.endm

.macro kernel_on a, b
    .if {size} == 8
        kernel pd, sd, \a, \b
    .else
        kernel ps, ss, \a, \b
    .endif
.endm

.if {lanes} * {size} == 64
    kernel_on zmm0, zmm1
.else
    kernel_on ymm0, ymm1
.endif

forget fused, compute, advance, kernel, kernel_on
