/* Which answer each person has open, so that two reviewers are served different ones. A lease is
 * only advice, and lives in one process: the first review that is saved stands. */
#pragma once

#include "base/moment.h"

#include <glib.h>

typedef struct Leases Leases;

/* Lends those in `kept`, and puts them there at first use. */
Leases *leases_kept(GData **kept);
size_t leases_count(const Leases *leases);
/* For ten minutes, in place of the one that the person had. With NULL they have none. */
void leases_take(Leases *leases, const char *person, const char *capture_id, Micros now);
/* The name of someone else who has it open, until the next leases_take. Or NULL. */
const char *leases_other_holder(const Leases *leases, const char *person, const char *capture_id,
                                Micros now);
