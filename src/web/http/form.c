#include "web/http/form.h"

#include "base/text.h"

struct Form {
    const char *type;
    GString *body;
    Arena *arena;
};

Form *form_new(struct MHD_Connection *connection, Arena *arena) {
    const char *type = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type");
    if (!form_body_is_known(type))
        return NULL;
    Form *form = ARENA_NEW(arena, Form, 1);
    *form = (Form){arena_strdup(arena, type), g_string_new(""), arena};
    return form;
}

void form_add(Form *form, const char *bytes, size_t length) {
    g_string_append_len(form->body, bytes, (gssize)length);
}

bool form_finish(Form *form, Fields *fields) {
    g_autoptr(GString) body = form->body;
    return form_body_read(form->type, body->str, body->len, fields, form->arena);
}

typedef struct {
    Fields *fields;
    Arena *arena;
} FieldTarget;

static enum MHD_Result take_value(void *context, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                  const char *name, const char *value) {
    const FieldTarget *target = context;
    *LIST_ADD(target->arena, *target->fields) =
        form_text_field(name, value ? value : "", value ? strlen(value) : 0, target->arena);
    return MHD_YES;
}

void form_add_values(struct MHD_Connection *connection, enum MHD_ValueKind kind, Fields *fields,
                     Arena *arena) {
    MHD_get_connection_values(connection, kind, take_value, &(FieldTarget){fields, arena});
}
