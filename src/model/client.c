#include "model/client.h"

#include "base/text.h"

static const Member RUN_MEMBERS[] = {
    MEMBER(ClientRun, id, "id", &FILLED_TEXT_SHAPE, "the run's id"),
    MEMBER(ClientRun, dir, "dir", &FILLED_TEXT_SHAPE, "the way from this folder to the run"),
    MEMBER(ClientRun, inode, "inode", &TEXT_OR_NULL_SHAPE, "the number of the run's folder",
           .optional = true),
    MEMBER(ClientRun, pending, "pending", &MAYBE_SHAPE, "true while the run is being started",
           .optional = true),
    MEMBER(ClientRun, archived, "archived", &MAYBE_SHAPE, "true while the cycle is archived",
           .optional = true),
};
static const Shape RUN_SHAPE = {OBJECT_OF(ClientRun, RUN_MEMBERS), KEEPING_UNKNOWN(ClientRun)};
static const Shape RUNS_SHAPE = {SHAPE_LIST, .items = &RUN_SHAPE};

const char *const CADENCE_NAMES[] = {"none", "daily", "weekly", "monthly", NULL};

static const Member TRACKING_MEMBERS[] = {
    MEMBER(ClientTracking, cadence, "cadence", CHOICE_OF(CADENCE_NAMES), "how often a cycle starts",
           .optional = true),
    MEMBER(ClientTracking, monthly_cap, "monthlyCap", &COUNT_OR_NULL_SHAPE,
           "the most requests in a month", .optional = true),
    MEMBER(ClientTracking, checks_site, "checkSite", &MAYBE_SHAPE,
           "true when pages are fetched unasked", .optional = true),
};
static const Shape TRACKING_SHAPE = {OBJECT_OF(ClientTracking, TRACKING_MEMBERS),
                                     KEEPING_UNKNOWN(ClientTracking), .nullable = true};

static const Member MEMBERS[] = {
    MEMBER(Client, format, "format", &TEXT_SHAPE, "\"" CLIENT_FORMAT "\""),
    MEMBER(Client, id, "id", &FILLED_TEXT_SHAPE, "an id that no other client has"),
    MEMBER(Client, name, "name", &FILLED_TEXT_SHAPE, "the client's name"),
    MEMBER(Client, runs, "runs", &RUNS_SHAPE, "the runs, oldest first"),
    MEMBER(Client, tracking, "tracking", &TRACKING_SHAPE, "the cadence and the monthly cap",
           .optional = true),
    MEMBER(Client, archived, "archived", &MAYBE_SHAPE, "true while the client is archived",
           .optional = true),
};
const Shape CLIENT_SHAPE = {OBJECT_OF(Client, MEMBERS), KEEPING_UNKNOWN(Client)};
/* All that a newer format is sure to share with this one. */
static const Shape FORMAT_SHAPE = {SHAPE_OBJECT, .size = sizeof(Client), .members = MEMBERS,
                                   .member_count = 1, .open = true};

static bool check_runs_differ(const Client *client, Check *check) {
    TextList ids = {0};
    FOR_EACH (run, client->runs)
        *LIST_ADD(check->arena, ids) = run->id;
    ptrdiff_t repeat = text_list_find_repeat(ids, check->arena);
    return repeat < 0 || check_report(check, RULE_SCHEMA, POINTER(check, "/runs/%td/id", repeat),
                                      "The run %s is listed twice.\nRemove one of the two.",
                                      QUOTE(ids.items[repeat]));
}

bool client_is_foreign(const char *bytes, size_t length) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Problems) found = problems_new();
    const Client *head =
        shape_read_file(&FORMAT_SHAPE, bytes, length, &(Check){found, .arena = arena});
    return head ? !g_str_has_prefix(head->format, CLIENT_FORMAT_FAMILY)
                : problems_has_rule(found, RULE_SCHEMA);
}

Client *client_parse(const char *bytes, size_t length, Check *check) {
    const Client *head = shape_read_file(&FORMAT_SHAPE, bytes, length, check);
    if (!head)
        return NULL;
    if (!text_equal(head->format, CLIENT_FORMAT)) {
        check_report(check, RULE_RUN_FORMAT, "/format",
                     "The client's format is %s, and this geoloop reads \"" CLIENT_FORMAT "\".\n"
                     "Update geoloop. The client has not been touched.",
                     QUOTE(head->format));
        return NULL;
    }
    Client *client = shape_read_file(&CLIENT_SHAPE, bytes, length, check);
    return client && check_runs_differ(client, check) ? client : NULL;
}

ptrdiff_t client_find_run(const Client *client, const char *id) {
    for (size_t i = 0; i < client->runs.count; i++)
        if (text_equal(client->runs.items[i].id, id))
            return (ptrdiff_t)i;
    return -1;
}
