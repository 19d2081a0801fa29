/* The table of tools. Each is an operation, under a name and a description that suit an assistant,
 * and no operation is offered that is not listed here. */
#pragma once

#include "ops/table.h"

typedef struct {
    const char *name;
    const Operation *operation;
    const char *use; /* when to call it; the operation's own details follow */
    /* Members of the result, at any depth. Each is NULL-terminated, or NULL for none. */
    const char *const *quoted;  /* hold outside text; none may be optional */
    const char *const *omitted; /* are long, or name files */
    bool is_paged;              /* the result's own lists are cut into pages here */
    bool needs_no_client;
    bool needs_leave; /* offered only with leave to write */
} Tool;

typedef LIST_OF(const Tool) Tools;

/* Those that only read come first. */
Tools tools_offered(bool allows_writes);
/* NULL where none of those has that name. */
const Tool *tool_named(const char *name, bool allows_writes);

static inline bool names_have(const char *const *names, const char *name) {
    return names && g_strv_contains(names, name);
}
