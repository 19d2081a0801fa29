#include "workflow/demo/demo.h"

#include "base/embedded.h"
#include "base/text.h"
#include "workflow/action/steps.h"
#include "workflow/capture/filing.h"
#include "workflow/client/membership.h"
#include "workflow/demo/answer.h"
#include "workflow/demo/claims.h"
#include "workflow/demo/opinion.h"
#include "workflow/demo/site.h"
#include "workflow/demo/traffic.h"
#include "workflow/report/build.h"
#include "workflow/report/draft_memo.h"
#include "workflow/report/save.h"
#include "workflow/review/review.h"
#include "workflow/setup/start.h"

enum { AUDIT_SIZE = 50, EARLY_AUDIT_SIZE = 12, LEFT_TO_CAPTURE = 3, REVIEW_DAY = 5, SEED = 2026 };

const DemoPage DEMO_PAGES[] = {
    {"april/report/report.html", "the client's report, with rivals, actions and the trend"},
    {"april/rapport/report.html", "the same in French"},
    {"may/report/report.html", "the latest cycle, as the workbench shows it"},
    {"comparison/comparison.html", "March against April"},
    {"trend/trend.html", "all twelve cycles"},
    {"april/memo.md", "a draft of the monthly memo"},
    {NULL},
};

static const char *const MONTHS[DEMO_CYCLES] = {"june",     "july",     "august",   "september",
                                                "october",  "november", "december", "january",
                                                "february", "march",    "april",    "may"};
static const char JUDGE[] = "sample-judge";
static const char NOTICE[] = "Sample data. Every brand, answer and review here is invented, so "
                             "there is no real evidence,\nand nothing here is a measurement.\n";

typedef struct {
    const char *root;
    Job job; /* with the demo's own clock */
    Panel *panel;
    json_t *story;
    Run *runs[DEMO_CYCLES];
    OpenRun *open_runs[DEMO_CYCLES];
    Arena *arena;
} Demo;

typedef LIST_OF(Invented) Inventions;

static void demo_clear(Demo *demo) {
    for (int cycle = 0; cycle < DEMO_CYCLES; cycle++) {
        open_run_free(demo->open_runs[cycle]);
        run_free(demo->runs[cycle]);
    }
    panel_free(demo->panel);
    json_decref(demo->story);
    arena_free(demo->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Demo, demo_clear)

static const char *path_in(const Demo *demo, const char *name) {
    return arena_take(demo->arena, g_build_filename(demo->root, name, NULL));
}

/* Days count from the 6th of the cycle's month. */
static Micros day_of(int cycle, int day) {
    g_autoptr(GDateTime) first = g_date_time_new_utc(2025, 6, 6, 9, 0, 0);
    g_autoptr(GDateTime) start = g_date_time_add_months(first, cycle);
    return g_date_time_to_unix(start) * G_USEC_PER_SEC + day * MICROS_A_DAY;
}

/* Early cycles are smaller, which keeps the demo quick. */
static bool is_recent(int cycle) {
    return cycle >= DEMO_ACTION_CYCLE - 1;
}

static int sessions_of(int cycle) {
    return is_recent(cycle) ? 2 : 1;
}

static OpenRun *start_cycle(Demo *demo, int cycle) {
    const char *dir = path_in(demo, MONTHS[cycle]);
    Roster roster = story_roster(demo->story, demo->arena);
    Plan plan = plan_default(time_day(demo->job.now = day_of(cycle, 0)), demo->arena);
    plan.surfaces = story_surfaces(demo->story, demo->arena);
    RunPlace place = {dir, demo->root};
    bool started =
        cycle ? start_next_run(place, demo->open_runs[cycle - 1], demo->panel, &(size_t){0})
              : start_run(place, demo->panel, &roster, &plan, &demo->job);
    demo->job.now = day_of(cycle, REVIEW_DAY);
    demo->runs[cycle] = started ? run_open(dir, demo->job.problems) : NULL;
    return demo->open_runs[cycle] =
               demo->runs[cycle] ? open_run_new(demo->runs[cycle], &demo->job) : NULL;
}

static bool plan_sessions(OpenRun *open_run, int sessions) {
    if (open_run->settings->plan->sessions == sessions)
        return true;
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    open_run->settings->plan->sessions = sessions;
    return lock && open_run_save_settings(open_run);
}

/* The last cycle is left unfinished, so that the workbench has work to show. */
static bool is_left_to_capture(const Asking *asking, int session) {
    return asking->cycle == DEMO_CYCLES - 1 && session == sessions_of(asking->cycle) &&
           text_equal(json_text_at(asking->engine, "surface"), SURFACE_CHATGPT) &&
           asking->position < LEFT_TO_CAPTURE;
}

static Inventions invent_cycle(const Demo *demo, int cycle, const char *evidence, Arena *arena) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(SEED + (guint32)cycle);
    const json_t *engines = json_at(demo->story, "engines");
    Inventions answers = {0};
    for (int session = 1; session <= sessions_of(cycle); session++) {
        for (size_t engine = 0; engine < json_array_size(engines); engine++) {
            for (guint32 i = 0; i < demo->panel->prompts.count; i++) {
                Asking asking = {demo->story,
                                 json_array_get(engines, engine),
                                 &demo->panel->prompts.items[i],
                                 i,
                                 cycle,
                                 rng};
                if (is_left_to_capture(&asking, session))
                    continue;
                Micros at = day_of(cycle, 2 * (session - 1)) +
                            g_rand_int_range(rng, 0, 400) * MICROS_A_MINUTE;
                Invented *answer = LIST_ADD(arena, answers);
                *answer = demo_invent_answer(&asking, at, evidence, arena);
                answer->capture.session_number = session;
            }
        }
    }
    return answers;
}

