/* Streams an access log, gzipped or not, through its reader. */
#pragma once

#include "base/job.h"
#include "base/os/spool.h"
#include "model/traffic.h"

enum { LOG_UNPACKED_GIGABYTES_MAX = 64 };

/* For a file that log_recognise (sources/logs/reader.h) accepts. `sites` are the client's domains,
 * the main one first. Fills the import's origin, period and rows. */
bool log_file_read(const Spool *file, const char *name, TextList sites, TrafficImport *import,
                   Arena *arena, const Job *job);
