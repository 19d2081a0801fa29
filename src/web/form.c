#include "web/form.h"

#include "base/text.h"

enum { BUFFER_SIZE = 64 * 1024 };

struct Form {
    struct MHD_PostProcessor *processor;
    Arena *arena;
    Fields fields;
    GString *value; /* of the last field, so far */
    bool malformed;
};

/* Browsers send every line break as CRLF. */
static const char *clean_text(const char *bytes, size_t length, Arena *arena) {
    char *text = arena_take(arena, g_utf8_make_valid(bytes, (gssize)length));
    char *end = text;
    for (const char *at = text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *end++ = *at;
    *end = '\0';
    return text;
}

static void set_value(Field *field, const char *bytes, size_t length, Arena *arena) {
    field->value =
        field->file_name ? arena_strndup(arena, bytes, length) : clean_text(bytes, length, arena);
    field->length = field->file_name ? length : strlen(field->value);
}

static void close_field(Form *form) {
    if (form->fields.count)
        set_value(&form->fields.items[form->fields.count - 1], form->value->str, form->value->len,
                  form->arena);
    g_string_truncate(form->value, 0);
}

static enum MHD_Result take_piece(void *context, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                  const char *name, const char *file_name,
                                  G_GNUC_UNUSED const char *type,
                                  G_GNUC_UNUSED const char *encoding, const char *bytes,
                                  uint64_t offset, size_t length) {
    Form *form = context;
    if (!name || form->fields.count == FORM_FIELDS_MAX)
        return MHD_NO;
    /* A value that starts at the edge of a buffer is announced twice, the first time empty. */
    bool continues = form->fields.count && offset == form->value->len && (offset || length) &&
                     text_equal(form->fields.items[form->fields.count - 1].name, name);
    if (!continues) {
        close_field(form);
        *LIST_ADD(form->arena, form->fields) = (Field){
            clean_text(name, strlen(name), form->arena),
            .file_name = file_name ? clean_text(file_name, strlen(file_name), form->arena) : NULL};
    }
    g_string_append_len(form->value, bytes ? bytes : "", (gssize)length);
    return MHD_YES;
}

Form *form_new(struct MHD_Connection *connection, Arena *arena) {
    Form *form = ARENA_NEW(arena, Form, 1);
    form->processor = MHD_create_post_processor(connection, BUFFER_SIZE, take_piece, form);
    if (!form->processor)
        return NULL;
    form->arena = arena;
    form->value = g_string_new("");
    return form;
}

void form_add(Form *form, const char *bytes, size_t length) {
    form->malformed =
        form->malformed || MHD_post_process(form->processor, bytes, length) != MHD_YES;
}

bool form_finish(Form *form, Fields *fields) {
    bool whole = MHD_destroy_post_processor(form->processor) == MHD_YES && !form->malformed;
    close_field(form);
    g_string_free(form->value, TRUE);
    *fields = form->fields;
    return whole && fields->count > 0;
}

typedef struct {
    Fields *fields;
    Arena *arena;
} Gathering;

static enum MHD_Result take_value(void *context, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                  const char *name, const char *value) {
    const Gathering *gathering = context;
    Field *field = LIST_ADD(gathering->arena, *gathering->fields);
    field->name = clean_text(name, strlen(name), gathering->arena);
    set_value(field, value ? value : "", value ? strlen(value) : 0, gathering->arena);
    return MHD_YES;
}

void form_add_values(struct MHD_Connection *connection, enum MHD_ValueKind kind, Fields *fields,
                     Arena *arena) {
    MHD_get_connection_values(connection, kind, take_value, &(Gathering){fields, arena});
}
