#include "base/os/curl_policy.h"

#include "base/text.h"

enum { CONNECT_SECONDS = 20 };

void curl_policy_set(CURL *easy, const char *protocols, bool is_loopback) {
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, protocols);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, 2L);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    /* When a kept connection dies, curl sends the request again, unseen and perhaps billed. */
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, 1L);
    if (!text_is_blank(g_getenv("SSL_CERT_FILE")))
        curl_easy_setopt(easy, CURLOPT_CAINFO, g_getenv("SSL_CERT_FILE"));
    /* A proxy from the environment would carry a plain request, and its key, off this machine. */
    if (is_loopback)
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
}

bool curl_policy_is_loopback(const char *host) {
    return text_equal(host, "localhost") || text_equal(host, "[::1]") ||
           (g_str_has_prefix(host, "127.") && g_hostname_is_ip_address(host));
}

bool curl_policy_is_untrusted(CURLcode code) {
    return code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
}
