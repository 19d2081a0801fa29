#include "workflow/import/import_panel.h"

#include "base/text.h"
#include "sources/common/same_question.h"
#include "workflow/client/brand.h"
#include "workflow/setup/panel_making.h"
#include "workflow/setup/subjects.h"

static const Run *latest_run(const History *history) {
    return history->cycles.count ? history->cycles.items[history->cycles.count - 1].run : NULL;
}

static bool check_same_brand(const ImportRequest *request, const History *history,
                             Problems *problems) {
    Check check = {problems, AT_FIELD("domain"), history->arena};
    const Tracked *named = roster_client(request->subjects);
    const char *site = named             ? named->domain
                       : request->domain ? subject_check_typed_domain(request->domain, &check)
                                         : NULL;
    Brand own = brand_of_history(history, problems);
    if (own.sample)
        return problems_add(problems, RULE_CLIENT_MISMATCH, IN_FILE(request->client_dir),
                            "This client is sample data, which takes no real answers.\n"
                            "Name a new folder.");
    if (site && brands_differ(own, (Brand){site, {&site, 1}}))
        return problems_add(problems, RULE_CLIENT_MISMATCH, IN_FILE(request->client_dir),
                            "This client is %s, and the brand that is given has the site %s.\n"
                            "Name a new folder. Or leave the brand out, as the client knows it.",
                            brand_describe(own, history->arena), QUOTE(site));
    return !check.errors;
}

static bool is_tracked(const Roster *roster, const Tracked *other) {
    FOR_EACH (tracked, roster->subjects)
        if (text_equal(tracked->subject.id, other->subject.id) ||
            text_equal(tracked->domain, other->domain))
            return true;
    return false;
}

Roster *import_roster(const ImportRequest *request, const History *history, Problems *problems) {
    const Run *latest = latest_run(history);
    if (!latest && !roster_client(request->subjects) && !(request->brand && request->domain)) {
        problems_add(
            problems, RULE_USAGE, AT_FIELD("brand"),
            "A new client needs its brand.\nGive " NAME_FIELD("brand") " and " NAME_FIELD(
                "domain") ", or a list with the brand first as " NAME_FIELD("subjects") ".");
        return NULL;
    }
    g_autoptr(Roster) own = latest ? run_read_roster(latest, problems) : NULL;
    if (latest && (!own || !check_same_brand(request, history, problems)))
        return NULL;
    Roster all = {0};
    const Roster *parts[] = {own, request->subjects};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (size_t n = 0; parts[i] && n < parts[i]->subjects.count; n++)
            if (!i || !own || !is_tracked(own, &parts[i]->subjects.items[n]))
                *LIST_ADD(history->arena, all.subjects) = parts[i]->subjects.items[n];
    if (!all.subjects.count)
        LIST_SET_EMPTY(history->arena, all.subjects);
    g_autoptr(GString) text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_ONE_LINE);
    roster_write(&all, &json, NULL);
    return roster_parse(text->str, text->len, NULL, problems);
}

void import_note_everyday(const Roster *roster, const History *history, const Panel *panel,
                          Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const Run *latest = latest_run(history);
    g_autoptr(Roster) own = latest ? run_read_roster(latest, problems) : NULL;
    FOR_EACH (tracked, roster->subjects)
        if (!own || !is_tracked(own, tracked))
            subjects_note_everyday(panel, tracked, NULL, &(Check){problems, NOWHERE, arena});
}

/* Rows that were earlier than the client's cycles may have made a version after the latest's. */
static const Panel *newest_panel(const History *history) {
    const Panel *panel = latest_run(history) ? latest_run(history)->panel : NULL;
    for (size_t i = 0; i < history->cycles.count;) {
        const Panel *other = history->cycles.items[i++].run->panel;
        if (panel_is_child(other, panel)) {
            panel = other;
            i = 0;
        }
    }
    return panel;
}

typedef LIST_OF(size_t) Positions;

typedef struct {
    QuestionList list;
    GHashTable *by_wording; /* of Positions in the list */
    Arena *arena;
} Draft;

static Positions *positions_of(const Draft *draft, const char *wording) {
    if (!g_hash_table_contains(draft->by_wording, wording))
        g_hash_table_insert(draft->by_wording, (char *)wording,
                            ARENA_NEW(draft->arena, Positions, 1));
    return g_hash_table_lookup(draft->by_wording, wording);
}

