// Every limit and tuning constant of rigid bodies. A change to one that alters a result must raise
// JOY_SIMULATION_VERSION.
#ifndef JOY_PHYSICS_TUNING_H
#define JOY_PHYSICS_TUNING_H

#include "geometry/shape_options.h"

// Limits on what a call accepts. They keep every product that the solver forms finite in f32.
static const float MAX_COORDINATE = 1e9f; // m; bodies also stop here
static const float MAX_MASS = 1e15f;      // kg, and kg/m^3
static const float MAX_SPEED = 1e6f;      // m/s, rad/s and m/s^2, along each axis
static const float MAX_LOAD = 1e24f;      // forces, torques and impulses

// Lighter or thinner bodies respond as if they had these.
static const float MIN_MASS = 1e-9f;         // kg
static const float MIN_UNIT_INERTIA = 1e-8f; // m^2

// Damping of 1 would be an infinite rate.
static const float MAX_DAMPING_RATE = 1e6f;

// Two whole turns: the range of the series that integrates a rotation.
static const float MAX_TURN_PER_STEP = 12.566f;

// Bodies this near get a contact before they touch, so that a push in mid-step is met in time.
static const float CONTACT_MARGIN = 0.01f;

// A manifold is kept while its bodies move less than this share of the smaller one's half width,
// and less than the margin. Keeping it saves the narrow phase, and its frozen normal and lever arms
// are what lets tall stacks stand for good.
static const float RECYCLE_SHARE = 0.02f;

// An old lever arm keeps a body that rocks, or a limb whose joints' arms do turn, moving by as much
// as it is out of date. There the limit is this much lower.
static const float ROCKING_RECYCLE_SHARE = 0.03f;

// An SDF shape costs more to collide, and rests about as well with this instead.
static const float SDF_RECYCLE_SHARE = 0.2f;

// Impulses carry over to a new manifold if its normal is within about 25 degrees of the old one.
static const float WARM_START_COSINE = 0.9f;

// A fat box has this much slack for each metre of half width, up to the limit, and reaches this
// many further steps ahead. More slack means fewer tree queries but more pairs to watch.
static const float FAT_SHARE = 0.2f;
static const float MAX_FAT_MARGIN = 0.1f;
static const float FAT_STEPS_AHEAD = 2.0f;

// A fixed body's box is grown by this, so that rounding never hides its surface from a ray.
static const float FIXED_BOX_MARGIN = 1e-3f;

// With no limit given, pairs of moving bodies are capped at this many a body. A dense heap has 8.
enum { PAIRS_PER_BODY = 16, MIN_PAIR_LIMIT = 1 << 16, MAX_PAIR_LIMIT = 1 << 26 };

// More bodies than this with one point in all their boxes are a crowd. Sweeps, characters and
// wheels that start there pass through it, since trying each against each would take minutes a
// step.
enum { MAX_BODIES_AT_A_POINT = 256 };

// Contacts are springs of this frequency and damping ratio. Against something that cannot move they
// are twice as stiff. Above this share of the substep rate a spring is unstable.
static const float CONTACT_HERTZ = 45.0f;
static const float CONTACT_DAMPING_RATIO = 2.0f;
static const float FIXED_CONTACT_DAMPING_RATIO = 1.0f;
static const float MAX_HERTZ_SHARE = 0.1875f;

// Overlapping bodies part no faster than this, m/s.
static const float MAX_PUSH_OUT_SPEED = 3.0f;

// A point whose speed changes by more than this in a pass has had a jolt, m/s. Its manifold then
// gets this many more sweeps, each of which leaves about a third of the error.
static const float JOLT_SPEED = 0.05f;
enum { JOLT_SWEEPS = 5 };

// Slower impacts do not bounce, so that things come to rest, m/s.
static const float MIN_BOUNCE_SPEED = 0.5f;

// The points of a manifold are coupled, so a level bounce needs several sweeps.
enum { BOUNCE_SWEEPS = 8 };

// A body whose surface stays slower than this (m/s) for this long is ready to sleep. One that
// touches nothing must all but stand still, since nothing would ever stop it. Islands are looked
// for once in this many steps.
static const float SLEEP_SPEED = 0.05f;
static const float FREE_SLEEP_SPEED = 1e-4f;
static const float SLEEP_SECONDS = 0.5f;
enum { STEPS_BETWEEN_SLEEP_CHECKS = 8 };

// A reported contact starts at this separation, and lasts until that one, m.
static const float TOUCH_DISTANCE = 5e-4f;
static const float RELEASE_DISTANCE = 5e-3f;

// An SDF shape is often thin, and can get caught in another for good. So its contacts look ahead by
// up to this many half widths, and a sweep is needed only for what goes beyond them.
static const float SDF_FORESIGHT = 8.0f;

// That holds while it turns by less than this in a step, in radians.
static const float SDF_FORESEEN_TURN = 0.5f;

