#include "workflow/demo/demo.h"
#include "cli/args.h"
#include "cli/output.h"

enum { PATH_WIDTH = 28 };

static void run(Call *call) {
    if (!args_check_folder(call, "out"))
        return;
    const char *wanted = args_text_or(call, "out", "geoloop-demo");
    g_autoptr(Problems) unheard = problems_new();
    g_autofree char *dir =
        new_folder_check(wanted, unheard) ? g_strdup(wanted) : fs_free_path(wanted, "");
    g_autoptr(GString) headline = g_string_new("");
    if (!demo_make(dir, output_medium(), headline, &call->job))
        return;
    say_rendered(call, headline);
    say(call, "\nOpen these pages of sample data in a browser:\n");
    json_put_bool(&call->result, "sample", true);
    json_put_text(&call->result, "dir", dir);
    json_open_list(&call->result, "pages");
    for (const DemoPage *page = DEMO_PAGES; page->path; page++) {
        g_autofree char *path = g_build_filename(dir, page->path, NULL);
        json_put_text(&call->result, NULL, path);
        say(call, "  %s%*s%s\n", path, (int)(PATH_WIDTH - strlen(page->path)), "", page->about);
    }
    json_close_list(&call->result);
    say(call, "To try capture and review on them: geoloop serve --dir %s\n", shell_word(call, dir));
}

const Command COMMAND_DEMO = {
    "demo",
    "See the whole loop on invented data",
    "It makes four monthly cycles and an action for invented brands, through the real filing, "
    "review, report and compare. Every output is marked as sample data.",
    "demo",
    .options = OPTIONS({"out", "FOLDER",
                        "the folder to make, numbered when it is taken (default: geoloop-demo)",
                        OPTION_PATH}),
    .run = run,
};
