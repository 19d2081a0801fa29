#include "workflow/setup/start.h"
#include "base/text.h"
#include "model/plan_size.h"
#include "ops/client/starting.h"
#include "ops/input.h"
#include "workflow/setup/panel_lint.h"
#include "workflow/setup/panel_making.h"
#include "workflow/setup/planning.h"
#include "workflow/setup/subjects.h"

typedef struct {
    const char *brand;
    const char *domain;
    const char *aliases;
    InputFile questions;
    QuestionList table;
    const char *rivals;
    ListedRivals rival_table;
    const char *market;
    const char *language;
    PlanChange plan;
    const char *client_id;
    bool despite_warnings;
    bool dry_run;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, brand, "brand", &TEXT_SHAPE, "the brand's name"),
    MEMBER(Input, domain, "domain", &TEXT_SHAPE, "the brand's site", .label = "Site"),
    MEMBER(Input, aliases, "aliases", &TEXT_SHAPE, "the brand's other names, with commas between",
           .optional = true, .label = "Other names"),
    MEMBER(Input, questions, "questions", &FILE_SHAPE, "the questions, one a line",
           .optional = true),
    MEMBER(Input, table.questions, "table", LIST_SHAPE_OF(&QUESTION_SHAPE),
           "or the questions, each with what is said of it", .optional = true),
    MEMBER(Input, rivals, "rivals", &TEXT_SHAPE, "a name and a site on each line",
           .optional = true),
    MEMBER(Input, rival_table, "rivalTable", LIST_SHAPE_OF(&LISTED_RIVAL_SHAPE),
           "or the rivals, each with its sites and other names", .optional = true),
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
    MEMBER(Input, dry_run, "dryRun", &BOOL_SHAPE, "only check it, and make nothing",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Panel *make_panel(OpCall *call, const Input *input) {
    PanelRequest wanted = {.file = START_QUESTIONS, .brand = input->brand, .domain = input->domain};
    wanted.traits[TRAIT_MARKET] = input->market;
    wanted.traits[TRAIT_LANGUAGE] = input->language;
    QuestionList table = input->table;
    if (table.questions.count) {
        wanted.list = &table;
        if (!question_list_tidy(&table, &(Check){call->problems, {START_QUESTIONS}, call->arena}))
            return NULL;
    } else if (input_file_is_given(input->questions)) {
        const InputFile *questions = op_read_file(call, &input->questions, JSON_BYTES_MAX);
        if (!questions)
            return NULL;
        wanted.bytes = questions->bytes;
        wanted.length = questions->length;
    } else {
        op_refuse(call, "questions", "There is no question to ask.\nGive at least one.");
        return NULL;
    }
    TextList assumed = {0};
    return OP_OWN(call, panel_make(&wanted, &assumed, call->arena, call->job), panel_free);
}

/* The panel knows the brand by its name alone, and so takes these for unprompted questions. */
static void warn_of_aliases_asked(OpCall *call, const Input *input, TextList aliases) {
    TextList texts = {0};
    FOR_EACH (prompt, call->panel->prompts)
        *LIST_ADD(call->arena, texts) = prompt->text;
    FOR_EACH (alias, aliases) {
        Subject called = *call->panel->identity_subject;
        called.name = *alias;
        const Maybe *named = panel_find_brand(&called, texts, call->arena);
        for (size_t i = 0; i < texts.count; i++)
            if (named[i] == MAYBE_YES && !prompt_is_control(&call->panel->prompts.items[i]))
                problems_add(
                    call->problems, RULE_QUESTION_BRANDED,
                    (Place){START_QUESTIONS, input->table.questions.count
                                                 ? input->table.questions.items[i].line
                                                 : 0},
                    "%s holds the brand's other name %s, so an echo would count as a mention.\n"
                    "Reword it, or make it a question about the brand.",
                    QUOTE(texts.items[i]), QUOTE(*alias));
    }
}

static void add_brands(OpCall *call, const Input *input, Roster *roster) {
    const Subject *own = call->panel->identity_subject;
    TextList aliases = trait_split(input->aliases ? input->aliases : "", ",;\n", call->arena);
    Check check = {call->problems, AT_FIELD("brand"), call->arena};
    subjects_note_everyday(call->panel, roster_client(roster), NULL, &check);
    check.place = AT_FIELD("aliases");
    if (aliases.count)
        subjects_draft(roster, call->panel,
                       &(SubjectChange){own->id, .domain = own->domain, .aliases = aliases},
                       &check);
    warn_of_aliases_asked(call, input, aliases);
    check.place = (Place){START_RIVALS, .field = "rivals"};
    ListedRivals rivals =
        input->rival_table.count ? input->rival_table : rival_list_read(input->rivals, &check);
    FOR_EACH (rival, rivals) {
        check.place.line = rival->line;
        if (!listed_rival_check(rival, &check))
            continue;
        SubjectChange change = {.name = rival->name,
                                .domain = rival->sites.items[0],
                                .kind = own->kind,
                                .aliases = rival->aliases,
                                .other_domains = {rival->sites.items + 1, rival->sites.count - 1}};
        subjects_draft(roster, call->panel, &change, &check);
    }
}

/* The folder of the client with that id under the call's, which is then locked. NULL after a
 * problem. */
static const char *lock_empty_client(OpCall *call, const char *id) {
    g_autoptr(Problems) found = problems_new();
    const char *dir = op_find_client(call, id, found);
    if (dir && !OP_OWN(call, folder_lock_exclusive(dir, call->problems), folder_unlock))
        return NULL;
    g_autoptr(History) history = dir ? history_of_client(dir, &(Job){found}) : NULL;
    if (history && !history->cycles.count)
        return dir;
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

static bool check_without_making(OpCall *call, const Input *input, const Plan *plan) {
    const char *site = call->panel->identity_domain;
    if (!input->client_id && op_find_client_of_brand(call, NULL, site))
        problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                     "A client with the site %s exists already, and this would be a second.\n"
                     "To change that one's questions or rivals, open its Settings instead.",
                     site);
    return plan_check_size(plan, call->panel, RULE_LIMIT, call->problems);
}

static bool start(OpCall *call, const Input *input, StartedRun *result) {
    if (!call->dir)
        return op_refuse(call, NULL, "There is no folder for clients.\nName one.");
    const Panel *panel = call->panel = make_panel(call, input);
    if (!panel)
        return false;
    g_autoptr(Roster) brand = roster_of_panel(panel);
    Roster roster = *brand;
    add_brands(call, input, &roster);
    if (problems_errors(call->problems) ||
        (problems_count(call->problems) && !input->despite_warnings && !input->dry_run))
        return false;
    if (find_started(call, input->client_id, result))
        return true;
    Plan *plan = planning_apply(NULL, &input->plan, call->job->now, call->arena);
    if (input->dry_run)
        return check_without_making(call, input, plan);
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

/* A dry run gives the table back even when it is refused, so that its faults can be mended. */
static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    StartedRun *result = value;
    bool is_sound = start(call, input, result);
    result->table = input->table;
    return is_sound || input->dry_run;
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
    .is_for_server_owner = true,
    .run = run,
};
