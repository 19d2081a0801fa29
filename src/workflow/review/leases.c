#include "workflow/review/leases.h"

#include "base/text.h"

#define KEPT_AS "leases"
#define LEASE_MICROS (10 * MICROS_A_MINUTE)

typedef struct {
    char *capture_id;
    Micros until;
} Lease;

struct Leases {
    GHashTable *by_person;
};

static void lease_free(void *lease) {
    g_free(((Lease *)lease)->capture_id);
    g_free(lease);
}

static void leases_free(void *leases) {
    g_hash_table_unref(((Leases *)leases)->by_person);
    g_free(leases);
}

Leases *leases_kept(GData **kept) {
    Leases *leases = g_datalist_get_data(kept, KEPT_AS);
    if (leases)
        return leases;
    leases = g_new(Leases, 1);
    leases->by_person = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, lease_free);
    g_datalist_set_data_full(kept, KEPT_AS, leases, leases_free);
    return leases;
}

size_t leases_count(const Leases *leases) {
    return g_hash_table_size(leases->by_person);
}

void leases_take(Leases *leases, const char *person, const char *capture_id, Micros now) {
    Lease lease = {g_strdup(capture_id), now + LEASE_MICROS};
    g_hash_table_insert(leases->by_person, g_strdup(person), g_memdup2(&lease, sizeof lease));
}

const char *leases_other_holder(const Leases *leases, const char *person, const char *capture_id,
                                Micros now) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, leases->by_person);
    for (void *holder, *value; g_hash_table_iter_next(&iterator, &holder, &value);) {
        const Lease *lease = value;
        if (lease->until > now && text_equal(lease->capture_id, capture_id) &&
            !text_equal(holder, person))
            return holder;
    }
    return NULL;
}
