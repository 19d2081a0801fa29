#include "base/encoding.h"
#include "base/json/fault.h"
#include "base/json/node.h"
#include "base/json/shape.h"
#include "base/text.h"

#include <math.h>

/* The parser's run of texts, and its copy in the arena. One copy costs less than one for each. */
typedef struct {
    const char *parsed;
    const char *kept;
    JsonSource *source; /* NULL for a line of a journal */
} Texts;

/* The way from the record to a value. It becomes a pointer only when there is a fault. */
typedef struct Path {
    const struct Path *parent;
    const char *name; /* NULL for an item of a list */
    size_t position;
    const char *help;
    const Texts *texts;
} Path;

static void read_value(const Shape *shape, const JsonNode *node, void *out, const Path *path,
                       Check *check);

static const char *pointer_to(const Path *path, Check *check) {
    if (!path->parent)
        return "";
    const char *start = pointer_to(path->parent, check);
    if (!path->name)
        return POINTER(check, "%s/%zu", start, path->position);
    g_autoptr(GString) name = g_string_new_len(path->name, (gssize)strnlen(path->name, 200));
    g_string_replace(name, "~", "~0", 0);
    g_string_replace(name, "/", "~1", 0);
    return POINTER(check, "%s/%s", start, name->str);
}

static const char *name_of(const Path *path, Check *check) {
    if (!path->parent)
        return "The record";
    if (path->name)
        return arena_printf(check->arena, NAME_MEMBER("%s"), path->name);
    return arena_printf(check->arena, "Item %zu of %s", path->position + 1,
                        path->parent->parent ? name_of(path->parent, check) : "the list");
}

static Texts keep_texts(const JsonNode *root, Arena *arena) {
    const JsonNode *first = root, *last = root + root->span - 1;
    while (first < last && first->type != NODE_TEXT)
        first++;
    while (last > first && last->type != NODE_TEXT)
        last--;
    if (first->type != NODE_TEXT)
        return (Texts){0};
    return (Texts){first->text, arena_strndup(arena, first->text,
                                              (size_t)(last->text - first->text) + last->length)};
}

static const char *text_of(const JsonNode *node, const Path *path, Arena *arena) {
    return strlen(node->text) == node->length
               ? path->texts->kept + (node->text - path->texts->parsed)
               : json_copy_text(node->text, node->length, arena);
}

static const char *describe_node(const JsonNode *node, Arena *arena) {
    switch (node->type) {
    case NODE_NULL:
        return "null";
    case NODE_BOOL:
        return node->number ? "true" : "false";
    case NODE_NUMBER:
        return arena_printf(arena, "%.15g", node->number);
    case NODE_TEXT:
        return arena_printf(arena, "the text %s",
                            QUOTE(json_copy_text(node->text, node->length, arena)));
    case NODE_LIST:
        return "a list";
    case NODE_OBJECT:
        return "an object";
    }
    g_assert_not_reached();
}

static const char *describe_members(const Shape *shape, Arena *arena) {
    TextList names = {0};
    for (size_t i = 0; i < shape->member_count; i++)
        *LIST_ADD(arena, names) = shape->members[i].name;
    g_autofree char *joined = text_list_join(names, ", ");
    return names.count > 8 ? "an object" : arena_printf(arena, "an object with %s", joined);
}

static const char *describe_shape(const Shape *shape, Arena *arena) {
    static const char *const KINDS[] = {[SHAPE_TEXT] = "text in quotes",
                                        [SHAPE_BOOL] = "true or false",
                                        [SHAPE_COUNT] = "a whole number from 1 up",
                                        [SHAPE_TIME] = "a time like \"2026-09-10T10:00:00Z\"",
                                        [SHAPE_NUMBER] = "a number",
                                        [SHAPE_JSON] = "an object",
                                        [SHAPE_LIST] = "a list in [ ]"};
    const char *wanted = KINDS[shape->kind == SHAPE_OBJECT ? SHAPE_TEXT : shape->kind];
    if (shape->kind == SHAPE_OBJECT) {
        wanted = describe_members(shape, arena);
    } else if (shape->kind == SHAPE_CHOICE) {
        g_autofree char *choices = text_list_join(text_list_from(shape->choices), ", ");
        wanted = arena_printf(arena, "one of %s", choices);
    } else if (shape->kind == SHAPE_COUNT && shape->most) {
        wanted = arena_printf(arena, "a whole number from %d to %zu", (int)shape_least(shape),
                              shape->most);
    } else if (shape->from_zero) {
        wanted = "a whole number";
    }
    return shape->nullable ? arena_printf(arena, "%s, or null", wanted) : wanted;
}

