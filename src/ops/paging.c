#include "ops/paging.h"

#include "ops/input.h"

static const Member MEMBERS[] = {
    MEMBER(Paging, offset, "offset", COUNT_FROM(0, INT32_MAX), "how many items to pass over",
           .optional = true),
    MEMBER(Paging, size, "size", COUNT_FROM(1, PAGING_SIZE_MAX), "the most items of each list"),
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

void paging_lift_limit(OpCall *call) {
    const Member *limit = op_field(call->operation, "limit");
    if (limit)
        OP_SET(call, limit->name, int64_t) = (int64_t)limit->shape->most;
}

static PagedList cut_list(void *result, const Member *member, const Paging *paging) {
    TextList list;
    memcpy(&list, (char *)result + member->offset, sizeof list);
    size_t total = list.count, start = MIN(total, (size_t)paging->offset);
    if (start)
        list.items = (void *)((char *)list.items + start * shape_size(member->shape->items));
    list.count = MIN(total - start, (size_t)paging->size);
    memcpy((char *)result + member->offset, &list, sizeof list);
    return (PagedList){member->name, (int64_t)total, start + list.count < total,
                       list.count == total};
}

PagedResult paging_cut(const OpCall *call, const Paging *paging) {
    const Shape *shape = call->operation->result;
    void *value = memcpy(arena_alloc(call->arena, shape->size), call->result, shape->size);
    PagedResult result = {value};
    for (size_t i = 0; paging && i < shape->member_count; i++)
        if (is_paged(&shape->members[i]))
            *LIST_ADD(call->arena, result.lists) = cut_list(value, &shape->members[i], paging);
    return result;
}
