/* What a workbook's sheets share: their list, the styles and the strings. */
#include "base/table/xlsx.h"

#include "base/table/xlsx_values.h"
#include "base/text.h"

enum { ENTRIES_MAX = 100000, STRINGS_MAX = 10 * 1000 * 1000 };

#define TOO_MANY "has more parts, styles or texts than geoloop reads"

/* A part names the others in a file of relationships. */
typedef struct {
    const char *id;
    const char *type;
    const char *path;
} Relationship;

typedef struct {
    const char *folder; /* from which their paths lead */
    LIST_OF(Relationship) all;
    Arena *arena;
} Relationships;

static void open_relationship(XlsxPart *part, const char *name, const char **attributes) {
    Relationships *list = part->context;
    const char *target = xlsx_attribute(attributes, "Target");
    const char *type = xlsx_attribute(attributes, "Type");
    if (!text_equal(name, "Relationship") || !target || !type)
        return;
    g_autofree char *path = g_canonicalize_filename(target, list->folder);
    *LIST_ADD(list->arena, list->all) =
        (Relationship){arena_strdup(list->arena, xlsx_attribute(attributes, "Id")),
                       arena_strdup(list->arena, type), arena_strdup(list->arena, path + 1)};
    part->fault = list->all.count > ENTRIES_MAX / 10 ? TOO_MANY : NULL;
}

/* `owner` is a part's path, or "" for the workbook's file as a whole. */
static bool read_relationships(const XlsxFile *file, const char *owner, Relationships *list) {
    Arena *arena = file->check->arena;
    const char *slash = strrchr(owner, '/');
    const char *name = slash ? slash + 1 : owner;
    const char *folder = arena_strndup(arena, owner, (size_t)(name - owner));
    *list = (Relationships){arena_printf(arena, "/%s", folder), .arena = arena};
    const char *path = arena_printf(arena, "%s_rels/%s.rels", folder, name);
    return xlsx_part_read(file, path, &(XlsxPart){open_relationship, .context = list}) !=
           PART_FAILED;
}

/* With no id, the first of that type. NULL when there is none. */
static const char *find_part(const Relationships *list, const char *type, const char *id) {
    FOR_EACH (relationship, list->all)
        if (g_str_has_suffix(relationship->type, type) && (!id || text_equal(relationship->id, id)))
            return relationship->path;
    return NULL;
}

typedef struct {
    Workbook *workbook;
    Relationships parts;
    size_t sheets;
    GHashTable *custom_formats; /* whether each is a date's, by its id */
    bool in_cell_styles;
    bool in_phonetic;
    GString *text;
} Opening;

static void open_in_workbook(XlsxPart *part, const char *name, const char **attributes) {
    Opening *opening = part->context;
    Workbook *workbook = opening->workbook;
    const char *calendar =
        text_equal(name, "workbookPr") ? xlsx_attribute(attributes, "date1904") : NULL;
    workbook->from_1904 |= text_equal(calendar, "1") || text_equal(calendar, "true");
    if (!text_equal(name, "sheet"))
        return;
    part->fault = ++opening->sheets > ENTRIES_MAX / 100 ? TOO_MANY : NULL;
    const char *state = xlsx_attribute(attributes, "state"), *id = xlsx_attribute(attributes, "id");
    const char *path = id ? find_part(&opening->parts, "/worksheet", id) : NULL;
    if (path && (!state || text_equal(state, "visible")))
        *LIST_ADD(opening->parts.arena, workbook->worksheets) = (Worksheet){
            arena_strdup(opening->parts.arena, xlsx_attribute(attributes, "name")), path};
}

