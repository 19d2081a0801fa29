/* The imported figures in a memo. */
#pragma once

#include "model/traffic.h"
#include "render/report/view.h"

/* Those with a day in the months of the cycle's answers, or failing any, in the month before. */
TrafficImports memo_traffic_choose(const View *view, TrafficImports imports);
/* The totals of Google's and Bing's AI reports. False, with nothing written, where none is there.
 */
bool memo_traffic_put_reports(View *view, TrafficImports imports);
/* The visits from each assistant and the crawlers' requests, if there are any. */
void memo_traffic_put_visits(View *view, TrafficImports imports);
