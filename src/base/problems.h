/* What went wrong, for a person to mend: the one way in which the library reports a fault.
 *
 * A function that can fail takes a Problems, and returns false or NULL after adding to it. Every
 * message is written "What is wrong, with the value.\nHow to mend it." It names no flag and no
 * command: see base/message.h. */
#pragma once

#include "base/message.h"
#include "base/rules.h"

#include <glib.h>
#include <stdbool.h>

/* Errors are kept for this many lines, and as many warnings. */
enum { PROBLEM_LINES_MAX = 1000 };

typedef struct {
    const char *file;    /* or NULL */
    size_t line;         /* from 1, or 0 */
    const char *pointer; /* a JSON pointer, or NULL */
    size_t record;       /* from 1 in a file that is one list, where records may share a line */
    const char *field;   /* of the operation's input, or NULL */
} Place;

#define NOWHERE ((Place){0})
#define AT_FIELD(name) ((Place){.field = (name)})
#define IN_FILE(path) ((Place){.file = (path)})

typedef struct {
    Rule rule;
    Place place;
    const char *what; /* these two may hold references, so show them through message_word */
    const char *remedy;
    bool follows; /* only a consequence of an earlier problem */
} Problem;

typedef struct Problems Problems;

Problems *problems_new(void);
void problems_free(Problems *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, problems_free)

/* Copies what it is given. Returns false, so that `return problems_add(…)` reports a failure. */
bool problems_add(Problems *problems, Rule rule, Place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void problems_addv(Problems *problems, Rule rule, Place place, const char *format,
                   va_list arguments) G_GNUC_PRINTF(4, 0);
void problems_copy(Problems *problems, const Problems *from);
/* For an optional step whose refusal is not shown: copies only failures of the machine or a
 * service. True when there is none. */
bool problems_pass_failures(Problems *problems, const Problems *from);
/* Marks every problem from position `first` on as a consequence. */
void problems_mark_following(Problems *problems, size_t first);

size_t problems_count(const Problems *problems);
const Problem *problems_get(const Problems *problems, size_t position);
/* Whether that rule has been reported of that file. */
bool problems_has(const Problems *problems, Rule rule, const char *file);
/* Counts every error, kept or not. A step succeeded when it left this unchanged. */
size_t problems_errors(const Problems *problems);
bool problems_has_rule(const Problems *problems, Rule rule);
Gravity problems_worst(const Problems *problems);
/* Whether errors, or warnings, have been dropped at the cap. */
bool problems_errors_dropped(const Problems *problems);
bool problems_warnings_dropped(const Problems *problems);
