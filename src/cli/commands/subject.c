#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "render/run/run_views.h"
#include "workflow/review/review.h"
#include "workflow/setup/subjects.h"

#define LIST_OPTIONS                                                                             \
    {"alias", "NAME", "another name of the company, or a product's", OPTION_REPEATS},            \
        {"other-domain", "HOST", "a further site of its own", OPTION_REPEATS},                   \
        {"not", "PHRASE", "a phrase that holds its name but is something else", OPTION_REPEATS}, \
        {"kind", "KIND", "its kind, where the panel's questions are about several"}, {           \
        "client", NULL, "make it the client, and so the first"                                   \
    }

static void show(Call *call) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    run_views_put_roster(page, call->open_run->roster);
    roster_write(call->open_run->roster, &call->result, "subjects");
    say_if_sample(call);
    say_rendered(call, out);
    if (!call->open_run->roster->subjects.count)
        say(call,
            "No subject yet. Add the client first: geoloop subject add NAME --domain HOST%s\n",
            context_dir_flag(call));
}

static SubjectChange change_from(const Call *call, const char *id, const char *name) {
    return (SubjectChange){id,
                           name,
                           args_text(call, "domain"),
                           args_text(call, "kind"),
                           args_list(call, "alias"),
                           args_list(call, "other-domain"),
                           args_list(call, "not"),
                           args_list(call, "remove"),
                           args_has(call, "client"),
                           args_text(call, "reviewer")};
}

static void add(Call *call) {
    SubjectChange change = change_from(call, args_text(call, "id"), call->operands.items[0]);
    if (!context_load_run(call) || !subjects_add(call->open_run, &change))
        return;
    show(call);
    size_t pending = review_count_pending(call->open_run);
    if (pending)
        say(call, "\nAwaiting review: %s. Next: geoloop review export%s\n",
            COUNTED(pending, "answer"), context_dir_flag(call));
}

static void edit(Call *call) {
    SubjectChange change = change_from(call, call->operands.items[0], args_text(call, "name"));
    if (context_load_run(call) && subjects_edit(call->open_run, &change))
        show(call);
}

static void remove_subject(Call *call) {
    if (context_load_run(call) &&
        subjects_remove(call->open_run, call->operands.items[0], args_text(call, "reviewer")))
        show(call);
}

static void list(Call *call) {
    if (context_load_run(call))
        show(call);
}

const Command COMMAND_SUBJECT_ADD = {
    "subject add",
    "Track a company",
    "The first is the client, and the rest are rivals. One that is added late gets suggestions "
    "on every answer already held, to be reviewed for it alone.",
    "subject add 'Ledger Lark' --domain ledgerlark.example --alias LarkBooks",
    .operands = "NAME",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(
        {"domain", "HOST", "its main site, on which citations count", OPTION_REQUIRED},
        LIST_OPTIONS, {"id", "ID", "its lasting id (default: made from the name)"}, DIR_OPTION),
    .run = add,
};

const Command COMMAND_SUBJECT_EDIT = {
    "subject edit",
    "Change a company's name, domains or phrases",
    "Reviews already made stay as they are, but for a new main domain, which amends their "
    "citations.",
    "subject edit ledger-lark --not 'ledger lark song'",
    .operands = "ID",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(
        {"name", "NAME", "its name"}, {"domain", "HOST", "its main site"}, LIST_OPTIONS,
        {"remove", "TEXT", "an alias, further domain or phrase to take away", OPTION_REPEATS},
        {"reviewer", "NAME", "who answers for a change of domain"}, DIR_OPTION),
    .run = edit,
};

const Command COMMAND_SUBJECT_REMOVE = {
    "subject remove",
    "Stop tracking a company",
    "Its observations are retracted, and kept in amendments.jsonl. Every capture stays.",
    "subject remove ledger-lark --reviewer 'Your Name'",
    .operands = "ID",
    .operands_least = 1,
    .operands_most = 1,
    .options =
        OPTIONS({"reviewer", "NAME", "who answers for retracting its observations"}, DIR_OPTION),
    .run = remove_subject,
};

const Command COMMAND_SUBJECT_LIST = {
    "subject list",
    "Show the client and the rivals",
    "They are kept in the run's subjects.json.",
    "subject list --dir runs/2026-09",
    .options = OPTIONS(DIR_OPTION),
    .run = list,
};
