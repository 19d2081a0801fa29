#include "workflow/demo.h"

#include "base/embedded.h"
#include "base/text.h"
#include "workflow/actions.h"
#include "workflow/demo_data.h"
#include "workflow/observations.h"
#include "workflow/results.h"
#include "workflow/start.h"

const char *const DEMO_PAGES[] = {"march/report/report.html", "april/report/report.html",
                                  "comparison/comparison.html", NULL};

static const char NOTICE[] = "Sample data. Every brand, answer and review here is invented, so "
                             "there is no real evidence,\nand nothing here is a measurement.\n";

typedef struct {
    Run *run;
    Attempts *attempts;
} Cycle;

static void cycle_clear(Cycle *cycle) {
    attempts_free(cycle->attempts);
    run_free(cycle->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cycle, cycle_clear)

static bool measure_cycle(Cycle *cycle, int number, const char *dir, const Panel *panel,
                          const Job *job) {
    Problems *problems = job->problems;
    cycle->run = start_run(dir, panel, job) ? run_open(dir, problems) : NULL;
    if (!cycle->run || !fs_publish_bytes(run_path(cycle->run, DEMO_EVIDENCE), FS_CREATE, NOTICE,
                                         strlen(NOTICE), problems))
        return false;
    const char *journal = run_path(cycle->run, RUN_OBSERVATIONS);
    g_autoptr(Source) records = demo_invent_cycle(panel, number, problems);
    if (!records || !observations_import(journal, records, panel, &(Import){0}, job))
        return false;
    cycle->attempts = observations_load((TextList){&journal, 1}, panel, job);
    g_autoptr(Report) report = cycle->attempts ? report_new(cycle->attempts) : NULL;
    return report &&
           results_save_report(report, run_path(cycle->run, "report"), FORMAT_ALL, problems);
}

static Moment moment_of(const char *text) {
    Moment moment = {text};
    time_parse(text, &moment.at);
    return moment;
}

static bool live_action(const Run *march, const Run *april, const Job *job) {
    TextList later = {(const char *[]){april->dir}, 1};
    const ActionStep steps[] = {
        {ACTION_PLANNED, "a1", moment_of("2026-03-09T10:00:00Z"),
         .subject_id = march->panel->identity_subject->id,
         .prompt_ids = text_list_from(DEMO_ACTION_QUESTIONS),
         .url = "https://quillfern.example/freelancers",
         .change = "Sample data: state the freelance plan's price and limits on its own page."},
        {ACTION_IMPLEMENTED, "a1", moment_of("2026-03-12T15:00:00Z"),
         .patch_refs = {(const char *[]){"sample patch"}, 1}},
        {ACTION_RETESTED, "a1", .journals = later},
        {ACTION_CLOSED, "a1", moment_of("2026-04-07T09:00:00Z"), later, .outcome = DECIDED_KEEP,
         .note = "Sample data: named more often on these questions; the cause is not shown."},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (!actions_take_step(march, &steps[i], arena, job))
            return false;
    return true;
}

static bool fill(const char *root, Medium medium, GString *headline, const Job *job) {
    const char *text = embedded_text("demo/panel.json");
    g_autoptr(Panel) panel = panel_parse(text, strlen(text), "demo", job->problems);
    g_autofree char *march_dir = g_build_filename(root, "march", NULL);
    g_autofree char *april_dir = g_build_filename(root, "april", NULL);
    g_autofree char *out = g_build_filename(root, "comparison", NULL);
    g_auto(Cycle) march = {0};
    g_auto(Cycle) april = {0};
    if (!panel || !measure_cycle(&march, 0, march_dir, panel, job) ||
        !measure_cycle(&april, 1, april_dir, panel, job) || !live_action(march.run, april.run, job))
        return false;
    g_autoptr(Comparison) comparison =
        comparison_new((const Attempts *const[]){march.attempts, april.attempts},
                       (const char *const[]){march_dir, april_dir}, job->problems);
    if (!comparison)
        return false;
    render_comparison_headline(comparison, medium, headline);
    return results_save_comparison(comparison, out, FORMAT_ALL, job->problems);
}

bool demo_make(const char *dir, Medium medium, GString *headline, const Job *job) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, job->problems);
    return folder &&
           new_folder_add(folder, "SAMPLE-DATA.txt", NOTICE, strlen(NOTICE), job->problems) &&
           fill(new_folder_staging(folder), medium, headline, job) &&
           new_folder_commit(folder, job->problems);
}
