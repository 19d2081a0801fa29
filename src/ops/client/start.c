#include "workflow/setup/start.h"
#include "base/text.h"
#include "ops/client/client.h"
#include "ops/input.h"
#include "workflow/setup/panel_making.h"
#include "workflow/setup/planning.h"
#include "workflow/setup/subjects.h"

/* The site is the line's last word, however it is set off from the name. */
#define RIVAL                                                                                                \
    "^(?:[-*•]\\s+)?(.*?[^\\s,;:|(–—-])[\\s,;:|(–—-]*[\\s,;|(]([^\\s,;|()]+\\.[^\\s,;|()]+)[\\s,;" \
    ")]*$"

typedef struct {
    const char *brand;
    const char *domain;
    InputFile questions;
    const char *rivals;
    const char *market;
    const char *language;
    PlanChange plan;
    const char *client_id;
    bool despite_warnings;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, brand, "brand", &TEXT_SHAPE, "the brand's name"),
    MEMBER(Input, domain, "domain", &TEXT_SHAPE, "the brand's site", .label = "Site"),
    MEMBER(Input, questions, "questions", &FILE_SHAPE, "the questions, one a line"),
    MEMBER(Input, rivals, "rivals", &TEXT_SHAPE, "a name and a site on each line",
           .optional = true),
    MEMBER(Input, market, "market", &TEXT_SHAPE, "the buyers' country", .optional = true),
    MEMBER(Input, language, "language", &TEXT_SHAPE, "the questions' language", .optional = true),
    MEMBER(Input, plan.surfaces, "surfaces", &TEXTS_SHAPE, "at least one surface to ask"),
    MEMBER(Input, plan.sessions, "sessions", COUNT_FROM(1, PLAN_SESSIONS_MAX),
           "how often each question is asked", .optional = true),
    MEMBER(Input, plan.days, "days", COUNT_FROM(1, PLAN_DAYS_MAX),
           "the days that the sessions are spread over", .optional = true),
    MEMBER(Input, plan.start, "start", &TEXT_SHAPE, "the first day", .optional = true),
    MEMBER(Input, client_id, "client", &TEXT_SHAPE,
           "the id of a client with no cycle yet (default: a new client)", .optional = true),
    MEMBER(Input, despite_warnings, "despiteWarnings", &BOOL_SHAPE,
           "start even when the questions or the rivals are warned of", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Panel *make_panel(OpCall *call, const Input *input) {
    const InputFile *questions = op_read_file(call, &input->questions, JSON_BYTES_MAX);
    if (!questions)
        return NULL;
    PanelRequest wanted = {questions->bytes, questions->length, "Questions", .brand = input->brand,
                           .domain = input->domain};
    wanted.traits[TRAIT_MARKET] = input->market;
    wanted.traits[TRAIT_LANGUAGE] = input->language;
    TextList assumed = {0};
    return OP_OWN(call, panel_make(&wanted, &assumed, call->arena, call->job), panel_free);
}

static void add_rivals(OpCall *call, const char *rivals, Roster *roster) {
    g_auto(GStrv) lines = g_strsplit(rivals ? rivals : "", "\n", -1);
    g_autoptr(GRegex) rival = g_regex_new(RIVAL, 0, 0, NULL);
    for (size_t i = 0; lines[i]; i++) {
        Check check = {call->problems, {"Rivals", i + 1, .field = "rivals"}, call->arena};
        g_autoptr(GMatchInfo) match = NULL;
        if (text_is_blank(lines[i]))
            continue;
        if (!g_regex_match(rival, g_strstrip(lines[i]), 0, &match)) {
            check_report(&check, RULE_USAGE, NULL,
                         "%s is not a name and a site.\n"
                         "Write both, like: Ledger Lark, ledgerlark.example",
                         QUOTE(lines[i]));
            continue;
        }
        SubjectChange change = {.name = arena_take(call->arena, g_match_info_fetch(match, 1)),
                                .domain = arena_take(call->arena, g_match_info_fetch(match, 2)),
                                .kind = call->panel->identity_subject->kind};
        subjects_draft(roster, call->panel, &change, &check);
    }
}

/* The folder of the client with that id under the call's, which is then locked. NULL after a
 * problem. */
static const char *lock_empty_client(OpCall *call, const char *id) {
    g_autoptr(Problems) found = problems_new();
    TextList dirs = client_dirs_under(call->dir, CLIENTS_DEPTH_MAX, call->arena, found);
    FOR_EACH (dir, dirs) {
        const Client *client = client_read(*dir, call->arena, found);
        if (!client || !text_equal(client->id, id))
            continue;
        if (!OP_OWN(call, folder_lock_exclusive(*dir, call->problems), folder_unlock))
            return NULL;
        g_autoptr(History) history = history_of_client(*dir, &(Job){found});
        if (history && !history->cycles.count)
            return *dir;
    }
    if (problems_pass_failures(call->problems, found))
        op_refuse(
            call, "client",
            "That client is gone, or has its first cycle already.\nLook at the list of clients.");
    return NULL;
}

static bool asks_the_same(const Panel *wanted, const Panel *held) {
    const Subject *brand = wanted->identity_subject, *other = held->identity_subject;
    if (!other || !text_equal(brand->name, other->name) ||
        !text_equal(brand->domain, other->domain) || wanted->prompts.count != held->prompts.count)
        return false;
    for (size_t i = 0; i < wanted->prompts.count; i++) {
        const Prompt *a = &wanted->prompts.items[i], *b = &held->prompts.items[i];
        if (!text_equal(a->text, b->text) || !text_equal(a->market, b->market) ||
            !text_equal(a->language, b->language))
            return false;
    }
    return true;
}

/* Looks for a client whose latest cycle has the call's brand and questions. `id` may be NULL. */
static bool find_started(OpCall *call, const char *id, StartedRun *result) {
    g_autoptr(Problems) ignored = problems_new();
    TextList dirs = client_dirs_under(call->dir, CLIENTS_DEPTH_MAX, call->arena, ignored);
    FOR_EACH (dir, dirs) {
        g_autoptr(History) history = history_of_client(*dir, &(Job){ignored});
        if (!history || !history->cycles.count || (id && !text_equal(history->client->id, id)))
            continue;
        const Run *latest =
            history_open(history, &history->cycles.items[history->position], ignored);
        if (latest && asks_the_same(call->panel, latest->panel)) {
            *result = (StartedRun){
                .dir = arena_strdup(call->arena, latest->dir), .client_dir = *dir, .existed = true};
            return true;
        }
    }
    return false;
}

static bool run(OpCall *call, const void *value, void *started) {
    const Input *input = value;
    StartedRun *result = started;
    if (!call->dir)
        return op_refuse(call, NULL, "There is no folder for clients.\nName one.");
    const Panel *panel = call->panel = make_panel(call, input);
    if (!panel)
        return false;
    g_autoptr(Roster) brand = roster_of_panel(panel);
    Roster roster = *brand;
    add_rivals(call, input->rivals, &roster);
    if (problems_errors(call->problems) ||
        (problems_count(call->problems) && !input->despite_warnings))
        return false;
    if (find_started(call, input->client_id, result))
        return true;
    Plan *plan = planning_apply(NULL, &input->plan, call->job->now, call->arena);
    if (!input->client_id) {
        g_autofree char *wanted = g_build_filename(call->dir, panel->identity_subject->id, NULL);
        result->client_dir = arena_take(call->arena, fs_free_path(wanted, ""));
        result->dir = arena_take(call->arena,
                                 start_client(result->client_dir, panel, &roster, plan, call->job));
        return result->dir != NULL;
    }
    result->client_dir = lock_empty_client(call, input->client_id);
    if (!result->client_dir)
        return false;
    result->dir = arena_take(call->arena, start_name_cycle(result->client_dir, call->job->now));
    return start_run((RunPlace){result->dir, result->client_dir}, panel, &roster, plan, call->job);
}

const Operation OPERATION_CLIENT_START = {
    "client.start",
    "Start a client with its first cycle",
    "A brand, its rivals and its questions become a client whose run has a plan, whole or not at "
    "all. The questions are then frozen, so nothing is made while there is a warning to see.",
    .input = &INPUT,
    .result = &STARTED_RUN_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .is_for_pages = true,
    .run = run,
};
