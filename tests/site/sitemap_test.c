#include "site/sitemap.h"

#include <gio/gio.h>
#include <string.h>

#define URL(path) "<url><loc>https://a.example/" path "</loc></url>"

static const char *summary_of(const char *bytes, size_t length, Arena *arena) {
    static const char *const KINDS[] = {"none", "pages", "index"};
    Sitemap sitemap = sitemap_read(bytes, length, arena);
    g_autofree char *urls = text_list_join(sitemap.urls, " ");
    return arena_printf(arena, "%s%s %zu [%s]", sitemap.is_partial ? "partial " : "",
                        KINDS[sitemap.kind], sitemap.skipped, urls);
}

static void test_forms(void) {
    static const char *const CASES[][2] = {
        {"\xEF\xBB\xBF\n <?xml version='1.0'?><urlset><url><loc>\n https://a.example/é?a&amp;b "
         "</loc><i:image><i:loc>https://a.example/a.png</i:loc></i:image></url>"
         "<url><loc>/shop</loc></url></urlset>",
         "pages 1 [https://a.example/%C3%A9?a&b]"},
        {"<s:sitemapindex><s:sitemap><s:loc><![CDATA[https://a.example/1.xml]]></s:loc></s:sitemap>"
         "</s:sitemapindex>",
         "index 0 [https://a.example/1.xml]"},
        {"https://a.example/a\r\n\r\nnonsense\nhttps://a.example/b",
         "pages 1 [https://a.example/a https://a.example/b]"},
        {"<urlset>" URL("a") URL("b?c&d") "</urlset>", "partial pages 0 [https://a.example/a]"},
        {"<urlset/>", "pages 0 []"},
        {"<!DOCTYPE html><html><body><loc>https://a.example/</loc>", "none 0 []"},
        {"<!DOCTYPE urlset [<!ENTITY a 'b'>]><urlset>" URL("&a;") "</urlset>", "none 0 []"},
        {"Not found", "none 0 []"},
        {"", "none 0 []"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_assert_cmpstr(summary_of(CASES[i][0], strlen(CASES[i][0]), arena), ==, CASES[i][1]);
}

static const char *summary_of_zipped(const char *text, size_t lost, Arena *arena) {
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    gsize room = 1 << 20, used = 0, made = 0;
    char *zipped = arena_alloc(arena, room);
    g_assert_cmpint(g_converter_convert(G_CONVERTER(gzip), text, strlen(text), zipped, room,
                                        G_CONVERTER_INPUT_AT_END, &used, &made, NULL),
                    ==, G_CONVERTER_FINISHED);
    return summary_of(zipped, made - lost, arena);
}

static void test_gzip(void) {
    g_autoptr(Arena) arena = arena_new();
    const char *small = "<urlset>" URL("a") "</urlset>";
    g_assert_cmpstr(summary_of_zipped(small, 0, arena), ==, "pages 0 [https://a.example/a]");
    g_assert_cmpstr(summary_of_zipped(small, 4, arena), ==,
                    "partial pages 0 [https://a.example/a]");
    g_autofree char *gap = g_strnfill(SITEMAP_BYTES_MAX, '\n');
    g_autofree char *large = g_strconcat("https://a.example/a", gap, "https://a.example/b", NULL);
    g_assert_cmpstr(summary_of_zipped(large, 0, arena), ==,
                    "partial pages 0 [https://a.example/a]");
}

static void test_most_addresses(void) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) text = g_string_new("https://a.example/a\n");
    for (int i = 1; i < SITEMAP_ADDRESSES_MAX; i++)
        g_string_append(text, "-\n");
    g_assert_false(sitemap_read(text->str, text->len, arena).is_partial);
    g_string_append(text, "https://a.example/b");
    g_assert_cmpstr(summary_of(text->str, text->len, arena), ==,
                    "partial pages 49999 [https://a.example/a]");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/sitemap/forms", test_forms);
    g_test_add_func("/sitemap/gzip", test_gzip);
    g_test_add_func("/sitemap/most-addresses", test_most_addresses);
    return g_test_run();
}
