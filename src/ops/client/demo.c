#include "ops/client/demo.h"

#include "ops/input.h"

static const Member FIELDS[] = {
    MEMBER(DemoInput, out, "out", &OUT_FOLDER_SHAPE,
           "the folder to make, numbered when it is taken (default: geoloop-demo)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(DemoInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(DemoResult, sample, "sample", &BOOL_SHAPE, "always true: all of it is invented"),
    MEMBER(DemoResult, dir, "dir", &TEXT_SHAPE, "the client's folder"),
    MEMBER(DemoResult, pages, "pages", &TEXTS_SHAPE, "the pages to open"),
};
static const Shape RESULT = {OBJECT_OF(DemoResult, MEMBERS)};

static void free_text(GString *text) {
    g_string_free(text, TRUE);
}

static bool run(OpCall *call, const void *value, void *made) {
    const DemoInput *input = value;
    DemoResult *result = made;
    const char *wanted = input->out ? input->out : "geoloop-demo";
    g_autoptr(Problems) ignored = problems_new();
    result->sample = true;
    result->dir = new_folder_check(wanted, ignored)
                      ? wanted
                      : arena_take(call->arena, fs_free_path(wanted, ""));
    result->headline = OP_OWN(call, g_string_new(""), free_text);
    for (const DemoPage *page = DEMO_PAGES; page->path; page++)
        *LIST_ADD(call->arena, result->pages) =
            arena_take(call->arena, g_build_filename(result->dir, page->path, NULL));
    return demo_make(result->dir, input->medium, result->headline, call->job);
}

const Operation OPERATION_DEMO = {
    "demo",
    "See the whole loop on invented data",
    "It makes a client with twelve monthly cycles for invented brands, with actions, a judge's "
    "opinions and checked claims, through the "
    "real filing, review, report and compare. Every output is marked as sample data.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .is_local = true,
    .run = run,
};
