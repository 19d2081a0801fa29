#include "ops/client/demo.h"
#include "cli/output.h"

enum { PATH_WIDTH = 28 };

static void prepare(Call *call) {
    ((DemoInput *)call->op->input)->medium = output_medium();
}

static void say_pages(Call *call, const void *value) {
    const DemoResult *result = value;
    say_rendered(call, result->headline);
    say(call, "\nOpen these pages of sample data in a browser:\n");
    for (size_t i = 0; i < result->pages.count; i++)
        say(call, "  %s%*s%s\n", result->pages.items[i],
            (int)(PATH_WIDTH - strlen(DEMO_PAGES[i].path)), "", DEMO_PAGES[i].about);
    const char *dir = shell_word(call, result->dir);
    say(call, "To read its digest, with a newly wrong claim: geoloop digest --dir %s\n", dir);
    say(call, "To try capture, review, Reasons and Claims: geoloop serve --dir %s\n", dir);
}

const Command COMMAND_DEMO = {
    .operation = &OPERATION_DEMO,
    .example = "demo",
    .options = OPTIONS({"out", "FOLDER"}),
    .prepare = prepare,
    .say = say_pages,
};
