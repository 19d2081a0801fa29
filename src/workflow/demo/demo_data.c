#include "workflow/demo/demo_data.h"

#include "base/text.h"
#include "base/url.h"

enum { CLIENT = 0, UNTRACKED = DEMO_BRANDS, NAMES = DEMO_BRANDS + 1 };

const char *const DEMO_ACTION_QUESTIONS[] = {"freelancers-en-01", "freelancers-en-02",
                                             "freelancers-fr-01", "freelancers-fr-02", NULL};
const char *const DEMO_SURFACES[] = {SURFACE_CHATGPT, SURFACE_PERPLEXITY, SURFACE_OVERVIEWS,
                                     "api/sample/search", NULL};
static const char *const MODELS[DEMO_CYCLES] = {"sample-1", "sample-2", "sample-2", "sample-3"};

static const struct {
    Subject subject;
    double chance; /* of being named */
    int price;
    const char *merits[2]; /* in English and in French */
} COMPANIES[NAMES] = {
    {{"quillfern", "Quillfern", NULL, "quillfern.example"},
     0.28,
     12,
     {"It sends reminders by itself", "Les relances partent toutes seules"}},
    {{"ledgerlark", "Ledgerlark", NULL, "ledgerlark.example"},
     0.72,
     19,
     {"It turns timesheets into invoices", "Les feuilles de temps deviennent des factures"}},
    {{"tallymoor", "Tallymoor", NULL, "tallymoor.example"},
     0.45,
     15,
     {"Your accountant gets a free seat", "Votre comptable y accède gratuitement"}},
    {{"factureve", "Facturêve", NULL, "factureve.example"},
     0.22,
     9,
     {"Quotes are signed on a phone", "Les devis se signent sur téléphone"}},
    {{"billowick", "Billowick", NULL, "billowick.example"},
     0.3,
     11,
     {"It takes deposits on projects", "Les acomptes sont gérés par projet"}},
};

static const struct {
    const char *url;
    double chance;
    bool ignores_client;
} GUIDES[] = {
    {"https://www.softwareguide.example/best/invoicing/?utm_source=engine", 0.3},
    {"https://softwareguide.example/best/invoicing", 0.2},
    {"https://blog.soloworker.example/getting-paid-on-time", 0.25},
    {"https://agencyledger.example/compare/billing-tools", 0.55, true},
    {"https://forum.microboite.example/sujet?id=418", 0.3, true},
};

static const char *const SEARCHES[] = {"best invoicing software", "invoicing software reviews",
                                       "invoicing app pricing comparison"};

typedef struct {
    const Prompt *prompt;
    int cycle;
    const char *evidence;
    GRand *rng;
    Arena *arena;

    Invented *answer;
    GString *text;
    bool french, ranked;
    int listed;
} Invention;

Roster demo_roster(Arena *arena) {
    Roster roster = {0};
    for (int i = 0; i < DEMO_BRANDS; i++)
        *LIST_ADD(arena, roster.subjects) = (Tracked){COMPANIES[i].subject};
    return roster;
}

static bool happens(const Invention *invention, double chance) {
    return g_rand_double(invention->rng) < chance;
}

static double chance_of(const Invention *invention, int company) {
    const Prompt *prompt = invention->prompt;
    if (prompt_is_control(prompt))
        return company == CLIENT;
    bool improved = company == CLIENT && invention->cycle >= DEMO_ACTION_CYCLE &&
                    g_strv_contains(DEMO_ACTION_QUESTIONS, prompt->id);
    return COMPANIES[company].chance * (prompt->intent == INTENT_COMMERCIAL ? 1 : 0.5) +
           (improved ? 0.5 : 0);
}

static void cite(const Invention *invention, const char *url) {
    Capture *capture = &invention->answer->capture;
    Host host;
    url_parse_web(url, &host);
    const char *id = arena_printf(invention->arena, "s%zu", capture->sources.count + 1);
    *LIST_ADD(invention->arena, capture->sources) =
        (CaptureSource){id, url, arena_strdup(invention->arena, host.name), .cited = true};
}

static void check_claim(const Invention *invention, const char *claim, bool is_true) {
    FactCheck *fact = LIST_ADD(invention->arena, invention->answer->reviews[CLIENT].fact_checks);
    *fact = (FactCheck){"price",
                        claim,
                        FACT_PRICE,
                        is_true ? VERDICT_CORRECT : VERDICT_INCORRECT,
                        .reference_version = "invented price list",
                        .checked_at = invention->answer->capture.observed_at};
    *LIST_ADD(invention->arena, fact->reference_urls) = "https://quillfern.example/pricing";
    *LIST_ADD(invention->arena, fact->evidence_refs) = invention->evidence;
}

static void list_company(Invention *invention, int company) {
    const Subject *subject = &COMPANIES[company].subject;
    bool is_true = happens(invention, 0.92);
    const char *claim = arena_printf(
        invention->arena, invention->french ? "coûte %d € par mois" : "costs €%d a month",
        COMPANIES[company].price + (is_true ? 0 : 7));
    invention->listed++;
    if (invention->ranked)
        g_string_append_printf(invention->text, "%d.", invention->listed);
    g_string_append_printf(invention->text, "%s **%s** %s. %s.\n", invention->ranked ? "" : "-",
                           subject->name, claim, COMPANIES[company].merits[invention->french]);
    if (invention->answer->capture.searched != MAYBE_NO && happens(invention, 0.45))
        cite(invention, arena_printf(invention->arena, "https://%s/%s", subject->domain,
                                     happens(invention, 0.7) ? "pricing" : "features"));
    if (company == UNTRACKED)
        return;
    Review *review = &invention->answer->reviews[company];
    review->mentioned = true;
    review->recommended = invention->prompt->intent == INTENT_COMMERCIAL;
    review->subject_position = invention->ranked ? invention->listed : 0;
    if (company == CLIENT)
        check_claim(invention, claim, is_true);
}

