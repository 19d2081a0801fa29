#include "web/api/paging.h"

#include "ops/input.h"

enum { PAGE_ITEMS_MAX = 1000 };

static const Member MEMBERS[] = {
    MEMBER(Paging, offset, "offset", COUNT_FROM(0, INT32_MAX), "how many items to pass over",
           .optional = true),
    MEMBER(Paging, size, "size", COUNT_FROM(1, PAGE_ITEMS_MAX), "the most items of each list"),
};
const Shape PAGING_SHAPE = {OBJECT_OF(Paging, MEMBERS)};

static bool is_paged(const Member *member) {
    return member->shape->kind == SHAPE_LIST && member->shape->items->kind == SHAPE_OBJECT;
}

bool paging_suits(const Operation *operation) {
    bool has_list = false;
    for (size_t i = 0; i < operation->result->member_count; i++)
        has_list |= is_paged(&operation->result->members[i]);
    return has_list && !operation->writes && !op_field(operation, "page") &&
           !op_field(operation, "offset");
}

const Paging *paging_take(OpCall *call, json_t *input) {
    const json_t *asked =
        paging_suits(call->operation) ? json_object_get(input, PAGING_MEMBER) : NULL;
    if (!asked)
        return NULL;
    g_autofree char *text = json_dumps(asked, JSON_ENCODE_ANY);
    json_object_del(input, PAGING_MEMBER);
    g_autoptr(Problems) ignored = problems_new();
    const Paging *paging =
        shape_read_file(&PAGING_SHAPE, text, strlen(text), &(Check){ignored, NOWHERE, call->arena});
    if (!paging)
        op_refuse(call, NULL,
                  "The paging cannot be read.\nGive an object with a size from 1 to %d, and an "
                  "offset from 0.",
                  PAGE_ITEMS_MAX);
    const Member *limit = op_field(call->operation, "limit");
    if (limit)
        OP_SET(call, limit->name, int64_t) = (int64_t)limit->shape->most;
    return paging;
}

/* Gives the length that the list had. */
static size_t cut_list(void *result, const Member *member, const Paging *paging) {
    TextList list;
    memcpy(&list, (char *)result + member->offset, sizeof list);
    size_t total = list.count, start = MIN(total, (size_t)paging->offset);
    if (start)
        list.items = (void *)((char *)list.items + start * shape_size(member->shape->items));
    list.count = MIN(total - start, (size_t)paging->size);
    memcpy((char *)result + member->offset, &list, sizeof list);
    return total;
}

void paging_put_result(JsonWriter *json, const OpCall *call, const Paging *paging) {
    const Shape *shape = call->operation->result;
    void *result = memcpy(arena_alloc(call->arena, shape->size), call->result, shape->size);
    if (paging) {
        int64_t longest = 0, next = paging->offset + paging->size;
        json_open_object(json, PAGING_MEMBER);
        json_open_object(json, "totals");
        for (const Member *member = shape->members; member < shape->members + shape->member_count;
             member++) {
            if (!is_paged(member))
                continue;
            int64_t total = (int64_t)cut_list(result, member, paging);
            json_put_int(json, member->name, total);
            longest = MAX(longest, total);
        }
        json_close_object(json);
        json_put_count(json, "nextOffset", next < longest ? next : 0);
        json_close_object(json);
    }
    shape_write_members(json, shape, result);
}
