/* An answer as HTML that can do nothing: every word is escaped, an image is only its description,
 * and only an http(s) link is a link. */
#pragma once

#include "model/suggestion.h"

/* A subject whose spans are marked. The Nth is named by `data-subject="N"` on its mentions, and in
 * `data-offers` on the passages that offer it. */
typedef struct {
    const char *name;
    const Suggestion *suggestion; /* made from the same source */
} MarkedSubject;

typedef LIST_OF(MarkedSubject) MarkedSubjects;

/* Appends the Markdown `source`. `arena` is scratch space. */
void render_answer_html(const char *source, MarkedSubjects subjects, GString *out, Arena *arena);
