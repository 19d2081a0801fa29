/* One question of a ChatGPT export with what answered it, made into a capture and its evidence.
 * Only members named here are ever copied: the rest of the archive is private. */
#pragma once

#include "base/json/tree.h"
#include "sources/common/capture_builder.h"

typedef struct {
    const char *conversation_id;
    const json_t *question;
    json_t *const *replies; /* the messages up to the next question, hidden ones included */
    size_t reply_count;
} Turn;

/* Whether a message of `role` was shown in the conversation. */
bool chatgpt_message_shows(const json_t *message, const char *role);
/* The text of a message. The caller frees it. */
char *chatgpt_message_text(const json_t *message);

/* The last message of the answer, or NULL when none came. */
const json_t *chatgpt_turn_answer(const Turn *turn);
/* Sets the outcome, text, model, sources and searches. */
void chatgpt_turn_read(const Turn *turn, Builder *builder);
/* JSON, in `arena`. */
const char *chatgpt_turn_evidence(const Turn *turn, Arena *arena);
