/* Written by `qdmsim harness`. It makes a program for `qdmsim test` out of your kernel:
 *
 *     cc -O2 harness.c kernel.c -o dut
 *     qdmsim test requantize -s cv183x -- ./dut
 *
 * It is C99 and C++ for a little-endian POSIX system. The kernel may print: all of that goes to
 * standard error. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#define _DARWIN_C_SOURCE
#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the words of the protocol are little-endian"
#endif

/* What a kernel may take besides the arguments of kernel(). */
enum { ZERO_POINT = 1, ADDEND = 2, CLAMP = 4, U8 = 8, I16 = 16, I32 = 32, SHIFT_MODE = 64 };

#ifdef __cplusplus
extern "C" {
#endif
#ifndef TAKES
/* QDM mode, i8 output. Element i is in channel i / run % channels. */
void kernel(const int32_t *x, int8_t *y, size_t outer, size_t channels, size_t run,
            const int32_t *multiplier, const int32_t *rshift, const int32_t *bias, int relu);
#else
/* Called instead if you compile with, say, -DTAKES=ZERO_POINT+CLAMP. What TAKES names is varied
 * too. output is 0 to 3 for i8, u8, i16 and i32. */
void kernel_with(const int32_t *x, void *y, size_t outer, size_t channels, size_t run,
                 const int32_t *multiplier, const int32_t *rshift, const int32_t *bias, int relu,
                 const int32_t *zero_point, const int32_t *addend, int32_t qmin, int32_t qmax,
                 int output, int shift_mode);
#endif
#ifdef __cplusplus
}
#endif

enum { RAMPS = 128, PLACEMENTS = 256 };
enum { FLAG_RELU = 1, FLAG_SHIFT_MODE = 2, FLAG_RAMP = 4 };
/* The buffers, in the order of a request. */
enum { MULTIPLIERS, RSHIFTS, BIASES, ZERO_POINTS, ADDENDS, X, Y, BUFFERS };
static const char *const names[BUFFERS] = {"multiplier", "rshift", "bias", "zero_point",
                                           "addend",     "x",      "y"};

struct request {
    uint32_t outer, channels, run, flags, output;
    int32_t qmin, qmax;
    uint32_t placement;
};

/* A buffer lies in pages of its own, between two zones that cannot be touched. What it leaves of
 * those pages holds a pattern. */
#define GUARD ((size_t)1 << 20)
static struct buffer {
    unsigned char *pages, *data;
    size_t room, size;
} buffers[BUFFERS];

static int answers;
static struct sigaction earlier_segv, earlier_bus;

static void send_bytes(const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t more = write(answers, (const char *)bytes + done, size - done);
        if (more < 0 && errno != EINTR) _exit(3);
        if (more > 0) done += (size_t)more;
    }
}

static int receive_bytes(void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t more = read(0, (char *)bytes + done, size - done);
        if (more == 0 || (more < 0 && errno != EINTR)) return 0;
        if (more > 0) done += (size_t)more;
    }
    return 1;
}

/* Takes the place of the answer, and ends the program. */
static void complain(const char *text) {
    const uint32_t length = (uint32_t)strlen(text);
    send_bytes(&length, sizeof length);
    send_bytes(text, length);
    _exit(1);
}

static void complain_of(const char *deed, int which, const unsigned char *address) {
    const struct buffer *it = &buffers[which];
    const long at = (long)((intptr_t)address - (intptr_t)it->data);
    char text[200];
    if (at >= 0 && (size_t)at < it->size) {
        snprintf(text, sizeof text, "the kernel wrote to its input %s, at byte %ld", names[which], at);
    } else {
        snprintf(text, sizeof text, "the kernel %s outside %s, at byte %ld of %lu", deed,
                 names[which], at, (unsigned long)it->size);
    }
    complain(text);
}

static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    for (int which = 0; which < BUFFERS; which++) {
        const uintptr_t offset = (uintptr_t)fault->si_addr - ((uintptr_t)buffers[which].pages - GUARD);
        if (buffers[which].pages && offset < buffers[which].room + 2 * GUARD) {
            complain_of("read or wrote", which, (const unsigned char *)fault->si_addr);
        }
    }
    /* It is none of ours, so it goes where it would have gone. */
    sigaction(number, number == SIGSEGV ? &earlier_segv : &earlier_bus, NULL);
    if (!fault->si_addr || fault->si_code <= 0) raise(number);
}

static unsigned char pattern(size_t at, uint32_t placement) {
    return (unsigned char)(0xa5 + 29 * at + 83 * placement);
}

