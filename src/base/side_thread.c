#include "base/side_thread.h"

SideThread side_thread_start(void *(*work)(void *), void *context, bool worth_it) {
    SideThread side_thread = {0};
    side_thread.started = worth_it && pthread_create(&side_thread.thread, NULL, work, context) == 0;
    if (!side_thread.started)
        work(context);
    return side_thread;
}

void side_thread_finish(SideThread side_thread) {
    if (side_thread.started)
        pthread_join(side_thread.thread, NULL);
}
