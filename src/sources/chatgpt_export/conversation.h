/* Finds the panel's questions in one conversation of a ChatGPT export. */
#pragma once

#include "base/json/tree.h"
#include "sources/chatgpt_export/export.h"

/* The panel's questions by their wording. The caller frees it. */
GHashTable *chatgpt_index_questions(const Panel *panel);

/* Hands each answer to the reading's callback. False when that refuses one. */
bool chatgpt_conversation_read(const json_t *conversation, GHashTable *questions,
                               ExportReading *reading, Place place, Problems *problems);