/* How many of the roster's brands an answer is reviewed for. Beyond the random sample, the client
 * is reviewed where the action and the wrong price need it. The last cycle keeps its wrong
 * claims for Review, which fills in their verdicts. */
static int count_reviewed(const Demo *demo, int cycle, const Invented *answer) {
    const Capture *capture = &answer->capture;
    const Prompt *prompt = panel_find_prompt(demo->panel, capture->prompt_id);
    if (outcome_status(capture->outcome) != STATUS_VALID)
        return 0;
    if (audit_has_drawn(demo->open_runs[cycle]->audit, capture->id))
        return prompt_is_control(prompt) ? 1 : DEMO_BRANDS;
    return is_recent(cycle) &&
           (prompt_is_control(prompt) ||
            (cycle <= DEMO_ACTION_CYCLE &&
             (answer->has_wrong_price || story_action_covers(demo->story, prompt))));
}

static bool review(const Demo *demo, int cycle, Inventions answers, Arena *arena) {
    ReviewBatch batch = {.reviewer = DEMO_REVIEWER};
    FOR_EACH (answer, answers) {
        for (int brand = 0; brand < count_reviewed(demo, cycle, answer); brand++) {
            answer->reviews[brand].capture_id = answer->capture.id;
            if (is_recent(cycle))
                demo_review_tone(&answer->opinions[brand], &answer->reviews[brand]);
            *LIST_ADD(arena, batch.reviews) = answer->reviews[brand];
        }
    }
    return review_record(demo->open_runs[cycle], &batch);
}

static Judgement judgement_of(const Demo *demo, Invented *answer, Arena *arena) {
    Judgement judgement = {answer->capture.id, moment_from(demo->job.now, arena), JUDGE, 1,
                           .opinions = {answer->opinions, DEMO_BRANDS}};
    FOR_EACH (opinion, judgement.opinions)
        *LIST_ADD(arena, judgement.subject_ids) = opinion->subject_id;
    return judgement;
}