/* Placement 0 is the start of a page and 1 the end of one. The others are offsets, in elements. */
static void place(int which, size_t count, size_t each, uint32_t placement) {
    struct buffer *it = &buffers[which];
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), size = count * each;
    const size_t offset = placement < 2 ? 0 : each * (which == Y ? placement / 16 : (placement + X - which) % 16);
    const size_t room = (offset + size + page - 1) / page * page;
    if (room != it->room) {
        if (it->pages) munmap(it->pages - GUARD, it->room + 2 * GUARD);
        void *all = mmap(NULL, room + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (all == MAP_FAILED) complain("the harness is out of memory");
        it->pages = (unsigned char *)all + GUARD;
        it->room = room;
    }
    if (mprotect(it->pages, room, PROT_READ | PROT_WRITE)) complain("the harness is out of memory");
    const size_t start = placement == 1 ? room - size : offset;
    it->data = it->pages + start;
    it->size = size;
    for (size_t at = 0; at < start; at++) it->pages[at] = pattern(at, placement);
    for (size_t at = start + size; at < room; at++) it->pages[at] = pattern(at, placement);
}

static void check_around_y(uint32_t placement) {
    const struct buffer *y = &buffers[Y];
    const size_t start = (size_t)(y->data - y->pages);
    for (size_t at = start + y->size; at < y->room; at++) {
        if (y->pages[at] != pattern(at, placement)) complain_of("wrote", Y, y->pages + at);
    }
    for (size_t at = start; at-- > 0;) {
        if (y->pages[at] != pattern(at, placement)) complain_of("wrote", Y, y->pages + at);
    }
}

/* Counts upward from x[0]. Compilers vectorize the blocks even at -O2. */
static void ramp(uint32_t *x, size_t count) {
    const uint32_t first = x[0];
    size_t done = 0;
    for (; done + 64 <= count; done += 64) {
        uint32_t *block = x + done, value = first + (uint32_t)done;
        for (int i = 0; i < 64; i++) block[i] = value++;
    }
    for (; done < count; done++) x[done] = first + (uint32_t)done;
}

static const int32_t *words(int which) {
    return (const int32_t *)(const void *)buffers[which].data;
}

static void serve(const struct request *it) {
    const size_t count = (size_t)it->outer * it->channels * it->run;
    const int is_ramp = (it->flags & FLAG_RAMP) != 0, relu = (it->flags & FLAG_RELU) != 0;
    for (int which = 0; which < Y; which++) {
        const struct buffer *input = &buffers[which];
        place(which, which == X ? count : it->channels, 4, it->placement);
        if (!receive_bytes(input->data, which == X && is_ramp ? 4 : input->size)) exit(3);
        if (which == X && is_ramp) {
            ramp((uint32_t *)(void *)input->data, count);
        } else {
            mprotect(input->pages, input->room, PROT_READ);
        }
    }
    place(Y, count, it->output < 2 ? 1 : it->output == 2 ? 2 : 4, it->placement);
    /* A result that is never written has another value in each placement. */
    memset(buffers[Y].data, it->placement ? pattern(0, it->placement) : 0, buffers[Y].size);
#ifndef TAKES
    kernel(words(X), (int8_t *)buffers[Y].data, it->outer, it->channels, it->run,
           words(MULTIPLIERS), words(RSHIFTS), words(BIASES), relu);
#else
    kernel_with(words(X), buffers[Y].data, it->outer, it->channels, it->run, words(MULTIPLIERS),
                words(RSHIFTS), words(BIASES), relu, words(ZERO_POINTS), words(ADDENDS), it->qmin,
                it->qmax, (int)it->output, (it->flags & FLAG_SHIFT_MODE) != 0);
#endif
    check_around_y(it->placement);
    const uint32_t no_complaint = 0;
    send_bytes(&no_complaint, sizeof no_complaint);
    send_bytes(buffers[Y].data, buffers[Y].size);
}

int main(void) {
    if (isatty(0)) {
        fputs("Run this program as: qdmsim test requantize -- PROGRAM\n", stderr);
        return 2;
    }
    answers = dup(1);
    dup2(2, 1);
    setvbuf(stdout, NULL, _IOLBF, 0);

    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &earlier_segv);
    sigaction(SIGBUS, &action, &earlier_bus);

    uint32_t takes = RAMPS | PLACEMENTS;
#ifdef TAKES
    takes |= (TAKES);
#endif
    send_bytes("QDM1", 4);
    send_bytes(&takes, sizeof takes);
    struct request request;
    while (receive_bytes(&request, sizeof request)) serve(&request);
    return 0;
}
