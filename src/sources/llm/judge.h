/* Asking a model to judge one answer, and reading what it replies. */
#pragma once

#include "model/judgement.h"
#include "model/roster.h"
#include "sources/common/adapter.h"

/* Rises with any change to data/judge/ or to the message that could change a label. */
enum { JUDGE_PROMPT_VERSION = 1 };

/* The adapters whose services can judge. NULL-terminated. */
extern const char *const JUDGE_ADAPTER_NAMES[];

/* `adapter`, one of those, changed so that it sends a prompt's text as the message to judge, with
 * no search, and takes a reply for an answer only where judge_read_reply can read it. */
Adapter judge_adapter(const Adapter *adapter);

/* The question, these subjects and the answer, as one JSON object, so that nothing in the answer
 * can pass for another part. */
const char *judge_message(const Prompt *prompt, const Roster *roster, TextList subject_ids,
                          const char *answer, Arena *arena);

/* Whether the model's text has the form that was asked for. */
bool judge_reply_has_form(const char *reply);
/* Fills `opinions` and `dropped`, for the judgement's `subject_ids`, whatever the text holds. */
void judge_read_reply(const char *reply, const char *answer, Judgement *judgement, Arena *arena);
