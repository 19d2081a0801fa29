/* Brings exports and access logs into a client's traffic: all of the files, or none. */
#pragma once

#include "sources/traffic/exports.h"
#include "workflow/traffic/store.h"

typedef struct {
    TrafficImports imports; /* a file may give several, and several files one */
    bool *is_new;           /* for each: false where its figures were there already */
} ImportedTraffic;

/* The result lives in `arena`. */
bool traffic_import(const History *history, TrafficFiles files, const ExportHints *hints,
                    ImportedTraffic *result, Arena *arena, const Job *job);