/* Whether a fault needs words. Where it does not, it is counted here. */
static bool needs_words(Check *check) {
    bool is_reported = check->problems && check->errors <= PROBLEM_LINES_MAX;
    check->errors += !is_reported;
    return is_reported;
}

static void report_mismatch(const Shape *shape, const JsonNode *node, const Path *path,
                            Check *check) {
    if (!needs_words(check))
        return;
    bool misspelt = shape->kind == SHAPE_CHOICE && node->type == NODE_TEXT;
    check_report(check, RULE_SCHEMA, pointer_to(path, check),
                 "%s is %s, but must be %s.\n%sGive %s.", name_of(path, check),
                 describe_node(node, check->arena), describe_shape(shape, check->arena),
                 misspelt ? DID_YOU_MEAN(node->text, text_list_from(shape->choices)) : "",
                 path->help);
}

static void report_empty(const Path *path, Check *check) {
    check_report(check, RULE_SCHEMA, pointer_to(path, check), "%s is empty.\nGive %s.",
                 name_of(path, check), path->help);
}

static void read_text(const Shape *shape, const JsonNode *node, const char **out, const Path *path,
                      Check *check) {
    const char *text = text_of(node, path, check->arena);
    if (shape->filled && !*text)
        report_empty(path, check);
    else if (shape->form && !shape->form->accepts(text))
        check_report(check, shape->form->rule, pointer_to(path, check),
                     "%s is %s, which is not %s.\n%s", name_of(path, check),
                     shape->form->secret ? "set to something" : QUOTE(text),
                     shape->form->description, shape->form->remedy);
    else
        *out = text;
}

static bool read_choice(const Shape *shape, const JsonNode *node, int *out) {
    for (int i = 0; shape->choices[i]; i++) {
        if (*shape->choices[i] == *node->text && strcmp(shape->choices[i], node->text) == 0 &&
            strlen(node->text) == node->length) {
            *out = i;
            return true;
        }
    }
    return false;
}

static bool read_count(const Shape *shape, double number, int64_t *out) {
    if (number < (double)shape_least(shape) || number != floor(number) ||
        (shape->most && number > (double)shape->most))
        return false;
    *out = number < 0x1p62 ? (int64_t)number : INT64_MAX;
    return true;
}

static void read_time(const JsonNode *node, Moment *out, const Path *path, Check *check) {
    const char *text = text_of(node, path, check->arena);
    if (!time_parse(text, &out->at)) {
        check_report(check, RULE_TIMESTAMP, pointer_to(path, check),
                     "%s is %s, which is not a real date and time with a zone.\n"
                     "Write it like 2026-09-10T10:00:00Z for UTC, or 2026-09-10T12:00:00+02:00, "
                     "with the T and every colon.",
                     name_of(path, check), QUOTE(text));
        return;
    }
    out->text = text;
    if (check->now && time_is_ahead(out->at, check->now))
        check_report(check, RULE_TIME_FUTURE, pointer_to(path, check),
                     "%s is %s, which is in the future.\n"
                     "Check the date, the zone and this computer's clock.",
                     name_of(path, check), QUOTE(text));
}

static void check_unique(TextList list, const Path *path, Check *check) {
    ptrdiff_t repeat = text_list_find_repeat(list, check->arena);
    if (repeat >= 0)
        check_report(check, RULE_SCHEMA, POINTER(check, "%s/%td", pointer_to(path, check), repeat),
                     "%s lists %s twice.\nKeep one of them.", name_of(path, check),
                     QUOTE(list.items[repeat]));
}

