#include "workflow/setup/question_drafts.h"

#include "base/embedded.h"
#include "base/text.h"

const char *const DRAFT_LANGUAGES[] = {"en", "fr", NULL};

/* A line of the file. For a place, the topic is the country's code. */
typedef struct {
    const char *intent, *topic, *wording;
} Template;

typedef struct {
    const DraftRequest *request;
    LIST_OF(Template) templates;
    LIST_OF(Template) places;
    QuestionList list;
    Arena *arena;
} Drafter;

static void read_templates(Drafter *drafter) {
    Arena *arena = drafter->arena;
    const char *name =
        arena_printf(arena, "questions/%s.txt", DRAFT_LANGUAGES[drafter->request->language]);
    g_auto(GStrv) lines = g_strsplit(embedded_text(name), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "|", 3);
        if (**line == '#' || g_strv_length(cells) < 3)
            continue;
        Template read = {arena_strdup(arena, g_strstrip(cells[0])),
                         arena_strdup(arena, g_strstrip(cells[1])),
                         arena_strdup(arena, g_strstrip(cells[2]))};
        if (text_equal(read.intent, "place"))
            *LIST_ADD(arena, drafter->places) = read;
        else
            *LIST_ADD(arena, drafter->templates) = read;
    }
}

static const char *with_capital(const char *text, Arena *arena) {
    char first[8] = "";
    const char *rest = text;
    g_unichar_to_utf8(g_unichar_totitle(text_next(&rest)), first);
    return arena_printf(arena, "%s%s", first, rest);
}

static const char *filled(const char *wording, const char *name, const char *value, Arena *arena) {
    GString *text = g_string_new(wording);
    g_string_replace(text, name, value ? value : "", 0);
    return arena_take(arena, g_string_free(text, FALSE));
}

static const char *place_of(const Drafter *drafter, const char *market) {
    const char *wording = "";
    FOR_EACH (place, drafter->places)
        if (text_equal(place->topic, market) || (!*wording && text_equal(place->topic, "*")))
            wording = place->wording;
    return filled(wording, "{country}", market, drafter->arena);
}

static void add_question(Drafter *drafter, const Template *template, const char *market,
                         const char *audience) {
    const DraftRequest *request = drafter->request;
    Arena *arena = drafter->arena;
    const char *text = filled(template->wording, "{place}", place_of(drafter, market), arena);
    text = filled(text, "{Category}", with_capital(request->category, arena), arena);
    text = filled(text, "{category}", request->category, arena);
    text = filled(text, "{audience}", audience, arena);
    text = filled(text, "{brand}", request->brand, arena);
    Question *question = LIST_ADD(arena, drafter->list.questions);
    *question = (Question){question_normalize(text, arena), .persona = audience};
    question->traits[TRAIT_COHORT] =
        *template->topic || !audience ? template->topic : with_capital(audience, arena);
    question->traits[TRAIT_INTENT] = template->intent;
    question->traits[TRAIT_LANGUAGE] = DRAFT_LANGUAGES[request->language];
    question->traits[TRAIT_MARKET] = market;
}

/* `market` may be NULL. */
static void draft_for_market(Drafter *drafter, const char *market, bool is_first) {
    FOR_EACH (template, drafter->templates) {
        if ((strstr(template->wording, "{place}") && !market) ||
            (strstr(template->wording, "{brand}") && !(is_first && drafter->request->brand)))
            continue;
        if (!strstr(template->wording, "{audience}"))
            add_question(drafter, template, market, NULL);
        else
            FOR_EACH (audience, drafter->request->audiences)
                add_question(drafter, template, market, *audience);
    }
}

QuestionList question_drafts_make(const DraftRequest *request, Arena *arena) {
    Drafter drafter = {request, .arena = arena};
    read_templates(&drafter);
    TextList markets = {0};
    FOR_EACH (country, request->countries)
        *LIST_ADD(arena, markets) = trait_parse(TRAIT_MARKET, *country, arena);
    markets = text_list_distinct(markets, arena);
    if (!markets.count)
        draft_for_market(&drafter, NULL, true);
    FOR_EACH (market, markets)
        draft_for_market(&drafter, *market, market == markets.items);
    return drafter.list;
}
