/* A panel is a frozen list of questions. It owns everything that it lends. */
#pragma once

#include "base/interner.h"
#include "model/subject.h"

typedef enum { INTENT_COMMERCIAL, INTENT_INFORMATIONAL, INTENT_IDENTITY } Intent;
extern const char *const INTENT_NAMES[];

typedef struct {
    const char *id;
    const char *text;
    const char *cohort;
    Intent intent;
    const char *language;
    const char *market;
    const char *subject_kind;
    UnknownMembers unknown;
    /* These only sort questions, and are no part of what one asks. Each may be missing. */
    const char *persona;
    const char *funnel_stage;
    TextList tags;

    /* Questions alike in cohort, intent, language, market and kind form one segment.
     * Segments are numbered in the panel's order. */
    uint32_t segment;
} Prompt;

typedef LIST_OF(const Prompt *) PromptList;

/* Names one panel file exactly. */
typedef struct {
    const char *version;
    const char *sha256;
    UnknownMembers unknown;
} PanelPin;

typedef struct {
    const char *version;
    int64_t record_shape; /* 1 or 2 */
    bool sample;
    const Subject *identity_subject; /* or NULL */
    TextList other_kinds;
    const PanelPin *parent; /* or NULL */
    TextList retired_ids;   /* of the questions that earlier versions dropped */
    LIST_OF(Prompt) prompts;
    UnknownMembers unknown;

    const char *identity_domain; /* normalised */
    const char *bytes;           /* the file, exactly */
    size_t length;
    const char *sha256;
    uint32_t segment_count;
    Interner *prompt_ids;
    Arena *arena;
} Panel;

extern const Shape PANEL_SHAPE, PANEL_PIN_SHAPE;

/* Reads and checks a panel file. `file` names it in problems. */
Panel *panel_parse(const char *bytes, size_t length, const char *file, Problems *problems);
/* The text of the built-in panel "v1" or "v2". NULL for any other name. */
const char *panel_builtin_text(const char *name);
bool panel_is_builtin(const Panel *panel);

void panel_free(Panel *panel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Panel, panel_free)

/* NULL when the panel has no such question. */
const Prompt *panel_find_prompt(const Panel *panel, const char *id);
/* The question that asks what `other`, of any panel, asks: the same id, words and traits. Or NULL.
 */
const Prompt *panel_find_alike(const Panel *panel, const Prompt *other);
/* Whether `panel` was made from exactly `parent`. */
bool panel_is_child(const Panel *panel, const Panel *parent);
/* As panel_find_prompt, reporting an unknown question under `rule`. */
const Prompt *panel_check_prompt(const Panel *panel, const char *id, Rule rule, const char *pointer,
                                 Check *check);
/* Reports a record that was made for another version. */
bool panel_check_version(const Panel *panel, const char *version, Check *check);
/* Refuses two panels that differ in version, or in anything that they ask. */
bool panel_check_same(const Panel *panel, const Panel *other, const char *other_file,
                      Problems *problems);

static inline bool prompt_is_control(const Prompt *prompt) {
    return prompt->intent == INTENT_IDENTITY;
}
