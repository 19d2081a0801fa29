/* The context in which one record is checked against the rules. */
#pragma once

#include "base/arena.h"
#include "base/moment.h"
#include "base/problems.h"

typedef struct {
    Problems *problems; /* NULL only counts, which is all that a worker thread may do */
    Place place;        /* the record's file and line */
    Arena *arena;       /* holds the record, and scratch space */
    Micros now;
    size_t errors;
    size_t warnings;
} Check;

/* Reports a fault at `pointer` in the record. Returns false. */
bool check_report(Check *check, Rule rule, const char *pointer, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* For one call about a field of the operation's input. It counts its faults apart from `check`. */
#define CHECK_AT_FIELD(check, name) ((Check){(check)->problems, AT_FIELD(name), (check)->arena})

/* A pointer such as "/factChecks/3/id", which lives as long as the record. */
#define POINTER(check, ...) arena_printf((check)->arena, __VA_ARGS__)

/* "line 4", or "line 4 of other.jsonl" when that is not the file being checked. */
const char *check_name_place(const Check *check, Place other);
