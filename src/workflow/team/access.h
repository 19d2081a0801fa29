/* Which clients a person's role holds for. */
#pragma once

#include "model/person.h"

/* Whether the client with that id, in the folder `dir`, is one of the person's. A client keeps its
 * people when its folder is renamed, and a copy of the folder does not get them. */
bool access_covers(const Person *person, const char *id, const char *dir);

/* The person's role for the client or the cycle at `dir`. NULL, any other folder and a run of no
 * client are only for those who have all clients, and so is a client that cannot be read. */
Role access_role_at(const Person *person, const char *dir);
