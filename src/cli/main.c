#include "cli/args.h"
#include "cli/help.h"
#include "cli/output.h"

#include <signal.h>

/* Whether `flag` stands among the words, before any "--". */
static bool has_flag(TextList words, const char *flag) {
    FOR_EACH (word, words)
        if (text_equal(*word, flag) || text_equal(*word, "--"))
            return text_equal(*word, flag);
    return false;
}

static void show_help(TextList words, Call *call) {
    call->json = false;
    bool one_word = words.count < 2 || words.items[1][0] == '-';
    if (words.count == 0 || words.items[0][0] == '-')
        help_overview(call, has_flag(words, "--all") ? "" : NULL);
    else if (one_word && args_is_family(words.items[0]))
        help_overview(call, arena_printf(call->arena, "%s ", words.items[0]));
    else if ((call->command = args_find_command(&words, call)))
        help_command(call);
}

static void run_command(TextList words, Call *call) {
    int64_t threads = 0;
    call->command = args_find_command(&words, call);
    if (!call->command || !args_parse(words, call) ||
        !args_number(call, "threads", 1, 1024, &threads))
        return;
    call->job.threads = (unsigned)threads;
    call->command->run(call);
}

static void dispatch(TextList words, Call *call) {
    if (words.count > 0 && text_equal(words.items[0], "help")) {
        show_help((TextList){words.items + 1, words.count - 1}, call);
    } else if (words.count == 0 || has_flag(words, "--help") || has_flag(words, "-h")) {
        show_help(words, call);
    } else if (text_equal(words.items[0], "--version")) {
        say(call, "geoloop " GEOLOOP_VERSION "\n");
        json_put_text(&call->result, "version", GEOLOOP_VERSION);
    } else if (words.items[0][0] == '-') {
        args_refuse(
            call, "%s is not a command.\n%sPut the command first, and its options after it. ",
            QUOTE(words.items[0]),
            DID_YOU_MEAN(words.items[0], ((TextList){(const char *[]){"--help", "--version"}, 2})));
    } else {
        run_command(words, call);
    }
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit is a failed write, to be undone and reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    TextList words = {(const char **)argv + 1, (size_t)argc - 1};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) result = g_string_new("");
    Call call = {.program = argv[0],
                 .job = {problems, time_now(), .progress = output_progress},
                 .problems = problems,
                 .arena = arena,
                 .json = has_flag(words, "--json"),
                 .result = json_writer(result, JSON_ONE_LINE)};
    json_open_object(&call.result, NULL);
    dispatch(words, &call);
    int status = output_finish(&call);
    op_call_free(call.op);
    return status;
}
