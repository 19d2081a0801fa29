/* Which addresses a link from a stranger may lead to. It makes no connection and no look-up. */
#pragma once

#include <stdbool.h>
#include <sys/socket.h>

/* False for this machine, for private, shared and link-local networks, and for all else that is
 * reserved. An IPv6 address that carries an IPv4 one is judged by that. */
bool address_is_public(const struct sockaddr *address);
