#include "cli/report_options.h"

#include "cli/args.h"
#include "cli/output.h"
#include "ops/results/results.h"

/* A mistyped file name must not end up on a client's page. */
static bool names_file(const char *typed) {
    return fs_is_stdin(typed) || fs_exists(typed) ||
           g_regex_match_simple("^\\S*/\\S*$|\\.(md|markdown|txt|rtf|docx?|odt)$", typed,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

void report_options_prepare(Call *call) {
    const char *notes = args_text(call, "notes");
    if (notes && names_file(notes))
        op_set_text(call->op, "notes", notes);
    else if (notes)
        OP_SET(call->op, "notes", InputFile) = (InputFile){.bytes = notes, strlen(notes)};
}

static void advise(const Call *call, const Results *results) {
    TextList names = {0};
    for (size_t i = 0; call->op->run && i < MIN(results->names.found.count, 5); i++)
        *LIST_ADD(call->arena, names) = results->names.found.items[i]->text;
    if (names.count)
        say(call, "Often listed, and not tracked: %s. See `geoloop subject add`.\n",
            arena_take(call->arena, text_list_join(names, ", ")));
    if (!results->client_id && results->citations && results->citations->answers)
        say(call, "To set one subject against the others, name it with --subject ID.\n");
}

void report_options_say(Call *call, const void *result) {
    const SavedResults *saved = result;
    if (call->json)
        return;
    g_autoptr(GString) headline = g_string_new("");
    render_page(&saved->owner->results, saved->presentation, output_medium(), headline);
    say_rendered(call, headline);
    say(call, "\nWrote:\n");
    FOR_EACH (path, saved->files)
        say(call, "  %s\n", *path);
    advise(call, &saved->owner->results);
}
