#include "workflow/demo_data.h"

#include "base/text.h"

enum { SESSIONS = 3, SURFACES = 4, BRANDS = 4, CLIENT = 0 };

const char *const DEMO_ACTION_QUESTIONS[] = {"freelancers-en-01", "freelancers-en-02",
                                             "freelancers-fr-01", "freelancers-fr-02", NULL};
static const char *const EVIDENCE[] = {DEMO_EVIDENCE, NULL};

static const struct {
    Subject subject;
    double chance; /* of being named */
    int price;
} COMPANIES[BRANDS] = {
    {{"quillfern", "Quillfern", "invoicing_software", "quillfern.example"}, 0.3, 12},
    {{"ledgerlark", "Ledgerlark", "invoicing_software", "ledgerlark.example"}, 0.7, 19},
    {{"tallymoor", "Tallymoor", "invoicing_software", "tallymoor.example"}, 0.45, 15},
    {{"factureve", "Facturêve", "invoicing_software", "factureve.example"}, 0.25, 9},
};

typedef struct {
    bool named;
    bool offered;
    int position;
    const char *link;
    const char *claim;
    bool claim_true;
} Appearance;

/* One invented answer. */
typedef struct {
    Observation shared; /* what its records have in common */
    bool ranked;
    int listed;
    Appearance companies[BRANDS];
} Invented;

typedef struct {
    const Panel *panel;
    int cycle;
    GRand *dice;
    Arena *arena;
} Invention;

static bool happens(const Invention *invention, double chance) {
    return g_rand_double(invention->dice) < chance;
}

static double chance_of(const Invention *invention, const Prompt *prompt, int company) {
    if (prompt_is_control(prompt))
        return company == CLIENT ? 1 : 0;
    bool improved = company == CLIENT && invention->cycle > 0 &&
                    g_strv_contains(DEMO_ACTION_QUESTIONS, prompt->id);
    return COMPANIES[company].chance * (prompt->intent == INTENT_COMMERCIAL ? 1 : 0.5) +
           (improved ? 0.45 : 0);
}

static void name_company(const Invention *invention, Invented *answer, int company, GString *text) {
    const Subject *subject = &COMPANIES[company].subject;
    const Prompt *prompt = answer->shared.prompt;
    Appearance *appearance = &answer->companies[company];
    *appearance = (Appearance){.named = true, .position = ++answer->listed};
    appearance->offered =
        prompt->intent == INTENT_COMMERCIAL && (answer->ranked || happens(invention, 0.8));
    appearance->claim_true = happens(invention, 0.85);
    appearance->claim = arena_printf(
        invention->arena,
        text_equal(prompt->language, "fr") ? "%s coûte %d € par mois" : "%s costs €%d a month",
        subject->name, COMPANIES[company].price + (appearance->claim_true ? 0 : 7));
    g_string_append_printf(text, "\n%d. %s.", appearance->position, appearance->claim);
    if (happens(invention, 0.45)) {
        appearance->link = arena_printf(invention->arena, "https://%s/pricing", subject->domain);
        *LIST_ADD(invention->arena, answer->shared.source_urls) = appearance->link;
    }
}

static void write_answer(const Invention *invention, Invented *answer) {
    const Prompt *prompt = answer->shared.prompt;
    g_autoptr(GString) text = g_string_new("Sample data: no engine wrote this answer.");
    answer->ranked = prompt->intent == INTENT_COMMERCIAL && happens(invention, 0.4);
    if (answer->ranked)
        g_string_append(text, " Ranked, best first:");
    int first = g_rand_int_range(invention->dice, 0, BRANDS);
    for (int i = 0; i < BRANDS; i++)
        if (happens(invention, chance_of(invention, prompt, (first + i) % BRANDS)))
            name_company(invention, answer, (first + i) % BRANDS, text);
    answer->ranked &= answer->listed > 0;
    *LIST_ADD(invention->arena, answer->shared.source_urls) =
        "https://softwareguide.example/invoicing";
    answer->shared.raw_response = arena_strdup(invention->arena, text->str);
}

