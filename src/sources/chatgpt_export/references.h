/* The web pages that a message of a ChatGPT export points to. References to the user's own files
 * are never read. */
#pragma once

#include "base/json/tree.h"
#include "base/json/writer.h"
#include "sources/common/prose.h"

/* Appends `text`, which is the message's, with its citations as chips and its entities by name. */
void chatgpt_write_answer(Prose *prose, const char *text, const json_t *message);
/* Adds the pages that a search brought up, as merely retrieved. */
void chatgpt_read_retrieved(const json_t *message, Builder *builder);
/* Writes the member "references": where each citation stands, and its pages. */
void chatgpt_put_references(JsonWriter *writer, const json_t *message);
