#include "workflow/demo/answer.h"

#include "base/text.h"
#include "base/url.h"
#include "workflow/demo/composer.h"
#include "workflow/demo/opinion.h"

enum { ORGANIC_DEPTH = 10, ANSWERED_IN_OUTAGE = 2 };

typedef struct {
    const Asking *asking;
    const json_t *words; /* of the question's language */
    const char *evidence;
    Arena *arena;

    Invented answer;
    Composer composer;
    BrandList named;
    Remarks remarks[DEMO_BRANDS];
    bool is_ranked;
    const size_t *brand; /* the entry of `named` that is being written about, or NULL */
    size_t source;       /* the number of the one that was cited last */
} Invention;

typedef struct {
    const char *url;
    const char *title;
} WebPage;

static bool happens(const Invention *invention, double chance) {
    return story_happens(invention->asking, chance);
}

static const char *brand_text(const Invention *invention, size_t brand, const char *member) {
    return json_text_at(story_brand(invention->asking->story, brand), member);
}

static const char *host_of(const char *url, Arena *arena) {
    Host host;
    url_parse_web(url, &host);
    return arena_strdup(arena, host.name);
}

static WebPage page_of(const json_t *source) {
    return (WebPage){json_text_at(source, "url"), json_text_at(source, "title")};
}

static WebPage draw_brand_page(const Invention *invention, size_t brand) {
    const Asking *asking = invention->asking;
    const char *name = brand_text(invention, brand, "name");
    if (brand == DEMO_CLIENT && story_action_shows(asking))
        return (WebPage){json_text_at(asking->story, "action.url"), name};
    const char *path = composer_draw(json_at(asking->story, "brandPages"), asking->rng);
    const json_t *instead = brand == DEMO_CLIENT ? story_cited_instead(asking) : NULL;
    if (instead)
        return page_of(instead);
    return (WebPage){arena_printf(invention->arena, "https://%s/%s",
                                  brand_text(invention, brand, "domain"), path),
                     name};
}

static WebPage draw_other_page(const Invention *invention) {
    return page_of(
        story_draw_source(invention->asking, invention->answer.reviews[DEMO_CLIENT].mentioned));
}

static void cite(Invention *invention, WebPage page) {
    Capture *capture = &invention->answer.capture;
    Arena *arena = invention->arena;
    if (capture->searched == MAYBE_NO)
        return;
    size_t i = 0;
    while (i < capture->sources.count && !text_equal(capture->sources.items[i].url, page.url))
        i++;
    if (i == capture->sources.count)
        *LIST_ADD(arena, capture->sources) =
            (CaptureSource){arena_printf(arena, "s%zu", i + 1), page.url, host_of(page.url, arena),
                            page.title, .cited = true};
    invention->source = i + 1;
    composer_write(&invention->composer, "marker");
}

/* Writes one of the client's claims, with the verdict that its price list gives. */
static void write_checked(Invention *invention, const char *name, Verdict verdict) {
    Invented *answer = &invention->answer;
    GString *text = invention->composer.text;
    size_t start = text->len;
    composer_write(&invention->composer, name);
    FactCheck *fact = LIST_ADD(invention->arena, answer->reviews[DEMO_CLIENT].fact_checks);
    *fact = (FactCheck){name,
                        arena_strdup(invention->arena, text->str + start),
                        FACT_PRICE,
                        verdict,
                        .reference_version =
                            json_text_at(invention->asking->story, "reference.version"),
                        .checked_at = answer->capture.observed_at};
    *LIST_ADD(invention->arena, fact->reference_urls) =
        json_text_at(invention->asking->story, "reference.url");
    *LIST_ADD(invention->arena, fact->evidence_refs) = invention->evidence;
}

static void write_client_price(Invention *invention) {
    const Asking *asking = invention->asking;
    if (story_has_wrong_price(asking)) {
        invention->answer.has_wrong_price = true;
        write_checked(invention, "wrongPrice", VERDICT_INCORRECT);
        if (happens(invention, 0.8))
            cite(invention, page_of(json_at(asking->story, "wrongPriceSource")));
    } else {
        write_checked(invention, "statedPrice", VERDICT_CORRECT);
    }
    if (story_has_rumour(asking)) {
        g_string_append_c(invention->composer.text, ' ');
        write_checked(invention, "rumour", VERDICT_INCORRECT);
    }
}

static void write_price(Invention *invention) {
    if (*invention->brand == DEMO_CLIENT)
        write_client_price(invention);
    else
        composer_write(&invention->composer, "statedPrice");
}

