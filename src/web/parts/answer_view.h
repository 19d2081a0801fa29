/* One answer as the Review page and its own page show it. */
#pragma once

#include "render/page/answer_html.h"
#include "web/http/request.h"

/* It lives as long as the request, or until the open run changes. */
typedef struct {
    const Capture *capture; /* for an observation with no capture, what that records of one */
    const Prompt *prompt;
    const CaptureEntry *entry;       /* NULL when there is no capture */
    const ObservationEntry *attempt; /* NULL unless the id was an observation's */
} ShownAnswer;

/* By a capture's id or an observation's. False when there is neither, or after a problem. */
bool answer_find(WebRequest *request, const char *id, ShownAnswer *answer);
/* What the labeller makes of it, for each subject of `roster`. */
Suggestions answer_suggest(WebRequest *request, const ShownAnswer *answer, const Roster *roster);

/* The values of the templates answer_heading, answer_text and answer_sources. */
json_t *answer_describe(WebRequest *request, const ShownAnswer *answer, MarkedSubjects subjects);
/* The values of the template answer_evidence, for each reference. */
json_t *answer_describe_evidence(const WebRequest *request, TextList refs);
/* "2026-09-10 10:00 UTC". */
json_t *answer_describe_time(Micros at);