/* An aside that the labeller can take for an offer, so that an audit has something to correct. */
static void name_in_passing(const Invention *invention, int company) {
    g_string_append_printf(invention->text,
                           invention->french ? "\n%s était autrefois une bonne option.\n"
                                             : "\n%s was once a good option.\n",
                           COMPANIES[company].subject.name);
    invention->answer->reviews[company].mentioned = true;
}

static void write_list(Invention *invention) {
    static const char *const LEADS[3][2] = {
        {"Some tools that deal with this:", "Quelques outils qui en traitent :"},
        {"Good options to consider:", "Voici de bonnes options :"},
        {"The best ones, ranked:", "Voici le classement des meilleurs :"}};
    int named[NAMES], count = 0, first = g_rand_int_range(invention->rng, 0, NAMES);
    for (int i = 0; i < NAMES; i++)
        if (happens(invention, chance_of(invention, (first + i) % NAMES)))
            named[count++] = (first + i) % NAMES;
    bool commercial = invention->prompt->intent == INTENT_COMMERCIAL;
    invention->ranked = commercial && count > 1 && happens(invention, 0.45);
    if (count)
        g_string_append_printf(invention->text, "%s\n\n",
                               LEADS[commercial + invention->ranked][invention->french]);
    for (int i = 0; i < count; i++)
        list_company(invention, named[i]);
    if (commercial && first != UNTRACKED && !invention->answer->reviews[first].mentioned &&
        happens(invention, 0.25))
        name_in_passing(invention, first);
}

static void add_research(const Invention *invention) {
    Capture *capture = &invention->answer->capture;
    if (capture->searched == MAYBE_NO)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(GUIDES); i++)
        if (happens(invention, GUIDES[i].chance) &&
            !(GUIDES[i].ignores_client && invention->answer->reviews[CLIENT].mentioned))
            cite(invention, GUIDES[i].url);
    if (happens(invention, 0.04))
        *LIST_ADD(invention->arena, capture->sources) =
            (CaptureSource){"hidden", .title = "A redirect", .cited = true};
    for (size_t i = 0; capture->searched == MAYBE_YES && i < G_N_ELEMENTS(SEARCHES); i++)
        if (i == 0 || happens(invention, 0.4))
            *LIST_ADD(invention->arena, capture->search_queries) = SEARCHES[i];
}

static void write_answer(Invention *invention) {
    Invented *answer = invention->answer;
    g_autoptr(GString) text = invention->text = g_string_new(
        invention->french ? "*Données fictives : aucun moteur n’a écrit cette réponse.*\n\n"
                          : "*Sample data: no engine wrote this answer.*\n\n");
    answer->capture.outcome = OUTCOME_ANSWERED;
    write_list(invention);
    add_research(invention);
    g_string_append(text, invention->french ? "\nVérifiez les tarifs avant de vous engager."
                                            : "\nCheck current prices before you commit.");
    answer->capture.text = arena_strdup(invention->arena, text->str);
    if (prompt_is_control(invention->prompt))
        answer->reviews[CLIENT].identity_correct = MAYBE_FROM(happens(invention, 0.85));
}

static void invent_answer(Invention *invention, const char *surface, Micros at) {
    Capture *capture = &invention->answer->capture;
    *capture = capture_blank();
    capture->prompt_id = invention->prompt->id;
    capture->observed_at = moment_from(at, invention->arena);
    capture->source.adapter = "manual";
    capture->conditions =
        (Conditions){surface, MODEL_NOT_DISCLOSED, .context = CONTEXT_FRESH_LOGGED_OUT};
    if (surface_is_api(surface)) {
        capture->conditions =
            (Conditions){surface, MODELS[invention->cycle], METHOD_API, CONTEXT_API_STATELESS};
        capture->searched = MAYBE_FROM(happens(invention, 0.8));
    }
    if (happens(invention, 0.03))
        capture->reason = "Sample data: an invented failure.";
    else if (text_equal(surface, SURFACE_OVERVIEWS) && happens(invention, 0.3))
        capture->outcome = OUTCOME_NO_OVERVIEW;
    else
        write_answer(invention);
    for (int i = 0; i < DEMO_BRANDS; i++) {
        Review *review = &invention->answer->reviews[i];
        review->subject_id = COMPANIES[i].subject.id;
        review->explicitly_ordered = MAYBE_FROM(invention->ranked);
        review->list_length = invention->ranked ? invention->listed : 0;
    }
    if (!invention->answer->reviews[CLIENT].fact_checks.count)
        LIST_SET_EMPTY(invention->arena, invention->answer->reviews[CLIENT].fact_checks);
}

Inventions demo_invent_cycle(const Panel *panel, int cycle, Micros start, const char *evidence,
                             Arena *arena) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(2026 + (guint32)cycle);
    Inventions answers = {0};
    for (int session = 0; session < DEMO_SESSIONS; session++) {
        for (const char *const *surface = DEMO_SURFACES; *surface; surface++) {
            FOR_EACH (prompt, panel->prompts) {
                Invention invention = {prompt,
                                       cycle,
                                       evidence,
                                       rng,
                                       arena,
                                       LIST_ADD(arena, answers),
                                       .french = text_equal(prompt->language, "fr")};
                invent_answer(&invention, *surface,
                              start + session * (2 * MICROS_A_DAY) +
                                  g_rand_int_range(rng, 0, 400) * MICROS_A_MINUTE);
                invention.answer->capture.session_number = session + 1;
            }
        }
    }
    return answers;
}
