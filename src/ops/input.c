#include "ops/input.h"

#include "base/os/fs.h"
#include "base/text.h"
#include "base/typed_count.h"
#include "model/typed_address.h"
#include "store/journal.h"

static const Member FILE_MEMBERS[] = {
    MEMBER(InputFile, name, "name", &TEXT_OR_NULL_SHAPE, "the file's name", .optional = true),
    MEMBER(InputFile, bytes, "text", &TEXT_SHAPE, "what it holds"),
};
const Shape FILE_SHAPE = {OBJECT_OF(InputFile, FILE_MEMBERS)};
const Shape FILES_SHAPE = {SHAPE_LIST, .items = &FILE_SHAPE};

const Shape PATH_SHAPE = {SHAPE_TEXT, .is_path = true};
const Shape PATHS_SHAPE = {SHAPE_LIST, .items = &PATH_SHAPE};
const Shape OUT_FILE_SHAPE = {SHAPE_TEXT, .is_path = true};
const Shape OUT_FOLDER_SHAPE = {SHAPE_TEXT, .is_path = true};

OpFields op_fields(const Operation *operation) {
    const Shape *input = operation ? operation->input : NULL;
    return input ? (OpFields){input->members, input->member_count} : (OpFields){0};
}

const Member *op_field(const Operation *operation, const char *name) {
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        if (text_equal(field->name, name))
            return field;
    return NULL;
}

const Member *op_field_of_member(const Operation *operation, const char *member) {
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        if (member && text_equal(field->record_member, member))
            return field;
    return op_field(operation, member);
}

const Shape *op_value_shape(const Member *field) {
    return field->shape->kind == SHAPE_LIST ? field->shape->items : field->shape;
}

bool op_field_is_local(const Member *field) {
    return field->is_local || op_value_shape(field)->is_path;
}

/* A name that the operation lacks is a slip of the program, and not of its user. */
static const Member *known_field(const OpCall *call, const char *name) {
    const Member *field = op_field(call->operation, name);
    g_assert(field);
    return field;
}

static uint64_t bit_of(const OpCall *call, const Member *field) {
    return UINT64_C(1) << (field - call->operation->input->members);
}

bool op_given(const OpCall *call, const char *name) {
    return call->given & bit_of(call, known_field(call, name));
}

void *op_set(OpCall *call, const char *name) {
    const Member *field = known_field(call, name);
    void *value = (char *)call->input + field->offset;
    bool is_first = !op_given(call, name);
    call->given |= bit_of(call, field);
    if (field->shape->kind != SHAPE_LIST)
        return value;
    TextList list = {0};
    size_t size = shape_size(field->shape->items);
    if (!is_first)
        memcpy(&list, value, sizeof list);
    list.items = list_make_room(call->arena, list.items, list.count++, size);
    memcpy(value, &list, sizeof list);
    return (char *)list.items + (list.count - 1) * size;
}

static bool refuse_value(OpCall *call, const Member *field, const char *text, const char *remedy) {
    return op_refuse(call, field->name, NAME_FIELD("%s") " cannot be %s.\n%s", field->name,
                     QUOTE(text), remedy);
}

static bool read_text(OpCall *call, const Member *field, const char *text, const char **out) {
    const TextForm *form = op_value_shape(field)->form;
    *out = arena_strdup(call->arena, text);
    if (op_value_shape(field) == &TYPED_ADDRESS_SHAPE)
        *out = typed_address_complete(*out, call->arena);
    return !form || form->accepts(text) ||
           problems_add(call->problems, form->rule, AT_FIELD(field->name),
                        NAME_FIELD("%s") " is %s, which is not %s.\n%s", field->name,
                        form->secret ? "set to something" : QUOTE(text), form->description,
                        form->remedy);
}

bool op_check_output(OpCall *call, const char *name, const Shape *shape, const char *path) {
    bool is_file = shape == &OUT_FILE_SHAPE;
    if (is_file && g_str_has_suffix(path, "/"))
        return op_refuse(call, name,
                         NAME_FIELD("%s") " is %s, which names a folder.\nAdd the file's name.",
                         name, QUOTE(path));
    if ((is_file || shape == &OUT_FOLDER_SHAPE) && fs_is_stdin(path))
        return op_refuse(call, name,
                         NAME_FIELD("%s") " is \"-\", but must be a %s.\nGive its name.", name,
                         is_file ? "file" : "folder");
    return true;
}

static bool read_choice(OpCall *call, const Member *field, const char *const *choices,
                        const char *text, int *out) {
    for (*out = 0; choices[*out]; ++*out)
        if (text_equal(choices[*out], text))
            return true;
    g_autofree char *names = text_list_join(text_list_from(choices), ", ");
    *out = 0;
    return op_refuse(call, field->name, NAME_FIELD("%s") " cannot be %s.\n%sGive one of %s.",
                     field->name, QUOTE(text), DID_YOU_MEAN(text, text_list_from(choices)), names);
}

static bool read_bool(OpCall *call, const Member *field, const char *text, void *out) {
    int truth = 0;
    if (!read_choice(call, field, NO_YES, text, &truth))
        return false;
    if (op_value_shape(field)->nullable)
        *(Maybe *)out = MAYBE_FROM(truth);
    else
        *(bool *)out = truth;
    return true;
}

static bool read_count(OpCall *call, const Member *field, const char *text, int64_t *out) {
    const Shape *shape = op_value_shape(field);
    int64_t least = shape_least(shape), most = shape->most ? (int64_t)shape->most : INT32_MAX;
    return typed_count_parse(text, least, most, out) ||
           refuse_value(call, field, text,
                        arena_printf(call->arena, "Give a whole number from %s to %s.",
                                     NUMBER((size_t)least), NUMBER((size_t)most)));
}

