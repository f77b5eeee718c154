// Upstream's solver, with its work on bodies and on the commonest joints done 8 at a time. What
// that work calls is compiled here too, so that it can be inlined.

#include "joint.h"
#include "names.h"
#include "solver.h"
#include "spread.h"

#include <math_functions.c>
#include <revolute_joint.c>
#if BL_DIMENSION == 3
#include <spherical_joint.c>
#endif

static void integrate_velocities(B(SolverBlock) block, B(StepContext) * context);
static void integrate_positions(B(SolverBlock) block, B(StepContext) * context);
static void solve_joints(B(SolverBlock) block, B(StepContext) * context, bool use_bias, int worker);

// clang-format off
// The first word of the first argument tells upstream's definition from its call.
#define b2IntegrateVelocitiesTask(first, ...) VELOCITIES_##first, __VA_ARGS__)
#define b3IntegrateVelocitiesTask b2IntegrateVelocitiesTask
#define VELOCITIES_b2SolverBlock upstream_velocities(b2SolverBlock
#define VELOCITIES_b3SolverBlock upstream_velocities(b3SolverBlock
#define VELOCITIES_block integrate_velocities(block

#define b2IntegratePositionsTask(first, ...) POSITIONS_##first, __VA_ARGS__)
#define b3IntegratePositionsTask b2IntegratePositionsTask
#define POSITIONS_b2SolverBlock upstream_positions(b2SolverBlock
#define POSITIONS_b3SolverBlock upstream_positions(b3SolverBlock
#define POSITIONS_block integrate_positions(block

#if BL_DIMENSION == 2
// Box2D's is in another file.
static void (*const upstream_joints)(b2SolverBlock, b2StepContext*, bool, int) = b2SolveJointsTask;
#undef b2SolveJointsTask
#define b2SolveJointsTask solve_joints
#else
#define b3SolveJointsTask(first, ...) JOINTS_##first, __VA_ARGS__)
#define JOINTS_b3SolverBlock upstream_joints(b3SolverBlock
#define JOINTS_block solve_joints(block
#endif
// clang-format on

#include <solver.c>

#include "bodies.h"
#include "joints.h"
