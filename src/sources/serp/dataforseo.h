/* DataForSEO's live tasks: Google's results with their AI Overview, AI Mode, ChatGPT and Gemini. */
#pragma once

#include "sources/serp/vendor.h"

extern const Adapter ADAPTER_DATAFORSEO;

/* The rest is shared by the adapter's own files. */

/* The one task of a reply, and that task's one result. Each is NULL where it is missing. */
const json_t *dataforseo_task(const json_t *tree);
const json_t *dataforseo_result(const json_t *task);
/* The surface that a task names or shows, or NULL. */
const char *dataforseo_surface(const json_t *task);
/* The words that a task asked, in `arena`, or NULL. */
const char *dataforseo_question(const json_t *task, Arena *arena);
/* The members of the task that is sent. The caller frees them. */
json_t *dataforseo_members(const Engine *engine, const Prompt *prompt);

/* A country's location code, or 0. `country` may be NULL. */
int64_t dataforseo_country_code(const char *country);
/* The country of a task's `location_code` or `location_name`, or NULL. */
const char *dataforseo_country_of(const json_t *members, Arena *arena);

/* A reference, a source or a search result. It borrows from `item`. */
FoundSource dataforseo_link(const json_t *item);

ReplyVerdict dataforseo_read(const Exchange *exchange, Capture *capture, Arena *arena);
/* Reads an `ai_overview` item, or a chat's result. False when it holds no text. */
bool dataforseo_read_answer(Builder *builder, const json_t *answer);
