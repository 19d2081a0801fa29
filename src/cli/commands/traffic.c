#include "ops/traffic/traffic.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "model/assistant.h"

/* Not dir_flag, which names a cycle, and nothing for a client that has none. */
static const char *client_flag(const Call *call) {
    const char *dir = call->op->dir;
    return dir ? arena_printf(call->arena, " --dir %s", shell_word(call, dir)) : "";
}

static void add_figure(TextList *parts, double figure, const char *noun, Arena *arena) {
    if (isnan(figure))
        return;
    const char *number = figure == floor(figure) ? arena_strdup(arena, NUMBER((size_t)figure))
                                                 : arena_printf(arena, "%.2f", figure);
    *LIST_ADD(arena, *parts) = arena_printf(arena, "%s %s%s", number, noun, figure == 1 ? "" : "s");
}

static void say_parts(Call *call, const char *name, TextList parts) {
    g_autofree char *all = text_list_join(parts, ", ");
    say(call, "  %s: %s\n", name, parts.count ? all : "blank in the file");
}

static void say_referral(Call *call, const ShownReferral *shown) {
    Arena *arena = call->arena;
    TextList parts = {0};
    ReferralSum sum = shown->sum;
    add_figure(&parts, sum.sessions, shown->of.origin == ORIGIN_LOG ? "arrival" : "session", arena);
    if (!parts.count) {
        add_figure(&parts, sum.least_visitors, "visitor", arena);
        if (parts.count && isnan(sum.visitors))
            parts.items[0] = arena_printf(arena, "at least %s", parts.items[0]);
    }
    add_figure(&parts, sum.key_events, "key event", arena);
    if (shown->landings.count)
        add_figure(&parts, (double)shown->landings.count, "landing page", arena);
    say_parts(call, assistant_name(sum.assistant), parts);
}

static void say_report(Call *call, const ShownReport *report) {
    TextList parts = {0};
    add_figure(&parts, report->total.impressions, "impression", call->arena);
    add_figure(&parts, report->total.clicks, "click", call->arena);
    add_figure(&parts, report->total.citations, "citation", call->arena);
    if (report->of.days.items)
        say_parts(call, "In all", parts);
    if (report->of.pages.items)
        say(call, "  %s\n", COUNTED(report->of.pages.count, "page"));
    if (report->of.queries.items)
        say(call, "  %s\n", text_count(report->of.queries.count, "query", "queries").text);
}

static void say_figures(Call *call, const TrafficResult *result, const TrafficImport *import) {
    if (import->by_first_visit)
        say(call, "  The source is that of each person's first visit.\n");
    if (import->referrals.items && !import->referrals.count)
        say(call, "  It lists no visit from an assistant.\n");
    if (import->crawls.items && !import->crawls.count)
        say(call, "  No request claims to be an AI crawler's.\n");
    FOR_EACH (referral, result->referrals)
        if (referral->of.id == import->id)
            say_referral(call, referral);
    FOR_EACH (crawler, result->crawlers)
        if (crawler->of.id == import->id)
            say(call, "  Claiming to be %s: %s, %s with an error\n", crawler->crawler,
                COUNTED((size_t)crawler->requests, "request"), NUMBER((size_t)crawler->errors));
    FOR_EACH (report, result->reports)
        if (report->of.id == import->id)
            say_report(call, report);
}

static void say_import(Call *call, const TrafficResult *result, const TrafficImport *import) {
    say(call, "%s%s%s, %s to %s\n  From %s, as import %s\n", traffic_origin_title(import->origin),
        import->scope ? " for " : "", import->scope ? import->scope : "", import->from, import->to,
        import->file, import->id);
    say_figures(call, result, import);
}

static void say_imported(Call *call, const void *value) {
    const TrafficResult *result = value;
    FOR_EACH (shown, result->imports)
        if (shown->is_new)
            say_import(call, result, &shown->of);
        else
            say(call, "The figures of %s were there already, as import %s.\n", shown->of.file,
                shown->of.id);
    say(call, "Next: geoloop traffic show%s\n", client_flag(call));
}

static void say_shown(Call *call, const void *value) {
    const TrafficResult *result = value;
    say_if_sample(call);
    FOR_EACH (shown, result->imports) {
        say_import(call, result, &shown->of);
        say(call, "\n");
    }
    if (result->imports.count)
        say(call, "Do not add figures of different tools, or of periods that overlap.\n");
    else
        say(call, "No traffic has been imported. Next: geoloop traffic import FILE%s\n",
            client_flag(call));
}

static void say_removed(Call *call, const void *value G_GNUC_UNUSED) {
    say(call, "Removed the import and its figures.\n");
}

#define CLIENT_OPTION \
    { "dir", "CLIENT", "the client's folder, or a run (default: where you are)", OPTION_PATH }

const Command COMMAND_TRAFFIC_IMPORT = {
    .operation = &OPERATION_TRAFFIC_IMPORT,
    .example = "traffic import Traffic_acquisition.csv access.log.gz --dir clients/acme",
    .operands = "FILE…",
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .operand_field = "files",
    .options = OPTIONS({"from", "DAY"}, {"to", "DAY"}, {"date-order", "ORDER"}, CLIENT_OPTION),
    .say = say_imported,
};

const Command COMMAND_TRAFFIC_SHOW = {
    .operation = &OPERATION_TRAFFIC_SHOW,
    .example = "traffic show --dir clients/acme",
    .options = OPTIONS(CLIENT_OPTION),
    .say = say_shown,
};

const Command COMMAND_TRAFFIC_REMOVE = {
    .operation = &OPERATION_TRAFFIC_REMOVE,
    .example = "traffic remove 3f9a01c27be4 --dir clients/acme",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS(CLIENT_OPTION),
    .say = say_removed,
};
