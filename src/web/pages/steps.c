/* steps: the client's next steps, and the forms that plan, dismiss and restore one. */
#include "base/text.h"
#include "ops/step/step.h"
#include "render/report/basis_notice.h"
#include "render/report/day_words.h"
#include "render/report/step_words.h"
#include "web/http/call.h"
#include "web/parts/explore_page.h"

enum { SHOWN_AT_FIRST = 15, SHOWN_MAX = 1000, ABOUT_CHARACTERS_MAX = 160, QUESTIONS_SHOWN = 8 };

static const char *page_address(const ExplorePage *page, const char *name) {
    return explorer_address(page->explorer, explorer_path(page->explorer, "page?url=", name));
}

static json_t *describe_counts(const ExplorePage *page, StepCounts counts, bool are_pages) {
    if (!counts.count)
        return json_null();
    json_t *items = json_array();
    FOR_EACH (item, counts)
        json_array_append_new(
            items, json_pack("{s:o, s:s, s:s?}", "text", template_text(item->text), "count",
                             TR_COUNT((size_t)item->answers, "%s answer", "%s answers"), "address",
                             are_pages ? page_address(page, item->text) : NULL));
    return json_pack("{s:o}", "items", items);
}

static json_t *describe_questions(const ExplorePage *page, const RankedStep *step) {
    const Explorer *explorer = page->explorer;
    json_t *items = json_array();
    for (size_t i = 0; i < MIN(step->prompt_ids.count, QUESTIONS_SHOWN); i++) {
        const Prompt *prompt = panel_find_prompt(explorer->view->panel, step->prompt_ids.items[i]);
        json_array_append_new(
            items, json_pack("{s:o, s:s}", "text", template_text(prompt->text), "address",
                             explorer_address(explorer,
                                              explorer_path(explorer, "question/", prompt->id))));
    }
    size_t rest = step->prompt_ids.count - json_array_size(items);
    return json_pack("{s:o, s:s, s:s?}", "items", items, "count",
                     TR_COUNT(step->prompt_ids.count, "%s question", "%s questions"), "rest",
                     rest ? NUMBER(rest) : NULL);
}

/* The page of the workbench that has all the evidence. */
static const char *evidence_address(const ExplorePage *page, const RankedStep *step) {
    const Explorer *explorer = page->explorer;
    switch (step->kind) {
    case STEP_UNBLOCK_CRAWLER:
    case STEP_UNBLOCK_PAGE:
    case STEP_REDIRECT:
        return explorer_address(explorer, "own-site");
    case STEP_CORRECT_CLAIM:
        return explorer_address(explorer, explorer_path(explorer, "claim/", step->claim_id));
    case STEP_ANSWER_TOPIC:
        return explorer_address(
            explorer,
            explorer_path(explorer,
                          step->is_by_names ? "questions?topic=" : "sources?topic=", step->about));
    default:
        return page_address(page, step->about);
    }
}

/* A form that was refused, or held back by a caution, comes back as it was sent. */
static json_t *describe_form(const WebRequest *request, const RankedStep *step, const char *title) {
    bool was_sent = request->is_post && text_equal(request_text(request, "id"), step->id) &&
                    text_equal(request_text(request, "do"), "plan");
    return json_pack("{s:o, s:o, s:b, s:b}", "url",
                     template_text(was_sent ? request_text(request, "url") : step->url), "change",
                     template_text(was_sent ? request_text(request, "change") : title), "wasSent",
                     was_sent, "isWarned", was_sent && !problems_errors(request->problems));
}

static json_t *describe_step(const ExplorePage *page, const RankedStep *step, size_t place) {
    Explorer *explorer = page->explorer;
    Arena *arena = page->request->arena;
    RankedStep shown = *step;
    shown.about = text_shorten(step->about, ABOUT_CHARACTERS_MAX, arena);
    if (step->question)
        shown.question = text_shorten(step->question, ABOUT_CHARACTERS_MAX, arena);
    const char *title = step_title(&shown, explorer->client, arena);
    json_t *values =
        json_pack("{s:s, s:i, s:o, s:o, s:s, s:s?, s:s, s:o, s:b, s:b}", "id", step->id, "place",
                  (int)place, "what", template_text(title), "reason",
                  template_text(step_reason(step, explorer->client, arena)), "count",
                  TR_COUNT(step->answers.count, "%s answer", "%s answers"), "answers",
                  figure_drilldown(explorer->view, (Drilldown){title, NULL, step->answers}),
                  "evidence", evidence_address(page, step), "shownBy",
                  template_text(step->shown_by), "isTopic", step->kind == STEP_ANSWER_TOPIC,
                  "lacksSource", step->kind == STEP_CORRECT_CLAIM && !step->source);
    json_object_update_new(values, json_pack("{s:b, s:b, s:o, s:o, s:o, s:o, s:o}", "isBlock",
                                             step->kind <= STEP_UNBLOCK_PAGE, "isClaim",
                                             step->kind == STEP_CORRECT_CLAIM, "cited",
                                             describe_counts(page, step->pages, true), "searches",
                                             describe_counts(page, step->searches, false),
                                             "questions", describe_questions(page, step), "action",
                                             template_text(step->action_ref), "plan",
                                             describe_form(page->request, step, title)));
    if (step->line)
        json_object_set_new(values, "line", json_integer(step->line));
    if (step->dismissal)
        json_object_update_new(values, json_pack("{s:s, s:o, s:o}", "day",
                                                 day_words_with_year(step->dismissal->at.at, arena),
                                                 "by", template_text(step->dismissal->by), "note",
                                                 template_text(step->dismissal->note)));
    return values;
}

