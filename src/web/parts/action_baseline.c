#include "web/parts/action_baseline.h"

#include "base/text.h"
#include "measure/selection.h"
#include "render/report/day_words.h"
#include "render/report/links.h"
#include "workflow/action/evidence.h"

json_t *action_baseline_preview(const WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    Arena *arena = request->arena;
    Action action = {.panel_version = open_run->panel->version,
                     .subject_id = roster_client_id(open_run->roster),
                     .prompt_ids = text_list_distinct(request_texts(request, "prompt"), arena)};
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    g_autoptr(ObservationSet) attempts =
        action.prompt_ids.count
            ? action_evidence_load((EvidenceSources){open_run->run, open_run->panel}, false, &job)
            : NULL;
    if (!attempts)
        return json_null();
    AwaitingAnswers awaiting = baseline_awaiting(&action, open_run, arena);
    action.created_at = moment_from(job.now, arena);
    action.before_ids = baseline_choose(&action, attempts, (Moment){0}, job.now, arena);
    Baseline baseline = baseline_assess(&action, attempts, arena);
    if (!baseline.cautions && !awaiting.count)
        return json_null();
    return json_pack(
        "{s:o, s:o, s:o}", "cautions", template_text(baseline.cautions), "awaiting",
        template_text(awaiting.count
                          ? TR_COUNT(awaiting.count, "%s answer to these questions awaits review.",
                                     "%s answers to these questions await review.")
                          : NULL),
        "answers",
        template_text(baseline.answers ? TR_COUNT(baseline.answers, "%s answer", "%s answers")
                                       : NULL));
}

static void add_to_query(const WebRequest *request, const char *name, TextList values,
                         TextList *parts) {
    FOR_EACH (value, values)
        *LIST_ADD(request->arena, *parts) =
            arena_printf(request->arena, "%s=%s", name, request_escape(request, *value));
}

static const char *join_query(TextList parts, Arena *arena) {
    return arena_take(arena, text_list_join(parts, "&"));
}

/* `held` are of one cycle's journal. */
static void add_cycle_link(const WebRequest *request, const Action *action,
                           const ObservationSet *attempts, ObservationEntries held, json_t *links) {
    const char *journal = observation_set_place(attempts, held.items[0]).file;
    g_autofree char *dir = journal ? run_locate(journal) : NULL;
    if (!dir)
        return;
    g_autoptr(Arena) scratch = arena_new();
    const char *code = selection_encode(
        selection_number_file(attempts, held.items[0]->file, scratch), held, scratch);
    const char *address =
        link_to_selection(workspace_add(request->workspace, dir)->base, code,
                          arena_printf(scratch, TR("Baseline of action %s"), action->id),
                          (Subset){SUBSET_ALL}, BASIS_REVIEWED, scratch);
    g_autofree char *real = fs_real_path(dir), *cycle = g_path_get_basename(real ? real : dir);
    json_array_append_new(links, json_pack("{s:s, s:s, s:o, s:b}", "address", address, "count",
                                           NUMBER(held.count), "cycle", template_text(cycle),
                                           "follows", json_array_size(links) > 0));
}

/* A link to the baseline's answers in each cycle that holds some. */
static json_t *describe_cycles(const WebRequest *request, const Action *action,
                               const ObservationSet *attempts) {
    LIST_OF(ObservationEntries) by_file = {0};
    FOR_EACH (id, action->before_ids) {
        const ObservationEntry *attempt = observation_set_find(attempts, *id);
        if (!attempt || attempt->status != STATUS_VALID)
            continue;
        while (by_file.count <= attempt->file)
            *LIST_ADD(request->arena, by_file) = (ObservationEntries){0};
        *LIST_ADD(request->arena, by_file.items[attempt->file]) = attempt;
    }
    json_t *links = json_array();
    FOR_EACH (held, by_file)
        if (held->count)
            add_cycle_link(request, action, attempts, *held, links);
    return links;
}

static json_t *describe_baseline(Baseline baseline, json_t *cycles, Arena *arena) {
    const char *days = day_words_span(baseline.first, baseline.last, arena);
    return json_pack("{s:o, s:s, s:s, s:o}", "cycles", cycles, "answers",
                     TR_COUNT(baseline.answers, "%s reviewed answer", "%s reviewed answers"),
                     "days", days, "cautions", template_text(baseline.cautions));
}

void action_baseline_add_to_card(const WebRequest *request, const Action *action,
                                 const ObservationSet *attempts, json_t *card) {
    Arena *arena = request->arena;
    bool is_known = attempts &&
                    text_equal(action->panel_version, observation_set_panel(attempts)->version) &&
                    action_evidence_has(attempts, action->before_ids);
    Baseline baseline = is_known ? baseline_assess(action, attempts, arena) : (Baseline){0};
    json_object_set_new(
        card, "baseline",
        baseline.answers
            ? describe_baseline(baseline, describe_cycles(request, action, attempts), arena)
            : json_null());
    AwaitingAnswers awaiting = retest_awaiting(action, request->open_run, arena);
    if (!awaiting.count || action->decision)
        return;
    TextList parts = {0};
    add_to_query(request, "prompt", awaiting_questions(awaiting, arena), &parts);
    json_object_set_new(
        card, "unreviewed",
        json_pack("{s:o, s:s}", "awaiting",
                  template_text(TR_COUNT(awaiting.count,
                                         "%s answer since the change awaits review, and a retest "
                                         "takes only reviewed answers.",
                                         "%s answers since the change await review, and a retest "
                                         "takes only reviewed answers.")),
                  "address", request_address(request, "review?%s", join_query(parts, arena))));
}

const char *action_draft_query(const WebRequest *request) {
    static const char *const CARRIED[] = {"prompt", "url", "change", "to"};
    TextList parts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(CARRIED); i++)
        add_to_query(request, CARRIED[i], request_texts(request, CARRIED[i]), &parts);
    return request_field(request, "prompt") ? join_query(parts, request->arena) : NULL;
}
