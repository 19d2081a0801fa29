/* What differs between two panels. Questions are paired by their ids. */
#pragma once

#include "model/panel.h"

typedef struct {
    const char *change; /* "added", "removed" or "changed" */
    const char *id;     /* the question's, or NULL for the panel as a whole */
    const char *member; /* what changed, as the panel's file names it */
    const char *before; /* NULL where there was none */
    const char *after;
} PanelChange;

typedef struct {
    LIST_OF(PanelChange) changes;
    size_t unchanged; /* questions */
} PanelDiff;

extern const Shape PANEL_DIFF_SHAPE, PANEL_DIFF_OR_NULL_SHAPE;

/* It lives in `arena`, and borrows from both panels. */
PanelDiff panel_diff(const Panel *before, const Panel *after, Arena *arena);
