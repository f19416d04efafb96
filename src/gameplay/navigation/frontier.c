#include "gameplay/navigation/frontier.h"

#include <math.h>

#include "core/error.h"
#include "core/number_text.h"
#include "gameplay/navigation/queue.h"

typedef enum Progress { UNSEEN, QUEUED, SETTLED } Progress;

typedef struct Node {
    double cost;
    int32_t previous;
    Progress progress;
} Node;

struct JoyFrontier {
    double budget;
    double cell_limit;
    double settled_cost; // of the cell that settled last
    int32_t settled_count;
    uint32_t turn_count;
    JOY_ARRAY(Node) nodes;
    CellQueue queue;
};

static bool check_at_least(JoyError *error, const char *path, double value, int least) {
    if (!(value >= least)) {
        joy_fail(error, JOY_INVALID_ARGUMENT, path, "must be at least %d, got %s", least,
                 joy_double_text(value).text);
        return false;
    }
    return true;
}

bool joy_check_budget(JoyError *error, double budget) {
    return check_at_least(error, "budget", budget, 0);
}

JoyStatus joy_frontier_create(double budget, double cell_limit, JoyFrontier **frontier,
                              JoyError *error) {
    if (!joy_check_budget(error, budget) || !check_at_least(error, "cellLimit", cell_limit, 1)) {
        return JOY_INVALID_ARGUMENT;
    }
    JoyFrontier *made = joy_allocate(sizeof *made);
    if (!made) {
        return joy_fail_out_of_memory(error);
    }
    *made = (JoyFrontier){.budget = budget, .cell_limit = cell_limit};
    if (joy_frontier_offer(made, 0, 0.0, error) != JOY_OK) {
        joy_frontier_destroy(made);
        return error->status;
    }
    *frontier = made;
    return JOY_OK;
}

void joy_frontier_destroy(JoyFrontier *frontier) {
    if (frontier) {
        joy_free(frontier->nodes.items);
        joy_free(frontier->queue.items);
        joy_free(frontier);
    }
}

JoyStatus joy_frontier_settle(JoyFrontier *frontier, JoySettled *settled, JoyError *error) {
    while (frontier->queue.count > 0) {
        uint32_t cell = joy_cell_queue_pop(&frontier->queue).cell;
        Node *node = &frontier->nodes.items[cell];
        if (node->progress == SETTLED) {
            continue; // a cheaper route came after this one
        }
        if (++frontier->settled_count > frontier->cell_limit) {
            return joy_fail(error, JOY_LIMIT_EXCEEDED, "cellLimit",
                            "is %s, and more cells than that are within the budget",
                            joy_double_text(frontier->cell_limit).text);
        }
        node->progress = SETTLED;
        frontier->settled_cost = node->cost;
        *settled = (JoySettled){node->cost, (int32_t)cell, node->previous};
        return JOY_OK;
    }
    *settled = (JoySettled){.cell = JOY_NO_CELL};
    return JOY_OK;
}

bool joy_frontier_is_settled(const JoyFrontier *frontier, uint32_t cell) {
    return cell < frontier->nodes.count && frontier->nodes.items[cell].progress == SETTLED;
}

JoyStatus joy_frontier_offer(JoyFrontier *frontier, uint32_t cell, double step_cost,
                             JoyError *error) {
    if (!isfinite(step_cost) || step_cost < 0.0) {
        return joy_fail(error, JOY_INVALID_ARGUMENT, "stepCost",
                        "must give a finite cost of at least 0, got %s",
                        joy_double_text(step_cost).text);
    }
    if (!ARRAY_RESERVE(frontier->nodes, (uint64_t)cell + 1)) {
        return joy_fail_out_of_memory(error);
    }
    while (frontier->nodes.count <= cell) {
        ARRAY_PUSH(frontier->nodes) = (Node){.progress = UNSEEN};
    }
    Node *node = &frontier->nodes.items[cell];
    double cost = frontier->settled_cost + step_cost;
    if (cost > frontier->budget || (node->progress != UNSEEN && cost >= node->cost)) {
        return JOY_OK;
    }
    if (!joy_cell_queue_push(&frontier->queue, (Waiting){cost, frontier->turn_count++, cell})) {
        return joy_fail_out_of_memory(error);
    }
    *node = (Node){cost, frontier->settled_count - 1, QUEUED};
    return JOY_OK;
}
