#include "ops/panel/panel.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "render/run/panel_views.h"

/* Its differences from the panel before, or without one its questions. */
static void say_panel(Call *call, const PanelSummary *panel, TextList assumed) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    if (panel->before) {
        page_paragraph(page, "From %s to %s:", panel->before->version, panel->version);
        panel_views_put_diff(page, &panel->diff);
    } else {
        panel_views_put_questions(page, call->op->panel);
    }
    if (assumed.count) {
        page_paragraph(page, "Assumed, for want of a column or a flag:");
        page_list(page, assumed);
    }
    say_if_sample(call);
    say_rendered(call, out);
}

static void say_made(Call *call, const void *value) {
    const PanelMade *made = value;
    const char *from = made->from;
    say_panel(call, &made->panel, made->assumed);
    say(call, "\nWrote %s: the panel %s, with %s.\n", made->out, made->panel.version,
        COUNTED((size_t)made->panel.questions, "question"));
    say(call, "Next: geoloop init --dir RUN --panel %s%s%s\n", shell_word(call, made->out),
        from ? " --from " : "",
        !from                   ? ""
        : run_is_named_by(from) ? shell_word(call, from)
                                : "LAST_RUN");
}

static void say_checked(Call *call, const void *value) {
    const PanelChecked *checked = value;
    say_panel(call, &checked->panel, (TextList){0});
    say(call, "\nThe panel %s has %s, %s and %s.\n", checked->panel.version,
        COUNTED((size_t)checked->panel.questions, "question"),
        COUNTED((size_t)checked->errors, "error"), COUNTED((size_t)checked->warnings, "warning"));
}

static void say_compared(Call *call, const void *compared) {
    say_panel(call, &((const PanelCompared *)compared)->panel, (TextList){0});
}

const Command COMMAND_PANEL_NEW = {
    .operation = &OPERATION_PANEL_NEW,
    .example = "panel new questions.csv --brand Acme --domain acme.example --market US",
    ONE_OPERAND("FILE", "questions"),
    .options =
        OPTIONS({"brand", "NAME"}, {"domain", "HOST"}, {"out", "FILE"}, {"from", "PANEL"},
                {"version", "NAME"}, {"topic", "NAME", .field = "cohort"}, {"intent", "INTENT"},
                {"language", "CODE"}, {"market", "CODE"}, {"kind", "KIND"}, {"sample"}, DIR_OPTION),
    .say = say_made,
    .earlier = EARLIER({"cohort", "topic"}),
};

const Command COMMAND_PANEL_CHECK = {
    .operation = &OPERATION_PANEL_CHECK,
    .details = "PANEL is a file, a run, v1 or v2. Without it, the run's panel is checked.",
    .example = "panel check panel.json",
    .operands = "[PANEL]",
    .operands_most = 1,
    .operand_field = "panel",
    .say = say_checked,
};

const Command COMMAND_PANEL_DIFF = {
    .operation = &OPERATION_PANEL_DIFF,
    .details =
        "Each is a file, a run, v1 or v2. In a run, OLD is the run's panel; with neither, the run "
        "before is held against this one. Two that share a version and yet differ are refused.",
    .example = "panel diff runs/2026-09 panel-2.json",
    .operands = "[[OLD] NEW]",
    .operands_most = 2,
    .operand_field = "panels",
    .say = say_compared,
};
