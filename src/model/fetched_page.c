#include "model/fetched_page.h"

const char *const FETCH_OUTCOMES[] = {"read",       "dead",    "error",  "disallowed",
                                      "not-public", "no-host", "failed", NULL};
const char *const FETCH_PURPOSES[] = {"robots", "sitemap", "home",  "own-cited",
                                      "action", "cited",   "claim", NULL};
const char *const FETCH_STAGES[] = {"planned", "live", NULL};

static const Member ACTION_MEMBERS[] = {
    MEMBER(FetchedAction, id, "id", &FILLED_TEXT_SHAPE, "the action's id"),
    MEMBER(FetchedAction, stage, "stage", CHOICE_OF(FETCH_STAGES), "the action's stage"),
    MEMBER(FetchedAction, stage_at, "stageAt", &TIME_SHAPE, "the time at which that stage began"),
};
static const Shape ACTION = {OBJECT_OF(FetchedAction, ACTION_MEMBERS), .nullable = true,
                             .open = true};
static const Shape HEADERS = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};

static const Member MEMBERS[] = {
    MEMBER(FetchedPage, url, "url", &WEB_URL_SHAPE, "the address that was asked for"),
    MEMBER(FetchedPage, final_url, "finalUrl", &WEB_URL_OR_NULL_SHAPE,
           "the address at which its redirects ended", .optional = true),
    MEMBER(FetchedPage, at, "fetchedAt", &TIME_SHAPE, "the time of the fetch"),
    MEMBER(FetchedPage, purpose, "purpose", CHOICE_OF(FETCH_PURPOSES), "why it was fetched"),
    MEMBER(FetchedPage, action, "action", &ACTION, "the action whose page it is", .optional = true),
    MEMBER(FetchedPage, outcome, "outcome", CHOICE_OF(FETCH_OUTCOMES), "how the fetch ended"),
    MEMBER(FetchedPage, status, "status", &COUNT_OR_NULL_SHAPE, "the status of the reply"),
    MEMBER(FetchedPage, fault, "fault", &TEXT_OR_NULL_SHAPE, "why no whole reply came",
           .optional = true),
    MEMBER(FetchedPage, content_type, "contentType", &TEXT_OR_NULL_SHAPE, "the header Content-Type",
           .optional = true),
    MEMBER(FetchedPage, mitigated, "cfMitigated", &TEXT_OR_NULL_SHAPE, "the header Cf-Mitigated",
           .optional = true),
    MEMBER(FetchedPage, robots_tags, "robotsTags", &HEADERS, "each header X-Robots-Tag",
           .optional = true),
    MEMBER(FetchedPage, links, "links", &HEADERS, "each header Link", .optional = true),
    MEMBER(FetchedPage, evidence, "evidence", &TEXT_OR_NULL_SHAPE, "the file that holds the body"),
    MEMBER(FetchedPage, is_cut, "cut", &BOOL_SHAPE, "whether the body was cut at the limit"),
};
const Shape FETCHED_PAGE_SHAPE = {OBJECT_OF(FetchedPage, MEMBERS), .open = true};
