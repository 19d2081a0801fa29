#include "ops/traffic/traffic.h"

static bool run(OpCall *call, const void *given G_GNUC_UNUSED, void *result) {
    const History *history = traffic_op_history(call);
    TrafficImports imports;
    if (!history || !traffic_read(history, &imports, call->arena, call->job))
        return false;
    traffic_op_describe(imports, result, call->arena);
    return true;
}

const Operation OPERATION_TRAFFIC_SHOW = {
    "traffic.show",
    "Show the traffic that was imported",
    "Each figure is that of one file, with its origin and period. None is added to another.",
    .result = &TRAFFIC_SHOWN_SHAPE,
    .role = ROLE_VIEWER,
    .run = run,
};
