#include "workflow/demo/story.h"

#include "base/embedded.h"
#include "base/text.h"

/* Engines mostly give a question the same brands again, and this is how often. */
static const double LOYALTY = 0.75;
static const double INFORMATIONAL_FACTOR = 0.5;

const char *const DEMO_LANGUAGES[] = {"en", "fr", NULL};

json_t *story_load_file(const char *name) {
    return json_loads(embedded_text(name), 0, NULL);
}

json_t *story_load(void) {
    json_t *story = story_load_file("demo/story.json"), *words = json_object();
    for (const char *const *language = DEMO_LANGUAGES; *language; language++) {
        g_autofree char *name = g_strdup_printf("demo/%s.json", *language);
        json_object_set_new(words, *language, story_load_file(name));
    }
    json_object_set_new(story, "words", words);
    return story;
}

const json_t *story_brand(const json_t *story, size_t brand) {
    return json_array_get(json_at(story, "brands"), brand);
}

Roster story_roster(const json_t *story, Arena *arena) {
    Roster roster = {0};
    for (size_t i = 0; i < DEMO_BRANDS; i++) {
        const json_t *brand = story_brand(story, i);
        *LIST_ADD(arena, roster.subjects) =
            (Tracked){{json_text_at(brand, "id"), json_text_at(brand, "name"), NULL,
                       json_text_at(brand, "domain")}};
    }
    return roster;
}

TextList story_surfaces(const json_t *story, Arena *arena) {
    TextList surfaces = {0};
    const json_t *engines = json_at(story, "engines");
    for (size_t i = 0; i < json_array_size(engines); i++)
        *LIST_ADD(arena, surfaces) = json_text_at(json_array_get(engines, i), "surface");
    return surfaces;
}

bool story_action_covers(const json_t *story, const Prompt *prompt) {
    return text_equal(prompt->cohort, json_text_at(story, "action.topic"));
}

bool story_action_shows(const Asking *asking) {
    return asking->cycle >= DEMO_ACTION_CYCLE && story_action_covers(asking->story, asking->prompt);
}

static double number_or(const json_t *number, double otherwise) {
    return number ? json_number_value(number) : otherwise;
}

bool story_happens(const Asking *asking, double chance) {
    return g_rand_double(asking->rng) < chance;
}

bool story_engine_does(const Asking *asking, const char *habit) {
    return story_happens(asking, number_or(json_at(asking->engine, habit), 0));
}

static double in_cycle(const Asking *asking, const char *list) {
    return json_number_value(json_array_get(json_at(asking->story, list), (size_t)asking->cycle));
}

bool story_has_wrong_price(const Asking *asking) {
    return story_happens(asking, number_or(json_at(asking->engine, "wrongPrice"), 0) *
                                     in_cycle(asking, "wrongPriceByCycle"));
}

bool story_has_rumour(const Asking *asking) {
    double chance = in_cycle(asking, "rumourByCycle");
    return chance > 0 && story_happens(asking, chance);
}

static double factor_of(const json_t *brand, const char *name) {
    return number_or(json_object_get(json_at(brand, "factors"), name), 1);
}

static double chance_of(const Asking *asking, size_t position) {
    const Prompt *prompt = asking->prompt;
    const json_t *brand = story_brand(asking->story, position);
    double chance = json_number_value(json_at(brand, "chance")) * factor_of(brand, prompt->cohort) *
                    number_or(json_array_get(json_at(brand, "byCycle"), (size_t)asking->cycle), 1);
    if (position == DEMO_CLIENT && story_action_shows(asking))
        chance += json_number_value(json_at(asking->story, "action.gain"));
    return chance * factor_of(brand, json_text_at(asking->engine, "surface")) *
           factor_of(brand, prompt->language) *
           (prompt->intent == INTENT_COMMERCIAL ? 1 : INFORMATIONAL_FACTOR);
}

/* From 0 to 1, and the same all year. Steps of the golden ratio spread a topic's questions evenly,
 * so that a small panel still shows the story's chances. */
static double usual_luck(const Asking *asking, size_t brand) {
    const guint32 golden = 2654435769U;
    guint32 engine = g_str_hash(json_text_at(asking->engine, "surface"));
    guint32 step = asking->position + engine * (guint32)(brand + 1);
    return (guint32)(step * golden) / (G_MAXUINT32 + 1.0);
}

BrandList story_draw_brands(const Asking *asking, Arena *arena) {
    BrandList named = {0};
    size_t count = json_array_size(json_at(asking->story, "brands"));
    for (size_t brand = 0; brand < count; brand++) {
        double luck =
            story_happens(asking, LOYALTY) ? usual_luck(asking, brand) : g_rand_double(asking->rng);
        if (luck < chance_of(asking, brand))
            *LIST_ADD(arena, named) = brand;
    }
    /* Advice on what to buy offers a choice, which untracked brands fill up. */
    size_t least = asking->prompt->intent == INTENT_COMMERCIAL ? 2 : 0;
    for (size_t brand = count - 1; named.count < least; brand--)
        if (!named.count || named.items[0] != brand)
            *LIST_ADD(arena, named) = brand;
    for (size_t i = 1; i < named.count; i++) {
        size_t earlier = named.items[i - 1];
        if (!story_happens(asking, earlier == DEMO_CLIENT ? 0.65 : 0.3))
            continue;
        named.items[i - 1] = named.items[i];
        named.items[i] = earlier;
    }
    return named;
}

static bool allows(const json_t *source, const char *member, const char *value) {
    const char *only = json_text_at(source, member);
    return !only || text_equal(only, value);
}

static bool suits(const Asking *asking, const json_t *source, bool names_client) {
    return allows(source, "topic", asking->prompt->cohort) &&
           allows(source, "language", asking->prompt->language) &&
           allows(source, "surface", json_text_at(asking->engine, "surface")) &&
           asking->cycle >= number_or(json_at(source, "since"), 0) &&
           asking->cycle <= number_or(json_at(source, "until"), DEMO_CYCLES) &&
           !(names_client && json_at(source, "ignoresClient"));
}

const json_t *story_cited_instead(const Asking *asking) {
    const json_t *pages = json_at(asking->story, "citedInstead");
    for (size_t i = 0; i < json_array_size(pages); i++)
        if (suits(asking, json_array_get(pages, i), true))
            return json_array_get(pages, i);
    return NULL;
}

const json_t *story_draw_source(const Asking *asking, bool names_client) {
    const json_t *sources = json_at(asking->story, "sources"), *drawn = NULL;
    double total = 0;
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        if (!suits(asking, source, names_client))
            continue;
        double weight = json_number_value(json_at(source, "weight"));
        total += weight;
        if (story_happens(asking, weight / total))
            drawn = source;
    }
    return drawn;
}
