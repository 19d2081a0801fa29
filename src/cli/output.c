#include "cli/output.h"

#include "base/shell_word.h"
#include "cli/operation.h"
#include "ops/outcome.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_DONE, EXIT_REFUSED, EXIT_USAGE, EXIT_FAILED };
enum { BAR_WIDTH = 28, BAR_DELAY = 150000, BAR_INTERVAL = 50000 };

#define BOLD "\033[1m"
#define DIM "\033[2m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"
#define CLEAR_LINE "\r\033[K"

static bool is_capable_terminal(int fd) {
    return isatty(fd) && !text_equal(g_getenv("TERM"), "dumb");
}

static bool wants_colour(int fd) {
    const char *refusal = g_getenv("NO_COLOR");
    return is_capable_terminal(fd) && !(refusal && *refusal);
}

Medium output_medium(void) {
    return wants_colour(STDOUT_FILENO) ? MEDIUM_COLOUR_TERMINAL : MEDIUM_TERMINAL;
}

void say_rendered(const Call *call, const GString *text) {
    if (!call->json)
        (void)fwrite(text->str, 1, text->len, stdout);
}

static void say_lines(const Call *call, const char *text, const char *line_break) {
    g_auto(GStrv) lines = g_strsplit(text, line_break, -1);
    g_autoptr(GString) safe = g_string_new("");
    for (char **line = lines; *line; line++) {
        text_append_visible(safe, *line);
        if (line[1])
            g_string_append_c(safe, '\n');
    }
    say_rendered(call, safe);
}

/* No UTF-8 holds this byte, so it tells the format's line breaks from those of a value. */
static const char OWN_BREAK[] = "\xFF";

G_GNUC_FORMAT(1) static const char *mark_breaks(const char *format, Arena *arena) {
    return g_strdelimit(arena_strdup(arena, format), "\n", OWN_BREAK[0]);
}

void say(const Call *call, const char *format, ...) {
    g_autoptr(Arena) arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(mark_breaks(format, arena), arguments);
    va_end(arguments);
    say_lines(call, text, OWN_BREAK);
}

void say_json(Call *call, const char *key, const json_t *value) {
    g_autofree char *text = json_dumps(value, call->json ? JSON_COMPACT : JSON_INDENT(2));
    if (call->json)
        json_put_raw(&call->result, key, text);
    else
        say_lines(call, arena_printf(call->arena, "%s\n", text), "\n");
}

void say_product(Call *call, const GString *text) {
    json_put_text(&call->result, "text", text->str);
    say_rendered(call, text);
}

static const Panel *panel_of(const Call *call) {
    return call->op ? call->op->panel : NULL;
}

void say_if_sample(const Call *call) {
    if (panel_of(call) && panel_of(call)->sample)
        say(call,
            "Sample data: this panel is marked as invented, so none of this is a measurement.\n");
}

const char *shell_word(const Call *call, const char *word) {
    return shell_word_of(word, call->arena);
}

void output_progress(G_GNUC_UNUSED void *context, const char *task, uint64_t done, uint64_t total) {
    static gint64 next_drawing;
    static bool drawn;
    gint64 now = g_get_monotonic_time();
    if (done >= total) {
        if (drawn)
            (void)fputs(CLEAR_LINE, stderr);
        next_drawing = 0;
        drawn = false;
    } else if (!next_drawing) {
        next_drawing = now + BAR_DELAY;
    } else if (now >= next_drawing) {
        next_drawing = now + BAR_INTERVAL;
        if (!is_capable_terminal(STDERR_FILENO))
            return;
        g_autofree char *name = g_path_get_basename(task);
        g_autoptr(GString) bar = g_string_new(CLEAR_LINE);
        for (uint64_t i = 0; i < BAR_WIDTH; i++)
            g_string_append(bar, i < done * BAR_WIDTH / total ? "█" : "░");
        g_string_append_printf(bar, " %2d%% ", (int)(done * 100 / total));
        text_append_visible(bar, text_width(name) <= 40 ? name : "");
        (void)fputs(bar->str, stderr);
        drawn = true;
    }
}

static void append_styled(GString *out, const char *style, const char *text) {
    bool colour = wants_colour(STDERR_FILENO);
    g_string_append(out, colour ? style : "");
    text_append_visible(out, text);
    g_string_append(out, colour ? PLAIN : "");
}

