/* Sign-in links and the sessions that they become. Each is a random secret of 256 bits, of which
 * only the SHA-256 is stored. Nothing is kept in memory, so that a change counts at once. */
#pragma once

#include "model/person.h"

#define SIGN_IN_WORD "sign-in"

enum { LINK_DAYS = 7, SESSION_DAYS = 30, SESSIONS_MAX = 10 };

/* Gives the person a link in place of any other. The result is its address, which lacks a host
 * while the people have no public address. NULL after a problem. */
const char *sign_in_make_link(const People *people, Person *person, Micros now, Arena *arena,
                              Problems *problems);

/* The holder of a secret that still works, or NULL. The secret may be NULL. */
Person *sign_in_find_link(const People *people, const char *secret, Micros now);
Person *sign_in_find_session(const People *people, const char *secret, Micros now);

/* Uses a link up, and gives the secret of a new session. NULL with no problem for a link that does
 * not work. */
const char *sign_in_redeem(const char *folder, const char *link, Micros now, Arena *arena,
                           Problems *problems);
/* It is no fault if there is no such session. */
bool sign_in_end_session(const char *folder, const char *secret, Micros now, Problems *problems);
