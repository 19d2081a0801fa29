#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "model/observation.h"

static void save(Call *call, const json_t *draft, const char *out) {
    g_autofree char *json = json_dumps(draft, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    if (!fs_publish_bytes(out, FS_CREATE, text, strlen(text), call->problems))
        return;
    json_put_text(&call->result, "out", out);
    say(call, "Wrote %s. Ask the question, then fill in what you observed.\n", out);
    say_if_sample(call);
    const char *panel = args_text(call, "panel");
    say(call, "Next: geoloop validate --input %s%s%s%s\n", shell_word(call, out),
        context_dir_flag(call), panel ? " --panel " : "", panel ? shell_word(call, panel) : "");
}

static void run(Call *call) {
    const char *out = args_text(call, "out");
    bool printed = out && fs_is_stdin(out);
    if (!(printed || args_check_file(call, "out")) || !context_open(call, PATHS(out)))
        return;
    Check check = {call->problems, .arena = call->arena};
    const Prompt *prompt = panel_check_prompt(call->panel, args_text(call, "prompt"),
                                              RULE_PANEL_MISMATCH, NULL, &check);
    if (!prompt)
        return;
    g_autoptr(json_t) draft = observation_draft(call->panel, prompt);
    if (printed || (!out && !call->run))
        say_json(call, "draft", draft);
    else
        save(call, draft, context_output(call, "drafts", ".json"));
}

const Command COMMAND_DRAFT = {
    "draft",
    "Write a record to fill in by hand",
    "It holds what the panel knows, and null for all that must be observed, so it does not "
    "validate until you have completed it.",
    "draft --prompt b2b-en-01 --out draft.json",
    .options = OPTIONS(
        {"prompt", "ID", "the id of a question in the panel", OPTION_REQUIRED},
        {"out", "FILE", "the file to make, or - to print it (default: in the run)", OPTION_PATH},
        DIR_OPTION, PANEL_OPTION),
    .run = run,
};
