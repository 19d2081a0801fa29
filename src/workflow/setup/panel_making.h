/* Makes a panel, or a panel's next version, from a file of questions. It writes nothing. */
#pragma once

#include "base/job.h"
#include "model/roster.h"
#include "workflow/setup/question_list.h"

/* What is left NULL comes from the parent, or gets its default. */
typedef struct {
    const char *bytes;
    size_t length;
    const char *file; /* names the bytes in problems */
    const Panel *parent;
    const char *brand;  /* needed without a parent, as is the domain */
    const char *domain; /* a host name, or the address of a home page */
    const char *version;
    const char *traits[TRAITS]; /* for the questions of which the file does not say */
    bool sample;
    QuestionList *list;   /* in place of the bytes; it is completed, and keeps its order */
    const char *brand_id; /* by default made from its name */
    const Roster *roster; /* gives the brand's present name, by which questions are searched */
} PanelRequest;

/* `assumed` receives a sentence in `arena` for each thing that had to be assumed. The caller owns
 * the panel, whose `bytes` are the file to save. NULL after a problem. */
Panel *panel_make(const PanelRequest *request, TextList *assumed, Arena *arena, const Job *job);
