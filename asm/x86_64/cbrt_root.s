// The steps of cbrt that the x86-64 kernels share.
// src/dispatch/assembly/pool.rs has the method and its error budget.
//
// A step works on one stream of four registers, and may overwrite the temporaries a and b:
//   z  the reduced argument, 2^i * m
//   s  the scale, +-2^q
//   t  m - 3/2, and later the relative residual
//   y  the guess, and later the root

// m, from a normal number.
.macro significand m, from
    vandps \m, \from, [rax + {fraction_mask}]
    vorps \m, \m, [rax + {one}]
.endm

// The guess, as a polynomial in m: its terms in pairs, so that the chain is short.
.macro polynomial z, s, t, y, a, b
    load_const \y, {guess5}
    fp_const vfmadd213, \y, \t, {guess4}
    load_const \a, {guess3}
    fp_const vfmadd213, \a, \t, {guess2}
    load_const \b, {guess1}
    fp_const vfmadd213, \b, \t, {guess0}
    fp vmul, \t, \t, \t
    fp vfmadd213, \y, \t, \a
    fp vfmadd213, \y, \t, \b
.endm

// Times 2^(i/3), which the low two bits of the exponent of z select.
.macro times_root_of_power z, s, t, y, a, b
    vpsrld \a, \z, {exponent_place}
    .if {lanes} * {size} < 64
        vmovaps \b, [rax + {roots_of_powers}]
    .else
        vbroadcastf32x4 \b, [rax + {roots_of_powers}]
    .endif
    vpermilps \a, \b, \a
    fp vmul, \y, \y, \a
.endm

// t = (z - y^3) / z. In f64, y is cut so that its square is exact. In f32, the square has two parts.
.macro residual z, s, t, y, a, b
    .if {size} == 8
        fp_const vand, \y, \y, {leading_bits}
        vmulpd \t, \y, \y
        vfnmadd213pd \t, \y, \z
    .else
        vmulps \t, \y, \y
        vmovaps \a, \t
        vfmsub231ps \a, \y, \y
        vfnmadd213ps \t, \y, \z
        vfnmadd231ps \t, \a, \y
    .endif
    fp vdiv, \t, \t, \z
.endm

// Rounds y + y*t*(1/3 + 2t/9 + 14t^2/81) twice, into y and t: with 1/3 made smaller and larger by
// the error bound. The root lies between the two sums.
.macro round_both_ends z, s, t, y, a, b
    fp vmul, \z, \y, \t
    .if {size} == 8
        load_const \a, {third_term}
        fp_const vfmadd213, \a, \t, {second_term}
    .else
        load_const \a, {second_term}
    .endif
    load_const \b, {first_term_low}
    fp vfmadd231, \b, \a, \t
    fp_const vfmadd213, \t, \a, {first_term_high}
    fp vfmadd213, \t, \z, \y
    fp vfmadd231, \y, \z, \b
.endm

.macro forget_cbrt names:vararg
    forget \names, significand, polynomial, times_root_of_power, residual, round_both_ends, forget_cbrt
.endm
