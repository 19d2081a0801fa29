#include "web/http/attempts.h"

#include <pthread.h>

/* Further addresses in one window share one count. */
enum { PEERS_MAX = 10000 };

struct Attempts {
    pthread_mutex_t mutex; /* guards these two */
    GHashTable *counts;    /* one for each address */
    Micros window_began;
};

Attempts *attempts_new(void) {
    Attempts *attempts = g_new(Attempts, 1);
    *attempts = (Attempts){PTHREAD_MUTEX_INITIALIZER,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return attempts;
}

void attempts_free(Attempts *attempts) {
    g_hash_table_unref(attempts->counts);
    g_free(attempts);
}

static unsigned *count_of(Attempts *attempts, const char *peer) {
    if (g_hash_table_size(attempts->counts) >= PEERS_MAX &&
        !g_hash_table_contains(attempts->counts, peer))
        peer = "";
    if (!g_hash_table_contains(attempts->counts, peer))
        g_hash_table_insert(attempts->counts, g_strdup(peer), g_new0(unsigned, 1));
    return g_hash_table_lookup(attempts->counts, peer);
}

bool attempts_take(Attempts *attempts, const char *peer, Micros now) {
    pthread_mutex_lock(&attempts->mutex);
    if (ABS(now - attempts->window_began) >= ATTEMPTS_WINDOW_MINUTES * MICROS_A_MINUTE) {
        g_hash_table_remove_all(attempts->counts);
        attempts->window_began = now;
    }
    unsigned *count = count_of(attempts, peer);
    bool is_allowed = *count < ATTEMPTS_FAILED_MAX;
    *count += is_allowed;
    pthread_mutex_unlock(&attempts->mutex);
    return is_allowed;
}

void attempts_return(Attempts *attempts, const char *peer) {
    pthread_mutex_lock(&attempts->mutex);
    unsigned *count = count_of(attempts, peer);
    *count -= *count > 0;
    pthread_mutex_unlock(&attempts->mutex);
}
