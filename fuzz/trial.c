#include "trial.h"

#include "base/os/fs.h"
#include "base/text.h"
#include "sources/common/adapter.h"

#include <stdio.h>
#include <sys/mman.h>

static const Target TARGETS[] = {
    {"records", fuzz_records, true},
    {"settings", fuzz_settings, true},
    {"sheet", fuzz_sheet},
    {"xlsx", fuzz_xlsx},
    {"log", fuzz_log},
    {"robots", fuzz_robots},
    {"sitemap", fuzz_sitemap},
    {"page", fuzz_page},
    {"markdown", fuzz_markdown},
    {"html", fuzz_html},
    {"export", fuzz_export, true},
    {"form", fuzz_form},
    {"mcp", fuzz_mcp, true},
    {"history", fuzz_history},
    {"traffic", fuzz_traffic},
    {"judge", fuzz_judge, true},
};

#define QUESTION(id, text, cohort, intent)                                                    \
    "{\"id\":\"" id "\",\"text\":\"" text "\",\"cohort\":\"" cohort "\",\"intent\":\"" intent \
    "\",\"language\":\"en\",\"market\":\"GB\",\"subjectKind\":\"invoicing_tool\"}"
#define BRINDLE                                                                                  \
    "{\"id\":\"brindle\",\"name\":\"Brindle\",\"kind\":\"invoicing_tool\",\"domain\":\"brindle." \
    "example\"}"
#define BUYING \
    QUESTION("buy-1", "What should a plumber send invoices with?", "trades", "commercial")
#define CONTROL QUESTION("who-1", "What does Brindle do?", "brand", "identity")

static const char PANEL[] = "{\"version\":\"invoicing.v1\",\"identitySubject\":" BRINDLE
                            ",\"prompts\":[" BUYING "," CONTROL "]}";
static const char ROSTER[] =
    "[" BRINDLE ",{\"id\":\"kestwick\",\"name\":\"Kestwick Ltd.\",\"domain\":\"kestwick.example\","
    "\"aliases\":[\"KW\",\"Café Cœur\"],\"otherDomains\":[\"kw.example\"]},"
    "{\"id\":\"till\",\"name\":\"Till\",\"domain\":\"till.example\",\"notPhrases\":[\"till "
    "roll\"]}]";

/* In 2030, so that no trial depends on the clock. */
static const Micros NOW = 22000 * MICROS_A_DAY;

const Target *target_named(const char *name) {
    static Target adapter = {NULL, fuzz_adapter, true};
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (text_equal(TARGETS[i].name, name))
            return &TARGETS[i];
    adapter.name = name;
    if (adapter_named(name))
        return &adapter;
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        puts(TARGETS[i].name);
    for (const char *const *other = ADAPTER_NAMES; *other; other++)
        puts(*other);
    exit(2);
}

static void expect_messages(const Problems *problems) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        g_assert_false(text_is_blank(problem->what));
        g_assert_false(text_is_blank(problem->remedy));
        /* Outside text that could add a line could also pose as the remedy. */
        g_assert_cmpstr(strchr(problem->remedy, '\n'), ==, NULL);
        g_assert_cmpint(problem->rule, !=, RULE_IO);
    }
}

void target_try(const Target *target, const void *bytes, size_t length) {
    static const Panel *panel;
    static const Roster *roster;
    g_autoptr(Problems) problems = problems_new();
    if (!panel) {
        panel = panel_parse(PANEL, strlen(PANEL), NULL, problems);
        roster = roster_parse(ROSTER, strlen(ROSTER), NULL, problems);
        g_assert_true(panel && roster);
    }
    g_autoptr(Arena) arena = arena_new();
    target->run(&(Trial){target->name, arena_strndup(arena, bytes, length), length, panel, roster,
                         arena, problems, &(Job){problems, NOW, .threads = 1}});
    expect_messages(problems);
}

Check trial_check(const Trial *trial) {
    return (Check){trial->problems, .arena = trial->arena, .now = NOW};
}

const char *trial_file(const Trial *trial) {
    static Fd fd = -1;
    if (fd < 0)
        fd = memfd_create("input", 0);
    g_assert_true(fs_truncate(fd, 0));
    g_assert_cmpint(pwrite(fd, trial->bytes, trial->length, 0), ==, trial->length);
    return arena_printf(trial->arena, "/proc/self/fd/%d", fd);
}
