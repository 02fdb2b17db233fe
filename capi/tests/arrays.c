/* Every function's arrays against its scalars: in place, with strides, and on little stack. */

#include "functions.h"
#include <halfulp.h>

enum { LEN = 4507, WIDEST = 3, ROOM = LEN * WIDEST, SCALAR_STACK = 3 << 10, ARRAY_STACK = 8 << 10 };

static uint64_t memory[5][ROOM], before[5][ROOM];
static size_t most_for_scalars, most_for_arrays;

/* Paints the stack below the caller. The second call returns how much of that has been written. */
__attribute__((noipa)) static size_t stack_used(int is_first_call) {
    enum { WORDS = 4096, PAINT = 0x5aa5c33c };
    uint64_t area[WORDS];
    size_t untouched = 0;
    __asm__ volatile("" : "=m"(area));
    while (!is_first_call && area[untouched] == PAINT)
        untouched++;
    for (int i = 0; is_first_call && i < WORDS; i++)
        area[i] = PAINT;
    __asm__ volatile("" : : "m"(area));
    return (WORDS - untouched) * sizeof *area;
}

static void note_stack(size_t *most, size_t used) {
    *most = used > *most ? used : *most;
}

/* `shared` is the input that the last output overwrites, or −1. Long runs of ordinary arguments
 * take other code in place than mixed ones do. */
static void test(const struct function *f, const ptrdiff_t *strides, int shared, int is_mixed, size_t len) {
    static uint64_t want[LEN][2];
    int inputs = inputs_of(f), operands = inputs + outputs_of(f);
    void *start[5], *scalar = find("", f->name, ""), *code = find("", f->name, strides ? "_strided" : "_array");
    ptrdiff_t step[5];
    int column[5];
    for (int operand = 0; operand < operands; operand++) {
        int own = column[operand] = operand == operands - 1 && shared >= 0 ? shared : operand;
        size_t width = operand < inputs ? width_of(f, operand) : f->width;
        step[operand] = strides ? strides[own] : 1;
        start[operand] = (char *)memory[own] + (step[operand] < 0 ? (ROOM - 1) * width : 0);
        for (size_t i = 0; operand < inputs && i < len; i++)
            put(start[operand], i * step[operand], width, sample_input(f, operand, is_mixed ? i : 1));
    }
    memcpy(before, memory, sizeof memory);

    stack_used(1);
    for (size_t i = 0; i < len; i++) {
        uint64_t args[3] = {0};
        for (int input = 0; input < inputs; input++)
            args[input] = get(start[input], i * step[input], width_of(f, input));
        call_scalar(f, scalar, args, want[i]);
    }
    note_stack(&most_for_scalars, stack_used(0));
    stack_used(1);
    call_arrays(f, code, start, strides ? step : NULL, len);
    note_stack(&most_for_arrays, stack_used(0));

    for (int output = inputs; output < operands; output++) {
        char *old = (char *)before[column[output]] + ((char *)start[output] - (char *)memory[column[output]]);
        for (size_t i = 0; i < len; i++) {
            uint64_t got = get(start[output], i * step[output], f->width);
            CHECK(same(value_of(got, f->width), value_of(want[i][output - inputs], f->width)),
                  "%s, element %zu of %zu, stride %td, over input %d", f->name, i, len, step[output], shared);
            put(old, i * step[output], f->width, got);
        }
    }
    CHECK(memcmp(before, memory, sizeof memory) == 0, "%s wrote outside its outputs", f->name);
}

int main(void) {
    EACH_FUNCTION(f) {
        int inputs = inputs_of(f), floats = f->shape == INTEGER ? 1 : inputs;
        for (int shared = -1; shared < floats; shared++) {
            test(f, NULL, shared, 1, LEN);
            test(f, NULL, shared, 0, shared < 0 ? 3 : LEN);
            test(f, (ptrdiff_t[]){2, -1, 3, -2}, shared, 1, 2100);
        }
        test(f, (ptrdiff_t[]){1, 1, 1, 1}, -1, 1, 333);
        for (int one_value = 0; one_value < inputs; one_value++) {
            ptrdiff_t strides[] = {1, 1, 1, 1};
            strides[one_value] = 0;
            test(f, strides, -1, 1, 2100);
            test(f, strides, one_value ? 0 : -1, 0, 333);
            strides[inputs] = -3;
            test(f, strides, -1, 1, 333);
        }
        call_arrays(f, find("", f->name, "_array"), (void *[4]){NULL}, NULL, 0);
        call_arrays(f, find("", f->name, "_strided"), (void *[4]){NULL}, (ptrdiff_t[4]){0}, 0);
    }

    /* One value is read before any output is written, so it may lie in the output. */
    static double x[LEN];
    for (int i = 0; i < LEN; i++)
        x[i] = 3;
    halfulp_pow_strided(x, 1, x, 0, x, 1, LEN);
    CHECK(x[0] == 27 && x[LEN - 1] == 27, "an exponent in the output");

    const char *wanted = getenv("HALFULP_BACKEND");
    if (wanted && (strcmp(wanted, "sse2") == 0 || (*wanted && __builtin_cpu_supports("avx2"))))
        CHECK(strcmp(halfulp_backend(), wanted) == 0, "the backend is %s", halfulp_backend());
    printf("On %s, scalars take %zu bytes of stack and arrays %zu\n", halfulp_backend(), most_for_scalars, most_for_arrays);
    CHECK(most_for_scalars <= SCALAR_STACK && 1000 < most_for_arrays && most_for_arrays <= ARRAY_STACK,
          "%zu and %zu bytes of stack", most_for_scalars, most_for_arrays);
}
