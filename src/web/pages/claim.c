/* claim/ID: one claim with its answers, its verdict and its course, and the form that checks it. */
#include "ops/claim/claim.h"
#include "base/text.h"
#include "base/url.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "web/parts/claim_view.h"
#include "web/parts/client_view.h"
#include "web/parts/fetched_view.h"
#include "web/parts/label_form.h"
#include "workflow/steps/decisions.h"

enum { ANSWERS_SHOWN = 100, COUNTED_SHOWN = 12 };

static json_t *describe_cycles(const ClaimCourse *course) {
    double most = 0;
    FOR_EACH (step, course->steps)
        most = MAX(most, step->answers ? (double)step->carrying / (double)step->answers : 0);
    json_t *cycles = json_array();
    FOR_EACH (step, course->steps) {
        double share = step->carrying ? (double)step->carrying / (double)step->answers / most : 0;
        json_array_insert_new(cycles, 0,
                              json_pack("{s:o, s:s, s:s?, s:i}", "name", template_text(step->cycle),
                                        "carrying", NUMBER((size_t)step->carrying), "of",
                                        step->answers ? NUMBER((size_t)step->answers) : NULL, "bar",
                                        (int)(100 * share)));
    }
    return cycles;
}

static json_t *describe_answers(const WebRequest *request, const ClaimGroup *group) {
    json_t *answers = json_array();
    for (size_t i = group->sightings.count; i-- && json_array_size(answers) < ANSWERS_SHOWN;) {
        const Sighting *sighting = &group->sightings.items[i];
        const Cycle *cycle = sighting->cycle->cycle;
        const SaidAnswer *answer = sighting->answer;
        const Prompt *prompt = panel_find_prompt(cycle->run->panel, answer->prompt_id);
        json_array_append_new(
            answers, json_pack("{s:s, s:o, s:o, s:s, s:s?}", "address",
                               arena_printf(request->arena, "%s/answer/%s",
                                            workspace_add(request->workspace, cycle->dir)->base,
                                            request_escape(request, answer->id)),
                               "question", template_text(prompt ? prompt->text : answer->prompt_id),
                               "engine", template_text(surface_label(answer->surface)), "day",
                               day_words_with_year(answer->observed_at, request->arena), "reviewed",
                               sighting->claim->is_reviewed
                                   ? claim_state_name((ClaimState)sighting->claim->verdict)
                                   : NULL));
    }
    return answers;
}

static json_t *describe_wordings(const WebRequest *request, const ClaimGroup *group) {
    CountedTexts wordings = claim_group_count(group, FACET_WORDINGS, request->arena);
    json_t *list = json_array();
    for (size_t i = 0; i < MIN(wordings.count, COUNTED_SHOWN); i++)
        json_array_append_new(
            list,
            json_pack("{s:o, s:s}", "text", template_text(wordings.items[i].text), "count",
                      TR_COUNT((size_t)wordings.items[i].answers, "%s answer", "%s answers")));
    return list;
}

/* The open action for this claim, as Next steps finds it, or null. */
static json_t *describe_planned(const WebRequest *request, const History *history,
                                const ClaimGroup *group) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    const RankedStep *step =
        steps_add(&(RankedSteps){0}, STEP_CORRECT_CLAIM, group->id, group->words, request->arena);
    ChangedAction found = {0};
    bool is_read =
        step_find_open_action(history, request->open_run->run, step, &found, request->arena, &job);
    return is_read && found.ref ? json_pack("{s:o}", "action", template_text(found.ref))
                                : json_null();
}

/* What the Actions page is opened with. Null unless the claim is wrong. */
static json_t *describe_action(const WebRequest *request, const ClaimGroup *group) {
    TextList ids = claim_questions(group, request->open_run->panel, request->arena);
    if (group->state != CLAIM_INCORRECT || !ids.count)
        return json_null();
    json_t *prompts = json_array();
    FOR_EACH (id, ids)
        json_array_append_new(prompts, template_text(*id));
    const char *url = claim_own_reference(group, roster_client(request->open_run->roster));
    return json_pack(
        "{s:o, s:o, s:o}", "prompts", prompts, "url", template_text(url ? url : ""), "change",
        template_text(arena_printf(request->arena, TR("Correct the claim “%s”"), group->words)));
}

static json_t *describe_options(const char *const *values, const char *const *names,
                                const char *chosen) {
    json_t *options = json_array();
    for (size_t i = 0; values[i]; i++)
        json_array_append_new(options,
                              json_pack("{s:s, s:s, s:b}", "value", values[i], "name", names[i],
                                        "chosen", text_equal(values[i], chosen)));
    return options;
}

