// What the engines derive wrongly from a body's shapes and locks. Each of these acts only in a
// simulation version that has its correction.

#pragma once

#include "engine.h"

// For after the engine has worked out a body's mass.
void bl_correct_extents(const bl_world* world, const B(Body) * body);
// For then too, and for after a body has been teleported.
void bl_lock_inertia(const bl_world* world, const B(Body) * body);
// For after a step.
void bl_lock_inertia_of_moved(const bl_world* world);

// The engine's own, which also heeds the inertia of a locked body.
void bl_apply_angular_impulse(const bl_world* world, int body, const float* impulse);
