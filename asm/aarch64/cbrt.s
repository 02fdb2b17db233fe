// cbrt on slices, with SVE: fn(job, start, pool) -> (first, end).
// src/dispatch/assembly/pool.rs has the method and its error budget.
//
// It stores roots from element `start` up to `first`. It leaves the elements from there up to `end`
// to its caller, with their arguments intact. No kind of input branches.
//
//   x1, x3        the next element, and the length
//   x2            the constant pool
//   x4            the output
//   x5, x6, z31   the input, the length of its stream, and its repeated value
//   z0            x
//   z1            the reduced argument z = 2^i * m
//   z2            the scale, +-2^q
//   z3            m - 3/2, and later the relative residual t
//   z4            the guess y, and later the root
//   z5, z6        temporaries
//   z16-z30       the constants that are not loaded as they are needed
//   p0, p3        the lanes inside the slice, and all lanes
//   p1, p2        the subnormal lanes, and the finite ones that are not zero

.macro load_const e, m, to, constant
    ld1r\m {{\to\().\e}}, p3/z, [x2, \constant]
.endm

.macro kernel e, m, log_size
    ldr x3, [x0, {job_len}]
    ldr x4, [x0, {job_outputs}]
    open \e, \m, 0, x5, x6, z31
    ptrue p3.b
    load_const \e, \m, z16, {guess0}
    load_const \e, \m, z17, {guess1}
    load_const \e, \m, z18, {guess2}
    load_const \e, \m, z19, {guess3}
    load_const \e, \m, z20, {guess4}
    load_const \e, \m, z21, {min_normal}
    load_const \e, \m, z22, {lift}
    load_const \e, \m, z23, {root_of_lift}
    load_const \e, \m, z24, {three_halves}
    load_const \e, \m, z25, {word_third}
    load_const \e, \m, z26, {third_of_bias}
    load_const \e, \m, z27, {rest_of_bias}
    load_const \e, \m, z28, {second_term}
    load_const \e, \m, z29, {first_term_high}
    ld1rqw {{z30.s}}, p3/z, [x2, {roots_of_powers}]
    b 3f

2:  read \e, \m, \log_size, z0, x5, x6, z31

    // Subnormals are multiplied by a cube.
    movprfx z1, z0
    fabs z1.\e, p3/m, z0.\e
    fcmgt p1.\e, p3/z, z21.\e, z1.\e
    orr z1.\e, p1/m, z1.\e, z22.\e
    fsub z1.\e, p1/m, z1.\e, z22.\e

    // Only 0, inf and NaN are not below their double.
    fadd z5.\e, z1.\e, z1.\e
    fcmgt p2.\e, p3/z, z5.\e, z1.\e

    // m - 3/2
    mov z3.d, z1.d
    and z3.\e, z3.\e, (1 << {fraction_bits}) - 1
    orr z3.\e, z3.\e, {one_bits}
    fsub z3.\e, z3.\e, z24.\e

    // A third of the exponent field, in place. The field lies in the top 16 bits of a lane.
    movprfx z2, z1
    umulh z2.h, p3/m, z2.h, z25.h
    and z2.\e, z2.\e, {infinity_bits}

    // z loses 2^3q, and the scale becomes +-2^q.
    sub z5.h, z2.h, z26.h
    mul z5.h, z5.h, 3
    sub z1.h, z1.h, z5.h
    add z2.\e, z2.\e, z27.\e
    sub z2.\e, p1/m, z2.\e, z23.\e
    mov z5.d, z0.d
    and z5.\e, z5.\e, 1 << (8 * {size} - 1)
    orr z2.d, z2.d, z5.d

    // 0, inf and NaN are their own scale: times any positive root, they stay what they are.
    sel z2.\e, p2, z2.\e, z0.\e

    // The guess: a polynomial in m, times 2^(i/3), which two bits of the exponent of z select.
    load_const \e, \m, z4, {guess5}
    fmad z4.\e, p3/m, z3.\e, z20.\e
    fmad z4.\e, p3/m, z3.\e, z19.\e
    fmad z4.\e, p3/m, z3.\e, z18.\e
    fmad z4.\e, p3/m, z3.\e, z17.\e
    fmad z4.\e, p3/m, z3.\e, z16.\e
    lsr z5.s, z1.s, {exponent_place}
    and z5.s, z5.s, 3
    tbl z5.s, {{z30.s}}, z5.s
    fmul z4.\e, z4.\e, z5.\e

    // t = (z - y^3) / z. In f64, y is cut so that its square is exact. In f32, the square has two
    // parts.
    .if {size} == 8
        load_const d, d, z5, {leading_bits}
        and z4.d, z4.d, z5.d
        fmul z3.d, z4.d, z4.d
        fmsb z3.d, p3/m, z4.d, z1.d
    .else
        fmul z3.s, z4.s, z4.s
        movprfx z5, z3
        fnmls z5.s, p3/m, z4.s, z4.s
        fmsb z3.s, p3/m, z4.s, z1.s
        fmls z3.s, p3/m, z5.s, z4.s
    .endif
    fdiv z3.\e, p3/m, z3.\e, z1.\e

    // y + y*t*(1/3 + 2t/9 + 14t^2/81), rounded twice, into z4 and z3: with 1/3 made smaller and
    // larger by the error bound. The root lies between the two sums.
    fmul z1.\e, z4.\e, z3.\e
    .if {size} == 8
        load_const d, d, z5, {third_term}
        fmad z5.d, p3/m, z3.d, z28.d
    .else
        mov z5.d, z28.d
    .endif
    load_const \e, \m, z6, {first_term_low}
    fmla z6.\e, p3/m, z5.\e, z3.\e
    fmad z3.\e, p3/m, z5.\e, z29.\e
    fmad z3.\e, p3/m, z1.\e, z4.\e
    fmla z4.\e, p3/m, z1.\e, z6.\e

    // The roots are decided if both ends round alike.
    cmpne p1.\e, p0/z, z3.\e, z4.\e
    b.any 4f
    fmul z4.\e, z4.\e, z2.\e
    st1\m {{z4.\e}}, p0, [x4, x1, lsl \log_size]
    inc\m x1
3:  whilelo p0.\e, x1, x3
    b.first 2b
    mov x1, x3

    // The lanes of p0, if any, are left to the caller.
4:  mov x0, x1
    incp x1, p0.\e
    ret
.endm

emit kernel, load_const