static size_t draft_add(Draft *draft, Question question, const char *wording) {
    Positions *positions = positions_of(draft, wording);
    *LIST_ADD(draft->arena, *positions) = draft->list.questions.count;
    *LIST_ADD(draft->arena, draft->list.questions) = question;
    return draft->list.questions.count - 1;
}

static void draft_inherit(Draft *draft, const Panel *parent) {
    FOR_EACH (prompt, parent->prompts) {
        Question old = {
            prompt->text, prompt->id,
            .traits = {[TRAIT_LANGUAGE] = prompt->language, [TRAIT_MARKET] = prompt->market}};
        draft_add(draft, old, arena_take(draft->arena, same_question_key(prompt->text)));
    }
}

static int count_unsaid(const Question *question) {
    return !question->traits[TRAIT_MARKET] + !question->traits[TRAIT_LANGUAGE];
}

/* A row that gives no country or language fits the first question with its wording. */
static size_t draft_place(Draft *draft, const PastQuestion *question, const char *usual_market) {
    const char *const *said = question->asked.traits;
    const char *market = said[TRAIT_MARKET] ? said[TRAIT_MARKET] : usual_market;
    FOR_EACH (position, *positions_of(draft, question->wording)) {
        const char *const *held = draft->list.questions.items[*position].traits;
        if ((!market ||
             text_equal(market, held[TRAIT_MARKET] ? held[TRAIT_MARKET] : usual_market)) &&
            (!said[TRAIT_LANGUAGE] || text_equal(said[TRAIT_LANGUAGE], held[TRAIT_LANGUAGE])))
            return *position;
    }
    return draft_add(draft, question->asked, question->wording);
}

static Panel *make_panel(const ImportRequest *import, Draft *draft, const Panel *parent,
                         const Tracked *brand, ImportResult *result, const Job *job) {
    PanelRequest request = {
        .file = import->files.items[0].name,
        .parent = parent,
        .list = &draft->list,
        .traits = {[TRAIT_MARKET] = import->market, [TRAIT_LANGUAGE] = import->language}};
    if (!parent) {
        request.brand = brand ? brand->subject.name : import->brand;
        request.domain = brand ? brand->subject.domain : import->domain;
        request.brand_id = brand ? brand->subject.id : NULL;
        request.traits[TRAIT_KIND] = brand ? brand->subject.kind : NULL;
    }
    /* Its warnings are about questions that are yet to be asked, and these have been. */
    g_autoptr(Problems) found = problems_new();
    Job quiet = job_with_problems(job, found);
    Panel *panel = panel_make(&request, &result->assumed, draft->arena, &quiet);
    if (!panel)
        problems_copy(job->problems, found);
    return panel;
}

const Panel *import_panel(PastAnswers *answers, const History *history, const Roster *roster,
                          Panel **made, ImportResult *result, Arena *arena, const Job *job) {
    const ImportRequest *request = answers->request;
    const Panel *panel = newest_panel(history);
    g_autoptr(GHashTable) by_wording = g_hash_table_new(g_str_hash, g_str_equal);
    Draft draft = {.by_wording = by_wording, .arena = arena};
    if (panel)
        draft_inherit(&draft, panel);
    size_t known = draft.list.questions.count;
    size_t *places = ARENA_NEW(arena, size_t, answers->questions.count);
    const char *market = request->market ? trait_parse(TRAIT_MARKET, request->market, arena) : NULL;
    for (int unsaid = 0; unsaid <= 2; unsaid++)
        for (size_t i = 0; i < answers->questions.count; i++) {
            const PastQuestion *question = answers->questions.items[i];
            if (question->is_needed && count_unsaid(&question->asked) == unsaid)
                places[i] = draft_place(&draft, question, market);
        }
    result->new_questions = (int64_t)(draft.list.questions.count - known);
    if (result->new_questions)
        panel = *made = make_panel(request, &draft, panel, roster_client(roster), result, job);
    for (size_t i = 0; panel && i < answers->questions.count; i++)
        answers->questions.items[i]->prompt = &panel->prompts.items[places[i]];
    return panel;
}
