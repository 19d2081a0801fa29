/* The team's people, for the server's owner. A new link is shown in the answer to its form, and so
 * never passes through an address or a cookie. */
#include "base/text.h"
#include "ops/person/person.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "web/parts/client_names.h"
#include "web/parts/folder_listing.h"
#include "web/parts/role_title.h"

/* Whether the refused form was this one. `name` is NULL for the form that adds. */
static bool is_refused(const WebRequest *request, const char *name) {
    return request->is_post && problems_errors(request->problems) &&
           text_equal(request_text(request, "do"), name ? "edit" : "add") &&
           (!name || text_equal(request_text(request, "name"), name));
}

static PersonResult typed_access(const WebRequest *request) {
    int role = request_choice(request, "role", ROLE_NAMES);
    return (PersonResult){.role = role < 0 ? ROLE_NONE : (Role)role,
                          .has_all_clients = request_text(request, "allClients") != NULL,
                          .client_keys = request_texts(request, "client")};
}

static json_t *describe_access(const WebRequest *request, FoundClients known, PersonResult person) {
    bool refused = is_refused(request, person.name);
    if (refused)
        person = typed_access(request);
    json_t *choices = json_array();
    FOR_EACH (client, known)
        json_array_append_new(choices,
                              json_pack("{s:o, s:o, s:b}", "key", template_text(client->key),
                                        "client", template_text(client->name), "chosen",
                                        text_list_has(person.client_keys, client->key)));
    return json_pack("{s:{s:b}, s:b, s:o, s:b}", "is", ROLE_NAMES[person.role], true, "all",
                     person.has_all_clients, "choices", choices, "refused", refused);
}

static json_t *day_of(Moment moment, Arena *arena) {
    return moment.text ? json_string(day_words_with_year(moment.at, arena)) : json_null();
}

static json_t *describe_person(const WebRequest *request, FoundClients known,
                               const PersonResult *person) {
    TextList names = {0};
    FOR_EACH (client, known)
        if (text_list_has(person->client_keys, client->key))
            *LIST_ADD(request->arena, names) = client->name;
    g_autofree char *clients = text_list_join(names, ", ");
    return json_pack("{s:o, s:s, s:o, s:b, s:b, s:o, s:o}", "name", template_text(person->name),
                     "role", role_title(person->role), "clients",
                     template_text(person->has_all_clients ? TR("All clients") : clients), "isYou",
                     text_equal(person->name, request->person), "signedIn", person->sessions > 0,
                     "linkUntil", day_of(person->link_expires_at, request->arena), "access",
                     describe_access(request, known, *person));
}

/* `linked` has just been given a link, or is NULL. */
static void show(WebRequest *request, const PersonResult *linked) {
    const PeopleResult *team = folder_listing(request, &OPERATION_PERSON_LIST);
    if (!team)
        return;
    FoundClients known = clients_named_apart(team->clients, request->arena);
    json_t *people = json_array();
    FOR_EACH (person, team->people)
        json_array_append_new(people, describe_person(request, known, person));
    json_t *values = json_pack(
        "{s:o, s:o, s:o, s:b}", "people", people, "adding",
        describe_access(request, known, (PersonResult){.role = ROLE_REVIEWER}), "typedName",
        template_text(is_refused(request, NULL) ? request_text(request, "name") : NULL), "alone",
        !request->team);
    if (linked)
        json_object_set_new(values, "linked",
                            json_pack("{s:o, s:o, s:o}", "name", template_text(linked->name),
                                      "link", template_text(linked->link), "until",
                                      day_of(linked->link_expires_at, request->arena)));
    request_show(request, "people", TR("People"), values);
}

static void get(WebRequest *request) {
    if (workspace_folder(request->workspace))
        show(request, NULL);
}

static void post(WebRequest *request) {
    static const char *const STEPS[] = {"add", "edit", "link", "remove", NULL};
    static const Operation *const DONE_BY[] = {&OPERATION_PERSON_ADD, &OPERATION_PERSON_EDIT,
                                               &OPERATION_PERSON_LINK, &OPERATION_PERSON_REMOVE};
    int step = request_choice(request, "do", STEPS);
    if (step < 0 || !workspace_folder(request->workspace))
        return;
    /* The ticks stay in the form while "all clients" hides them. */
    bool has_all = request_text(request, "allClients") != NULL;
    OpCall *call =
        request_prepare(request, DONE_BY[step], has_all ? FORM_NAMES("client", NULL) : NULL);
    call->dir = workspace_folder(request->workspace);
    if (call->operation == &OPERATION_PERSON_EDIT)
        OP_SET(call, "allClients", bool) = has_all;
    const PersonResult *person = op_run(call) ? call->result : NULL;
    if (person && person->link)
        show(request, person);
    else if (person)
        request_redirect(request, "/people",
                         person->role == ROLE_NONE
                             ? arena_printf(request->arena,
                                            TR("%s is off the team, and signed out."), person->name)
                             : TR("Saved. It counts from now on."));
}

const Route ROUTE_PEOPLE = {"people", .role = ROLE_OWNER, .get = get, .post = post};