static void read_list(const Shape *shape, const JsonNode *node, void *out, const Path *path,
                      Check *check) {
    size_t most = shape->most ? shape->most : SHAPE_ITEMS_MAX;
    if (node->length > most) {
        check_report(check, RULE_LIMIT, pointer_to(path, check),
                     "%s has %s, and the limit is %s.\nKeep only those that belong to this record.",
                     name_of(path, check), COUNTED(node->length, "item"), NUMBER(most));
        return;
    }
    if (shape->filled && node->length == 0)
        report_empty(path, check);
    size_t errors = check->errors;
    size_t size = shape_size(shape->items);
    TextList list = {arena_alloc(check->arena, size * node->length), node->length};
    Path step = {path, .help = path->help, path->texts};
    JSON_FOR_EACH (item, node) {
        read_value(shape->items, item, (char *)list.items + size * step.position, &step, check);
        step.position++;
    }
    if (shape->unique && check->errors == errors)
        check_unique(list, path, check);
    memcpy(out, &list, sizeof list);
}

/* Names are short, so two words that may overlap settle most of them without a call. */
static bool is_same_name(const char *a, const char *b, size_t length) {
    if (length >= 8 && length <= 16)
        return memcmp(a, b, 8) == 0 && memcmp(a + length - 8, b + length - 8, 8) == 0;
    if (length >= 4 && length < 8)
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    return memcmp(a, b, length) == 0;
}

/* Members mostly come in the table's order, so the search starts at `guess`. */
static ptrdiff_t find_member(const Shape *shape, const JsonNode *node, size_t guess) {
    for (size_t tried = 0; tried < shape->member_count; tried++, guess++) {
        guess = guess < shape->member_count ? guess : 0;
        const Member *member = &shape->members[guess];
        if (member->name_length == node->key_length &&
            is_same_name(member->name, node->key, node->key_length))
            return (ptrdiff_t)guess;
    }
    return -1;
}

static void report_unknown(const Shape *shape, const JsonNode *node, uint64_t seen,
                           const Path *path, Check *check) {
    if (!shape->open && !needs_words(check))
        return;
    TextList absent = {0};
    for (size_t i = 0; i < shape->member_count; i++)
        if (!(seen >> i & 1))
            *LIST_ADD(check->arena, absent) = shape->members[i].name;
    const char *name = json_copy_text(node->key, node->key_length, check->arena);
    const char *pointer = pointer_to(&(Path){path, name}, check);
    if (!shape->open)
        check_report(check, RULE_SCHEMA, pointer,
                     "There is no member called %s here.\n%sRename or remove it.", QUOTE(name),
                     DID_YOU_MEAN(name, absent));
    else if (text_nearest(name, absent))
        check_report(check, RULE_MEMBER_UNKNOWN, pointer,
                     "The member %s is not known, and is passed over.\n%sIf so, rename it.",
                     QUOTE(name), DID_YOU_MEAN(name, absent));
}

static void check_members(const Shape *shape, const JsonNode *node, uint64_t seen, bool has_unknown,
                          const Path *path, Check *check) {
    if (has_unknown)
        JSON_FOR_EACH (child, node)
            if (find_member(shape, child, 0) < 0)
                report_unknown(shape, child, seen, path, check);
    for (size_t i = (size_t)__builtin_ctzll(~seen | UINT64_C(1) << 63); i < shape->member_count;
         i++) {
        const Member *member = &shape->members[i];
        if (!(seen >> i & 1) && !member->optional && needs_words(check))
            check_report(check, RULE_SCHEMA, pointer_to(&(Path){path, member->name}, check),
                         "The member " NAME_MEMBER("%s") " is missing.\nAdd it, with %s.",
                         member->name, member->help);
    }
}

static void keep_unknown(const Shape *shape, const JsonNode *node, UnknownMembers *out,
                         JsonSource *source, Arena *arena) {
    JSON_FOR_EACH (child, node)
        if (find_member(shape, child, 0) < 0)
            *LIST_ADD(arena, *out) =
                (UnknownMember){json_copy_text(child->key, child->key_length, arena),
                                json_copy_value(child, source, arena)};
}

