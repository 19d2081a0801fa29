/* What a person may do with a client. */
#pragma once

/* Each may do all that those before it may. */
typedef enum { ROLE_NONE, ROLE_VIEWER, ROLE_REVIEWER, ROLE_OWNER } Role;
extern const char *const ROLE_NAMES[];

/* A member of a team; see model/person.h. */
typedef struct Person Person;

/* The least role of an operation or a route. One that states none is for owners. */
static inline Role role_required(Role stated) {
    return stated == ROLE_NONE ? ROLE_OWNER : stated;
}
