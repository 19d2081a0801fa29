/* A client with a year of monthly cycles, actions, a judge, checked claims, fetched pages and
 * traffic, for invented brands, made through the same steps as real ones.
 */
#pragma once

#include "base/job.h"
#include "render/report/documents.h"

typedef struct {
    const char *path; /* within the demo's folder */
    const char *about;
} DemoPage;

/* Ends with a NULL path. */
extern const DemoPage DEMO_PAGES[];

/* Makes the folder `dir` whole, and appends the main report's findings to `headline`. */
bool demo_make(const char *dir, Medium medium, GString *headline, const Job *job);
