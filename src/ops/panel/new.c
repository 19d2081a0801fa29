#include "base/os/fs.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/panel/panel.h"
#include "workflow/setup/panel_making.h"

typedef struct {
    InputFile questions;
    const char *out;
    const char *from;
    PanelRequest request;
} Input;

#define TEXT_FIELD(field, name, ...) \
    MEMBER(Input, request.field, name, &TEXT_SHAPE, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    MEMBER(Input, questions, "questions", &FILE_SHAPE, "the list of questions"),
    TEXT_FIELD(brand, "brand", "the client's name (needed for a first version)"),
    TEXT_FIELD(domain, "domain", "the client's site (needed for a first version)"),
    MEMBER(Input, out, "out", &OUT_FILE_SHAPE,
           "the file to make (default: panel.json, or in the run's panels/)", .optional = true),
    MEMBER(Input, from, "from", &PATH_SHAPE,
           "the panel or run of which this is the next version (default in a run, with no brand "
           "named: the run)",
           .optional = true),
    TEXT_FIELD(version, "version",
               "its version (default: BRAND-YEAR-MONTH.v1, or the next number)"),
    TEXT_FIELD(traits[TRAIT_COHORT], "cohort",
               "their topic, or the buyers who ask (default: general)"),
    TEXT_FIELD(traits[TRAIT_INTENT], "intent", "commercial or informational (default: commercial)"),
    TEXT_FIELD(traits[TRAIT_LANGUAGE], "language",
               "like en or de (default: told from the wording)"),
    TEXT_FIELD(traits[TRAIT_MARKET], "market",
               "the intended market, like US (default: unspecified)"),
    TEXT_FIELD(traits[TRAIT_KIND], "kind",
               "the kind of company that could be the answer (default: company)"),
    MEMBER(Input, request.sample, "sample", &BOOL_SHAPE,
           "mark all that is made from it as invented data", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(PanelMade, out, "out", &TEXT_SHAPE, "the file that was made", .label = "Saved as"),
    PANEL_SUMMARY_MEMBERS(PanelMade),
    MEMBER(PanelMade, assumed, "assumed", &TEXTS_SHAPE,
           "a sentence for each thing that nobody said"),
    MEMBER(PanelMade, diff, "diff", &PANEL_DIFF_OR_NULL_SHAPE,
           "what changed from the version before", .optional = true),
};
static const Shape RESULT = {OBJECT_OF(PanelMade, MEMBERS)};

/* In a run, and with no brand named, the new panel is the next version of the run's. */
static bool run(OpCall *call, const void *given, void *filled) {
    const Input *input = given;
    PanelMade *result = filled;
    if (!op_open(call, (TextList){0}))
        return false;
    call->panel = NULL;
    PanelRequest request = input->request;
    result->from = input->from ? input->from : call->run && !request.brand ? call->run->dir : NULL;
    result->out = input->out || call->run ? op_output_path(call, input->out, "panels", ".json")
                                          : "panel.json";
    if (result->from)
        request.parent = OP_OWN(call, panel_load(result->from, call->problems), panel_free);
    const InputFile *file = op_read_file(call, &input->questions, JSON_BYTES_MAX);
    if (!file || (result->from && !request.parent))
        return false;

    if (call->run && !request.brand && !input->from)
        request.roster = OP_OWN(call, run_read_roster(call->run, call->problems), roster_free);
    request.bytes = file->bytes;
    request.length = file->length;
    request.file = file->name;
    const Panel *panel = call->panel =
        OP_OWN(call, panel_make(&request, &result->assumed, call->arena, call->job), panel_free);
    if (!panel ||
        !fs_publish_bytes(result->out, FS_CREATE, panel->bytes, panel->length, call->problems))
        return false;
    result->assumed = text_list_distinct(result->assumed, call->arena);
    result->panel = panel_summary(panel, request.parent, call->arena);
    result->diff = request.parent ? &result->panel.diff : NULL;
    return true;
}

const Operation OPERATION_PANEL_NEW = {
    "panel.new",
    "Make a panel from a list of questions",
    "The file has one question a line, or is a table (.xlsx, CSV or Markdown) with a column "
    "\"question\" and any of id, topic, intent, language, market, kind, persona, funnel stage and "
    "tags. What it leaves out can be given for all its questions. A question that names the brand "
    "becomes an identity control.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .run = run,
};
