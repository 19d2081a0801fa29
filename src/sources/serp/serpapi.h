/* SerpApi: Google's results with their AI Overview, and AI Mode. */
#pragma once

#include "sources/serp/vendor.h"

extern const Adapter ADAPTER_SERPAPI;

/* The rest is shared by the adapter's own files. */

/* An exchange's replies by their part in it. Each tree is NULL for a reply that is not JSON. */
typedef struct {
    const Reply *reply;
    json_t *tree;
} SerpReply;

typedef struct {
    SerpReply follow_up; /* `reply` is NULL where none was made */
    SerpReply pages[ENGINE_PAGES_MAX];
    size_t page_count;
} SerpReplies;

/* The exchange has one reply or more. Use it as `g_auto(SerpReplies) replies = …`. */
SerpReplies serpapi_sort_replies(const Exchange *exchange);
void serpapi_clear_replies(SerpReplies *replies);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SerpReplies, serpapi_clear_replies)

/* Google's own code for a language tag, in `arena`. */
const char *serpapi_google_language(const char *tag, Arena *arena);
/* What the engine asks for, with Google's own code for the language, in `arena`. */
Locale serpapi_locale(const Exchange *exchange, Arena *arena);
/* The surface that a reply names or shows, or NULL. */
const char *serpapi_surface(const json_t *tree);
/* The token with which a page's Overview has yet to be fetched, or NULL. */
const char *serpapi_overview_token(const SerpReply *page);
/* Whether a further page was asked for in the settings, and Google has one. */
bool serpapi_wants_page(const Exchange *exchange, const SerpReplies *replies);
/* What to do about a reply; ADVICE_SETTLED for one that is a success. */
Advice serpapi_advice(const SerpReply *reply);

ReplyVerdict serpapi_read(const Exchange *exchange, Capture *capture, Arena *arena);
/* Reads the blocks, cards and references of `answer`. False when they hold no text. */
bool serpapi_read_blocks(Builder *builder, const json_t *answer);