static void read_object(const Shape *shape, const JsonNode *node, char *out, const Path *path,
                        Check *check) {
    uint64_t seen = 0;
    size_t next = 0;
    bool has_unknown = false;
    JSON_FOR_EACH (child, node) {
        ptrdiff_t found = find_member(shape, child, next);
        has_unknown |= found < 0;
        if (found < 0)
            continue;
        const Member *member = &shape->members[found];
        Path step = {path, member->name, .help = member->help, path->texts};
        if (seen >> found & 1)
            check_report(check, RULE_JSON_DUPLICATE_KEY, pointer_to(&step, check),
                         "The member %s is given twice, the second time as %s.\n"
                         "Keep the right one.",
                         member->name, describe_node(child, check->arena));
        else
            read_value(member->shape, child, out + member->offset, &step, check);
        seen |= UINT64_C(1) << found;
        next = (size_t)found + 1;
    }
    check_members(shape, node, seen, has_unknown, path, check);
    if (has_unknown && shape->keeps_unknown)
        keep_unknown(shape, node, (UnknownMembers *)(out + shape->unknown_offset),
                     path->texts->source, check->arena);
}

/* Returns false when the node, of the right JSON type, is still not of the shape. */
static bool read_typed(const Shape *shape, const JsonNode *node, void *out, const Path *path,
                       Check *check) {
    switch (shape->kind) {
    case SHAPE_TEXT:
        read_text(shape, node, out, path, check);
        break;
    case SHAPE_CHOICE:
        return read_choice(shape, node, out);
    case SHAPE_BOOL:
        if (shape->nullable)
            *(Maybe *)out = MAYBE_FROM(node->number != 0);
        else
            *(bool *)out = node->number != 0;
        break;
    case SHAPE_COUNT:
        return read_count(shape, node->number, out);
    case SHAPE_NUMBER:
        *(double *)out = node->number;
        return !shape->most || (node->number >= 0 && node->number <= (double)shape->most);
    case SHAPE_TIME:
        read_time(node, out, path, check);
        break;
    case SHAPE_JSON:
        *(const char **)out = json_copy_value(node, path->texts->source, check->arena);
        break;
    case SHAPE_LIST:
        read_list(shape, node, out, path, check);
        break;
    case SHAPE_OBJECT:
        if (shape->nullable)
            out = *(void **)out = arena_alloc(check->arena, shape->size);
        read_object(shape, node, out, path, check);
        break;
    }
    return true;
}

static void read_value(const Shape *shape, const JsonNode *node, void *out, const Path *path,
                       Check *check) {
    static const NodeType TYPES[] = {
        [SHAPE_TEXT] = NODE_TEXT,     [SHAPE_CHOICE] = NODE_TEXT, [SHAPE_BOOL] = NODE_BOOL,
        [SHAPE_COUNT] = NODE_NUMBER,  [SHAPE_TIME] = NODE_TEXT,   [SHAPE_LIST] = NODE_LIST,
        [SHAPE_NUMBER] = NODE_NUMBER, [SHAPE_JSON] = NODE_OBJECT, [SHAPE_OBJECT] = NODE_OBJECT};
    if (node->type == NODE_NULL && shape->nullable) {
        if (shape->kind == SHAPE_NUMBER)
            *(double *)out = NAN;
        return;
    }
    if (node->type != TYPES[shape->kind] || !read_typed(shape, node, out, path, check))
        report_mismatch(shape, node, path, check);
}

static void *read_root(const Shape *shape, const JsonNode *node, JsonSource *source, Check *check) {
    bool is_list = shape->kind == SHAPE_LIST;
    void *record = arena_alloc(check->arena, shape_size(shape));
    Texts texts = keep_texts(node, check->arena);
    texts.source = source;
    Path root = {.help = is_list ? "one list of objects, from [ to ]" : "one object, from { to }",
                 &texts};
    read_value(shape, node, record, &root, check);
    return node->type == (is_list ? NODE_LIST : NODE_OBJECT) ? record : NULL;
}

void *shape_read(const Shape *shape, const JsonNode *node, Check *check) {
    return read_root(shape, node, NULL, check);
}

void *shape_read_file(const Shape *shape, const char *bytes, size_t length, Check *check) {
    g_autoptr(GString) text = encoding_decode(bytes, length);
    length = text->len;
    g_string_append_len(text, (const char[JSON_PADDING]){0}, JSON_PADDING);
    g_autoptr(JsonParser) parser = json_parser_new();
    const JsonNode *root = NULL;
    ParseResult result = json_parser_parse(parser, text->str, length, &root);
    if (result != PARSE_OK) {
        json_fault_report(check, result, text->str, length, '\n');
        return NULL;
    }
    size_t errors = check->errors;
    void *record = read_root(shape, root, &(JsonSource){text->str, root}, check);
    return check->errors == errors ? record : NULL;
}
