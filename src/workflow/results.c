#include "workflow/results.h"

#include "base/new_folder.h"
#include "render/results_json.h"

const char *const RESULT_FORMAT_NAMES[] = {"json", "md", "html", NULL};

const char *results_stem(const Dossier *dossier) {
    return dossier->report ? "report" : dossier->comparison ? "comparison" : "trend";
}

bool results_save(const Dossier *dossier, Presentation presentation, const char *dir,
                  ResultFormat wanted, Problems *problems) {
    size_t errors = problems_errors(problems);
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, problems);
    for (ResultFormat format = 0; folder && format < FORMAT_ALL; format++) {
        if (wanted != FORMAT_ALL && wanted != format)
            continue;
        g_autoptr(GString) text = g_string_new("");
        g_autofree char *name =
            g_strjoin(".", results_stem(dossier), RESULT_FORMAT_NAMES[format], NULL);
        if (format == FORMAT_JSON)
            render_json(dossier, text);
        else
            render_page(dossier, presentation,
                        format == FORMAT_HTML ? MEDIUM_HTML : MEDIUM_MARKDOWN, text);
        /* A page reads its answers as it is written, and that can fail. */
        if (problems_errors(problems) > errors ||
            !new_folder_add(folder, name, text->str, text->len, problems))
            return false;
    }
    return folder && new_folder_commit(folder, problems);
}
