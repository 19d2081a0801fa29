#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/records/records.h"

typedef struct {
    const char *prompt;
    const char *out;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, prompt, "prompt", &TEXT_SHAPE, "the id of a question in the panel",
           .label = "Question"),
    MEMBER(Input, out, "out", &PATH_SHAPE,
           "the file to make, or - to print it (default: in the run)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(DraftResult, draft, "draft", &JSON_SHAPE, "the record, if it was not saved",
           .optional = true),
    MEMBER(DraftResult, out, "out", &TEXT_SHAPE, "the file that it was saved in", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(DraftResult, MEMBERS)};

static bool save(const json_t *draft, const char *out, Problems *problems) {
    g_autofree char *json = json_dumps(draft, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return fs_publish_bytes(out, FS_CREATE, text, strlen(text), problems);
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    DraftResult *result = value;
    if (input->out && g_str_has_suffix(input->out, "/"))
        return op_refuse(call, "out",
                         NAME_FIELD("out") " is %s, which names a folder.\nAdd the file's name.",
                         QUOTE(input->out));
    if (!op_open(call, PATHS(input->out)))
        return false;
    Check check = {call->problems, AT_FIELD("prompt"), call->arena};
    const Prompt *prompt =
        panel_check_prompt(call->panel, input->prompt, RULE_PANEL_MISMATCH, NULL, &check);
    if (!prompt)
        return false;
    g_autoptr(json_t) draft = observation_draft(call->panel, prompt);
    /* A remote caller could not open a file that was saved here. */
    if (input->out ? fs_is_stdin(input->out) : !call->run || call->is_remote) {
        result->draft = arena_take(call->arena, json_dumps(draft, JSON_COMPACT));
        return true;
    }
    result->out = op_output_path(call, input->out, "drafts", ".json");
    return save(draft, result->out, call->problems);
}

const Operation OPERATION_DRAFT = {
    "draft",
    "Write a record to fill in by hand",
    "It holds what the panel knows, and null for all that must be observed, so it does not "
    "validate until you have completed it.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .writes = true,
    .run = run,
};
