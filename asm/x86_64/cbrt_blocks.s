// The walk of both slice kernels of cbrt: fn(job, start) -> (first, end).
//
// A kernel stores roots from element `start` up to `first`. It leaves the elements from there up
// to `end` to its caller, with their arguments intact.
//
//   rax  the constant pool
//   rsi  the first element of the block, and rdx the one after its last
//   rdi  the length
//   r8   where the next root goes
//   r9   where the next argument is, and r10 the bytes from one register of them to the next

.macro begin
    .p2align 6
    endbr64
    lea rax, [rip + {pool}]
    mov r8, [rdi + {job_outputs}]
    mov r9, [rdi + {job_inputs}]
    mov r10, [rdi + {job_strides}]
    mov rdi, [rdi + {job_len}]
    lea r8, [r8 + {size} * rsi]
    mov rcx, rsi
    imul rcx, r10
    lea r9, [r9 + {size} * rcx]
    imul r10, r10, {lanes} * {size}
.endm

.macro load z, s, t, y, a, b
    vmovups \y, [r9]
    add r9, r10
.endm

.macro store z, s, t, y, a, b
    fp vmul, \y, \y, \s
    vmovups [r8], \y
    add r8, {lanes} * {size}
.endm

// The kernel defines `each`, which applies a step to its streams in turn to hide the latency.
.macro root count
    each \count, polynomial
    each \count, times_root_of_power
    each \count, residual
    each \count, round_both_ends
.endm

// Blocks of `count` registers, while they last. An undecided lane leaves for label 9.
// The kernel defines `reduce`, and `test_ends`, which clears ZF if there is such a lane.
.macro blocks count
    jmp 3f
    .p2align 5
2:  each \count, load
    each \count, reduce
    root \count
    test_ends \count
    jnz 9f
    each \count, store
    mov rsi, rdx
3:  lea rdx, [rsi + \count * {lanes}]
    cmp rdx, rdi
    jbe 2b
.endm

.macro end names:vararg
9:  mov rax, rsi
    vzeroupper
    ret
    forget_cbrt \names, begin, load, store, root, blocks, each, reduce, test_ends, end
.endm
