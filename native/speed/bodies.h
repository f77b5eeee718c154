// Upstream's integration of velocities and positions, for 8 bodies at a time. A part of solver.c.

#pragma once

typedef B(BodyState) State;
typedef B(BodySim) Sim;

#define WHOLE_STATE ((Span){0, WORDS_OF(State)})
#define VELOCITY SPAN(State, linearVelocity, angularVelocity)
// The velocity, and what follows it up to a whole number of fours.
#define STATE_HEAD ((Span){0, 4 * (BL_DIMENSION - 1)})
#define MOTION SPAN(State, deltaPosition, deltaRotation)
#if BL_DIMENSION == 2
#define LOADS SPAN(Sim, force, gravityScale)
#else
#define LOADS SPAN(Sim, transform, gravityScale)
#endif

BL_INLINE void take_state(State* state, const Column* columns, int lane) {
    take_lane(state, columns, lane, VELOCITY);
    take_lane(state, columns, lane, MOTION);
    state->flags = columns[WORD_OF(State, flags)].bits[lane];
}

BL_INLINE void velocity_of_lane(Column* states, const Column* sims, int lane,
                                const B(StepContext) * context) {
    State state;
    Sim sim;
    take_state(&state, states, lane);
    take_lane(&sim, sims, lane, LOADS);
    B(StepContext) one = {.world = context->world, .h = context->h, .states = &state, .sims = &sim};
    upstream_velocities((B(SolverBlock)){.count = 1}, &one);
    put_lane(&state, states, lane, VELOCITY);
}

BL_INLINE void position_of_lane(Column* states, int lane, const B(StepContext) * context) {
    State state;
    take_state(&state, states, lane);
    B(StepContext)
    one = {.h = context->h,
           .inv_dt = context->inv_dt,
           .maxLinearVelocity = context->maxLinearVelocity,
           .states = &state};
    upstream_positions((B(SolverBlock)){.count = 1}, &one);
    put_lane(&state, states, lane, VELOCITY);
    put_lane(&state, states, lane, MOTION);
    states[WORD_OF(State, flags)].bits[lane] = state.flags;
}

INLINES_ALL static void eight_velocities(int first, const B(StepContext) * context) {
    float *state_rows[LANES], *sim_rows[LANES];
    UNROLLED for (int lane = 0; lane < LANES; ++lane) {
        state_rows[lane] = (float*)(context->states + first + lane);
        sim_rows[lane] = (float*)(context->sims + first + lane);
    }
    Column states[WORDS_OF(State)], sims[WORDS_OF(Sim)];
    read_columns(states, state_rows, WHOLE_STATE);
    read_columns(sims, sim_rows, LOADS);
    FOR_EACH_LANE(lane) {
        velocity_of_lane(states, sims, lane, context);
    }
    write_columns(states, state_rows, STATE_HEAD);
}

INLINES_ALL static void eight_positions(int first, const B(StepContext) * context) {
    float* rows[LANES];
    UNROLLED for (int lane = 0; lane < LANES; ++lane) {
        rows[lane] = (float*)(context->states + first + lane);
    }
    Column states[WORDS_OF(State)];
    read_columns(states, rows, WHOLE_STATE);
    FOR_EACH_LANE(lane) {
        position_of_lane(states, lane, context);
    }
    write_columns(states, rows, WHOLE_STATE);
}

static void integrate_velocities(B(SolverBlock) block, B(StepContext) * context) {
    for (; CAN_SPREAD && block.count >= LANES; block.startIndex += LANES, block.count -= LANES) {
        eight_velocities(block.startIndex, context);
    }
    upstream_velocities(block, context);
}

static void integrate_positions(B(SolverBlock) block, B(StepContext) * context) {
    for (; CAN_SPREAD && block.count >= LANES; block.startIndex += LANES, block.count -= LANES) {
        eight_positions(block.startIndex, context);
    }
    upstream_positions(block, context);
}
