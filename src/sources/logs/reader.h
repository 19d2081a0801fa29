/* Reads an access log piece by piece, and keeps only daily counts. No message quotes a line, since
 * a line holds a visitor's address. */
#pragma once

#include "base/problems.h"
#include "model/traffic.h"

/* A longer line counts as unreadable. */
enum { LOG_LINE_BYTES_MAX = 64 * 1024 };
/* How much of a file tells whether it is a log. */
enum { LOG_START_BYTES = 2 * LOG_LINE_BYTES_MAX };

typedef struct LogReader LogReader;

/* Whether a file that starts with these bytes is a log, or is gzipped as logs are. */
bool log_recognise(const char *bytes, size_t length);

/* `sites` are the client's domains, the main one first; with none, every host counts. They and
 * `name`, which places problems, must outlive the result. */
LogReader *log_reader_new(const char *name, TextList sites, Problems *problems);
void log_reader_free(LogReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LogReader, log_reader_free)

/* A piece may end anywhere. False after a problem. */
bool log_reader_add(LogReader *reader, const char *bytes, size_t length);
/* Fills the import's origin, period and rows, and warns of what was left out. */
bool log_reader_finish(LogReader *reader, TrafficImport *import, Arena *arena);