// A body that goes further in a step than this share of its half width is swept.
static const float FAST_SHARE = 0.5f;

// It is swept this much thinner (as a share of its half width, up to the limit), so that what it
// slides along does not stop it. Its core, a ball of this share, is swept too: that one is clear of
// anything which the body already presses on.
static const float SWEEP_SKIN_SHARE = 0.1f;
static const float MAX_SWEEP_SKIN = 0.005f;
static const float SWEEP_CORE_SHARE = 0.25f;

// Past this turn in a step, in radians, a point's path is nothing like a straight line.
static const float MAX_SWEEP_TURN = 1.0f;

// A pair is lopsided if one body has less than this share of the other's mass. While that one is
// squeezed it counts as the mass to which the squeeze would give this acceleration (m/s^2), but as
// no more than this share of what presses on it. Each round takes that one body further.
static const float LOPSIDED_SHARE = 0.05f;
static const float BRACED_ACCELERATION = 10.0f;
static const float BRACED_SHARE = 0.5f;
enum { BRACING_ROUNDS = 4 };

// The most speed that a warm start from such a step may give a body, m/s.
static const float MAX_BRACED_KICK = 0.5f;

// Along a locked axis a contact still sees this share of the body's inverse mass, which keeps its
// own mass finite.
static const float LOCK_SOFTNESS = 1e-3f;

// Fixed bodies that have changed are listed for the sensors. Past this many, every sensor looks.
enum { MAX_SENSOR_SEARCHES = 64 };

// Joints are springs of this damping ratio, as stiff as the substep rate allows. Their errors are
// corrected no faster than this, m/s and rad/s, so that far anchors draw together without a blast.
static const float JOINT_DAMPING_RATIO = 2.0f;
static const float MAX_JOINT_CORRECTION_SPEED = 10.0f;

// Its square fits in an f32, N s.
static const float MAX_JOINT_IMPULSE = 1e18f;

// Shares of a joint's inverse mass that are added to it. The first keeps a strand solvable at any
// ratio of masses. The second is for the last joint of a strand with both ends fixed, which may be
// taut or redundant: then its tension is decided by this give alone.
static const float STRAND_PADDING = 1e-4f;
static const float TIED_STRAND_PADDING = 0.2f;

// Shares of a matrix's trace: what rounding may take from it, and the response below which a
// direction counts as locked.
static const float ROUNDING_SHARE = 3e-7f;
static const float DEAD_DIRECTION_SHARE = 1e-6f;

// A body that joints pull on shakes once its strain (joints/joint_prepare.c) reaches 8, and flails
// in a jerk well before. For a step it is given the inertia that keeps it at the first figure, up
// to this many times its own; within a step, at the second. One pass may add the last.
static const float MAX_STRAIN = 0.5f;
static const float MAX_STEADYING = 1e6f;
static const float MAX_SUDDEN_STRAIN = 0.7f;
static const float STRAIN_PER_PASS = 1.0f;

// A rod is damped sideways once substep^2 x tension / (length x mass) passes this. At 2 a chain of
// them would shake.
static const float MAX_ROD_STRAIN = 0.25f;

// Share of a joint's tension that is remembered after a step, since one jerk brings another.
static const float TENSION_KEPT = 0.75f;

// A joint is graded afresh when its tension is this many times more or less than its grade.
static const float GRADE_REACH = 8.0f;

// A motor that is this near to the limit that it drives toward lets its bodies sleep, m or rad.
static const float MOTOR_REST_GAP = 1e-3f;

// Twist has no meaning when a ball joint's axes are opposed, and 1 + their dot product is 0.
static const float MIN_TWIST_LEVERAGE = 0.1f;

// A spring on ground steeper than this cosine would have to be more than ten times as strong.
static const float MIN_GROUND_COSINE = 0.1f;

// Share of its sideways speed that each tyre removes in a step. More makes four of them overshoot.
static const float SIDE_GRIP_SHARE = 0.2f;

// More than six tyres divide this between them. Near 2 they would shake the chassis for ever.
static const float MAX_TOTAL_SIDE_GRIP = 1.2f;

// A standing tyre is a spring as well as a damper, which is what holds a car on a slope. This is
// the share of its stretch that it undoes in a step, beside the damper's. Rolling this far, in
// wheel radii, lets the stretch go.
static const float TYRE_SPRING_SHARE = 0.3f;
static const float TYRE_RELAXATION_RADII = 0.1f;

// A locked wheel slides, and has this much of a rolling one's grip.
static const float LOCKED_GRIP_SHARE = 0.95f;

// Wheels accelerate what they stand on by at most this, so that a pebble is not fired away, m/s^2.
static const float MAX_GROUND_ACCELERATION = 300.0f;

// Share of its spin that a wheel in the air keeps from step to step.
static const float AIRBORNE_SPIN_KEPT = 0.99f;

#endif
