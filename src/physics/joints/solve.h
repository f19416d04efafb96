// The joints' stages of the solver, in the order that solver.c runs them.
//
// Joints that follow each other form a strand, such as a chain, or a ragdoll's leg and spine. The
// forces that keep a strand's anchors together are found exactly, by one sweep along it and one
// back, so it does not stretch whatever its masses are. All else that a joint does (locked angles,
// limits, motors, springs) is its rows, which are solved one joint at a time with the anchors held.
#ifndef JOY_PHYSICS_JOINTS_SOLVE_H
#define JOY_PHYSICS_JOINTS_SOLVE_H

#include "physics/solver/stages.h"

// After the bodies are loaded. False if memory ran out.
bool joy_schedule_joints(Solver *solver);

// Before the contacts are prepared, since it may add to a body's inertia.
void joy_prepare_joints(Solver *solver);

void joy_warm_start_joints(Solver *solver);
void joy_push_joints(Solver *solver);
void joy_relax_joints(Solver *solver, bool is_last);

// Before the bodies are swept and stored.
void joy_store_joints(Solver *solver);

// After that: reports overloads and breaks joints. False if memory ran out.
bool joy_report_joints(Solver *solver);

#endif