static bool judge(const Demo *demo, int cycle, Inventions answers, Arena *arena) {
    g_autoptr(RecordInput) records = record_input_new(NULL);
    FOR_EACH (answer, answers) {
        Judgement judgement = judgement_of(demo, answer, arena);
        if (answer->capture.text &&
            !record_input_add_record(records, &JUDGEMENT_SHAPE, &judgement, 0, demo->job.problems))
            return false;
    }
    g_autoptr(FolderLock) lock = open_run_lock(demo->open_runs[cycle]);
    return lock && open_run_add_judgements(demo->open_runs[cycle], records);
}

static bool measure_cycle(Demo *demo, int cycle) {
    g_autoptr(Arena) arena = arena_new();
    OpenRun *open_run = start_cycle(demo, cycle);
    Evidence evidence = evidence_of(NOTICE, strlen(NOTICE), "txt", arena);
    Inventions answers = invent_cycle(demo, cycle, evidence.ref, arena);
    Filings filings = {0};
    FOR_EACH (answer, answers)
        *LIST_ADD(arena, filings) = (Filing){answer->capture, {&evidence, 1}};
    if (!open_run || !plan_sessions(open_run, sessions_of(cycle)) ||
        !filing_commit(open_run, filings, arena))
        return false;
    for (size_t i = 0; i < answers.count; i++)
        answers.items[i].capture.id = filings.items[i].capture.id;
    g_autoptr(GRand) rng = g_rand_new_with_seed(SEED);
    return (!is_recent(cycle) || judge(demo, cycle, answers, arena)) &&
           audit_draw(open_run, is_recent(cycle) ? AUDIT_SIZE : EARLY_AUDIT_SIZE, rng) &&
           review(demo, cycle, answers, arena);
}

static bool take_step(Demo *demo, int cycle, int day, ActionStep step) {
    demo->job.now = day_of(cycle, day);
    step.client_id = demo->panel->identity_subject->id;
    return action_take_step(demo->runs[cycle], &step, &(ChangedAction){0}, demo->arena, &demo->job);
}

/* Plans the change that the story tells under `name`, and puts it live on `day`. */
static bool make_change(Demo *demo, int cycle, const char *id, const char *name, int day) {
    const json_t *action = json_at(demo->story, name);
    ActionStep planned = {ACTION_PLANNED, id, .url = json_text_at(action, "url"),
                          .change = json_text_at(action, "change")};
    FOR_EACH (prompt, demo->panel->prompts)
        if (text_equal(prompt->cohort, json_text_at(action, "topic")))
            *LIST_ADD(demo->arena, planned.prompt_ids) = prompt->id;
    return take_step(demo, cycle, 7, planned) &&
           demo_keep_action_page(demo->runs[cycle], id, FETCH_STAGE_PLANNED, &demo->job) &&
           take_step(demo, cycle, day,
                     (ActionStep){ACTION_IMPLEMENTED, id,
                                  .patch_refs = {(const char *[]){"sample patch"}, 1}}) &&
           demo_keep_action_page(demo->runs[cycle], id, FETCH_STAGE_LIVE, &demo->job);
}

static bool act(Demo *demo, int cycle) {
    if (cycle == DEMO_ACTION_CYCLE - 1)
        return make_change(demo, cycle, "a1", "action", 13) &&
               make_change(demo, cycle, "a2", "priceAction", 9);
    return cycle != DEMO_ACTION_CYCLE ||
           (take_step(demo, cycle, 6, (ActionStep){ACTION_RETESTED, "a2"}) &&
            take_step(demo, cycle, 6, (ActionStep){ACTION_RETESTED, "a1"}) &&
            take_step(demo, cycle, 7,
                      (ActionStep){ACTION_CLOSED, "a1", .outcome = DECIDED_KEEP,
                                   .note = json_text_at(demo->story, "action.note")}));
}

static bool check_claims(Demo *demo, int cycle) {
    const Run *run = demo->runs[cycle];
    demo->job.now = day_of(cycle, REVIEW_DAY + 1);
    if (cycle == DEMO_ACTION_CYCLE - 1)
        return demo_check_claim(demo->story, run, "statedPrice", VERDICT_CORRECT, &demo->job) &&
               demo_check_claim(demo->story, run, "wrongPrice", VERDICT_INCORRECT, &demo->job);
    return cycle != DEMO_CYCLES - 1 ||
           demo_check_claim(demo->story, run, "rumour", VERDICT_INCORRECT, &demo->job);
}

