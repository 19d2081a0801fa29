#include "base/fold.h"
#include "base/markup/markdown.h"

#include <string.h>

static void test_blocks(void) {
    g_autoptr(Arena) arena = arena_new();
    Markdown markdown = markdown_parse("## Title\n\n3. one\n   - inner\n\n   more\n4. two\n\n"
                                       "> said\n\n| a | b |\n|-|-|\n| c | d |\n\n---\n```\nx\n```",
                                       arena);
    static const MarkdownBlock EXPECTED[] = {
        {MARKDOWN_HEADING, {0, 5}, .level = 2},
        {MARKDOWN_ITEM, {6, 9}, 1, .numbered = true, .number = 3},
        {MARKDOWN_ITEM, {10, 15}, 2},
        {MARKDOWN_PARAGRAPH, {16, 20}, 1},
        {MARKDOWN_ITEM, {21, 24}, 1, .numbered = true, .number = 4},
        {MARKDOWN_PARAGRAPH, {25, 29}, .quotes = 1},
        {MARKDOWN_CELL, {30, 31}},
        {MARKDOWN_CELL, {32, 33}, .column = 1},
        {MARKDOWN_CELL, {34, 35}, .row = 1},
        {MARKDOWN_CELL, {36, 37}, .row = 1, .column = 1},
        {MARKDOWN_RULE, {38, 38}},
        {MARKDOWN_PREFORMATTED, {39, 40}},
    };
    g_assert_cmpstr(markdown.text, ==, "Title\none\ninner\nmore\ntwo\nsaid\na\nb\nc\nd\n\nx\n");
    g_assert_cmpuint(markdown.blocks.count, ==, G_N_ELEMENTS(EXPECTED));
    const MarkdownBlock *expected = EXPECTED;
    FOR_EACH (block, markdown.blocks) {
#define SAME(field) g_assert_cmpuint(block->field, ==, expected->field)
        SAME(kind);
        SAME(span.start);
        SAME(span.end);
        SAME(depth);
        SAME(quotes);
        SAME(level);
        SAME(numbered);
        SAME(number);
        SAME(row);
        SAME(column);
        expected++;
    }
}

static void test_runs(void) {
    static const char *const KINDS[] = {"emphasis", "strong", "struck", "code",
                                        "link",     "chip",   "image"};
    g_autoptr(Arena) arena = arena_new();
    Markdown markdown = markdown_parse("**[A](http://a.example) *b*** ~~c~~ ~5 `d` ![e](e.png) at "
                                       "http://f.example/x.[2] ([G](http://g.example))",
                                       arena);
    g_autoptr(GString) runs = g_string_new("");
    FOR_EACH (run, markdown.runs)
        g_string_append_printf(runs, "%s %.*s %s;", KINDS[run->kind],
                               (int)(run->span.end - run->span.start),
                               markdown.text + run->span.start, run->url ? run->url : "-");
    g_assert_cmpstr(runs->str, ==,
                    "strong A b -;link A http://a.example;emphasis b -;struck c -;code d -;"
                    "image e e.png;link http://f.example/x http://f.example/x;chip [2] -;"
                    "chip G http://g.example;");
}

static void test_fold(void) {
    g_autofree char *folded = fold_text(" L’Œil&Cafe\u0301™, ﬁn d’ÉTÉ\u00ADs ! ");
    g_assert_cmpstr(folded, ==, "l oeil and cafe fin d etes");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/markdown/blocks", test_blocks);
    g_test_add_func("/markdown/runs", test_runs);
    g_test_add_func("/fold/text", test_fold);
    return g_test_run();
}
