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
    UnknownMembers unknown;
} ClientRun;

typedef struct {
    const char *format;
    const char *id; /* unique, where the name need not be */
    const char *name;
    LIST_OF(ClientRun) runs; /* oldest first */
    UnknownMembers unknown;
} Client;

extern const Shape CLIENT_SHAPE;

/* Reads the text of client.json into the check's arena. NULL unless it is sound. */
Client *client_parse(const char *bytes, size_t length, Check *check);
/* Whether it is sound JSON that states no format of ours, and so is another program's file. */
bool client_is_foreign(const char *bytes, size_t length);
/* The position of the run with that id, or -1. */
ptrdiff_t client_find_run(const Client *client, const char *id);
