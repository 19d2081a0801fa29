/* A client: who is measured, and its runs in order. It is what client.json holds. */
#pragma once

#include "base/json/shape.h"

#define CLIENT_FORMAT_FAMILY "geoloop-client/"
#define CLIENT_FORMAT CLIENT_FORMAT_FAMILY "1"

typedef struct {
    const char *id;    /* the run's own, which no renaming changes */
    const char *dir;   /* where it was last seen, from the client's folder */
    const char *inode; /* of that folder, which tells a renamed run from a copy; or NULL */
    Maybe pending;     /* it was being started, and counts only if it is there */
    Maybe archived;    /* it is left out of trends and comparisons */
    UnknownMembers unknown;
} ClientRun;

typedef enum { CADENCE_NONE, CADENCE_DAILY, CADENCE_WEEKLY, CADENCE_MONTHLY } Cadence;
extern const char *const CADENCE_NAMES[];

typedef struct {
    Cadence cadence;     /* how often a cycle starts by itself */
    int64_t monthly_cap; /* on the requests of all its cycles in a UTC month; 0 for none */
    Maybe checks_site;   /* pages are fetched as a cycle ends, and at an action's steps */
    UnknownMembers unknown;
} ClientTracking;

typedef struct {
    const char *format;
    const char *id; /* unique, where the name need not be */
    const char *name;
    LIST_OF(ClientRun) runs;  /* oldest first */
    ClientTracking *tracking; /* NULL until it is given a cadence or a cap */
    Maybe archived;           /* it is not tracked, and keeps its cadence for when it is restored */
    UnknownMembers unknown;
} Client;

extern const Shape CLIENT_SHAPE;

/* Reads the text of client.json into the check's arena. NULL unless it is sound. */
Client *client_parse(const char *bytes, size_t length, Check *check);
/* Whether it is sound JSON that states no format of ours, and so is another program's file. */
bool client_is_foreign(const char *bytes, size_t length);
static inline bool client_is_archived(const Client *client) {
    return client && client->archived == MAYBE_YES;
}
/* The one in force: none while the client is archived. */
static inline Cadence client_cadence(const Client *client) {
    return client->tracking && !client_is_archived(client) ? client->tracking->cadence
                                                           : CADENCE_NONE;
}
static inline bool client_checks_site(const Client *client) {
    return client && client->tracking && client->tracking->checks_site == MAYBE_YES;
}
/* The position of the run with that id, or -1. */
ptrdiff_t client_find_run(const Client *client, const char *id);
