/* What every adapter shares, whatever its service: its JSON, the user's further request members,
 * and what an HTTP status means where the service itself says no more. */
#pragma once

#include "sources/common/adapter.h"

#define LIMITATION_UNREAD_PART \
    "A part of the answer is of a kind that geoloop does not read. The evidence holds it."

/* NULL when the reply is not JSON. The caller frees it. */
json_t *service_parse(const Reply *reply);
/* Whether an item's "type" is this. */
bool item_is(const json_t *item, const char *type);

/* The engine's `extra`, or NULL. The caller frees it. */
json_t *service_extra(const Engine *engine);
/* Lays the engine's `extra` over a request's members. Objects are merged at every depth, null
 * removes a member, and any other value, a list too, replaces it. */
void service_lay_extra(json_t *members, const Engine *engine);

/* Reports an `extra` that turns on streaming, or that names one of the `fixed` members
 * (NULL-terminated): those that hold the question or keep its sessions independent. */
void service_check_extra(const Engine *engine, const char *const *fixed, Check *check);

Advice service_advice(int http_status);

/* Marks the capture as failed by a reply that is not the service's JSON: a proxy's page, an empty
 * body, one that is cut off, or a transfer that broke. */
Advice service_fail_unreadable(const Reply *reply, Capture *capture, Arena *arena);
