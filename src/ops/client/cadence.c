#include "base/phrase.h"
#include "base/text.h"
#include "ops/client/client.h"
#include "ops/client/tracking.h"
#include "ops/input.h"
#include "workflow/client/membership.h"
#include "workflow/run/open_run.h"
#include "workflow/track/calendar.h"

typedef struct {
    Cadence cadence;
    int64_t monthly_cap;
    bool no_cap;
    Maybe checks_site;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, cadence, "cadence", CHOICE_OF(CADENCE_NAMES),
           "how often a cycle starts; none pauses the client", .optional = true),
    MEMBER(Input, monthly_cap, "monthlyCap", COUNT_FROM(1, INT32_MAX),
           "the most requests in a month, retries included", .optional = true),
    MEMBER(Input, no_cap, "noCap", &BOOL_SHAPE, "take the cap away", .optional = true),
    MEMBER(Input, checks_site, "checkSite", &MAYBE_SHAPE,
           "whether to check the site as each cycle ends, and keep actions' pages",
           .optional = true, .label = "Check the site"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(CadenceResult, name, "name", &TEXT_SHAPE, "the client's name"),
    MEMBER(CadenceResult, dir, "dir", &TEXT_SHAPE, "its folder", .label = "Folder"),
    MEMBER(CadenceResult, cadence, "cadence", CHOICE_OF(CADENCE_NAMES), "how often a cycle starts"),
    MEMBER(CadenceResult, monthly_use, "monthlyUse", &MONTHLY_USE_OR_NULL_SHAPE,
           "its requests this month, and its cap"),
    MEMBER(CadenceResult, checks_site, "checkSite", &BOOL_SHAPE,
           "whether the site is checked as each cycle ends", .label = "Check the site"),
};
static const Shape RESULT = {OBJECT_OF(CadenceResult, MEMBERS)};

const char *cadence_result_text(const CadenceResult *result, Arena *arena) {
    return result->cadence == CADENCE_NONE
               ? arena_printf(arena,
                              PHRASE("The client %s has no cadence, so tracking leaves it alone."),
                              QUOTE(result->name))
               : arena_printf(arena, PHRASE("The client %s is tracked %s."), QUOTE(result->name),
                              CADENCE_NAMES[result->cadence]);
}

static void warn_of_low_cap(const OpCall *call, const History *history) {
    const ClientTracking *tracking = history->client->tracking;
    if (!tracking->monthly_cap || !history->cycles.count)
        return;
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(call->job, ignored);
    const Run *run = history_open(history, &history->cycles.items[history->position], ignored);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, &job) : NULL;
    if (!open_run || !open_run->settings->plan)
        return;
    size_t a_cycle = open_run->panel->prompts.count * open_run->settings->engines.count *
                     (size_t)open_run->settings->plan->sessions;
    size_t a_month = a_cycle * (size_t)calendar_cycles_a_month(tracking->cadence);
    if (a_month > (size_t)tracking->monthly_cap)
        problems_add(call->problems, RULE_LIKELY_SLIP, AT_FIELD("monthlyCap"),
                     "A cycle takes %s, so a month can take %s before any retry, and the cap is "
                     "%s.\nRaise the cap, or plan fewer sessions. Otherwise some cycles will be "
                     "cut short or left out.",
                     COUNTED(a_cycle, "request"), NUMBER(a_month),
                     NUMBER((size_t)tracking->monthly_cap));
}

static bool change(OpCall *call, Membership *membership, const Input *input) {
    Client *client = membership->history->client;
    if (!client->tracking)
        client->tracking = ARENA_NEW(call->arena, ClientTracking, 1);
    if (op_given(call, "cadence"))
        client->tracking->cadence = input->cadence;
    if (input->monthly_cap || input->no_cap)
        client->tracking->monthly_cap = input->monthly_cap;
    if (input->checks_site != MAYBE_UNKNOWN)
        client->tracking->checks_site = input->checks_site == MAYBE_YES ? MAYBE_YES : MAYBE_UNKNOWN;
    return membership_save(membership);
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    if (input->monthly_cap && input->no_cap)
        return op_refuse(call, "noCap",
                         "A cap is both set and taken away.\nGive either " NAME_FIELD(
                             "monthlyCap") " or " NAME_FIELD("noCap") ".");
    const char *dir = op_client_dir(call);
    g_autoptr(Membership) membership = dir ? membership_open(dir, NULL, call->job) : NULL;
    bool changes = op_given(call, "cadence") || input->monthly_cap || input->no_cap ||
                   input->checks_site != MAYBE_UNKNOWN;
    if (!membership || (changes && !change(call, membership, input)))
        return false;
    const Client *client = membership->history->client;
    if (changes)
        warn_of_low_cap(call, membership->history);
    *(CadenceResult *)result =
        (CadenceResult){arena_strdup(call->arena, client->name), dir, client_cadence(client),
                        monthly_use_of_client(client, dir, call->arena, call->problems),
                        client_checks_site(client)};
    return true;
}

const Operation OPERATION_CLIENT_CADENCE = {
    "client.cadence",
    "Set a client's cadence and its monthly cap on requests",
    "Tracking then starts a cycle every day, week or month. The cap holds for all of the client's "
    "requests, those of a collection by hand too. What is left out stays as it is.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
