#include "web/http/caller.h"

#include "base/text.h"
#include "store/people.h"
#include "web/http/team.h"
#include "workflow/team/access.h"
#include "workflow/team/sign_in.h"

/* With this prefix, a browser takes the cookie only over https and from this very host. */
#define SESSION_COOKIE "__Host-geoloop-session"

const char *caller_session(const WebRequest *request) {
    FOR_EACH (cookie, request->cookies)
        if (text_equal(cookie->name, SESSION_COOKIE))
            return cookie->value;
    return NULL;
}

/* Lax, so that a link in a mail opens signed in. A change needs the right Origin all the same. */
void caller_set_session(WebRequest *request, const char *secret) {
    request_add_header(request, "Set-Cookie",
                       arena_printf(request->arena,
                                    SESSION_COOKIE
                                    "=%s; Path=/; Secure; HttpOnly; SameSite=Lax; Max-Age=%d",
                                    secret ? secret : "", secret ? SESSION_DAYS * 24 * 3600 : 0));
}

Role caller_client_role(const WebRequest *request) {
    return request->caller ? request->caller->role : request->team ? ROLE_NONE : ROLE_OWNER;
}

Role caller_role_at(const WebRequest *request, const char *dir) {
    return request->caller ? access_role_at(request->caller, dir) : caller_client_role(request);
}

bool caller_identify(WebRequest *request) {
    /* The reader's problems quote the file, and this caller could be anyone. */
    g_autoptr(Problems) hidden = problems_new();
    const char *session = request->team ? caller_session(request) : NULL;
    const People *people =
        session ? people_read(team_folder(request->team), request->arena, hidden) : NULL;
    const Person *caller = people ? sign_in_find_session(people, session, time_now()) : NULL;
    request->caller = caller;
    request->person = caller ? caller->name : NULL;
    request->owns_server = caller ? person_owns_server(caller) : !request->team;
    request->role = request->handle        ? caller_role_at(request, request->handle->dir)
                    : request->owns_server ? ROLE_OWNER
                                           : MIN(caller_client_role(request), ROLE_REVIEWER);
    return people || !session ||
           problems_add(request->problems, RULE_IO, NOWHERE,
                        TR("The list of people cannot be read, so nobody can be let in.\n"
                           "Tell whoever runs this server."));
}

const char *caller_stamp(const WebRequest *request) {
    return request->caller ? person_access_stamp(request->caller, request->arena) : "";
}

void caller_refuse(WebRequest *request) {
    request->headers.count = 0;
    request->is_foreign = false;
    if (request->role == ROLE_NONE) {
        request->handle = NULL;
        request->route = NULL;
    }
    request_show(request, "not_allowed", request->caller ? TR("Not allowed") : TR("Sign in"),
                 json_pack("{s:b}", "posted", request->is_post));
    if (problems_worst(request->problems) != GRAVITY_FAILURE)
        request->status = 403;
}
