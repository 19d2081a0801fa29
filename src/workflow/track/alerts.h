/* When a pass finds something that needs a person. Each occasion is queued once. */
#pragma once

#include "workflow/track/pass.h"

/* Once for each spell of failure, which alerts_note_working ends. `reason` holds no key. */
void alerts_note_failing(Pass *pass, const Engine *engine, const char *reason);
void alerts_note_working(Pass *pass, const Engine *engine);
/* Holds the model of each engine's latest answer in the open run against the one before. */
void alerts_note_models(Pass *pass);
/* Once for each month and cap. `unanswered` may be 0 where it is not known. */
void alerts_note_cap(Pass *pass, int64_t unanswered);
