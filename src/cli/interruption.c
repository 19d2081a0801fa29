#include "cli/interruption.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

static atomic_bool interrupted;

static void interrupt(G_GNUC_UNUSED int number) {
    atomic_store(&interrupted, true);
}

const atomic_bool *interruption_watch(void) {
    struct sigaction action = {.sa_handler = interrupt,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}