static bool save(const Demo *demo, const ResultsOwner *owner, const char *name, Language language) {
    return owner && results_save(&owner->results, (Presentation){language}, path_in(demo, name),
                                 language == LANGUAGE_ENGLISH ? FORMAT_ALL : FORMAT_HTML,
                                 demo->job.problems);
}

static bool write_main_report(const Demo *demo, Medium medium, GString *headline) {
    g_autoptr(ResultsOwner) april = results_build_report(
        loaded_period_of_run(demo->open_runs[DEMO_ACTION_CYCLE], BASIS_AUDITED),
        (ResultsOptions){BASIS_AUDITED}, &demo->job);
    if (!save(demo, april, "april/report", LANGUAGE_ENGLISH) ||
        !save(demo, april, "april/rapport", language_named("fr")))
        return false;
    g_autoptr(GString) memo = g_string_new("");
    if (!draft_memo(april, (Presentation){0}, memo, &demo->job))
        return false;
    render_page(&april->results, (Presentation){0}, medium, headline);
    return fs_publish_bytes(path_in(demo, "april/memo.md"), FS_CREATE, memo->str, memo->len,
                            demo->job.problems);
}

static bool write_other_pages(const Demo *demo) {
    OpenRun *const *open_runs = demo->open_runs;
    const Job *job = &demo->job;
    g_autoptr(ResultsOwner) comparison = results_build_comparison(
        loaded_period_of_run(open_runs[DEMO_ACTION_CYCLE - 1], BASIS_AUDITED),
        loaded_period_of_run(open_runs[DEMO_ACTION_CYCLE], BASIS_AUDITED),
        (ResultsOptions){BASIS_AUDITED}, job);
    g_autoptr(ResultsOwner) may =
        results_build_report(loaded_period_of_run(open_runs[DEMO_CYCLES - 1], BASIS_AUDITED),
                             (ResultsOptions){BASIS_AUDITED}, job);
    g_autoptr(ResultsOwner) trend = results_build_trend(
        (TextList){&demo->runs[DEMO_CYCLES - 1]->dir, 1}, (ResultsOptions){BASIS_AUDITED}, job);
    return save(demo, comparison, "comparison", LANGUAGE_ENGLISH) &&
           save(demo, may, "may/report", LANGUAGE_ENGLISH) &&
           save(demo, trend, "trend", LANGUAGE_ENGLISH);
}

static bool fill(const char *root, Medium medium, GString *headline, const Job *job) {
    const char *text = embedded_text("demo/panel.json");
    g_auto(Demo) demo = {root, *job, panel_parse(text, strlen(text), "demo", job->problems),
                         story_load(), .arena = arena_new()};
    if (!demo.panel || !membership_create_client(root, demo.panel->identity_subject->name, job))
        return false;
    for (int cycle = 0; cycle < DEMO_CYCLES; cycle++)
        if (!measure_cycle(&demo, cycle) || !check_claims(&demo, cycle) || !act(&demo, cycle))
            return false;
    g_autoptr(GRand) rng = g_rand_new_with_seed(SEED);
    const Run *latest = demo.runs[DEMO_CYCLES - 1];
    return demo_check_site(latest, &demo.job) && demo_add_traffic(latest, rng, &demo.job) &&
           write_main_report(&demo, medium, headline) && write_other_pages(&demo);
}

bool demo_make(const char *dir, Medium medium, GString *headline, const Job *job) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, job->problems);
    return folder &&
           new_folder_add(folder, "SAMPLE-DATA.txt", NOTICE, strlen(NOTICE), job->problems) &&
           new_folder_place(folder, CLIENT_MANIFEST) &&
           fill(new_folder_staging(folder), medium, headline, job) &&
           new_folder_commit(folder, job->problems);
}