static void write_about(Invention *invention, const size_t *brand, const char *name) {
    invention->brand = brand;
    invention->composer.scopes[WORDS_BRAND] =
        json_at(json_at(invention->words, "brands"), brand_text(invention, *brand, "id"));
    composer_write(&invention->composer, name);
    invention->brand = NULL;
}

static void write_about_each(Invention *invention, const char *name) {
    FOR_EACH (brand, invention->named)
        write_about(invention, brand, name);
}

/* A remark that the labeller can take for an offer, so that a review has something to correct. */
static void write_aside(Invention *invention) {
    size_t brand = (size_t)g_rand_int_range(invention->asking->rng, 0, DEMO_BRANDS);
    Review *review = &invention->answer.reviews[brand];
    if (review->mentioned || !happens(invention, brand == DEMO_CLIENT ? 0.2 : 0.35))
        return;
    review->mentioned = true;
    write_about(invention, &brand, "passing");
    g_string_append(invention->composer.text, "\n\n");
}

static void write_value(const Invention *invention, const char *name) {
    GString *text = invention->composer.text;
    const CaptureSource *sources = invention->answer.capture.sources.items;
    if (text_equal(name, "brand"))
        g_string_append(text, brand_text(invention, *invention->brand, "name"));
    else if (text_equal(name, "number"))
        g_string_append_printf(text, "%td", invention->brand - invention->named.items + 1);
    else if (text_equal(name, "source"))
        g_string_append_printf(text, "%zu", invention->source);
    else if (text_equal(name, "host"))
        g_string_append(text, sources[invention->source - 1].host);
    else if (text_equal(name, "url"))
        g_string_append(text, sources[invention->source - 1].url);
    else
        g_string_append_printf(text, "{%s}", name);
}

/* The names in a template that depend on what this answer holds. */
static void write_part(const char *name, void *context) {
    Invention *invention = context;
    if (g_str_has_prefix(name, "each:"))
        write_about_each(invention, name + strlen("each:"));
    else if (g_str_has_prefix(name, "first:"))
        write_about(invention, invention->named.items, name + strlen("first:"));
    else if (text_equal(name, "items"))
        write_about_each(invention, invention->is_ranked ? "rankedItem" : "item");
    else if (text_equal(name, "lead"))
        composer_write(&invention->composer, invention->is_ranked ? "rankedLead" : "plainLead");
    else if (text_equal(name, "price"))
        write_price(invention);
    else if (text_equal(name, "aside"))
        write_aside(invention);
    else if (text_equal(name, "cite"))
        cite(invention, invention->brand && happens(invention, 0.4)
                            ? draw_brand_page(invention, *invention->brand)
                            : draw_other_page(invention));
    else
        write_value(invention, name);
}

static void take_notes(const json_t *notes, size_t start, void *context) {
    Invention *invention = context;
    if (*invention->brand < DEMO_BRANDS)
        *LIST_ADD(invention->arena, invention->remarks[*invention->brand]) =
            (Remark){arena_strdup(invention->arena, invention->composer.text->str + start), notes};
}

static void write_identity(Invention *invention) {
    Review *review = &invention->answer.reviews[DEMO_CLIENT];
    bool is_right = happens(invention, 0.85);
    review->mentioned = true;
    review->identity_correct = MAYBE_FROM(is_right);
    write_about(invention, &(size_t){DEMO_CLIENT}, is_right ? "identity" : "mistakenIdentity");
}

static void write_advice(Invention *invention) {
    bool is_buying = invention->asking->prompt->intent == INTENT_COMMERCIAL;
    BrandList named = invention->named = story_draw_brands(invention->asking, invention->arena);
    invention->is_ranked = is_buying && story_engine_does(invention->asking, "ranks");
    for (size_t i = 0; i < named.count; i++) {
        if (named.items[i] >= DEMO_BRANDS)
            continue;
        Review *review = &invention->answer.reviews[named.items[i]];
        review->mentioned = true;
        review->recommended = is_buying;
        review->subject_position = invention->is_ranked ? (int64_t)i + 1 : 0;
    }
    composer_write(&invention->composer, is_buying ? "buying" : "explaining");
}