static Invented invent_answer(const Invention *invention, const Prompt *prompt, const char *surface,
                              int session) {
    Micros at = 0;
    time_parse("2026-03-02T09:00:00Z", &at);
    at += (invention->cycle * 28 + session * 2) * MICROS_A_DAY +
          g_rand_int_range(invention->dice, 0, 400) * MICROS_A_MINUTE;
    Invented answer = {{
        .session_id = arena_printf(invention->arena, "sample-c%d-%s-%s-s%d", invention->cycle + 1,
                                   prompt->id, surface, session + 1),
        .panel_version = invention->panel->version,
        .prompt = prompt,
        .prompt_id = prompt->id,
        .prompt_text = prompt->text,
        .language = prompt->language,
        .market = prompt->market,
        .observed_at = moment_from(at, invention->arena),
        .conditions = {surface, MODEL_NOT_DISCLOSED},
        .evidence_refs = text_list_from(EVIDENCE),
    }};
    if (happens(invention, 0.04)) {
        answer.shared.status = happens(invention, 0.7) ? STATUS_ERROR : STATUS_UNAVAILABLE;
        answer.shared.error_reason = "Sample data: an invented failure.";
        return answer;
    }
    answer.shared.reviewed_by = "sample data (nobody)";
    answer.shared.reviewed_at = moment_from(at + MICROS_AN_HOUR, invention->arena);
    if (text_equal(surface, SURFACE_OVERVIEWS))
        answer.shared.overview_present = MAYBE_FROM(happens(invention, 0.7));
    if (answer.shared.overview_present != MAYBE_NO)
        write_answer(invention, &answer);
    return answer;
}

static void add_fact_check(Observation *record, const Appearance *appearance, Arena *arena) {
    FactCheck *fact = LIST_ADD(arena, record->fact_checks);
    *fact = (FactCheck){"price",
                        appearance->claim,
                        FACT_PRICE,
                        appearance->claim_true ? VERDICT_CORRECT : VERDICT_INCORRECT,
                        .reference_version = "invented price list, March 2026",
                        .checked_at = record->reviewed_at,
                        .evidence_refs = record->evidence_refs};
    *LIST_ADD(arena, fact->reference_urls) =
        arena_printf(arena, "https://%s/pricing", record->subject.domain);
}

static void label(const Invention *invention, const Invented *answer, int company,
                  Observation *record) {
    const Appearance *appearance = &answer->companies[company];
    Arena *arena = invention->arena;
    record->classification = ARENA_NEW(arena, Classification, 1);
    *record->classification = (Classification){appearance->named, appearance->offered};
    if (appearance->link)
        *LIST_ADD(arena, record->classification->citation_urls) = appearance->link;
    if (prompt_is_control(record->prompt) && record->raw_response)
        record->classification->identity_correct = MAYBE_FROM(happens(invention, 0.85));
    record->ranking = ARENA_NEW(arena, Ranking, 1);
    *record->ranking = (Ranking){answer->ranked, answer->ranked ? appearance->position : 0,
                                 answer->ranked ? answer->listed : 0, record->evidence_refs};
    if (company == CLIENT && appearance->claim)
        add_fact_check(record, appearance, arena);
    else if (company == CLIENT)
        LIST_SET_EMPTY(arena, record->fact_checks);
}

static bool add_records(const Invention *invention, const Invented *answer, Source *source,
                        Problems *problems) {
    int companies = prompt_is_control(answer->shared.prompt) ? 1 : BRANDS;
    for (int company = 0; company < companies; company++) {
        Observation record = answer->shared;
        record.subject = COMPANIES[company].subject;
        record.id = record.sample_id =
            arena_printf(invention->arena, "%s/%s", record.session_id, record.subject.id);
        if (record.status == STATUS_VALID)
            label(invention, answer, company, &record);
        if (!source_add_record(source, observation_shape(invention->panel), &record, 0, problems))
            return false;
    }
    return true;
}

Source *demo_invent_cycle(const Panel *panel, int cycle, Problems *problems) {
    g_autoptr(Source) source = source_new(NULL);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(2026 + (guint32)cycle);
    Invention invention = {panel, cycle, dice, arena};
    for (int attempt = 0; attempt < SESSIONS * SURFACES; attempt++) {
        FOR_EACH (prompt, panel->prompts) {
            Invented answer = invent_answer(&invention, prompt, PUBLIC_SURFACES[attempt % SURFACES],
                                            attempt / SURFACES);
            if (!add_records(&invention, &answer, source, problems))
                return NULL;
        }
    }
    return g_steal_pointer(&source);
}
