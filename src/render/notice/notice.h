/* What the consultant is told away from the workbench: a digest, an alert or a test.
 *
 * A subject is our own words and never holds a name or any other outside text, since it becomes a
 * header. In the text, each outside name is on one line and cut short. All lives in the arena. */
#pragma once

#include "base/list.h"
#include "base/moment.h"

typedef struct {
    const char *kind; /* for programs, like "digest" or "cap-reached" */
    const char *subject;
    const char *text;    /* plain paragraphs */
    const char *details; /* the same facts as a JSON object, or NULL */
} Notice;

typedef enum { ALERT_ENGINE_FAILING, ALERT_CAP_REACHED, ALERT_MODEL_CHANGED } AlertKind;

/* Something that needs a person. Each kind reads only its own fields. */
typedef struct {
    AlertKind kind;
    const char *cycle; /* the name of the cycle concerned, or NULL */

    const char *engine; /* failing, or with a changed model: its surface */
    const char *reason; /* failing: the latest failure, with no key in it; or NULL */

    const char *model_before;
    const char *model_after;

    int64_t cap;        /* requests a month */
    int64_t unanswered; /* cap: the requests that wait, or 0 when that is not known */
} Alert;

Notice notice_of_alert(const char *client_name, const Alert *alert, Arena *arena);
Notice notice_of_test(const char *channel_name, Arena *arena);

/* Outside text as a notice may hold it. */
const char *notice_name(const char *name, Arena *arena);
/* What a report calls that surface. */
const char *notice_engine(const char *surface, Arena *arena);
