// +-a*b +- c on slices, with SVE: fn(job).
//
//   x1, x3        the next element, and the length
//   x4            the output
//   x5, x6, x7    the inputs a, b and c
//   x10-x12       the lengths of their streams
//   z29-z31       their repeated values
//   z0-z2         a, b and c
//   p0            the lanes inside the slice

.macro kernel e, m, log_size
    ldr x3, [x0, {job_len}]
    ldr x4, [x0, {job_outputs}]
    open \e, \m, 0, x5, x10, z29
    open \e, \m, 1, x6, x11, z30
    open \e, \m, 2, x7, x12, z31
    mov x1, 0
    b 3f

2:  read \e, \m, \log_size, z0, x5, x10, z29
    read \e, \m, \log_size, z1, x6, x11, z30
    read \e, \m, \log_size, z2, x7, x12, z31

    // The choice of instruction applies the signs. Each negates operands, never the rounded sum,
    // so zeros get the right sign.
    .if {negate_product} && {negate_addend}
        fnmla z2.\e, p0/m, z0.\e, z1.\e
    .elseif {negate_product}
        fmls z2.\e, p0/m, z0.\e, z1.\e
    .elseif {negate_addend}
        fnmls z2.\e, p0/m, z0.\e, z1.\e
    .else
        fmla z2.\e, p0/m, z0.\e, z1.\e
    .endif

    st1\m {{z2.\e}}, p0, [x4, x1, lsl \log_size]
    inc\m x1
3:  whilelo p0.\e, x1, x3
    b.first 2b
    ret
.endm

emit kernel
