/* A workbench that several people use through a TLS proxy. Any thread may call these. */
#pragma once

#include "web/http/request.h"

enum { SIGN_IN_FAILURES_MAX = 10, SIGN_IN_WINDOW_MINUTES = 10 };

/* Refuses a folder with no owner of all clients. It stores `public_url`, which is in the form of
 * public_url_parse, for the links that are made from then on. NULL after a problem. */
Team *team_open(const char *folder, const char *public_url, Problems *problems);
void team_free(Team *team);

const char *team_folder(const Team *team);
const char *team_public_url(const Team *team);

/* Counts an attempt to sign in from an address. False, and not counted, past the limit. Those who
 * are signed in never come here, so nobody can lock them out. */
bool team_take_attempt(Team *team, const char *peer, Micros now);
/* For an attempt that succeeded. */
void team_return_attempt(Team *team, const char *peer);
