#include "model/roster.h"

#include "base/text.h"
#include "base/url.h"

#define FIELD(...) MEMBER(Tracked, __VA_ARGS__)
static const Shape NAMES = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};
static const Member MEMBERS[] = {
    FIELD(subject.id, "id", &FILLED_TEXT_SHAPE, "a short lasting id for the company, like acme"),
    FIELD(subject.name, "name", &FILLED_TEXT_SHAPE, "the company's name"),
    FIELD(subject.domain, "domain", &TEXT_SHAPE, "the company's host name, like acme.example"),
    FIELD(subject.kind, "kind", &TEXT_OR_NULL_SHAPE, "the subjectKind of its questions",
          .optional = true),
    FIELD(aliases, "aliases", &NAMES, "its other names and its products'", .optional = true),
    FIELD(other_domains, "otherDomains", &NAMES, "the host names of its further sites",
          .optional = true),
    FIELD(not_phrases, "notPhrases", &NAMES, "phrases that hold its name but are not it",
          .optional = true),
};
static const Shape TRACKED = {OBJECT_OF(Tracked, MEMBERS), KEEPING_UNKNOWN(Tracked)};
const Shape ROSTER_SHAPE = {SHAPE_LIST, .items = &TRACKED};

static Roster *roster_new(void) {
    Roster *roster = g_new0(Roster, 1);
    roster->arena = arena_new();
    return roster;
}

static void check_tracked(Tracked *tracked, ptrdiff_t position, Interner *ids, Check *check) {
    bool is_new = false;
    interner_add(ids, tracked->subject.id, &is_new);
    if (!is_new)
        check_report(check, RULE_DUPLICATE_ID, POINTER(check, "/%td/id", position),
                     "Two subjects have the id %s.\nGive each an id of its own.",
                     QUOTE(tracked->subject.id));
    tracked->domain = subject_check_domain(tracked->subject.domain,
                                           POINTER(check, "/%td/domain", position), check);
    FOR_EACH (domain, tracked->other_domains)
        *LIST_ADD(check->arena, tracked->sites) =
            subject_check_domain(*domain, POINTER(check, "/%td/otherDomains", position), check);
}

Roster *roster_parse(const char *bytes, size_t length, const char *file, Problems *problems) {
    g_autoptr(Roster) roster = roster_new();
    Check check = {problems, IN_FILE(file), roster->arena};
    const void *list = shape_read_file(&ROSTER_SHAPE, bytes, length, &check);
    if (!list)
        return NULL;
    memcpy(&roster->subjects, list, sizeof roster->subjects);
    g_autoptr(Interner) ids = interner_new();
    FOR_EACH (tracked, roster->subjects)
        check_tracked(tracked, tracked - roster->subjects.items, ids, &check);
    return check.errors ? NULL : g_steal_pointer(&roster);
}

Roster *roster_of_panel(const Panel *panel) {
    Roster *roster = roster_new();
    const Subject *brand = panel->identity_subject;
    if (brand)
        *LIST_ADD(roster->arena, roster->subjects) =
            (Tracked){*(Subject *)shape_copy(&SUBJECT_SHAPE, brand, roster->arena),
                      .domain = arena_strdup(roster->arena, panel->identity_domain)};
    return roster;
}

void roster_free(Roster *roster) {
    if (roster)
        arena_free(roster->arena);
    g_free(roster);
}

void roster_write(const Roster *roster, JsonWriter *writer, const char *key) {
    shape_write(writer, key, &ROSTER_SHAPE, &roster->subjects);
}

const Tracked *roster_client(const Roster *roster) {
    return roster && roster->subjects.count ? roster->subjects.items : NULL;
}

const char *roster_client_id(const Roster *roster) {
    const Tracked *client = roster_client(roster);
    return client ? client->subject.id : NULL;
}

const Tracked *roster_find(const Roster *roster, const char *id) {
    FOR_EACH (tracked, roster->subjects)
        if (text_equal(tracked->subject.id, id))
            return tracked;
    return NULL;
}

const Subject *roster_present_subject(const Roster *roster, const Subject *subject) {
    const Tracked *tracked = roster && subject ? roster_find(roster, subject->id) : NULL;
    return tracked ? &tracked->subject : subject;
}

const Tracked *roster_check_find(const Roster *roster, const char *id, Check *check) {
    const Tracked *found = roster_find(roster, id);
    if (found)
        return found;
    TextList ids = {0};
    FOR_EACH (tracked, roster->subjects)
        *LIST_ADD(check->arena, ids) = tracked->subject.id;
    check_report(
        check, RULE_SUBJECT_UNKNOWN, NULL,
        "The run has no subject %s.\n%s" NAME_OPERATION("subject.list") " shows their ids.",
        QUOTE(id), DID_YOU_MEAN(id, ids));
    return NULL;
}

bool tracked_is_admitted(const Tracked *tracked, const Prompt *prompt, const Panel *panel) {
    if (prompt_is_control(prompt))
        return text_equal(tracked->subject.id, panel->identity_subject->id) &&
               text_equal(tracked->domain, panel->identity_domain);
    return !tracked->subject.kind || text_equal(tracked->subject.kind, prompt->subject_kind);
}

TextList tracked_citations(const Tracked *tracked, TextList urls, Arena *arena) {
    TextList own;
    LIST_SET_EMPTY(arena, own);
    FOR_EACH (url, urls) {
        Host host;
        if (url_parse_web(*url, &host) && host_is_within(host.name, tracked->domain))
            *LIST_ADD(arena, own) = *url;
    }
    return own;
}

bool tracked_owns_host(const Tracked *tracked, const char *host) {
    FOR_EACH (site, tracked->sites)
        if (host_is_within(host, *site))
            return true;
    return host_is_within(host, tracked->domain);
}
