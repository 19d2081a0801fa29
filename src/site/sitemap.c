#include "site/sitemap.h"

#include "base/encoding.h"
#include "base/link.h"
#include "base/text.h"

#include <expat.h>
#include <gio/gio.h>

enum { BLOCK_BYTES = 64 * 1024, DEPTH_MAX = 32 };
/* As in <urlset><url><loc>. That of an image or a video lies deeper. */
enum { ROOT_DEPTH = 1, ADDRESS_DEPTH = 3 };

#define GZIP_MARK "\x1F\x8B"
#define SPACE " \t\r\n"

typedef struct {
    Sitemap sitemap;
    Arena *arena;
    XML_Parser parser;
    unsigned depth;
    GString *address;
    bool is_in_address;
} Reading;

/* False when there is no room for it. */
static bool add_address(Reading *reading, char *written) {
    Sitemap *sitemap = &reading->sitemap;
    if (sitemap->urls.count + sitemap->skipped == SITEMAP_ADDRESSES_MAX) {
        sitemap->is_partial = true;
        return false;
    }
    bool is_text = g_utf8_validate(g_strstrip(written), -1, NULL);
    const char *url = is_text ? link_resolve(written, NULL, reading->arena).url : NULL;
    if (url)
        *LIST_ADD(reading->arena, sitemap->urls) = url;
    else
        sitemap->skipped++;
    return true;
}

static bool is_named(const char *element, const char *name) {
    const char *colon = strrchr(element, ':');
    return text_equal(colon ? colon + 1 : element, name);
}

static void open_element(void *context, const char *name, G_GNUC_UNUSED const char **attributes) {
    Reading *reading = context;
    if (++reading->depth == ROOT_DEPTH)
        reading->sitemap.kind = is_named(name, "urlset")         ? SITEMAP_PAGES
                                : is_named(name, "sitemapindex") ? SITEMAP_INDEX
                                                                 : SITEMAP_NONE;
    if (reading->sitemap.kind == SITEMAP_NONE || reading->depth > DEPTH_MAX)
        XML_StopParser(reading->parser, XML_FALSE);
    reading->is_in_address = reading->depth == ADDRESS_DEPTH && is_named(name, "loc");
    g_string_truncate(reading->address, 0);
}

static void close_element(void *context, G_GNUC_UNUSED const char *name) {
    Reading *reading = context;
    if (reading->is_in_address && !add_address(reading, reading->address->str))
        XML_StopParser(reading->parser, XML_FALSE);
    reading->is_in_address = false;
    reading->depth--;
}

static void take_text(void *context, const char *text, int length) {
    const Reading *reading = context;
    if (reading->is_in_address)
        g_string_append_len(reading->address, text, length);
}

/* No sitemap has one, and its entities could multiply the text. */
static void refuse_doctype(void *context, G_GNUC_UNUSED const char *name,
                           G_GNUC_UNUSED const char *system, G_GNUC_UNUSED const char *public,
                           int has_subset) {
    if (has_subset)
        XML_StopParser(((Reading *)context)->parser, XML_FALSE);
}

static void read_xml(Reading *reading, const char *text) {
    g_autoptr(GString) address = g_string_new("");
    XML_Parser parser = XML_ParserCreate("UTF-8");
    reading->address = address;
    reading->parser = parser;
    XML_SetUserData(parser, reading);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_SetStartDoctypeDeclHandler(parser, refuse_doctype);
    if (XML_Parse(parser, text, (int)strlen(text), true) != XML_STATUS_OK)
        reading->sitemap.is_partial = true;
    XML_ParserFree(parser);
}

static void read_lines(Reading *reading, const char *text) {
    reading->sitemap.kind = SITEMAP_PAGES;
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, length);
        if (!add_address(reading, line))
            return;
        text += length + strspn(text + length, SPACE);
    }
}

/* Stops a little past the limit. False when it did not reach the end. */
static bool unzip(const char *bytes, size_t length, GString *out) {
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    GConverterResult result = G_CONVERTER_CONVERTED;
    while (result == G_CONVERTER_CONVERTED && out->len <= SITEMAP_BYTES_MAX) {
        gsize used = 0, made = 0;
        result = g_converter_convert(G_CONVERTER(gzip), bytes, length, block, BLOCK_BYTES,
                                     G_CONVERTER_INPUT_AT_END, &used, &made, NULL);
        g_string_append_len(out, block, (gssize)made);
        bytes += used;
        length -= used;
    }
    return result == G_CONVERTER_FINISHED;
}

Sitemap sitemap_read(const char *bytes, size_t length, Arena *arena) {
    Reading reading = {.arena = arena};
    g_autoptr(GString) unzipped = g_string_new("");
    if (length >= strlen(GZIP_MARK) && memcmp(bytes, GZIP_MARK, strlen(GZIP_MARK)) == 0) {
        reading.sitemap.is_partial = !unzip(bytes, length, unzipped);
        bytes = unzipped->str;
        length = unzipped->len;
    }
    reading.sitemap.is_partial |= length > SITEMAP_BYTES_MAX;
    g_autoptr(GString) text = encoding_decode(bytes, MIN(length, SITEMAP_BYTES_MAX));
    /* XML allows no space before its declaration, yet many a plugin prints some. */
    const char *start = text->str + strspn(text->str, SPACE);
    if (*start == '<')
        read_xml(&reading, start);
    else if (g_ascii_strncasecmp(start, "http", strlen("http")) == 0)
        read_lines(&reading, start);
    return reading.sitemap.kind == SITEMAP_NONE ? (Sitemap){0} : reading.sitemap;
}
