/* A workbench that several people use through a TLS proxy. Any thread may call these. */
#pragma once

#include "web/http/attempts.h"
#include "web/http/request.h"

/* Refuses a folder with no owner of all clients. It stores `public_url`, which is in the form of
 * public_url_parse, for the links that are made from then on. NULL after a problem. */
Team *team_open(const char *folder, const char *public_url, Problems *problems);
void team_free(Team *team);

const char *team_folder(const Team *team);
const char *team_public_url(const Team *team);

/* Of signing in. Those who are signed in never count, so nobody can lock them out. */
Attempts *team_attempts(const Team *team);
