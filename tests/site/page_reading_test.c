#include "site/page_reading.h"

#include <string.h>

#define SENTENCE "Brindle sends a plumber's invoices from the van, and chases the late ones. "
#define SOME "<p>" SENTENCE SENTENCE SENTENCE
#define MUCH SOME SOME SOME SOME SOME SOME SOME SOME SOME
#define ROBOTS(rules) "<meta name=robots content='" rules "'>"
#define CANONICAL(url) "<link rel=canonical href='" url "'>"

typedef struct {
    const char *body;
    const char *expected;
    const char *content_type, *robots_tag, *link, *mitigated;
    int status;
} Case;

static PageReading read_case(Case row, Arena *arena) {
    PageReply reply = {"https://a.example/shop/till",
                       row.status ? row.status : 200,
                       row.content_type,
                       row.mitigated,
                       {&row.robots_tag, row.robots_tag != NULL},
                       {&row.link, row.link != NULL},
                       row.body,
                       strlen(row.body)};
    return page_read(&reply, arena);
}

static void try_faults(const void *cases) {
    g_autoptr(Arena) arena = arena_new();
    for (const Case *row = cases; row->body; row++) {
        PageReading reading = read_case(*row, arena);
        g_autoptr(GString) found = g_string_new(reading.is_read ? "read" : "unread");
        FOR_EACH (fault, reading.faults) {
            g_string_append_printf(found, " %s", PAGE_FAULT_NAMES[fault->kind]);
            if (fault->crawler)
                g_string_append_printf(found, "@%s", fault->crawler);
            if (fault->kind == PAGE_FAULT_CANONICAL)
                g_string_append_printf(found, "=%s", fault->evidence);
        }
        if (strcmp(found->str, row->expected) != 0)
            g_error("\"%s\" is not \"%s\" for %.200s", found->str, row->expected, row->body);
    }
}

static const Case CONTROLS[] = {
    {ROBOTS("index, nofollow, max-snippet:-1, max-image-preview: none") SOME, "read"},
    {"<META NAME=Robots CONTENT='NoIndex,follow'>" SOME, "read noindex"},
    {ROBOTS("none") SOME, "read noindex"},
    {ROBOTS("index") SOME ROBOTS("noindex nosnippet"), "read noindex nosnippet"},
    {ROBOTS("max-snippet: 0") SOME, "read nosnippet"},
    {ROBOTS("max-snippet:50") SOME, "read short_snippet"},
    {"<meta name=googlebot content=noindex>" SOME, "read noindex@Googlebot"},
    {"<meta name=googlebot-news content=noindex><meta name=tags content=none>" SOME, "read"},
    {"<!--" ROBOTS("noindex") "--><script>\"" ROBOTS("none") "\"</script>" SOME, "read"},
    {SOME "<span data-nosnippet>noindex</span>", "read"},
    {SOME, "read noindex", .robots_tag = "noindex"},
    {SOME, "read noindex@Bingbot nosnippet@Bingbot", .robots_tag = "bingbot: noindex, nosnippet"},
    {SOME, "read nosnippet@Googlebot", .robots_tag = "tilebot: none, googlebot: max-snippet:0"},
    {SOME, "read noindex", .robots_tag = "unavailable_after: 2031-01-05T10:00:00Z, noindex"},
    {"%PDF-1.7", "unread noindex", "application/pdf", "noindex"},
    {CANONICAL("http://www.a.example/shop/till/?utm_source=x") SOME, "read"},
    {CANONICAL("") SOME, "read"},
    {CANONICAL(" ../ ") SOME, "read canonical=https://a.example/"},
    {"<base href='//b.example/x/'>" CANONICAL("y") SOME, "read canonical=https://b.example/x/y"},
    {SOME, "read canonical=https://a.example/b", .link = "</a>; rel=next, </b>; rel=\"canonical\""},
    {NULL},
};

