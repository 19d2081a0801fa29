/* What every connection that libcurl makes has in common, for the web and for mail. */
#pragma once

#include <curl/curl.h>
#include <stdbool.h>

#define CURL_POLICY_UNTRUSTED "Its certificate is not trusted. Check SSL_CERT_FILE"

/* Allows only these protocols, verifies TLS, and gives the transfer a connection of its own. */
void curl_policy_set(CURL *easy, const char *protocols, bool is_loopback);
/* Whether a host, in the form of base/url.h, names this machine. */
bool curl_policy_is_loopback(const char *host);
bool curl_policy_is_untrusted(CURLcode code);
