#include "ops/input.h"
#include "ops/site/show.h"

static const Member FIELDS[] = {
    MEMBER(SiteCheckOptions, limits.own, "ownPages", COUNT_FROM(0, 500),
           "the most cited pages of the client's own to fetch (default: 100)", .optional = true),
    MEMBER(SiteCheckOptions, limits.others, "otherPages", COUNT_FROM(0, 200),
           "the most cited third-party pages to fetch (default: 40)", .optional = true),
    MEMBER(SiteCheckOptions, is_dry_run, "dryRun", &BOOL_SHAPE, "list the pages, and fetch nothing",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(SiteCheckOptions, FIELDS)};

static const Member PAGE_MEMBERS[] = {
    MEMBER(CheckedPage, url, "url", &TEXT_SHAPE, "the address that was asked for"),
    MEMBER(CheckedPage, purpose, "purpose", CHOICE_OF(FETCH_PURPOSES), "why it was fetched"),
    MEMBER(CheckedPage, outcome, "outcome", &TEXT_OR_NULL_SHAPE, "how the fetch ended"),
    MEMBER(CheckedPage, status, "status", &COUNT_OR_NULL_SHAPE, "the status of the reply"),
    MEMBER(CheckedPage, reason, "reason", &TEXT_OR_NULL_SHAPE, "why it was not read"),
};
static const Shape PAGE = {OBJECT_OF(CheckedPage, PAGE_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(SiteChecked, check.pages, "pages", LIST_SHAPE_OF(&PAGE),
           "each page, in the order of fetching"),
    MEMBER(SiteChecked, check.read, "pagesRead", &TALLY_SHAPE, "how many of them were read"),
    MEMBER(SiteChecked, check.left_out, "leftOut", &TALLY_SHAPE,
           "the further pages that a limit left out"),
    MEMBER(SiteChecked, check.is_dry_run, "dryRun", &BOOL_SHAPE, "whether nothing was fetched"),
    MEMBER(SiteChecked, findings, "findings", &SITE_SHOWN_OR_NULL_SHAPE,
           "what was found; null in a dry run"),
};
static const Shape RESULT = {OBJECT_OF(SiteChecked, MEMBERS)};

static bool run(OpCall *call, const void *input, void *value) {
    SiteChecked *result = value;
    if (!site_check(call->run, call->panel, *(const SiteCheckOptions *)input, &result->check,
                    call->arena, call->job))
        return false;
    if (result->check.is_dry_run)
        return true;
    result->findings = ARENA_NEW(call->arena, SiteShown, 1);
    return site_op_show(call, result->findings);
}

const Operation OPERATION_SITE_CHECK = {
    "site.check",
    "Check the site, and read the cited pages",
    "It fetches the client's robots.txt, sitemap, home page, cited pages and actions' pages, and "
    "the most cited third-party pages, and keeps each as dated evidence. It names itself geoloop, "
    "obeys robots.txt, and takes a few minutes.",
    .input = &INPUT,
    .defaults = &(const SiteCheckOptions){USUAL_TARGET_LIMITS},
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_RUN,
    .writes = true,
    .is_long = true,
    .run = run,
};
