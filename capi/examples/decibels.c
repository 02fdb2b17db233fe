/* Calls halfulp by name, and from a plain loop that gcc vectorizes.
 *
 *     gcc -O3 decibels.c $(pkg-config --cflags --libs halfulp)
 */

#include <halfulp.h>
#include <halfulp_simd.h>
#include <stdio.h>

enum { COUNT = 7 };

void to_decibels(const double *restrict power, double *restrict level, int count) {
    for (int i = 0; i < count; i++)
        level[i] = 10 * log10(power[i]);
}

int main(void) {
    double power[COUNT] = {-3, -2, -1, 0, 1, 2, 3}, level[COUNT];
    halfulp_exp10_array(power, power, COUNT);
    to_decibels(power, level, COUNT);
    for (int i = 0; i < COUNT; i++)
        printf("%g is %g dB\n", power[i], level[i]);
    return !(level[0] == -30 && level[6] == 30 && halfulp_cbrt(power[6]) == 10);
}
