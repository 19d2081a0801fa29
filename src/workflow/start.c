#include "workflow/start.h"

#include "base/embedded.h"

#include <string.h>

static bool add_template(NewFolder *folder, const char *name, const char *banner,
                         Problems *problems) {
    g_autofree char *source = g_strconcat("templates/", name, NULL);
    g_autofree char *text = g_strconcat(banner, embedded_text(source), NULL);
    return new_folder_add(folder, name, text, strlen(text), problems);
}

bool start_run(const char *dir, const Panel *panel, Problems *problems) {
    const char *banner =
        panel->sample ? "> **Sample data.** This run is invented, and is not a measurement.\n\n"
                      : "";
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_PRIVATE, problems);
    return folder && add_template(folder, "monthly-decision-memo.md", banner, problems) &&
           add_template(folder, "attribution-ledger.csv", "", problems) &&
           run_lay_out(folder, panel, problems) && new_folder_commit(folder, problems);
}
