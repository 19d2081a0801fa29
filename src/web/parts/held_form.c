#include "web/parts/held_form.h"

#include "base/text.h"

#include <pthread.h>

enum { FORMS_MAX = 500, BYTES_MAX = 256 * 1024 * 1024 };

typedef struct {
    const char *key;
    Fields fields;
    const char *digest;
    size_t bytes;
    Arena *arena;
} HeldForm;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GQueue forms = G_QUEUE_INIT; /* the oldest first */
static size_t bytes_held;

static const char *draft_id(WebRequest *request) {
    const char *id = request_text(request, "draft");
    if (id && g_uuid_string_is_valid(id))
        return id;
    id = arena_take(request->arena, g_uuid_string_random());
    Fields fields = {0};
    *LIST_ADD(request->arena, fields) = (Field){"draft", id, strlen(id)};
    FOR_EACH (field, request->fields)
        *LIST_ADD(request->arena, fields) = *field;
    request->fields = fields;
    return id;
}

const char *held_form_address(WebRequest *request, const char *page) {
    return request_address(request, "%s?draft=%s", page, draft_id(request));
}

static const char *key_of(WebRequest *request, const char *step) {
    return arena_printf(request->arena, "%s\n%s\n%s", held_form_address(request, ""),
                        request->person ? request->person : "", step);
}

static HeldForm *find(const char *key) {
    for (GList *link = forms.head; link; link = link->next)
        if (text_equal(((HeldForm *)link->data)->key, key))
            return link->data;
    return NULL;
}

static void drop(HeldForm *form) {
    if (!form)
        return;
    g_queue_remove(&forms, form);
    bytes_held -= form->bytes;
    arena_free(form->arena);
}

static Field copy_field(const Field *field, Arena *arena) {
    return (Field){arena_strdup(arena, field->name),
                   arena_strndup(arena, field->value, field->length), field->length,
                   arena_strdup(arena, field->file_name)};
}

static bool is_upload(const Field *field) {
    return field->file_name && field->length;
}

static bool has_upload(Fields fields) {
    FOR_EACH (field, fields)
        if (is_upload(field))
            return true;
    return false;
}

/* The others steer one request, or are a file picker that was left empty. */
static bool is_content(const Field *field) {
    static const char *const STEERING[] = {"do", "draft", "forget", "job", NULL};
    return field->file_name ? is_upload(field)
                            : !text_list_has(text_list_from(STEERING), field->name);
}

static void add_field(HeldForm *form, const Field *field) {
    *LIST_ADD(form->arena, form->fields) = copy_field(field, form->arena);
    form->bytes += sizeof *field + strlen(field->name) + field->length;
}

/* Of the typed fields that are not blank, or else of the uploads. */
static void digest_fields(GChecksum *digest, Fields fields, bool uploads) {
    FOR_EACH (field, fields)
        if (field->length && is_upload(field) == uploads) {
            g_checksum_update(digest, (const guchar *)field->name, -1);
            g_checksum_update(digest, (const guchar *)field->value, (gssize)field->length + 1);
        }
}

static const char *digest_of(Fields fields, Arena *arena) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_fields(digest, fields, false);
    digest_fields(digest, fields, true);
    return arena_strdup(arena, g_checksum_get_string(digest));
}

bool held_form_keep(WebRequest *request, const char *step, Fields fields) {
    Arena *arena = arena_new();
    HeldForm *form = ARENA_NEW(arena, HeldForm, 1);
    *form = (HeldForm){arena_strdup(arena, key_of(request, step)), .arena = arena};
    FOR_EACH (field, fields)
        if (is_content(field))
            add_field(form, field);
    pthread_mutex_lock(&lock);
    HeldForm *before = find(form->key);
    if (before && !has_upload(fields) && !request_text(request, "forget"))
        FOR_EACH (field, before->fields)
            if (is_upload(field))
                add_field(form, field);
    form->digest = digest_of(form->fields, arena);
    bool is_changed = !before || !text_equal(before->digest, form->digest);
    drop(before);
    bytes_held += form->bytes;
    while (forms.length && (forms.length >= FORMS_MAX || bytes_held > BYTES_MAX))
        drop(g_queue_peek_head(&forms));
    g_queue_push_tail(&forms, form);
    pthread_mutex_unlock(&lock);
    return is_changed;
}

bool held_form_restore(WebRequest *request, const char *step) {
    const char *key = key_of(request, step);
    const WebRequest sent = *request;
    bool wants_uploads = !has_upload(request->fields);
    pthread_mutex_lock(&lock);
    const HeldForm *form = find(key);
    if (form)
        FOR_EACH (field, form->fields)
            if (field->file_name ? wants_uploads : !request_field(&sent, field->name))
                *LIST_ADD(request->arena, request->fields) = copy_field(field, request->arena);
    pthread_mutex_unlock(&lock);
    return form != NULL;
}

const char *held_form_text(WebRequest *request, const char *step, const char *name) {
    const char *key = key_of(request, step), *value = NULL;
    pthread_mutex_lock(&lock);
    const HeldForm *form = find(key);
    if (form)
        FOR_EACH (field, form->fields)
            if (text_equal(field->name, name))
                value = arena_strdup(request->arena, field->value);
    pthread_mutex_unlock(&lock);
    return value;
}

void held_form_drop(WebRequest *request, const char *step) {
    const char *key = key_of(request, step);
    pthread_mutex_lock(&lock);
    drop(find(key));
    pthread_mutex_unlock(&lock);
}

json_t *held_form_describe_files(const WebRequest *request) {
    TextList names = {0};
    FOR_EACH (field, request->fields)
        if (is_upload(field))
            *LIST_ADD(request->arena, names) = field->file_name;
    g_autofree char *joined = names.count ? text_list_join(names, ", ") : NULL;
    return template_text(joined);
}
