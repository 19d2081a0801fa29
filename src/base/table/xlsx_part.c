#include "base/table/xlsx_part.h"

#include "base/table/text_rows.h"
#include "base/text.h"
#include "base/zip/reader.h"

#include <expat.h>

enum { BLOCK_BYTES = 64 * 1024, DEPTH_MAX = 64, PIECE_BYTES_MAX = 1024 * 1024 };

#define DAMAGED "is damaged or cut short"

typedef struct {
    XlsxPart *part;
    XML_Parser parser;
    unsigned depth;
    size_t held; /* bytes that the parser has taken since it last told of anything */
} Parsing;

static const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xlsx_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (text_equal(local_name(attributes[0]), name))
            return attributes[1];
    return NULL;
}

static bool is_over(Parsing *parsing) {
    parsing->held = 0;
    return parsing->part->is_stopped || parsing->part->fault;
}

static void open_element(void *context, const char *name, const char **attributes) {
    Parsing *parsing = context;
    if (++parsing->depth > DEPTH_MAX)
        parsing->part->fault = DAMAGED;
    if (!is_over(parsing))
        parsing->part->open(parsing->part, local_name(name), attributes);
}

static void close_element(void *context, const char *name) {
    Parsing *parsing = context;
    parsing->depth--;
    if (!is_over(parsing) && parsing->part->close)
        parsing->part->close(parsing->part, local_name(name));
}

static void take_text(void *context, const char *text, int length) {
    XlsxPart *part = ((Parsing *)context)->part;
    if (is_over(context) || !part->text)
        return;
    g_string_append_len(part->text, text, length);
    if (part->text->len > PIECE_BYTES_MAX)
        part->fault = "has a cell of more than 1 MiB";
}

/* No workbook has one, and its entities could multiply the text. */
static void refuse_doctype(void *context, G_GNUC_UNUSED const char *name,
                           G_GNUC_UNUSED const char *system, G_GNUC_UNUSED const char *public,
                           G_GNUC_UNUSED int has_subset) {
    Parsing *parsing = context;
    parsing->part->fault = DAMAGED;
    XML_StopParser(parsing->parser, XML_FALSE);
}

bool xlsx_refuse(const XlsxFile *file, Rule rule, const char *fault) {
    file->check->place.line = 0;
    return check_report(file->check, rule, NULL, "The workbook %s.\n" SAVE_AS_TABLE, fault);
}

static void parse(const XlsxFile *file, Zip *zip, XlsxPart *part, Problems *of_zip) {
    Parsing parsing = {part, XML_ParserCreate(NULL)};
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, open_element, close_element);
    XML_SetCharacterDataHandler(parsing.parser, take_text);
    XML_SetStartDoctypeDeclHandler(parsing.parser, refuse_doctype);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    int64_t unpacked = 0;
    for (ssize_t count = 1; count > 0 && !part->is_stopped && !part->fault;) {
        count = zip_read(zip, block, BLOCK_BYTES, of_zip);
        unpacked += count;
        parsing.held += BLOCK_BYTES;
        bool is_sound = count >= 0 && unpacked <= file->unpacked_max &&
                        parsing.held < PIECE_BYTES_MAX &&
                        XML_Parse(parsing.parser, block, (int)count, count == 0) == XML_STATUS_OK;
        if (!is_sound && !part->is_stopped && !part->fault)
            part->fault = DAMAGED;
    }
    XML_ParserFree(parsing.parser);
}

static bool find_part(Zip *zip, const char *path, Problems *of_zip) {
    const char *name = NULL;
    while (zip && zip_next(zip, &name, of_zip) && name) {
        g_autofree char *found = g_strdelimit(g_strdup(zip_entry(zip).path), "\\", '/');
        if (g_ascii_strcasecmp(found, path) == 0)
            return true;
    }
    return false;
}

PartResult xlsx_part_read(const XlsxFile *file, const char *path, XlsxPart *part) {
    g_autoptr(Problems) of_zip = problems_new();
    g_autoptr(Zip) zip = zip_open_spool(file->bytes, file->check->place.file, of_zip);
    bool is_there = find_part(zip, path, of_zip);
    if (is_there && zip_entry(zip).size > file->unpacked_max) {
        xlsx_refuse(file, RULE_LIMIT,
                    arena_printf(file->check->arena, "unpacks to more than %s MiB",
                                 NUMBER((size_t)(file->unpacked_max >> 20))));
        return PART_FAILED;
    }
    if (is_there)
        parse(file, zip, part, of_zip);
    if (!problems_pass_failures(file->check->problems, of_zip))
        return PART_FAILED;
    if (!part->fault && !problems_errors(of_zip))
        return is_there ? PART_READ : PART_ABSENT;
    xlsx_refuse(file, RULE_SHEET_FORMAT, part->fault ? part->fault : DAMAGED);
    return PART_FAILED;
}
