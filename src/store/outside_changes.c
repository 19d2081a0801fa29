#include "store/outside_changes.h"

#include "base/os/probe.h"
#include "base/text.h"

enum { CONVERTED_BYTES_MAX = 64 * 1024 * 1024 };

/* "NAME (Ada's conflicted copy).jsonl", "NAME 2.jsonl", "NAME(1).jsonl", "Copy of NAME.jsonl",
 * "NAME.sync-conflict-….jsonl", and OneDrive's "NAME-LAPTOP.jsonl". */
static bool is_named_like_copy(const char *name, const char *original) {
    const char *ending = strrchr(original, '.');
    g_autofree char *pattern =
        g_strdup_printf("^(.* )?%.*s([ (].*|[._-].*(?i:conflict).*|-[A-Z].*)?\\%s$",
                        (int)(ending - original), original, ending);
    return !text_equal(name, original) && g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

static void warn_if_copy(const Run *run, const char *name, Problems *problems) {
    FOR_EACH (file, RUN_FILES)
        if (is_named_like_copy(name, file->name))
            problems_add(
                problems, RULE_FILE_COPY, IN_FILE(run_path(run, name)),
                "This looks like a copy of %s, as file sharing makes when two computers "
                "change a run at once. Nothing in it is counted, so work may be missing.\n"
                "Keep the fuller one as %s, and move the other out of the run. Then file again "
                "whatever only the other holds.",
                file->name, file->name);
}

void run_warn_of_copies(const Run *run, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GDir) folder = g_dir_open(run->dir, 0, NULL);
    TextList names = {0};
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (strstr(name, ".json"))
            *LIST_ADD(arena, names) = arena_strdup(arena, name);
    names = text_list_sorted(names, arena);
    FOR_EACH (name, names)
        warn_if_copy(run, *name, problems);
}

static bool fits_with_line_end(const GString *bytes, const char *line_end, const char *wanted) {
    g_auto(GStrv) lines = g_regex_split_simple("\r?\n", bytes->str, G_REGEX_RAW, 0);
    g_autofree char *converted = g_strjoinv(line_end, lines);
    return text_equal(digest_of_text(converted).hex, wanted);
}

bool report_changed_line_ends(const char *path, const char *wanted, Rule rule, Problems *problems) {
    g_autoptr(GString) bytes = probe_read_file(path, CONVERTED_BYTES_MAX, problems);
    bool had_lf = bytes && fits_with_line_end(bytes, "\n", wanted);
    if (!had_lf && !(bytes && fits_with_line_end(bytes, "\r\n", wanted)))
        return false;
    problems_add(
        problems, rule, IN_FILE(path),
        "Only this file's line ends have changed: they were %s. git does that where "
        "core.autocrlf is on.\n"
        "Convert them back. With git, put the line \"* -text\" in a file " RUN_GIT_ATTRIBUTES
        " in the run, %s.",
        had_lf ? "LF" : "CRLF",
        had_lf ? "and check the run out afresh" : "and commit the original files again");
    return true;
}

bool run_report_moved(const Run *run, Problems *problems) {
    return problems_add(problems, RULE_IO, IN_FILE(run->dir),
                        "The run's folder was renamed, moved or deleted while it was in use.\n"
                        "Do this again where the run is now. All that was filed went with it.");
}
