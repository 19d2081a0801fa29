#include "base/side_thread.h"

Sideline sideline_start(void *(*work)(void *), void *context, bool worth_it) {
    Sideline sideline = {0};
    sideline.started = worth_it && pthread_create(&sideline.thread, NULL, work, context) == 0;
    if (!sideline.started)
        work(context);
    return sideline;
}

void sideline_finish(Sideline sideline) {
    if (sideline.started)
        pthread_join(sideline.thread, NULL);
}
