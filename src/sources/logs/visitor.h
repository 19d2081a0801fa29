/* Who a request says that it is from, and which site it is for. */
#pragma once

#include "model/assistant.h"
#include "model/crawler.h"
#include "sources/logs/line.h"

/* Remembers its answers, since a log repeats a few hosts and user agents. */
typedef struct Visitors Visitors;

/* `sites` are the client's domains, the main one first, and must outlive the result. */
Visitors *visitors_new(TextList sites);
void visitors_free(Visitors *visitors);

/* NULL for another site's host. Otherwise what goes before a path: nothing for the main site, or
 * "https://blog.acme.example". It lasts until the next call. */
const char *visitors_site(Visitors *visitors, const char *host, size_t length);

/* The crawler that the user agent claims to be, or NULL. */
const Crawler *visitors_crawler(Visitors *visitors, const LogRequest *request);

/* The assistant that sent a person to a page, or NULL. A redirect is not counted, since the request
 * that follows it is. */
const Assistant *visitors_referrer(Visitors *visitors, const LogRequest *request);

/* How much of a target is its path, with no query and no session's id. */
size_t log_path_length(const char *target);
