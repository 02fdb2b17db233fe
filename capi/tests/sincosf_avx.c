/* gcc 12 never calls this name, so the call is written out. It must suit glibc's function too. */

#include "check.h"
#include <immintrin.h>
#include <math.h>

void _ZGVcN8vvv_sincosf(__m256, __m128i, __m128i, __m128i, __m128i, __m128i, __m128i, __m128i, __m128i);

int main(void) {
    float out[16];
    __m128i at[8];
    for (int i = 0; i < 8; i++)
        at[i] = _mm_set_epi64x((intptr_t)&out[2 * i + 1], (intptr_t)&out[2 * i]);
    _ZGVcN8vvv_sincosf(_mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]);
    for (int i = 0; i < 8; i++)
        CHECK(fabsl(out[i] - sinl(i)) < 1e-6 && fabsl(out[8 + i] - cosl(i)) < 1e-6, "lane %d", i);
}
