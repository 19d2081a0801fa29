/* The demo's invented year, as data/demo/ tells it: its brands, engines and sources, and the
 * chances that decide which of them an answer holds. */
#pragma once

#include "base/json/tree.h"
#include "model/roster.h"

/* The story's first DEMO_BRANDS are tracked. The action shows from DEMO_ACTION_CYCLE on. */
enum { DEMO_CLIENT = 0, DEMO_BRANDS = 4, DEMO_CYCLES = 12, DEMO_ACTION_CYCLE = 10 };

#define DEMO_REVIEWER "nobody (sample data)"

/* Ends with NULL. */
extern const char *const DEMO_LANGUAGES[];

/* One question, put to one engine in one cycle. */
typedef struct {
    const json_t *story;
    const json_t *engine;
    const Prompt *prompt;
    guint32 position; /* of the question in the panel */
    int cycle;
    GRand *rng;
} Asking;

/* Positions among the story's brands. */
typedef LIST_OF(size_t) BrandList;

/* A file under data/. The caller frees it. */
json_t *story_load_file(const char *name);
/* The caller frees it. Its "words" hold those of each language. */
json_t *story_load(void);
/* These borrow from the story. */
const json_t *story_brand(const json_t *story, size_t brand);
Roster story_roster(const json_t *story, Arena *arena);
TextList story_surfaces(const json_t *story, Arena *arena);
bool story_action_covers(const json_t *story, const Prompt *prompt);

/* Whether the action is live, and is about this question. */
bool story_action_shows(const Asking *asking);
bool story_happens(const Asking *asking, double chance);
/* Draws with the engine's chance of that name, which is 0 where it has none. */
bool story_engine_does(const Asking *asking, const char *habit);
/* Whether this answer gives the client's old price, or repeats the rumour about it. */
bool story_has_wrong_price(const Asking *asking);
bool story_has_rumour(const Asking *asking);
/* The brands that an answer names, in its order. */
BrandList story_draw_brands(const Asking *asking, Arena *arena);
/* The page that this answer cites where it would cite one of the client's usual ones, or NULL. */
const json_t *story_cited_instead(const Asking *asking);
/* One of the third-party pages that suit the question and the cycle. */
const json_t *story_draw_source(const Asking *asking, bool names_client);
