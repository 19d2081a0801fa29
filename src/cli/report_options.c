#include "cli/report_options.h"

#include "base/encoding.h"
#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"

enum { LOGO_BYTES_MAX = 500 * 1000, NOTES_BYTES_MAX = 20 * 1000 };

const char *const LABEL_BASES[] = {"reviewed", "suggested", NULL};

static ResultFormat format_of(const Call *call) {
    return args_choice(call, "format", FORMAT_ALL);
}

ResultsOptions report_options_results(const Call *call) {
    return (ResultsOptions){args_choice(call, "basis", BASIS_REVIEWED), args_text(call, "subject"),
                            args_has(call, "pair-unchanged"), format_of(call) == FORMAT_JSON};
}

static const char *picture_type(const GString *bytes) {
    static const char *const SHOWN[] = {"png", "jpg", "gif", "webp", NULL};
    const char *ending = evidence_picture_ending(bytes->str, bytes->len);
    if (ending)
        return !g_strv_contains(SHOWN, ending) ? NULL : text_equal(ending, "jpg") ? "jpeg" : ending;
    return strstr(bytes->str, "<svg") && !strstr(bytes->str, "<html") ? "svg+xml" : NULL;
}

static const char *read_logo(Call *call, const char *path) {
    g_autoptr(GString) bytes = fs_read_file(path, LOGO_BYTES_MAX, call->problems);
    const char *type = bytes ? picture_type(bytes) : NULL;
    if (bytes && !type)
        problems_add(call->problems, RULE_ENCODING, IN_FILE(fs_display_name(path)),
                     "The logo is not a picture that every browser shows.\nSave it as PNG, JPEG, "
                     "GIF, WebP or SVG.");
    g_autofree char *encoded =
        type ? g_base64_encode((const guchar *)bytes->str, bytes->len) : NULL;
    return type ? arena_printf(call->arena, "data:image/%s;base64,%s", type, encoded) : NULL;
}

/* A mistyped file name must not end up on a client's page. */
static bool names_file(const char *typed) {
    return fs_is_stdin(typed) || fs_exists(typed) ||
           g_regex_match_simple("^\\S*/\\S*$|\\.(md|markdown|txt|rtf|docx?|odt)$", typed,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const char *read_notes(Call *call, const char *typed) {
    g_autoptr(GString) bytes =
        names_file(typed) ? fs_read_file(typed, NOTES_BYTES_MAX, call->problems)
                          : g_string_new_len(typed, (gssize)strnlen(typed, NOTES_BYTES_MAX + 1));
    g_autoptr(GString) text =
        bytes && bytes->len <= NOTES_BYTES_MAX && !g_str_has_prefix(bytes->str, "{\\rtf")
            ? encoding_decode_text(bytes->str, bytes->len)
            : NULL;
    if (bytes && !text)
        problems_add(call->problems, RULE_ENCODING, NOWHERE,
                     "The notes %s are not plain text of at most 20 KB.\nSave them as a text or "
                     "Markdown file.",
                     QUOTE(typed));
    return text && !text_is_blank(text->str) ? arena_strdup(call->arena, text->str) : NULL;
}

bool report_options_presentation(Call *call, Presentation *presentation) {
    *presentation =
        (Presentation){args_choice(call, "lang", LANGUAGE_ENGLISH), args_text(call, "title"),
                       args_has(call, "logo") ? read_logo(call, args_text(call, "logo")) : NULL,
                       args_has(call, "notes") ? read_notes(call, args_text(call, "notes")) : NULL,
                       args_has(call, "public")};
    return !problems_errors(call->problems);
}

const char *report_options_folder(Call *call, const char *default_parent) {
    const char *dir =
        args_check_folder(call, "out") ? context_output(call, default_parent, "") : NULL;
    return dir && new_folder_check(dir, call->problems) ? dir : NULL;
}

bool report_options_read(Call *call, const char *default_parent, ReportOptions *report_options) {
    report_options->dir = report_options_folder(call, default_parent);
    return report_options->dir && report_options_presentation(call, &report_options->presentation);
}

static void name_files(Call *call, const char *dir, const char *stem) {
    say(call, "\nWrote:\n");
    json_put_text(&call->result, "out", dir);
    json_open_list(&call->result, "files");
    for (int format = FORMAT_HTML; format >= FORMAT_JSON; format--) {
        if (format_of(call) != FORMAT_ALL && (int)format_of(call) != format)
            continue;
        g_autofree char *name = g_strjoin(".", stem, RESULT_FORMAT_NAMES[format], NULL);
        g_autofree char *path = g_build_filename(dir, name, NULL);
        json_put_text(&call->result, NULL, path);
        say(call, "  %s\n", path);
    }
    json_close_list(&call->result);
}

static void advise(const Call *call, const Results *results) {
    TextList names = {0};
    for (size_t i = 0; call->run && i < MIN(results->names.found.count, 5); i++)
        *LIST_ADD(call->arena, names) = results->names.found.items[i]->text;
    if (names.count)
        say(call, "Often listed, and not tracked: %s. See `geoloop subject add`.\n",
            arena_take(call->arena, text_list_join(names, ", ")));
    if (!results->client_id && results->citations && results->citations->answers)
        say(call, "To set one subject against the others, name it with --subject ID.\n");
}

void report_options_save(Call *call, const ReportOptions *report_options, ResultsOwner *owner) {
    g_autoptr(ResultsOwner) owned G_GNUC_UNUSED = owner;
    if (!owner || !results_save(&owner->results, report_options->presentation, report_options->dir,
                                format_of(call), call->problems))
        return;
    g_autoptr(GString) headline = g_string_new("");
    if (!call->json)
        render_page(&owner->results, report_options->presentation, output_medium(), headline);
    say_rendered(call, headline);
    name_files(call, report_options->dir, results_stem(&owner->results));
    advise(call, &owner->results);
}
