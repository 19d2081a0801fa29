#include "web/http/call.h"

#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "render/run/result_view.h"
#include "web/http/caller.h"

static const char *form_name(const Member *field, const char *const *names) {
    for (; names && *names; names += 2)
        if (text_equal(names[0], field->name))
            return names[1];
    return field->name;
}

/* A browser's control for a time has no zone, and pages label it as UTC. */
static const char *with_zone(const char *typed, Arena *arena) {
    if (!g_regex_match_simple("^[0-9-]{10}T[0-9:]{5,8}$", typed, 0, 0))
        return typed;
    return arena_printf(arena, "%s%sZ", typed,
                        strlen(typed) == strlen("2026-09-10T10:00") ? ":00" : "");
}

static void set_field(OpCall *call, const Member *field, const Field *sent) {
    const Shape *shape = op_value_shape(field);
    if (shape == &FILE_SHAPE) {
        if (sent->file_name ? sent->length > 0 : !text_is_blank(sent->value))
            OP_SET(call, field->name, InputFile) =
                (InputFile){sent->file_name, sent->value, sent->length};
        return;
    }
    if (sent->file_name || text_is_blank(sent->value))
        return;
    const char *text = g_strstrip(arena_strdup(call->arena, sent->value));
    if (shape->kind == SHAPE_BOOL && !shape->nullable && !text_equal(text, "no"))
        text = "yes";
    op_set_text(call, field->name, shape->kind == SHAPE_TIME ? with_zone(text, call->arena) : text);
}

OpCall *request_prepare(WebRequest *request, const Operation *operation, const char *const *names) {
    OpCall *call = op_call_new(operation, caller_client_role(request), request->job);
    g_ptr_array_add(request->calls, call);
    request->operation = operation;
    call->is_remote = true;
    call->caller = request->caller;
    call->keys_file = request->keys_file;
    call->kept = request->handle ? &request->handle->kept : NULL;
    if (request->open_run)
        op_lend_run(call, request->open_run);
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        FOR_EACH (sent, request->fields)
            if (text_equal(sent->name, form_name(field, names)) &&
                (field->shape->kind == SHAPE_LIST || !op_given(call, field->name)))
                set_field(call, field, sent);
    return call;
}

OpCall *request_prepare_apart(WebRequest *request, const Operation *operation,
                              const char *const *names) {
    const Job *shared = request->job;
    Job *own = ARENA_NEW(request->arena, Job, 1);
    *own = job_with_problems(shared, problems_new());
    request->job = own;
    OpCall *call = request_prepare(request, operation, names);
    request->job = shared;
    OP_OWN(call, own->problems, problems_free);
    return call;
}

const void *request_call(WebRequest *request, const Operation *operation,
                         const char *const *names) {
    OpCall *call = request_prepare(request, operation, names);
    return op_run(call) ? call->result : NULL;
}

bool form_offers_field(const Member *field) {
    const Shape *shape = op_value_shape(field);
    return !op_field_is_local(field) && (shape->kind != SHAPE_OBJECT || shape == &FILE_SHAPE);
}

bool form_offers_operation(const Operation *operation) {
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        if (!field->optional && !form_offers_field(field))
            return false;
    return operation && !operation->is_local && !operation->is_for_pages &&
           !operation->spans_clients;
}

const char *form_label(const Member *field, Arena *arena) {
    static const char *const PLAIN[][2] = {
        {"at", TR_LATER("When")},
        {"basis", TR_LATER("Answers that count")},
        {"cohort", TR_LATER("Topic")},
        {"context", TR_LATER("The session")},
        {"domain", TR_LATER("Site")},
        {"lang", TR_LATER("Language")},
        {"locationMethod", TR_LATER("How you saw the country")},
        {"prompt", TR_LATER("Question")},
        {"subject", TR_LATER("Brand")},
        {"surface", TR_LATER("Engine")},
    };
    for (size_t i = 0; !field->label && i < G_N_ELEMENTS(PLAIN); i++)
        if (text_equal(PLAIN[i][0], field->name))
            return TR(PLAIN[i][1]);
    return result_view_label(field, arena);
}

static const char *in_quotes(const char *label, Arena *arena) {
    return arena_printf(arena, TR("“%s”"), label);
}

static const char *word(MessageName name, const void *operation, Arena *arena) {
    if (name.kind == MESSAGE_OPERATION) {
        const Operation *named = operation_named(name.name);
        return form_offers_operation(named) ? in_quotes(TR(named->title), arena) : NULL;
    }
    const Member *field = name.kind == MESSAGE_FIELD ? op_field(operation, name.name)
                                                     : op_field_of_member(operation, name.name);
    if (!field && name.kind == MESSAGE_MEMBER)
        return in_quotes(message_split_name(name.name, ' ', arena), arena);
    if (!field || !form_offers_field(field))
        return NULL;
    const char *label = in_quotes(form_label(field, arena), arena);
    /* A value in capitals only stands for whatever the user has. */
    bool has_value =
        name.value && !g_regex_match_simple("^[A-Z_]{3,}$", name.value, G_REGEX_RAW, 0);
    return has_value ? arena_printf(arena, TR("%s set to %s"), label, name.value) : label;
}

Wording page_wording(const Operation *operation) {
    return (Wording){word, operation};
}

void request_redirect_repeat(WebRequest *request, const char *address, const char *notice) {
    if (fs_sync_parent(run_path(request->open_run->run, RUN_PANEL), request->problems))
        request_redirect(request, address, notice);
}
