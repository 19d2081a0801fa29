#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "render/run/panel_views.h"
#include "workflow/setup/panel_lint.h"
#include "workflow/setup/panel_making.h"

/* Shows the panel in use: its differences from `before`, or without one its questions. */
static void show(Call *call, const Panel *before, TextList assumed) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    if (before) {
        PanelDiff diff = panel_diff(before, call->panel, call->arena);
        shape_write(&call->result, "diff", &PANEL_DIFF_SHAPE, &diff);
        page_paragraph(page, "From %s to %s:", before->version, call->panel->version);
        panel_views_put_diff(page, &diff);
    } else {
        panel_views_put_questions(page, call->panel);
    }
    if (assumed.count) {
        page_paragraph(page, "Assumed, for want of a column or a flag:");
        page_list(page, assumed);
    }
    say_if_sample(call);
    say_rendered(call, out);
}

static void put_panel(Call *call) {
    json_put_text(&call->result, "version", call->panel->version);
    json_put_text(&call->result, "sha256", call->panel->sha256);
    json_put_int(&call->result, "questions", (int64_t)call->panel->prompts.count);
}

/* In a run, and with no brand named, the new panel is the next version of the run's. */
static void make(Call *call) {
    if (!args_check_file(call, "out") || !context_open(call, (TextList){0}))
        return;
    panel_free(g_steal_pointer(&call->own_panel));
    call->panel = NULL;
    const char *file = call->operands.items[0];
    const char *from =
        args_text_or(call, "from", call->run && !args_has(call, "brand") ? call->run->dir : NULL);
    const char *out = call->run ? context_output(call, "panels", ".json")
                                : args_text_or(call, "out", "panel.json");
    g_autoptr(Panel) parent = from ? panel_load(from, call->problems) : NULL;
    g_autoptr(GString) bytes = fs_read_file(file, JSON_BYTES_MAX, call->problems);
    if (!bytes || (from && !parent))
        return;
    PanelRequest request = {bytes->str,
                            bytes->len,
                            fs_display_name(file),
                            parent,
                            args_text(call, "brand"),
                            args_text(call, "domain"),
                            args_text(call, "version"),
                            .sample = args_has(call, "sample")};
    for (Trait trait = 0; trait < TRAITS; trait++)
        request.traits[trait] = args_text(call, TRAIT_NAMES[trait]);
    TextList assumed = {0};
    const Panel *panel = call->panel = call->own_panel =
        panel_make(&request, &assumed, call->arena, &call->job);
    if (!panel || !fs_publish_bytes(out, FS_CREATE, panel->bytes, panel->length, call->problems))
        return;
    json_put_text(&call->result, "out", out);
    put_panel(call);
    json_put_texts(&call->result, "assumed", text_list_distinct(assumed, call->arena));
    show(call, parent, assumed);
    say(call, "\nWrote %s: the panel %s, with %s.\n", out, panel->version,
        COUNTED(panel->prompts.count, "question"));
    say(call, "Next: geoloop init --dir RUN --panel %s%s%s\n", shell_word(call, out),
        from ? " --from " : "",
        !from             ? ""
        : run_is_at(from) ? shell_word(call, from)
                          : "LAST_RUN");
}

static void check(Call *call) {
    const char *name = call->operands.count ? call->operands.items[0] : NULL;
    if (name)
        call->panel = call->own_panel = panel_load(name, call->problems);
    else if (context_open_run(call))
        name = run_path(call->run, RUN_PANEL);
    if (!name || !call->panel)
        return;
    Check audit = {call->problems, IN_FILE(fs_display_name(name)), call->arena};
    panel_lint(call->panel, NULL, &audit);
    put_panel(call);
    show(call, NULL, (TextList){0});
    say(call, "\nThe panel %s has %s, %s and %s.\n", call->panel->version,
        COUNTED(call->panel->prompts.count, "question"), COUNTED(audit.errors, "error"),
        COUNTED(audit.warnings, "warning"));
}

/* The run stands in for the one panel that is not named, or its predecessor and it for both. */
static bool name_panels(Call *call, const char **old, const char **new) {
    size_t named = call->operands.count;
    if (named < 2 && !context_open_run(call))
        return false;
    *old = named == 2 ? call->operands.items[0] : named ? call->run->dir : call->run->previous;
    *new = named ? call->operands.items[named - 1] : call->run->dir;
    return *old || args_refuse(call, "This run follows no other.\nName a panel to hold against "
                                     "the run's. ");
}

static void diff(Call *call) {
    const char *old = NULL;
    const char *name = NULL;
    if (!name_panels(call, &old, &name))
        return;
    g_autoptr(Panel) before = panel_load(old, call->problems);
    call->panel = call->own_panel = panel_load(name, call->problems);
    if (!before || !call->panel)
        return;
    show(call, before, (TextList){0});
    if (text_equal(before->version, call->panel->version))
        panel_check_same(before, call->panel, name, call->problems);
}

const Command COMMAND_PANEL_NEW = {
    "panel new",
    "Make a panel from a list of questions",
    "FILE has one question a line, or is a spreadsheet saved as CSV with a column \"question\" and "
    "any of id, cohort, intent, language, market and kind. The flags fill in what it leaves out. A "
    "question that names the brand becomes an identity control.",
    "panel new questions.csv --brand Acme --domain acme.example --market US",
    .operands = "FILE",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(
        {"brand", "NAME", "the client's name (needed without --from)"},
        {"domain", "HOST", "the client's site (needed without --from)"},
        {"out", "PANEL", "the file to make (default: panel.json, or in the run's panels/)",
         OPTION_PATH},
        {"from", "PANEL",
         "the panel or run of which this is the next version (default in a run, without --brand: "
         "the run)",
         OPTION_PATH},
        {"version", "NAME", "its version (default: BRAND-YEAR-MONTH.v1, or the next number)"},
        {"cohort", "NAME", "the buyers who ask (default: general)"},
        {"intent", "INTENT", "commercial or informational (default: commercial)"},
        {"language", "CODE", "like en or de (default: guessed, as en or fr)"},
        {"market", "CODE", "the intended market, like US (default: unspecified)"},
        {"kind", "KIND", "the kind of company that could be the answer (default: company)"},
        {"sample", NULL, "mark all that is made from it as invented data"}, DIR_OPTION),
    .run = make,
};

const Command COMMAND_PANEL_CHECK = {
    "panel check",
    "List a panel's questions, and find repeated or branded ones",
    "PANEL is a file, a run, v1 or v2. Without it, the run's panel is checked.",
    "panel check panel.json",
    .operands = "[PANEL]",
    .operands_most = 1,
    .options = OPTIONS(DIR_OPTION),
    .run = check,
};

const Command COMMAND_PANEL_DIFF = {
    "panel diff",
    "Show what changed between two panels",
    "Each is a file, a run, v1 or v2. In a run, OLD is the run's panel; with neither, the run "
    "before is held against this one. Two that share a version and yet differ are refused.",
    "panel diff runs/2026-09 panel-2.json",
    .operands = "[[OLD] NEW]",
    .operands_most = 2,
    .options = OPTIONS(DIR_OPTION),
    .run = diff,
};