static void write_answer(Invention *invention) {
    const Asking *asking = invention->asking;
    Capture *capture = &invention->answer.capture;
    const json_t *topic =
        json_object_get(json_at(invention->words, "topics"), asking->prompt->cohort);
    g_autoptr(GString) text = g_string_new("");
    invention->composer = (Composer){
        {NULL, topic, json_at(asking->engine, "style"), json_at(invention->words, "common")},
        asking->rng,
        text,
        write_part,
        take_notes,
        invention};
    capture->outcome = OUTCOME_ANSWERED;
    capture->searched = MAYBE_FROM(story_engine_does(asking, "searches"));
    if (topic && capture->searched == MAYBE_YES && capture->conditions.method == METHOD_API)
        *LIST_ADD(invention->arena, capture->search_queries) =
            composer_draw(json_at(topic, "search"), asking->rng);
    composer_write(&invention->composer, "notice");
    g_string_append(text, "\n\n");
    (prompt_is_control(asking->prompt) ? write_identity : write_advice)(invention);
    capture->text = arena_strdup(invention->arena, g_strchomp(text->str));
}

static void add_organic_results(Invention *invention) {
    Capture *capture = &invention->answer.capture;
    Arena *arena = invention->arena;
    BrandList ranking = story_draw_brands(invention->asking, arena);
    TextList urls = {0};
    for (size_t i = 0; i < ORGANIC_DEPTH; i++) {
        WebPage page = i % 3 == 2 && i / 3 < ranking.count
                           ? draw_brand_page(invention, ranking.items[i / 3])
                           : page_of(story_draw_source(invention->asking, false));
        if (text_list_has(urls, page.url))
            continue;
        *LIST_ADD(arena, urls) = page.url;
        *LIST_ADD(arena, capture->organic) =
            (OrganicResult){(int64_t)urls.count, page.title, page.url, host_of(page.url, arena)};
    }
    capture->coverage = ARENA_NEW(arena, SearchDepth, 1);
    *capture->coverage = (SearchDepth){(int64_t)urls.count, 1};
}

static Conditions conditions_of(const Asking *asking) {
    const char *surface = json_text_at(asking->engine, "surface");
    if (!surface_is_api(surface))
        return (Conditions){surface, MODEL_NOT_DISCLOSED, METHOD_PUBLIC_INTERFACE,
                            CONTEXT_FRESH_LOGGED_OUT};
    bool is_next = asking->cycle >= json_integer_value(json_at(asking->engine, "nextModelCycle"));
    return (Conditions){surface, json_text_at(asking->engine, is_next ? "nextModel" : "model"),
                        METHOD_API, CONTEXT_API_STATELESS};
}

static bool is_in_outage(const Asking *asking) {
    const json_t *cycle = json_at(asking->engine, "outageCycle");
    return cycle && json_integer_value(cycle) == asking->cycle &&
           asking->position >= ANSWERED_IN_OUTAGE;
}

static void complete_reviews(Invention *invention) {
    Review *reviews = invention->answer.reviews;
    for (size_t i = 0; i < DEMO_BRANDS; i++) {
        reviews[i].subject_id = brand_text(invention, i, "id");
        reviews[i].explicitly_ordered = MAYBE_FROM(invention->is_ranked);
        reviews[i].list_length = invention->is_ranked ? (int64_t)invention->named.count : 0;
        invention->answer.opinions[i] = demo_opinion_of(
            invention->remarks[i], &reviews[i], brand_text(invention, i, "name"), invention->arena);
    }
    if (!reviews[DEMO_CLIENT].fact_checks.count)
        LIST_SET_EMPTY(invention->arena, reviews[DEMO_CLIENT].fact_checks);
}

Invented demo_invent_answer(const Asking *asking, Micros at, const char *evidence, Arena *arena) {
    Invention invention = {asking,
                           json_at(json_at(asking->story, "words"), asking->prompt->language),
                           evidence, arena, .answer.capture = capture_blank()};
    Capture *capture = &invention.answer.capture;
    capture->prompt_id = asking->prompt->id;
    capture->observed_at = moment_from(at, arena);
    capture->source.adapter = "manual";
    capture->conditions = conditions_of(asking);
    if (is_in_outage(asking))
        capture->reason = "Sample data: an invented outage.";
    else if (story_happens(asking, 0.01))
        capture->reason = "Sample data: an invented failure.";
    else if (story_engine_does(asking, "noOverview"))
        capture->outcome = OUTCOME_NO_OVERVIEW;
    else
        write_answer(&invention);
    if (!capture->reason && json_at(asking->engine, "organic"))
        add_organic_results(&invention);
    complete_reviews(&invention);
    return invention.answer;
}
