#include "workflow/demo/demo.h"

#include "base/embedded.h"
#include "base/text.h"
#include "workflow/action/steps.h"
#include "workflow/capture/filing.h"
#include "workflow/client/membership.h"
#include "workflow/demo/demo_data.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"
#include "workflow/review/review.h"
#include "workflow/setup/start.h"

enum { AUDIT_SIZE = 80, LEFT_TO_CAPTURE = 3, CYCLE_DAYS = 28, REVIEW_DAY = 5 };

const DemoPage DEMO_PAGES[] = {
    {"april/report/report.html", "the client's report, with rivals, an action and the trend"},
    {"april/rapport/report.html", "the same in French"},
    {"may/report/report.html", "a cycle where only a random sample is reviewed"},
    {"comparison/comparison.html", "March against April"},
    {"trend/trend.html", "all four cycles"},
    {"april/memo.md", "a draft of the monthly memo"},
    {NULL},
};

static const char *const MONTHS[DEMO_CYCLES] = {"february", "march", "april", "may"};
static const char NOTICE[] = "Sample data. Every brand, answer and review here is invented, so "
                             "there is no real evidence,\nand nothing here is a measurement.\n";

typedef struct {
    const char *root;
    Job job; /* with the demo's own clock */
    Panel *panel;
    Run *runs[DEMO_CYCLES];
    OpenRun *open_runs[DEMO_CYCLES];
    Arena *arena;
} Demo;