/* One page often settles several claims, so the form starts with the last reference that stands. */
static json_t *describe_form(const WebRequest *request, const ClaimGroups *groups,
                             const ClaimGroup *group) {
    const ClaimCheck *like = group->check;
    FOR_EACH (check, groups->checks)
        if (!group->check && !check->lapsed_at.text)
            like = check;
    bool is_saved = like && !like->lapsed_at.text;
    const char *urls =
        like ? arena_take(request->arena, text_list_join(like->fact->reference_urls, " ")) : NULL;
    TimeText today = time_format_day(time_day(request->job->now));
    bool was_sent = request->is_post && !request_field(request, "reference");
    const char *category = was_sent            ? request_text(request, "category")
                           : group->check      ? FACT_CATEGORY_NAMES[group->check->fact->category]
                           : group->gist->sums ? FACT_CATEGORY_NAMES[FACT_PRICE]
                                               : NULL;
    const char *categories[] = {TR("price"), TR("feature"), TR("category"), TR("limit")};
    const char *verdicts[] = {TR("correct"), TR("wrong"), TR("unverifiable")};
    const Field *copy = request_field(request, "copy");
    return json_pack(
        "{s:b, s:b, s:o, s:o, s:o, s:o, s:b, s:b}", "lostCopy", copy && copy->length, "isPrice",
        group->gist->sums != 0, "categories",
        describe_options(FACT_CATEGORY_NAMES, categories, category), "verdicts",
        describe_options(VERDICT_NAMES, verdicts, request_text(request, "verdict")), "references",
        template_text(was_sent ? request_text(request, "references") : urls), "version",
        template_text(was_sent   ? request_text(request, "version")
                      : is_saved ? like->fact->reference_version
                                 : today.text),
        "isSaved", is_saved, "isOpen", was_sent || !group->check || group->state == CLAIM_LAPSED);
}

static json_t *describe_resting(const ClaimGroups *groups, const ClaimCheck *check) {
    json_t *list = json_array();
    for (size_t i = 0; check && i < check->fact->reference_urls.count; i++) {
        const char *url = check->fact->reference_urls.items[i];
        size_t count = (size_t)claim_checks_count_resting(groups->checks, url);
        json_array_append_new(list, json_pack("{s:o, s:s}", "url", template_text(url), "count",
                                              TR_COUNT(count, "%s verdict", "%s verdicts")));
    }
    return list;
}

static json_t *describe_others(const WebRequest *request, const ClaimGroups *groups,
                               const ClaimGroup *group) {
    json_t *list = json_array();
    ClaimGroupList others = claim_groups_contradicting(groups, group);
    FOR_EACH (other, others)
        json_array_append_new(list, claim_describe(request, groups, *other));
    return others.count ? json_pack("{s:o}", "claims", list) : (json_decref(list), json_null());
}

static void get(WebRequest *request) {
    ClientView *view = client_view_open(request);
    g_autoptr(ClaimGroups) groups = view ? claim_groups_new(view->history, request->job) : NULL;
    g_autoptr(Problems) ignored = problems_new();
    const ClaimGroup *group = groups ? claim_groups_find(groups, request->rest, ignored) : NULL;
    if (!group)
        return;
    ClaimCourse course = claim_course_of(groups, group, request->arena);
    const char *typed = request_text(request, REVIEWER);
    json_t *values = claim_describe(request, groups, group);
    json_object_update_new(
        values, json_pack("{s:o, s:o, s:b, s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o}", "check",
                          group->check ? claim_describe_check(request, group->check) : json_null(),
                          "cycles", describe_cycles(&course), "fading", course.is_fading,
                          "wordings", describe_wordings(request, group), "sources",
                          claim_describe_sources(request, group, COUNTED_SHOWN), "answers",
                          describe_answers(request, group), "hasMoreAnswers",
                          group->sightings.count > ANSWERS_SHOWN, "others",
                          describe_others(request, groups, group), "action",
                          describe_action(request, group), "checking",
                          describe_form(request, groups, group), REVIEWER,
                          template_text(typed ? typed : label_form_reviewer(request))));
    json_object_set_new(values, "resting", describe_resting(groups, group->check));
    json_object_set_new(values, "carriers", fetched_view_carriers(request, view->history, group));
    json_object_set_new(values, "planned", describe_planned(request, view->history, group));
    view->is_unfiltered = true;
    client_view_show(request, view, "claim", TR("Claim"), values);
}

static void post(WebRequest *request) {
    if (!run_handle_open(request->handle, request->job))
        return;
    request->open_run = request->handle->open_run;
    bool lapses = request_field(request, "reference") != NULL;
    OpCall *call =
        label_form_prepare(request, lapses ? &OPERATION_CLAIM_LAPSE : &OPERATION_CLAIM_CHECK);
    if (!lapses)
        op_set_text(call, "id", request->rest);
    if (!op_run(call))
        return;
    size_t lapsed = (size_t)((const ClaimCheckResult *)call->result)->lapsed;
    const char *saved = lapses ? "" : TR("The verdict is saved, and Review will fill it in.");
    request_redirect(
        request, request_address(request, "claim/%s", request_escape(request, request->rest)),
        g_strstrip(arena_printf(request->arena, "%s %s", saved,
                                lapsed ? TR_COUNT(lapsed, "%s verdict lapsed with its reference.",
                                                  "%s verdicts lapsed with their reference.")
                                       : "")));
}

const Route ROUTE_CLAIM = {
    "claim",    .role = ROLE_VIEWER, .takes_rest = true, .is_client_view = true,
    .get = get, .post = post};
