/* The companies that a run tracks: subjects.json. The first is the client, and the rest are rivals.
 */
#pragma once

#include "model/panel.h"

typedef struct {
    Subject subject; /* `kind` may be NULL, which suits every question */
    TextList aliases;
    TextList other_domains; /* its further sites, as written */
    TextList not_phrases;   /* phrases that hold its name but are something else */
    UnknownMembers unknown;

    const char *domain; /* normalised */
    TextList sites;     /* other_domains, normalised */
} Tracked;

/* It owns all that it lends. */
typedef struct {
    LIST_OF(Tracked) subjects;
    Arena *arena;
} Roster;

/* Of its `subjects`. */
extern const Shape ROSTER_SHAPE;

/* Reads and checks a JSON list of subjects. `file` names it in problems. */
Roster *roster_parse(const char *bytes, size_t length, const char *file, Problems *problems);
/* The roster that a run starts with: the panel's brand, where it has one. */
Roster *roster_of_panel(const Panel *panel);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

void roster_write(const Roster *roster, JsonWriter *writer, const char *key);

/* NULL when there is no subject, or no roster. */
const Tracked *roster_client(const Roster *roster);
/* The same for its id. */
const char *roster_client_id(const Roster *roster);

/* NULL when there is no such subject. */
const Tracked *roster_find(const Roster *roster, const char *id);
/* The roster's entry for a subject that a frozen file names, else that one. Either may be NULL. */
const Subject *roster_present_subject(const Roster *roster, const Subject *subject);
/* The same, reporting an unknown one. */
const Tracked *roster_check_find(const Roster *roster, const char *id, Check *check);

/* Whether answers to `prompt` are judged for this company. */
bool tracked_is_admitted(const Tracked *tracked, const Prompt *prompt, const Panel *panel);
/* Those of `urls` that are on its main domain: the method's citations. Never missing. */
TextList tracked_citations(const Tracked *tracked, TextList urls, Arena *arena);
/* Whether `host` is on its main domain or any further one. */
bool tracked_owns_host(const Tracked *tracked, const char *host);
