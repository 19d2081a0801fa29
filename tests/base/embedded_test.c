#include "base/embedded.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROCESSES = 300 };

static atomic_int ready;

static void *read_with_the_other(void *unused G_GNUC_UNUSED) {
    for (ready++; ready < 2;)
        g_thread_yield();
    return (void *)embedded_text("cues/en.txt");
}

static bool both_find_it(void) {
    pthread_t other;
    void *theirs = NULL;
    pthread_create(&other, NULL, read_with_the_other, NULL);
    const void *own = read_with_the_other(NULL);
    pthread_join(other, &theirs);
    return own && own == theirs;
}

/* Only a process's first use can race, so each try has a process of its own. */
static void test_first_use_by_two_threads(void) {
    for (int i = 0; i < PROCESSES; i++) {
        pid_t child = fork();
        if (child == 0)
            _exit(!both_find_it());
        int status = -1;
        g_assert_cmpint(waitpid(child, &status, 0), ==, child);
        g_assert_cmpint(status, ==, 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/embedded/first-use-by-two-threads", test_first_use_by_two_threads);
    return g_test_run();
}
