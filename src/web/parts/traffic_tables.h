/* The tables of the Traffic pages, each for the template "traffic_table". */
#pragma once

#include "measure/followed_pages.h"
#include "web/http/request.h"

enum { TRAFFIC_ROWS_AT_FIRST = 15, TRAFFIC_ROWS_MAX = 1000 };

/* Of a path under traffic/, with the request's month and basis, and `name`=`value` unless that is
 * NULL. */
const char *traffic_address(const WebRequest *request, const char *path, const char *name,
                            const char *value);

json_t *traffic_describe_pages(const WebRequest *request, const FollowedPages *followed,
                               size_t most);
/* What a robots.txt says of one page. */
json_t *traffic_describe_rulings(const WebRequest *request, const FollowedPage *page);

/* The sums of one series, with its origin, period, coverage and files. */
json_t *traffic_describe_sums(const WebRequest *request, const TrafficSeries *series,
                              TrafficQuery query);