static void append_place(GString *out, Place place) {
    g_autoptr(GString) text = g_string_new(place.file ? place.file : "geoloop");
    if (place.line)
        g_string_append_printf(text, ":%zu", place.line);
    if (place.record)
        g_string_append_printf(text, ", record %zu", place.record);
    append_styled(out, BOLD, text->str);
}

/* The problem in a terminal's words. Wrong usage also points to the command's help. */
static Problem word_problem(const void *context, Problem problem) {
    const Call *call = context;
    Wording wording = command_wording(call);
    problem.what = message_word(problem.what, &wording, call->arena);
    problem.remedy = message_word_remedy(problem.remedy, &wording, call->arena);
    if (problem.rule == RULE_USAGE)
        problem.remedy = g_strchug(
            arena_printf(call->arena, "%s See `geoloop %s%s--help`.", problem.remedy,
                         call->command ? call->command->name : "", call->command ? " " : ""));
    return problem;
}

static void append_problem(GString *out, const Call *call, const Problem *problem) {
    Problem worded = word_problem(call, *problem);
    bool warning = rule_gravity(problem->rule) == GRAVITY_WARNING;
    const char *pointer = problem->place.pointer;
    g_autofree char *label =
        g_strdup_printf(" [%s]%s%s", rule_id(problem->rule), pointer && *pointer ? " at " : "",
                        pointer ? pointer : "");
    append_place(out, problem->place);
    g_string_append(out, ": ");
    append_styled(out, warning ? YELLOW : RED, warning ? "warning" : "error");
    append_styled(out, DIM, label);
    g_string_append(out, "\n  ");
    text_append_visible(out, worded.what);
    g_string_append(out, "\n  → ");
    text_append_visible(out, worded.remedy);
    g_string_append_c(out, '\n');
}

void output_problems_so_far(Call *call) {
    if (call->json || call->problems_shown == problems_count(call->problems))
        return;
    g_autoptr(GString) out = g_string_new(is_capable_terminal(STDERR_FILENO) ? CLEAR_LINE : "");
    while (call->problems_shown < problems_count(call->problems))
        append_problem(out, call, problems_get(call->problems, call->problems_shown++));
    (void)fputs(out->str, stderr);
}

static void print_problems(const Call *call) {
    const Problems *problems = call->problems;
    const char *refusal = call->command ? call->command->refusal : NULL;
    if (call->command && call->command->partial_refusal && call->op && call->op->result)
        refusal = call->command->partial_refusal;
    g_autoptr(GString) out = g_string_new("");
    size_t following = 0;
    for (size_t i = call->problems_shown; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        following += problem->follows;
        if (!problem->follows)
            append_problem(out, call, problem);
    }
    if (following)
        g_string_append_printf(out,
                               "Read line by line instead, the file has %s; --json lists them.\n",
                               COUNTED(following, "more problem"));
    if (problems_errors_dropped(problems) || problems_warnings_dropped(problems))
        g_string_append_printf(out, "Only the first %s are listed. Mend them to see the rest.\n",
                               COUNTED(PROBLEM_LINES_MAX, "faulty line"));
    if (problems_worst(problems) == GRAVITY_REFUSAL)
        g_string_append_printf(out, "%s\n", refusal ? refusal : "Refused. Nothing was written.");
    (void)fputs(out->str, stderr);
}

static void print_result(Call *call) {
    JsonWriter *json = &call->result;
    op_put_outcome(json, call->op, call->problems, word_problem, call);
    json_close_object(json);
    (void)fwrite(json->out->str, 1, json->out->len, stdout);
}

int output_finish(Call *call) {
    static const int STATUSES[] = {[GRAVITY_WARNING] = EXIT_DONE,
                                   [GRAVITY_REFUSAL] = EXIT_REFUSED,
                                   [GRAVITY_USAGE] = EXIT_USAGE,
                                   [GRAVITY_FAILURE] = EXIT_FAILED};
    if (call->json)
        print_result(call);
    /* Every failed write to standard output is caught here. A closed pipe is not an error. */
    bool lost = (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE;
    if (lost)
        fs_fail(call->problems, "write to", "standard output");
    if (!call->json || lost)
        print_problems(call);
    return STATUSES[problems_worst(call->problems)];
}