static json_t *describe_tiers(const ExplorePage *page, RankedSteps steps) {
    static const char *const NAMES[] = {TR_LATER("What keeps engines out"),
                                        TR_LATER("Faults to mend"), TR_LATER("Openings")};
    json_t *tiers = json_array(), *items = NULL;
    FOR_EACH (step, steps) {
        if (!items || step_tier(step) != step_tier(step - 1)) {
            items = json_array();
            json_array_append_new(tiers, json_pack("{s:s, s:o}", "name",
                                                   TR(NAMES[step_tier(step) - 1]), "steps", items));
        }
        json_array_append_new(items, describe_step(page, step, (size_t)(step - steps.items) + 1));
    }
    return tiers;
}

static json_t *describe_dismissed(const ExplorePage *page) {
    RankedSteps steps = steps_dismissed(page->view->results->steps, page->request->arena);
    if (!steps.count)
        return json_null();
    json_t *items = json_array();
    FOR_EACH (step, steps)
        json_array_append_new(items, describe_step(page, step, 0));
    return json_pack("{s:s, s:o}", "total", NUMBER(steps.count), "steps", items);
}

static json_t *describe_lacks(StepLacks lacks) {
    if (!lacks.count)
        return json_null();
    json_t *items = json_array();
    FOR_EACH (lack, lacks)
        json_array_append_new(
            items, json_pack("{s:s, s:s, s:{s:b}}", "what", step_lack_title(*lack), "reason",
                             step_lack_reason(*lack), "is", STEP_LACK_NAMES[*lack], true));
    return json_pack("{s:o}", "items", items);
}

static void put_notices(Explorer *explorer) {
    if (!explorer->results->report->totals.valid || !explorer->client) {
        explorer_lead_with_nothing(explorer);
        return;
    }
    if (explorer->results->citations->left_out)
        page_aside(
            explorer->page, "%s",
            TR_COUNT(explorer->results->citations->left_out,
                     "The sources of %s answer are unknown, so it counts for no citation here.",
                     "The sources of %s answers are unknown, so they count for no citation here."));
    basis_notice_put(explorer->view);
}

static void get(WebRequest *request) {
    int64_t most = SHOWN_AT_FIRST;
    g_autoptr(ExplorePage) page = explore_page_open(request);
    if (!page)
        return;
    request_number(request, "most", TR("Next steps"), 1, SHOWN_MAX, &most);
    page->explorer->scope = page->explorer->view->presentation.scope = (Scope){0};
    const Results *results = page->view->results;
    RankedSteps steps = steps_standing(results->steps, (Scope){0}, request->arena);
    size_t total = steps.count;
    steps.count = MIN(total, (size_t)most);
    put_notices(page->explorer);
    json_t *values = json_pack(
        "{s:o, s:o, s:b, s:b, s:o, s:o, s:o, s:I, s:s}", "notice", template_text(page->html->str),
        "client", template_text(page->explorer->client), "hasSteps", total > 0, "isEmpty",
        results->steps.items && !total, "tiers", describe_tiers(page, steps), "dismissed",
        describe_dismissed(page), "lacks", describe_lacks(results->lacks), "most", (json_int_t)most,
        "basis", BASIS_NAMES[page->view->basis]);
    if (results->site_checked_at.text)
        json_object_set_new(
            values, "checkedOn",
            json_string(day_words_with_year(results->site_checked_at.at, request->arena)));
    json_object_set_new(values, "awaitsReview",
                        json_boolean(page->explorer->view->run_context.pending));
    if (total > steps.count)
        json_object_set_new(
            values, "rest",
            json_pack("{s:s, s:s, s:o}", "shown", NUMBER(steps.count), "total", NUMBER(total),
                      "more",
                      most < SHOWN_MAX ? json_integer(MIN(most * 5, SHOWN_MAX)) : json_null()));
    page->view->is_unfiltered = true;
    client_view_show(request, page->view, "steps", TR("Next steps"), values);
}

static void plan(WebRequest *request) {
    const PlannedStep *planned = request_call(request, &OPERATION_STEP_PLAN, NULL);
    if (planned && planned->is_held_back)
        get(request);
    else if (planned)
        request_redirect(
            request, request_address(request, "actions"),
            arena_printf(request->arena,
                         planned->is_new
                             ? TR("The action %s is planned.")
                             : TR("That is the action %s already, so no other was added."),
                         planned->changed.ref));
}

static void post(WebRequest *request) {
    static const char *const VERBS[] = {"dismiss", "restore", "plan", NULL};
    enum { DISMISS, RESTORE, PLAN };
    int verb = request_choice(request, "do", VERBS);
    if (verb < 0)
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "The form does not say which step to take.\nLoad the page again.");
    if (verb < 0 || !run_handle_open(request->handle, request->job))
        return;
    request->open_run = request->handle->open_run;
    if (verb == PLAN)
        plan(request);
    else if (request_call(request,
                          verb == DISMISS ? &OPERATION_STEP_DISMISS : &OPERATION_STEP_RESTORE,
                          NULL))
        request_redirect(request, request_address(request, "steps%s", request_basis_query(request)),
                         verb == DISMISS ? TR("The step is dismissed. You can bring it back below.")
                                         : TR("The step is back in the list."));
}

const Route ROUTE_STEPS = {"steps", .role = ROLE_VIEWER, .is_client_view = true, .get = get,
                           .post = post};