/* It takes a decimal comma, and a closing percent sign where the most is 100. */
static bool read_number(OpCall *call, const Member *field, const char *text, double *out) {
    size_t most = op_value_shape(field)->most;
    char *typed = g_strdelimit(arena_strdup(call->arena, text), ",", '.');
    char *end = NULL;
    *out = g_ascii_strtod(typed, &end);
    bool is_whole = end > typed && (!*end || (most == 100 && text_equal(g_strchug(end), "%")));
    return (is_whole && *out >= 0 && *out <= (double)most) ||
           refuse_value(call, field, text,
                        arena_printf(call->arena, "Give a number from 0 to %zu.", most));
}

static bool read_time(OpCall *call, const Member *field, const char *text, Moment *out) {
    Micros at = call->job->now;
    if (!text_equal(text, "now") && !time_parse(text, &at))
        return problems_add(call->problems, RULE_TIMESTAMP, AT_FIELD(field->name),
                            NAME_FIELD("%s") " is %s, which is not a real date and time with a "
                                             "zone.\nWrite it like 2026-09-10T10:00:00Z or "
                                             "2026-09-10T12:00:00+02:00, or as now.",
                            field->name, QUOTE(text));
    *out = moment_from(at, call->arena);
    return true;
}

static bool read_json(OpCall *call, const Member *field, const char *text, const char **out) {
    g_autoptr(json_t) object = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    if (!json_is_object(object))
        return op_refuse(call, field->name, NAME_FIELD("%s") " is not a JSON object.\nGive %s.",
                         field->name, field->help);
    *out = arena_take(call->arena, json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15)));
    return true;
}

static bool read_object(OpCall *call, const Member *field, const char *text, void *out) {
    const Shape *shape = op_value_shape(field);
    if (shape == &FILE_SHAPE) {
        const char *path = arena_strdup(call->arena, text);
        *(InputFile *)out = (InputFile){fs_display_name(path), .path = path};
        return !call->is_remote || refuse_value(call, field, text, "Choose a file to send.");
    }
    Check check = {call->problems, AT_FIELD(field->name), call->arena};
    const void *object = shape_read_file(shape, text, strlen(text), &check);
    return object && memcpy(out, object, shape_size(shape));
}

bool op_set_text(OpCall *call, const char *name, const char *text) {
    const Member *field = known_field(call, name);
    const Shape *shape = op_value_shape(field);
    void *out = op_set(call, name);
    switch (shape->kind) {
    case SHAPE_TEXT:
        return read_text(call, field, text, out) && op_check_output(call, name, shape, text);
    case SHAPE_CHOICE:
        return read_choice(call, field, shape->choices, text, out);
    case SHAPE_BOOL:
        return read_bool(call, field, text, out);
    case SHAPE_COUNT:
        return read_count(call, field, text, out);
    case SHAPE_NUMBER:
        return read_number(call, field, text, out);
    case SHAPE_TIME:
        return read_time(call, field, text, out);
    case SHAPE_JSON:
        return read_json(call, field, text, out);
    case SHAPE_OBJECT:
    case SHAPE_LIST:
        break;
    }
    return read_object(call, field, text, out);
}

bool op_check_input(OpCall *call) {
    OpFields fields = op_fields(call->operation);
    FOR_EACH (field, fields) {
        bool is_given = op_given(call, field->name);
        if (!is_given && !field->optional)
            op_refuse(call, field->name, NAME_FIELD("%s") " is missing.\nGive %s.", field->name,
                      field->help);
        else if (is_given && call->is_remote && op_field_is_local(field))
            problems_add(call->problems, RULE_NOT_ALLOWED, AT_FIELD(field->name),
                         NAME_FIELD("%s") " can be given only on the computer that geoloop runs "
                                          "on.\nLeave it out.",
                         field->name);
    }
    return !problems_errors(call->problems);
}

const InputFile *op_read_file(OpCall *call, const InputFile *file, size_t limit) {
    if (file->bytes && file->length > limit) {
        fs_refuse_large(call->problems, file->name ? file->name : "The upload", limit);
        return NULL;
    }
    if (file->bytes)
        return file;
    GString *bytes = fs_read_file(file->path, limit, call->problems);
    if (!bytes)
        return NULL;
    InputFile *read = ARENA_NEW(call->arena, InputFile, 1);
    *read = (InputFile){file->name, .length = bytes->len, .path = file->path};
    read->bytes = OP_OWN(call, g_string_free(bytes, FALSE), g_free);
    return read;
}

const RecordInput *op_open_records(OpCall *call, InputFile file) {
    RecordInput *source = file.bytes
                              ? record_input_of_bytes(file.name ? file.name : "The upload",
                                                      file.bytes, file.length, call->problems)
                              : record_input_open_input(file.path, call->problems);
    return OP_OWN(call, source, record_input_free);
}

Spool *op_spool_file(OpCall *call, const InputFile *file, size_t limit) {
    g_autoptr(Spool) spool =
        file->bytes ? spool_new() : journal_snapshot(file->path, call->problems);
    if (!spool || (file->bytes && !spool_add(spool, file->bytes, file->length, call->problems)))
        return NULL;
    if (spool_length(spool) <= (int64_t)limit)
        return g_steal_pointer(&spool);
    fs_refuse_large(call->problems, file->name ? file->name : "The upload", limit);
    return NULL;
}
