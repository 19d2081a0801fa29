/* The files that people edit: a panel, subjects.json, settings.json, a file of keys, and the
 * mail settings of a channel. */
#include "base/os/env_file.h"
#include "model/settings.h"
#include "properties.h"
#include "suggest/labeller.h"
#include "workflow/notify/channels.h"

#include <string.h>

static void read_panel(const Trial *trial) {
    g_autoptr(Panel) panel = panel_parse(trial->bytes, trial->length, "panel", trial->problems);
    expect_explained(trial, panel != NULL, 0);
    if (!panel)
        return;
    expect_round_trip(&PANEL_SHAPE, panel, trial->arena);
    FOR_EACH (prompt, panel->prompts)
        g_assert_true(panel_find_prompt(panel, prompt->id) == prompt);
    g_assert_true(panel_check_same(panel, panel, "panel", trial->problems));
    g_autoptr(json_t) schema = observation_schema(panel);
    g_assert_nonnull(schema);
}

static void label_own_names(const Trial *trial, const Roster *roster) {
    g_autoptr(GString) text = g_string_new("");
    FOR_EACH (tracked, roster->subjects)
        g_string_append_printf(text, "1. %s is best.\n", tracked->subject.name);
    g_autoptr(Labeller) labeller = labeller_new(roster);
    Suggestions suggestions = labeller_suggest(labeller, &(Answer){text->str}, trial->arena);
    g_assert_cmpuint(suggestions.subjects.count, ==, roster->subjects.count);
}

static char *write_roster(const Roster *roster) {
    GString *out = g_string_new("");
    JsonWriter writer = json_writer(out, JSON_INDENTED);
    roster_write(roster, &writer, NULL);
    return g_string_free(out, FALSE);
}

static void read_roster(const Trial *trial) {
    size_t errors = problems_errors(trial->problems);
    g_autoptr(Roster) roster = roster_parse(trial->bytes, trial->length, "roster", trial->problems);
    expect_explained(trial, roster != NULL, errors);
    if (!roster)
        return;
    g_autofree char *written = write_roster(roster);
    g_autoptr(Roster) read = roster_parse(written, strlen(written), "again", trial->problems);
    g_assert_nonnull(read);
    g_autofree char *again = write_roster(read);
    g_assert_cmpstr(again, ==, written);
    label_own_names(trial, roster);
}

static void read_settings(const Trial *trial) {
    size_t errors = problems_errors(trial->problems);
    g_autoptr(Settings) settings =
        settings_parse(trial->bytes, trial->length, "settings", trial->problems);
    expect_explained(trial, settings != NULL, errors);
    if (!settings)
        return;
    g_autoptr(GString) written = g_string_new("");
    settings_write(settings, written);
    g_autoptr(Settings) read = settings_parse(written->str, written->len, "again", trial->problems);
    g_assert_nonnull(read);
    g_autoptr(GString) again = g_string_new("");
    settings_write(read, again);
    g_assert_cmpstr(again->str, ==, written->str);
    const Plan *plan = settings->plan;
    if (plan)
        g_assert_cmpuint(plan_lay_out(plan, trial->panel, trial->arena).count, ==,
                         plan->surfaces.count * plan->sessions * trial->panel->prompts.count);
}

static void read_keys(const Trial *trial) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_assert_cmpuint(env_file_parse(trial->bytes, trial->length, keys), <=, trial->length);
}

/* What is accepted goes into a header, a command or a URL as it is. */
static void read_mail_settings(const Trial *trial) {
    static const char SEPARATORS[] = "\r\n\t <>,;\"\\";
    size_t errors = problems_errors(trial->problems);
    /* The shape may be null, so its record is a pointer. */
    const MailSettings *const *read =
        shape_read_file(&MAIL_SETTINGS_SHAPE, trial->bytes, trial->length,
                        &(Check){trial->problems, IN_FILE("mail"), trial->arena});
    expect_explained(trial, read != NULL, errors);
    const MailSettings *mail = read ? *read : NULL;
    if (!mail)
        return;
    g_assert_null(strpbrk(mail->host, SEPARATORS));
    g_assert_null(strpbrk(mail->host, "@/?#"));
    g_assert_null(strpbrk(mail->from, SEPARATORS));
    FOR_EACH (address, mail->to)
        g_assert_null(strpbrk(*address, SEPARATORS));
}

void fuzz_settings(const Trial *trial) {
    read_panel(trial);
    read_roster(trial);
    read_settings(trial);
    read_keys(trial);
    read_mail_settings(trial);
}
