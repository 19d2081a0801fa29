#include "workflow/results.h"

#include "base/new_folder.h"
#include "render/pages.h"
#include "render/results_json.h"

const char *const RESULT_FORMAT_NAMES[] = {"json", "md", "html", NULL};

typedef void (*Render)(const void *result, ResultFormat format, GString *out);

static Medium medium_of(ResultFormat format) {
    return format == FORMAT_HTML ? MEDIUM_HTML : MEDIUM_MARKDOWN;
}

static void render_report(const void *report, ResultFormat format, GString *out) {
    if (format == FORMAT_JSON)
        render_report_json(report, out);
    else
        render_report_page(report, medium_of(format), out);
}

static void render_comparison(const void *comparison, ResultFormat format, GString *out) {
    if (format == FORMAT_JSON)
        render_comparison_json(comparison, out);
    else
        render_comparison_page(comparison, medium_of(format), out);
}

static bool save(const void *result, Render render, const char *stem, const char *dir,
                 ResultFormat wanted, Problems *problems) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, problems);
    if (!folder)
        return false;
    for (ResultFormat format = 0; format < FORMAT_ALL; format++) {
        if (wanted != FORMAT_ALL && wanted != format)
            continue;
        g_autoptr(GString) text = g_string_new("");
        g_autofree char *name = g_strjoin(".", stem, RESULT_FORMAT_NAMES[format], NULL);
        render(result, format, text);
        if (!new_folder_add(folder, name, text->str, text->len, problems))
            return false;
    }
    return new_folder_commit(folder, problems);
}

bool results_save_report(const Report *report, const char *dir, ResultFormat format,
                         Problems *problems) {
    return save(report, render_report, "report", dir, format, problems);
}

bool results_save_comparison(const Comparison *comparison, const char *dir, ResultFormat format,
                             Problems *problems) {
    return save(comparison, render_comparison, "comparison", dir, format, problems);
}
