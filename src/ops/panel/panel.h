/* What the operations on panels give back. The panel itself is the call's. */
#pragma once

#include "model/panel_diff.h"
#include "ops/table.h"

typedef struct {
    const char *version;
    const char *sha256;
    int64_t questions;
    const Panel *before; /* that it is held against, or NULL */
    PanelDiff diff;      /* with that one */
} PanelSummary;

#define PANEL_SUMMARY_MEMBERS(Result)                                                          \
    MEMBER(Result, panel.version, "version", &TEXT_SHAPE, "the panel's version"),              \
        MEMBER(Result, panel.sha256, "sha256", &TEXT_SHAPE, "its digest", .label = "SHA-256"), \
        MEMBER(Result, panel.questions, "questions", &TALLY_SHAPE, "its number of questions")

static inline PanelSummary panel_summary(const Panel *panel, const Panel *before, Arena *arena) {
    PanelSummary summary = {panel->version, panel->sha256, (int64_t)panel->prompts.count, before};
    if (before)
        summary.diff = panel_diff(before, panel, arena);
    return summary;
}

typedef struct {
    PanelSummary panel;
    const PanelDiff *diff; /* NULL for a first version */
    const char *out;
    TextList assumed;
    const char *from; /* the panel or run of which it is the next version, or NULL */
} PanelMade;

typedef struct {
    PanelSummary panel;
    int64_t errors;
    int64_t warnings;
} PanelChecked;

typedef struct {
    PanelSummary panel;
} PanelCompared;