static void demo_clear(Demo *demo) {
    for (int cycle = 0; cycle < DEMO_CYCLES; cycle++) {
        open_run_free(demo->open_runs[cycle]);
        run_free(demo->runs[cycle]);
    }
    panel_free(demo->panel);
    arena_free(demo->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Demo, demo_clear)

static const char *path_in(const Demo *demo, const char *name) {
    return arena_take(demo->arena, g_build_filename(demo->root, name, NULL));
}

static Micros day_of(int cycle, int day) {
    Micros first = 0;
    time_parse("2026-02-09T09:00:00Z", &first);
    return first + (cycle * CYCLE_DAYS + day) * MICROS_A_DAY;
}

static OpenRun *start_cycle(Demo *demo, int cycle) {
    const char *dir = path_in(demo, MONTHS[cycle]);
    Roster roster = demo_roster(demo->arena);
    Plan plan = plan_default(time_day(demo->job.now = day_of(cycle, 0)), demo->arena);
    plan.surfaces = text_list_from(DEMO_SURFACES);
    RunPlace place = {dir, demo->root};
    bool started =
        cycle ? start_next_run(place, demo->open_runs[cycle - 1], demo->panel, &(size_t){0})
              : start_run(place, demo->panel, &roster, &plan, &demo->job);
    demo->job.now = day_of(cycle, REVIEW_DAY);
    demo->runs[cycle] = started ? run_open(dir, demo->job.problems) : NULL;
    return demo->open_runs[cycle] =
               demo->runs[cycle] ? open_run_new(demo->runs[cycle], &demo->job) : NULL;
}

static bool review(OpenRun *open_run, Inventions answers, Filings filings, Arena *arena) {
    ReviewBatch batch = {.reviewer = "nobody (sample data)"};
    for (size_t i = 0; i < filings.count; i++) {
        const Capture *capture = &filings.items[i].capture;
        if (outcome_status(capture->outcome) != STATUS_VALID ||
            (open_run->audit->draw && !audit_has_drawn(open_run->audit, capture->id)))
            continue;
        int subjects = prompt_is_control(panel_find_prompt(open_run->panel, capture->prompt_id))
                           ? 1
                           : DEMO_BRANDS;
        for (int subject = 0; subject < subjects; subject++) {
            answers.items[i].reviews[subject].capture_id = capture->id;
            *LIST_ADD(arena, batch.reviews) = answers.items[i].reviews[subject];
        }
    }
    return review_record(open_run, &batch);
}

/* The last cycle is left unfinished, so that the workbench has work to show. */
static bool measure_cycle(Demo *demo, int cycle) {
    OpenRun *open_run = start_cycle(demo, cycle);
    bool is_last = cycle == DEMO_CYCLES - 1;
    Evidence evidence = evidence_of(NOTICE, strlen(NOTICE), "txt", demo->arena);
    Inventions answers =
        demo_invent_cycle(demo->panel, cycle, day_of(cycle, 0), evidence.ref, demo->arena);
    Filings filings = {0};
    for (size_t i = 0; i < answers.count; i++) {
        const Capture *capture = &answers.items[i].capture;
        bool is_left = is_last && capture->session_number == DEMO_SESSIONS &&
                       text_equal(capture->conditions.surface, SURFACE_CHATGPT) &&
                       i % demo->panel->prompts.count < LEFT_TO_CAPTURE;
        if (is_left)
            continue;
        *LIST_ADD(demo->arena, filings) = (Filing){*capture, {&evidence, 1}};
        answers.items[filings.count - 1] = answers.items[i];
    }
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    return open_run && filing_commit(open_run, filings, demo->arena) &&
           (!is_last || audit_draw(open_run, AUDIT_SIZE, rng)) &&
           review(open_run, answers, filings, demo->arena);
}

static bool take_step(Demo *demo, int cycle, int day, ActionStep step) {
    demo->job.now = day_of(cycle, day);
    step.client_id = demo->panel->identity_subject->id;
    return action_take_step(demo->runs[cycle], &step, &(ChangedAction){0}, demo->arena, &demo->job);
}

static bool act(Demo *demo, int cycle) {
    if (cycle == DEMO_ACTION_CYCLE - 1)
        return take_step(demo, cycle, 7,
                         (ActionStep){ACTION_PLANNED, "a1",
                                      .prompt_ids = text_list_from(DEMO_ACTION_QUESTIONS),
                                      .url = "https://quillfern.example/freelancers",
                                      .change = "State the freelance plan's price and limits on a "
                                                "page of its own (sample data)."}) &&
               take_step(demo, cycle, 10,
                         (ActionStep){ACTION_IMPLEMENTED, "a1",
                                      .patch_refs = {(const char *[]){"sample patch"}, 1}});
    return cycle != DEMO_ACTION_CYCLE ||
           (take_step(demo, cycle, 6, (ActionStep){ACTION_RETESTED, "a1"}) &&
            take_step(demo, cycle, 7,
                      (ActionStep){ACTION_CLOSED, "a1", .outcome = DECIDED_KEEP,
                                   .note = "Named more often on these questions; the cause is not "
                                           "shown (sample data)."}));
}

static bool save(const Demo *demo, const ResultsOwner *owner, const char *name, Language language) {
    return owner && results_save(&owner->results, (Presentation){language}, path_in(demo, name),
                                 FORMAT_ALL, demo->job.problems);
}

static bool write_main_report(const Demo *demo, Medium medium, GString *headline) {
    g_autoptr(ResultsOwner) april = results_build_report(
        loaded_period_of_run(demo->open_runs[DEMO_ACTION_CYCLE], BASIS_REVIEWED),
        (ResultsOptions){0}, &demo->job);
    if (!save(demo, april, "april/report", LANGUAGE_ENGLISH) ||
        !save(demo, april, "april/rapport", language_named("fr")))
        return false;
    g_autoptr(GString) memo = g_string_new("");
    render_memo(&april->results, (Presentation){0}, memo);
    render_page(&april->results, (Presentation){0}, medium, headline);
    return fs_publish_bytes(path_in(demo, "april/memo.md"), FS_CREATE, memo->str, memo->len,
                            demo->job.problems);
}

static bool write_other_pages(const Demo *demo) {
    OpenRun *const *open_runs = demo->open_runs;
    const Job *job = &demo->job;
    g_autoptr(ResultsOwner) comparison = results_build_comparison(
        loaded_period_of_run(open_runs[DEMO_ACTION_CYCLE - 1], BASIS_REVIEWED),
        loaded_period_of_run(open_runs[DEMO_ACTION_CYCLE], BASIS_REVIEWED), (ResultsOptions){0},
        job);
    g_autoptr(ResultsOwner) may =
        results_build_report(loaded_period_of_run(open_runs[DEMO_CYCLES - 1], BASIS_CORRECTED),
                             (ResultsOptions){BASIS_CORRECTED}, job);
    g_autoptr(ResultsOwner) trend = results_build_trend(
        (TextList){&demo->runs[DEMO_CYCLES - 1]->dir, 1}, (ResultsOptions){0}, job);
    return save(demo, comparison, "comparison", LANGUAGE_ENGLISH) &&
           save(demo, may, "may/report", LANGUAGE_ENGLISH) &&
           save(demo, trend, "trend", LANGUAGE_ENGLISH);
}

static bool fill(const char *root, Medium medium, GString *headline, const Job *job) {
    const char *text = embedded_text("demo/panel.json");
    g_auto(Demo) demo = {root, *job, panel_parse(text, strlen(text), "demo", job->problems),
                         .arena = arena_new()};
    if (!demo.panel || !membership_create_client(root, demo.panel->identity_subject->name, job))
        return false;
    for (int cycle = 0; cycle < DEMO_CYCLES; cycle++)
        if (!measure_cycle(&demo, cycle) || !act(&demo, cycle))
            return false;
    return write_main_report(&demo, medium, headline) && write_other_pages(&demo);
}

bool demo_make(const char *dir, Medium medium, GString *headline, const Job *job) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, job->problems);
    return folder &&
           new_folder_add(folder, "SAMPLE-DATA.txt", NOTICE, strlen(NOTICE), job->problems) &&
           new_folder_place(folder, CLIENT_MANIFEST) &&
           fill(new_folder_staging(folder), medium, headline, job) &&
           new_folder_commit(folder, job->problems);
}
