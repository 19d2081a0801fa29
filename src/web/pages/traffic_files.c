/* An import keeps all of its files or none. The page sets aside those that were refused and imports
 * the others, so that one wrong file does not cost a long upload. */
#include "base/text.h"
#include "ops/traffic/traffic.h"
#include "render/report/day_words.h"
#include "render/report/traffic_words.h"
#include "web/http/call.h"
#include "web/pages/traffic.h"
#include "web/parts/held_form.h"

#define STEP_PERIOD "traffic"

static json_t *describe_import(const WebRequest *request, const TrafficImport *import) {
    return json_pack(
        "{s:s, s:o, s:s, s:o, s:s, s:s, s:s}", "id", import->id, "file",
        template_text(import->file), "origin", traffic_origin_title(import->origin), "scope",
        template_text(import->scope), "period",
        traffic_days_text(import->from, import->to, request->arena), "day",
        day_words_with_year(import->imported_at.at, request->arena), "address",
        request_address(request, "traffic/rows?file=%s", request_escape(request, import->id)));
}

json_t *traffic_files_describe(const WebRequest *request, TrafficImports imports) {
    if (!imports.count)
        return json_null();
    json_t *each = json_array();
    for (size_t i = imports.count; i--;)
        json_array_append_new(each, describe_import(request, &imports.items[i]));
    return json_pack("{s:o}", "each", each);
}

typedef struct {
    Fields left;     /* still to be imported */
    Fields undated;  /* waiting for a period */
    bool asks_order; /* of day and month */
    Problems *refusals;
} Triage;

static const char *name_of(const Field *file) {
    return file->file_name ? file->file_name : "The upload";
}

static const char *asked_field(const Problem *problem) {
    const Member *field = op_faulty_field(&OPERATION_TRAFFIC_IMPORT, problem);
    return field && !text_equal(field->name, "files") ? field->name : NULL;
}

/* False when no error is about that file. */
static bool set_aside(Triage *triage, const Field *file, const Problems *problems, Arena *arena) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        if (rule_gravity(problem->rule) == GRAVITY_WARNING ||
            !text_equal(problem->place.file, name_of(file)))
            continue;
        triage->asks_order |= text_equal(asked_field(problem), "dateOrder");
        if (asked_field(problem))
            *LIST_ADD(arena, triage->undated) = *file;
        else
            problems_add(triage->refusals, problem->rule, problem->place, "%s\n%s", problem->what,
                         problem->remedy);
        return true;
    }
    return false;
}

/* False when the refusal is about no one file. */
static bool set_refused_aside(Triage *triage, const Problems *problems, Arena *arena) {
    Fields before = triage->left;
    triage->left = (Fields){0};
    FOR_EACH (file, before)
        if (problems_worst(problems) == GRAVITY_FAILURE ||
            !set_aside(triage, file, problems, arena))
            *LIST_ADD(arena, triage->left) = *file;
    return triage->left.count < before.count;
}

static const TrafficResult *import_sound_files(WebRequest *request, Triage *triage) {
    for (;;) {
        OpCall *call =
            request_prepare_apart(request, &OPERATION_TRAFFIC_IMPORT, FORM_NAMES("files", NULL));
        FOR_EACH (file, triage->left)
            OP_SET(call, "files", InputFile) =
                (InputFile){name_of(file), file->value, file->length};
        bool is_done = op_run(call);
        if (is_done || !set_refused_aside(triage, call->problems, request->arena)) {
            problems_copy(request->problems, call->problems);
            return is_done ? call->result : NULL;
        }
        if (!triage->left.count)
            return NULL;
    }
}

/* Only in memory, and only until it is answered. */
static json_t *hold_undated(WebRequest *request, const Triage *triage) {
    if (!triage->undated.count) {
        held_form_drop(request, STEP_PERIOD);
        return json_null();
    }
    const char *action = held_form_address(request, "traffic");
    held_form_keep(request, STEP_PERIOD, triage->undated);
    return json_pack(
        "{s:s, s:o, s:b}", "action", action, "names",
        held_form_describe_files(&(WebRequest){.arena = request->arena, .fields = triage->undated}),
        "asksOrder", triage->asks_order || request_text(request, "dateOrder"));
}

static json_t *describe_taken(const WebRequest *request, const TrafficResult *result) {
    json_t *taken = json_array();
    for (size_t i = 0; result && i < result->imports.count; i++) {
        json_t *import = describe_import(request, &result->imports.items[i].of);
        json_object_set_new(import, "isNew", json_boolean(result->imports.items[i].is_new));
        json_array_append_new(taken, import);
    }
    return taken;
}

/* An unpacked download is several files, and its import is named after one of them. */
static json_t *describe_parts(const WebRequest *request, Fields files,
                              const TrafficResult *result) {
    TextList sent = {0}, named = {0};
    if (!result)
        return json_null();
    FOR_EACH (file, files)
        *LIST_ADD(request->arena, sent) = name_of(file);
    FOR_EACH (import, result->imports)
        *LIST_ADD(request->arena, named) = import->of.file;
    g_autofree char *names = text_list_join(text_list_without(sent, named, request->arena), ", ");
    return template_text(names);
}

json_t *traffic_files_import(WebRequest *request) {
    g_autoptr(Problems) refusals = problems_new();
    Triage triage = {.refusals = refusals};
    bool is_answer = held_form_restore(request, STEP_PERIOD);
    FOR_EACH (field, request->fields)
        if (text_equal(field->name, "files") && (field->length || !text_is_blank(field->file_name)))
            *LIST_ADD(request->arena, triage.left) = *field;
    const TrafficResult *result = import_sound_files(request, &triage);
    if (!result && is_answer)
        FOR_EACH (file, triage.left)
            *LIST_ADD(request->arena, triage.undated) = *file;
    if (!result && !triage.undated.count && !problems_count(refusals))
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:o}", "taken", describe_taken(request, result), "parts",
                     describe_parts(request, triage.left, result), "refusals",
                     request_describe_problems(refusals, &OPERATION_TRAFFIC_IMPORT), "undated",
                     hold_undated(request, &triage));
}

void traffic_files_remove(WebRequest *request) {
    if (request_call(request, &OPERATION_TRAFFIC_REMOVE, FORM_NAMES("id", "remove")))
        request_redirect(request, request_address(request, "traffic"),
                         TR("The figures of that file are erased."));
}
