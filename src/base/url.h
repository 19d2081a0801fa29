/* A strict scanner for links and host names. It refuses whatever two programs might read as
 * different hosts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A host in the form in which hosts compare: lower-case ASCII (IDNA), with no closing dot. */
typedef struct {
    char name[256];
} Host;

/* Whether `url` is an absolute http(s) URL with a host. `host` may be NULL. */
bool url_parse_web(const char *url, Host *host);
/* Whether `uri` is absolute, in any scheme. */
bool url_is_absolute(const char *uri);

/* Whether `text` is a bare host name of two or more labels. `domain` loses a leading "www.". */
bool domain_parse(const char *text, Host *domain);
/* Whether `host` is `domain` or lies under it. Both are in the form of Host. */
bool host_is_within(const char *host, const char *domain);
