/* What libFuzzer calls. FUZZ_TARGET names the target, and FUZZ_SECONDS the length of the run.
 * libFuzzer's own limits follow the wall clock. These count processor time, so that they mean the
 * same on a busy machine. */
#include "json_mutator.h"
#include "trial.h"

#include <signal.h>
#include <time.h>

enum { INPUT_SECONDS_MAX = 5 };

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

static const Target *target;
static timer_t input_timer;

static timer_t timer_for(int signal) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signal};
    g_assert_cmpint(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer), ==, 0);
    return timer;
}

static void set_timer(timer_t timer, long seconds) {
    timer_settime(timer, 0, &(struct itimerspec){.it_value = {seconds}}, NULL);
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, G_GNUC_UNUSED char ***words) {
    target = target_named(g_getenv("FUZZ_TARGET"));
    input_timer = timer_for(SIGABRT);
    /* On SIGUSR1 libFuzzer prints its counts and stops. */
    if (g_getenv("FUZZ_SECONDS"))
        set_timer(timer_for(SIGUSR1), strtol(g_getenv("FUZZ_SECONDS"), NULL, 10));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    set_timer(input_timer, INPUT_SECONDS_MAX);
    target_try(target, bytes, length);
    set_timer(input_timer, 0);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    size_t changed = target->reads_json && seed % 5 ? json_mutate(bytes, length, room, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, length, room);
}
