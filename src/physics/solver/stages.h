// The solver's scratch records, and the stages that solver.c runs over them.
#ifndef JOY_PHYSICS_SOLVER_STAGES_H
#define JOY_PHYSICS_SOLVER_STAGES_H

#include "core/wide_vector.h"
#include "physics/world.h"

// The records of a body are indexed by its motion. In each row x, y, z are lanes 0 to 2.

// What the passes gather: one cache line.
typedef struct SolverBody {
    Wide velocity, spin;
    Wide shift, turn; // summed since the start of the step; `turn` is axis times angle
} SolverBody;

typedef struct SolverInertia {
    Wide first;      // xx, xy, xz of the world inverse inertia, and the inverse mass
    Wide second;     // yy, yz, zz
    Wide along_axes; // the inverse mass along world x, y and z: 0 where the axis is locked
} SolverInertia;

typedef struct SolverDrive {
    Wide velocity_gain, spin_gain; // what gravity and forces add in a substep
    Wide free_velocity, free_spin; // before the contacts acted, in this substep
} SolverDrive;

// A manifold's frame is x = normal, y = tangent, z = cotangent. A point with offsets (a, b) closes
// at the rate of the centre, plus a times the relative spin about y, plus b times that about z.
// Its impulse gives the same three in return, so all points reduce to one impulse and one torque.
typedef struct PointLanes {
    Wide impulse;
    Wide mass;
    Wide separation; // as the last relax pass found it
    Wide start_separation;
    Wide a, b;
    Wide lever;       // distance from the centre, for twisting friction
    Wide coupling[3]; // closing rate that each earlier point's unit impulse causes here
    Wide bounce;      // squared speed at which it should leave the surface; negative for no bounce
} PointLanes;

typedef struct SideLanes {
    Wide3 arm;
    Wide3 inverse_mass;
    WideSymmetric inverse_inertia;
} SideLanes;

// Four manifolds that share no dynamic body. Blocks lie end to end, each with only its own points.
typedef struct ContactBlock {
    SolverBody *bodies_a[4], *bodies_b[4];
    Manifold *manifolds[4];
    uint32_t point_count; // 1, 2 or 4; lanes with fewer have points of no mass
    bool a_moves;         // false if every A is fixed
    bool bounces;
    WideFrame frame;
    SideLanes a, b;
    Wide softness;  // share of its impulse that a spring keeps in the biased pass
    Wide stiffness; // speed of push-out for each metre of overlap
    Wide friction;
    Wide3 friction_impulse; // x: twist about the normal; y, z: along the tangents
    Wide tangent_mass[3];   // yy, yz, zz
    Wide sliding_mass;
    Wide3 slide_y_from_normal, slide_z_from_normal; // rates that (impulse, torque y, z) cause
    Wide3 twist_from_normal;
    Wide slide_y_from_twist, slide_z_from_twist;
    Wide twist_mass;
    Wide total_impulse; // along the normal, over the substeps so far
    Wide fall;          // relative acceleration along the normal
    PointLanes points[];
} ContactBlock;

typedef struct Softness {
    float softness, stiffness;
} Softness;

// What joints/solve.h works on.
typedef struct JointSolver {
    uint32_t *indices; // of the joints that this step solves
    uint32_t *motions; // of the awake bodies that have joints
    uint32_t count, motion_count;
    struct JointedBody *bodies;
    struct JointBlock *blocks, *blocks_end;
    float softness;
    float correction_rate; // speed of correction for each unit of error, before softness
    JointLoad spare;       // fills empty lanes
} JointSolver;

typedef struct Solver {
    JoyWorld *world;
    float substep; // seconds
    Softness contact, fixed_contact;
    SolverBody *bodies;
    SolverInertia *inertias;
    SolverDrive *drives;
    ContactBlock *blocks, *blocks_end;
    JointSolver joints;
    bool bounces;
    uint32_t manifold_traits; // all that any manifold has
    bool has_locks;           // some awake body has one
    Manifold spare;           // fills empty lanes
} Solver;

static inline size_t block_size(uint32_t point_count) {
    return sizeof(ContactBlock) + point_count * sizeof(PointLanes);
}

static inline ContactBlock *next_block(ContactBlock *block) {
    return (ContactBlock *)(block->points + block->point_count);
}

#define FOR_EACH_BLOCK(solver, block)                                                              \
    for (ContactBlock * (block) = (solver)->blocks; (block) < (solver)->blocks_end;                \
         (block) = next_block(block))

// Runs an inline function with the point count as a constant, so that its loops unroll.
#define WITH_POINT_COUNT(block, function, ...)                                                     \
    ((block)->point_count == 1   ? function(__VA_ARGS__, 1)                                        \
     : (block)->point_count == 2 ? function(__VA_ARGS__, 2)                                        \
                                 : function(__VA_ARGS__, 4))

#define UNROLLED _Pragma("GCC unroll 4")

// schedule.c: deals the manifolds into blocks, and takes the bodies' scratch from the arena.
bool joy_schedule_contacts(Solver *solver);

// integrate.c
void joy_load_bodies(Solver *solver);
void joy_repeat_impulses(Solver *solver);
void joy_advance_bodies(Solver *solver);
void joy_store_bodies(Solver *solver);

// Gives a body that is not awake the records of one at rest, so that a constraint can read them.
void joy_load_resting_body(Solver *solver, uint32_t motion);

// brace.c: makes bodies that are squeezed by far heavier ones count as heavier. False if memory ran
// out.
bool joy_brace_squeezed_bodies(Solver *solver);

// sweep.c: shortens the movement of fast bodies that would pass through something.
void joy_sweep_fast_bodies(Solver *solver);

// contact_report.c: notes the touches of manifolds that report. False if memory ran out.
bool joy_report_contacts(Solver *solver);

// contact_prepare.c
void joy_prepare_contacts(Solver *solver);
void joy_store_impulses(Solver *solver);

// contact_passes.c
void joy_warm_start_contacts(Solver *solver);
void joy_push_contacts(Solver *solver);
void joy_relax_contacts(Solver *solver);
void joy_bounce_contacts(Solver *solver);

#endif
