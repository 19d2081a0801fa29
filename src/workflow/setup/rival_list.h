/* Reads rivals as people list them: a name and a site on each line, numbered or not, typed or
 * pasted from a spreadsheet. Whatever could be meant in two ways is warned of. */
#pragma once

#include "base/json/shape.h"

typedef struct {
    const char *name;
    TextList sites; /* its own first. It may have none */
    TextList aliases;
    size_t line;
} ListedRival;

typedef LIST_OF(ListedRival) ListedRivals;

extern const Shape LISTED_RIVAL_SHAPE;

/* `text` may be NULL. They live in the check's arena. */
ListedRivals rival_list_read(const char *text, Check *check);
/* Refuses one that lacks its name or a site. */
bool listed_rival_check(const ListedRival *rival, Check *check);
