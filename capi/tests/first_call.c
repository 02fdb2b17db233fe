/* The first call chooses the backend. It must not allocate, and a signal handler or the allocator
 * must be able to call the library at any instruction of it. */

#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <halfulp.h>
#include <signal.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { SINGLE_STEP = 0x100 };

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
static volatile int is_watching, allocations, is_child, steps, failures;

static int computes(void) { return halfulp_exp(1) == 2.718281828459045; }

/* A profiling allocator calls `exp` or `log` for the distance to its next sample. */
static void note_allocation(void) {
    if (is_watching)
        allocations++, failures += !computes();
}

void *malloc(size_t size) { return note_allocation(), __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return note_allocation(), __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return note_allocation(), __libc_realloc(old, size); }

/* At each instruction, a copy of the process calls the library from here, and then goes on. */
static void on_step(int signal, siginfo_t *info, void *context) {
    int status, error = errno;
    (void)signal, (void)info;
    steps++;
    if (_Fork() == 0) {
        is_child = 1;
        alarm(20);
        close(STDERR_FILENO);
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~SINGLE_STEP;
        errno = error;
        failures += !computes();
    } else if (wait(&status) < 0 || status != 0) {
        _exit(2);
    }
}

__attribute__((noipa)) static void set_flags(uint64_t flags) {
    __asm__ volatile("push %0; popf" : : "r"(flags) : "cc", "memory");
}

int main(void) {
    int status;
    if (fork() == 0) {
        alarm(20);
        close(STDERR_FILENO);
        is_watching = 1;
        free(malloc(1));
        _exit(!(allocations == 1 && failures == 0));
    }
    CHECK(wait(&status) > 0 && status == 0, "the first call from an allocator");

    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    is_watching = 1, errno = 0;
    set_flags(SINGLE_STEP);
    failures += !computes();
    set_flags(0);
    is_watching = 0;
    if (is_child)
        _exit(failures || allocations || errno);
    CHECK(steps > 100 && !failures && !allocations, "%d steps, %d allocations", steps, allocations);
}
