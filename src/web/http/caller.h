/* Who sent a request, and what they may do where it leads. */
#pragma once

#include "web/http/request.h"

/* Sets the request's person and roles, from its cookies and for its run handle. It reads the
 * people anew each time. Without a team, the caller owns everything. False after a problem. */
bool caller_identify(WebRequest *request);
/* Differs for another caller, and once this one's access changes. "" where nobody is signed in. */
const char *caller_stamp(const WebRequest *request);

/* The caller's role for the client or the cycle at `dir`. */
Role caller_role_at(const WebRequest *request, const char *dir);
/* Their role for each of the clients that they see at all. */
Role caller_client_role(const WebRequest *request);

/* The secret of the browser's session, or NULL. */
const char *caller_session(const WebRequest *request);
/* NULL takes it from the browser. */
void caller_set_session(WebRequest *request, const char *secret);

/* Replaces any response by one that says to sign in, or that this is not the caller's to do. */
void caller_refuse(WebRequest *request);
