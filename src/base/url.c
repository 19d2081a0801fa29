#include "base/url.h"

#include "base/bytes.h"
#include "base/text.h"

#include <arpa/inet.h>

enum { LABEL_MAX = 63, HOST_MAX = 253, PORT_MAX = 65535 };

static bool has_only_url_characters(const char *text) {
    while (true) {
        while (byte_is(*text, BYTE_PLAIN_IN_URL))
            text++;
        if ((unsigned char)*text < 0x80)
            return !*text;
        gunichar character = text_next(&text);
        if (text_is_control(character) || g_unichar_isspace(character))
            return false;
    }
}

/* The end of the host at `text`, if it is already in the form that is compared; else NULL. */
static const char *skip_plain_host(const char *text) {
    for (const char *at = text;; at++) {
        const char *label = at;
        while (byte_is(*at, BYTE_PLAIN_IN_HOST))
            at++;
        if (at == label || at - label > LABEL_MAX || at - text > HOST_MAX)
            return NULL;
        if (*at != '.')
            return at;
    }
}

static bool copy_ascii_host(const char *text, size_t length, Host *host) {
    length -= length > 0 && text[length - 1] == '.';
    if (length > HOST_MAX)
        return false;
    size_t label = 0;
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        if (c == '.' ? label == 0 : !g_ascii_isalnum(c) && c != '-' && c != '_')
            return false;
        label = c == '.' ? 0 : label + 1;
        if (label > LABEL_MAX)
            return false;
        host->name[i] = (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
    }
    host->name[length] = '\0';
    return label > 0;
}

static bool parse_host_name(const char *text, size_t length, Host *host) {
    if (copy_ascii_host(text, length, host))
        return true;
    if (length > (size_t)HOST_MAX * 4)
        return false;
    g_autofree char *name = g_strndup(text, length);
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL))
        return false;
    g_autofree char *ascii = g_hostname_to_ascii(name);
    return ascii && copy_ascii_host(ascii, strlen(ascii), host);
}

/* `text` is in brackets, which the host keeps. */
static bool parse_ipv6(const char *text, size_t length, Host *host) {
    if (length > INET6_ADDRSTRLEN + 1 || text[length - 1] != ']')
        return false;
    g_autofree char *address = g_ascii_strdown(text + 1, (gssize)length - 2);
    struct in6_addr parsed;
    g_snprintf(host->name, sizeof host->name, "[%s]", address);
    return inet_pton(AF_INET6, address, &parsed) == 1;
}

static bool is_port(const char *digits, const char *end) {
    int port = 0;
    for (; digits < end && g_ascii_isdigit(*digits) && port <= PORT_MAX; digits++)
        port = port * 10 + (*digits - '0');
    return digits == end && port <= PORT_MAX;
}

static bool parse_authority(const char *start, Host *host) {
    const char *end = start;
    const char *colon = NULL;
    for (; *end && *end != '/' && *end != '?' && *end != '#'; end++) {
        if (*end == '@')
            start = end + 1;
        if (*end == ':')
            colon = end;
        else if (*end == '@' || *end == ']')
            colon = NULL;
    }
    if (colon && !is_port(colon + 1, end))
        return false;
    size_t length = (size_t)((colon ? colon : end) - start);
    return *start == '[' ? parse_ipv6(start, length, host) : parse_host_name(start, length, host);
}

/* What follows "http:" or "https:", or NULL for another scheme. */
static const char *after_web_scheme(const char *url) {
    for (const char *letter = "http"; *letter; letter++, url++)
        if ((*url | 0x20) != *letter)
            return NULL;
    url += (*url | 0x20) == 's';
    return *url == ':' ? url + 1 : NULL;
}

bool url_parse_web(const char *url, Host *host) {
    Host unwanted;
    const char *rest = after_web_scheme(url);
    if (!rest || rest[0] != '/' || rest[1] != '/')
        return false;
    const char *start = rest + 2, *end = skip_plain_host(start);
    if (!end || (*end && *end != '/'))
        return has_only_url_characters(start) && parse_authority(start, host ? host : &unwanted);
    if (host)
        *((char *)memcpy(host->name, start, (size_t)(end - start)) + (end - start)) = '\0';
    return has_only_url_characters(end);
}

bool url_is_absolute(const char *uri) {
    if (after_web_scheme(uri))
        return url_parse_web(uri, NULL);
    const char *end = uri;
    while (g_ascii_isalnum(*end) || *end == '+' || *end == '-' || *end == '.')
        end++;
    return g_ascii_isalpha(*uri) && end[0] == ':' && end[1] && has_only_url_characters(end);
}

bool domain_parse(const char *text, Host *domain) {
    if (!parse_host_name(text, strlen(text), domain))
        return false;
    char *name = domain->name;
    if (strncmp(name, "www.", 4) == 0)
        memmove(name, name + 4, strlen(name + 4) + 1);
    const char *last = strrchr(name, '.');
    if (!last || !last[1 + strspn(last + 1, "0123456789")])
        return false;
    return name[0] != '-' && name[strlen(name) - 1] != '-' && !strchr(name, '_') &&
           !strstr(name, "-.") && !strstr(name, ".-");
}

bool host_is_within(const char *host, const char *domain) {
    size_t host_length = strlen(host);
    size_t length = strlen(domain);
    if (host_length < length || strcmp(host + host_length - length, domain) != 0)
        return false;
    return host_length == length || host[host_length - length - 1] == '.';
}
