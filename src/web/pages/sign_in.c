/* sign-in/SECRET and sign-out. A link's GET only shows a button, since mail scanners and chat
 * programs fetch every link that they see. */
#include "workflow/team/sign_in.h"
#include "base/text.h"
#include "store/people.h"
#include "web/http/caller.h"
#include "web/http/team.h"

static void show(WebRequest *request, json_t *values, unsigned status) {
    request_show(request, "sign_in", TR("Sign in"), values);
    request->status = status;
}

static void show_spent(WebRequest *request) {
    show(request, json_pack("{s:b}", "spent", true), 410);
}

/* Whoever asks is not known, and so learns nothing of the server's files. */
static void report_trouble(WebRequest *request) {
    problems_add(request->problems, RULE_IO, NOWHERE,
                 TR("The list of people cannot be read or saved.\nTell whoever runs this server."));
}

/* Without a holder, the request has its response or its problem. */
static const Person *find_holder(WebRequest *request) {
    if (!request->team)
        return NULL;
    if (!attempts_take(team_attempts(request->team), request->peer, time_now())) {
        request_add_header(request, "Retry-After",
                           arena_printf(request->arena, "%d", ATTEMPTS_WINDOW_MINUTES * 60));
        show(request, json_pack("{s:i}", "minutes", ATTEMPTS_WINDOW_MINUTES), 429);
        return NULL;
    }
    g_autoptr(Problems) hidden = problems_new();
    const People *people = people_read(team_folder(request->team), request->arena, hidden);
    const Person *holder = people ? sign_in_find_link(people, request->rest, time_now()) : NULL;
    if (holder)
        attempts_return(team_attempts(request->team), request->peer);
    else if (people)
        show_spent(request);
    else
        report_trouble(request);
    return holder;
}

static void get(WebRequest *request) {
    const Person *holder = find_holder(request);
    if (holder)
        show(request, json_pack("{s:o}", "name", template_text(holder->name)), 200);
}

static void sign_in(WebRequest *request) {
    if (!find_holder(request))
        return;
    g_autoptr(Problems) hidden = problems_new();
    const char *session = sign_in_redeem(team_folder(request->team), request->rest, time_now(),
                                         request->arena, hidden);
    if (session) {
        caller_set_session(request, session);
        request_redirect(request, "/", NULL);
    } else if (problems_errors(hidden)) {
        report_trouble(request);
    } else {
        show_spent(request);
    }
}

static void sign_out(WebRequest *request) {
    g_autoptr(Problems) hidden = problems_new();
    if (!request->team)
        return;
    if (request->caller && !sign_in_end_session(team_folder(request->team), caller_session(request),
                                                time_now(), hidden)) {
        report_trouble(request);
        return;
    }
    caller_set_session(request, NULL);
    request_redirect(request, "/", TR("You are signed out."));
}

const Route ROUTE_SIGN_IN = {SIGN_IN_WORD,       .is_public = true, .takes_rest = true,
                             .is_instant = true, .get = get,        .post = sign_in};
const Route ROUTE_SIGN_OUT = {"sign-out", .is_public = true, .is_instant = true, .post = sign_out};