static const Case STAND_INS[] = {
    {"<div id=app></div><noscript>Turn on JavaScript.</noscript><script></script>", "unread thin"},
    {"<nav>" SOME "</nav><main></main><script src=app.js></script>", "unread thin"},
    {"", "unread thin"},
    {"<p>Call us.", "read"},
    {"<div hidden>" SOME "</div><script></script>", "read"},
    {"<noscript>" SOME "</noscript><script></script>", "read"},
    {ROBOTS("noindex") MUCH, "unread error", .status = 404},
    {"", "unread error", .status = 503},
    {"<title>Page not found | Brindle</title>" SOME, "unread soft_error"},
    {"<title>Brindle</title><h1>Oops! That page can’t be found.</h1>" SOME, "unread soft_error"},
    {"<title>Erreur 404</title>" SOME, "unread soft_error"},
    {"<title>404 Not Found: how to mend it</title>" MUCH, "read"},
    {"<title>Room 404</title><h1>Lost and not found</h1>" SOME, "read"},
    {"<title>Just a moment...</title>" ROBOTS("noindex"), "unread challenge", .status = 403},
    {"<title>Just a moment...</title><div hidden>" MUCH "</div>", "unread challenge"},
    {"<script>window._cf_chl_opt={}</script>", "unread challenge"},
    {MUCH, "unread challenge", .mitigated = "challenge"},
    {MUCH "Verify you are human", "read"},
    {SOME "<script src=/cdn-cgi/challenge-platform/scripts/main.js></script>", "read"},
    {NULL},
};

static void test_text(void) {
    static const Case CASES[] = {
        {"<title>T</title><style>a{}</style><h1>Our\n  <b>pri</b>ces</h1><p>A&nbsp;&amp; "
         "B<br>C<p "
         "hidden>D<table><tr><td>E<td>F</table><a>G</a><a>H</a><svg><title>I</title></svg>",
         "Our prices\nA & B\nC\nE F\nG H"},
        {"<p>Before<!--StartFragment--> in<!--EndFragment--> after", "Before in after"},
        {"Brin&shy;dle<pre>a\nb</pre>", "Brindle\na\nb"},
        {"# A  <b>\r\n\r\nB", "# A <b>\nB", "text/markdown"},
        {"caf\xE9 \x80", "café €"},
        {"caf\xE9 \x80", "café €", "text/html; charset=ISO-8859-1"},
        {"<meta charset='windows-1251'>\xE4\xE0", "да"},
        {"<meta charset=windows-1251>é", "é", "text/html;charset=\"utf-8\""},
        {"\xEF\xBB\xBFé", "é", "text/html; charset=latin1"},
        {"é \xFF.", "é \xEF\xBF\xBD.", "text/html; charset=utf-8"},
        {"é", "é", "text/html; charset=unheard-of"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_assert_cmpstr(read_case(CASES[i], arena).text, ==, CASES[i].expected);
    Case titled = {"<svg><title>Icon</title></svg><title> A &amp;\n<b> </title>"};
    g_assert_cmpstr(read_case(titled, arena).title, ==, "A & <b>");
    g_autoptr(GString) deep = g_string_new("");
    for (int i = 0; i < 1000; i++)
        g_string_append(deep, "<div>a");
    g_assert_false(read_case((Case){deep->str}, arena).is_read);
}

static void test_strictest(void) {
    g_autoptr(Arena) arena = arena_new();
    Case row = {ROBOTS("max-snippet:90") ROBOTS("max-snippet:70") SOME,
                .robots_tag = "googlebot: max-snippet:20"};
    PageReading reading = read_case(row, arena);
    const PageFault *google = page_reading_fault(&reading, PAGE_FAULT_SHORT_SNIPPET, "Googlebot");
    const PageFault *bing = page_reading_fault(&reading, PAGE_FAULT_SHORT_SNIPPET, "Bingbot");
    g_assert_cmpuint(google->snippet_length, ==, 20);
    g_assert_cmpstr(google->evidence, ==, "X-Robots-Tag: googlebot: max-snippet:20");
    g_assert_cmpstr(bing->evidence, ==, "<meta name=\"robots\" content=\"max-snippet:70\">");
    g_assert_null(page_reading_fault(&reading, PAGE_FAULT_NOINDEX, NULL));
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_data_func("/page/controls", CONTROLS, try_faults);
    g_test_add_data_func("/page/stand-ins", STAND_INS, try_faults);
    g_test_add_func("/page/text", test_text);
    g_test_add_func("/page/strictest", test_strictest);
    return g_test_run();
}