static void open_in_styles(XlsxPart *part, const char *name, const char **attributes) {
    Opening *opening = part->context;
    const char *format = xlsx_attribute(attributes, "numFmtId");
    const char *code = xlsx_attribute(attributes, "formatCode");
    int id = format ? (int)g_ascii_strtoll(format, NULL, 10) : 0;
    gpointer is_custom_date = NULL;
    if (text_equal(name, "numFmt") && code && !opening->workbook->date_styles->len)
        g_hash_table_insert(opening->custom_formats, GINT_TO_POINTER(id),
                            GINT_TO_POINTER(xlsx_format_is_date(id, code)));
    opening->in_cell_styles |= text_equal(name, "cellXfs");
    if (opening->in_cell_styles && text_equal(name, "xf")) {
        bool is_date = g_hash_table_lookup_extended(opening->custom_formats, GINT_TO_POINTER(id),
                                                    NULL, &is_custom_date)
                           ? is_custom_date != NULL
                           : xlsx_format_is_date(id, NULL);
        g_array_append_val(opening->workbook->date_styles, is_date);
    }
    if (opening->workbook->date_styles->len + g_hash_table_size(opening->custom_formats) >
        ENTRIES_MAX)
        part->fault = TOO_MANY;
}

static void close_in_styles(XlsxPart *part, const char *name) {
    part->is_stopped = text_equal(name, "cellXfs");
}

static void open_in_strings(XlsxPart *part, const char *name,
                            G_GNUC_UNUSED const char **attributes) {
    Opening *opening = part->context;
    opening->in_phonetic |= text_equal(name, "rPh");
    part->text = text_equal(name, "t") && !opening->in_phonetic ? opening->text : NULL;
}

static void close_in_strings(XlsxPart *part, const char *name) {
    Opening *opening = part->context;
    Workbook *workbook = opening->workbook;
    part->text = NULL;
    opening->in_phonetic &= !text_equal(name, "rPh");
    if (!text_equal(name, "si"))
        return;
    part->is_stopped = !spool_add(workbook->strings, opening->text->str, opening->text->len,
                                  workbook->file.check->problems);
    g_array_append_vals(workbook->string_ends, &(int64_t){spool_length(workbook->strings)}, 1);
    g_string_truncate(opening->text, 0);
    part->fault = workbook->string_ends->len > STRINGS_MAX ? TOO_MANY : NULL;
}

static bool read_if_named(const XlsxFile *file, const char *path, XlsxPart part) {
    return !path || xlsx_part_read(file, path, &part) != PART_FAILED;
}

Workbook *workbook_read(XlsxFile file) {
    size_t errors = problems_errors(file.check->problems);
    g_autoptr(Workbook) workbook = ARENA_NEW(file.check->arena, Workbook, 1);
    *workbook = (Workbook){file, .strings = spool_new(), g_array_new(FALSE, FALSE, sizeof(int64_t)),
                           g_array_new(FALSE, FALSE, sizeof(bool))};
    g_autoptr(GHashTable) formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new("");
    Opening opening = {workbook, .custom_formats = formats, .text = text};
    if (!read_relationships(&file, "", &opening.parts))
        return NULL;
    const char *path = find_part(&opening.parts, "/officeDocument", NULL);
    bool is_xml = path && g_str_has_suffix(path, ".xml");
    if (is_xml && (!read_relationships(&file, path, &opening.parts) ||
                   !read_if_named(&file, path, (XlsxPart){open_in_workbook, NULL, &opening})))
        return NULL;
    if (!workbook->worksheets.count) {
        xlsx_refuse(&file, RULE_SHEET_FORMAT,
                    "or document is not an .xlsx file with a sheet: it may be .ods, .numbers, "
                    ".xlsb or .docx");
        return NULL;
    }
    bool is_read = read_if_named(&file, find_part(&opening.parts, "/styles", NULL),
                                 (XlsxPart){open_in_styles, close_in_styles, &opening}) &&
                   read_if_named(&file, find_part(&opening.parts, "/sharedStrings", NULL),
                                 (XlsxPart){open_in_strings, close_in_strings, &opening});
    return is_read && problems_errors(file.check->problems) == errors ? g_steal_pointer(&workbook)
                                                                      : NULL;
}

void workbook_release(Workbook *workbook) {
    spool_free(workbook->strings);
    g_array_unref(workbook->string_ends);
    g_array_unref(workbook->date_styles);
}
