// The typed calls for vehicles mean what their script lines mean, and read what those answer.

#include "twins.h"

enum { GROUND = 1, CAR };

static void open_twins(void) {
    typed = open_session(boxlock_default_config(3));
    scripted = open_session(boxlock_default_config(3));
    boxlock_shape floor = boxlock_box(500, 1, 500);
    floor.material_id = 7;
    boxlock_session* both[] = {typed, scripted};
    for (uint32_t i = 0; i < LENGTH(both); i++) {
        spawn(both[i], GROUND, BOXLOCK_KIND_STATIC, V(0, -1, 0), floor);
        spawn(both[i], CAR, BOXLOCK_KIND_DYNAMIC, V(0, 0.6f, 0), boxlock_box(0.9f, 0.3f, 2));
    }
}

/// The script spells out every setting of both, after the typed twin is given what it reads back.
static void same_definitions(void) {
    uint64_t entity;
    uint32_t vehicles, count;
    OK(typed, boxlock_copy_vehicle_ids(typed, &entity, 1, &vehicles));
    if (vehicles) {
        boxlock_wheel wheels[4];
        boxlock_vehicle read;
        OK(typed, boxlock_get_vehicle_definition(typed, entity, &read, wheels, 4, &count));
        OK(typed, boxlock_remove_vehicle(typed, entity));
        OK(typed, boxlock_set_vehicle(typed, entity, &read));
    }
    static char from_typed[sizeof answer];
    script("{'vehicles':{}}");
    OK(typed, boxlock_json(typed, "{\"vehicles\":{}}"));
    OK(typed, boxlock_copy_answer(typed, from_typed, sizeof from_typed, NULL));
    CHECK(strcmp(from_typed, answer) == 0);
}

static void settings(void) {
    boxlock_wheel wheel = {0, {1, 2, 3}, 4, 5, 6, 7, 8, 0.5f, 9, 10, 11, 12};
    boxlock_vehicle it = boxlock_default_vehicle(&wheel, 1);
    it.forward = V(1, 0, 0), it.up = V(0, 0, 1);
    it.acceleration = 1, it.power = 2, it.top_speed = 3, it.reverse_speed = 4, it.braking = 5;
    it.coasting = 6, it.drag = 7, it.downforce = 8, it.steering_speed = 9, it.anti_roll = 10;
    it.roll_center = 0.75f, it.air_damping = 11;
    BOTH(boxlock_set_vehicle(typed, CAR, &it),
         "{'set_vehicle':{'entity':2,'forward':[1,0,0],'up':[0,0,1],'acceleration':1,'power':2,"
         "'top_speed':3,'reverse_speed':4,'braking':5,'coasting':6,'drag':7,'downforce':8,"
         "'steering_speed':9,'anti_roll':10,'roll_center':0.75,'air_damping':11,'wheels':["
         "{'position':[1,2,3],'radius':4,'width':5,'travel':6,'steering':0.5,'drive':9,'brake':10,"
         "'suspension':{'hertz':7,'damping_ratio':8},'friction':11,'stiffness':12}]}}");
    same_definitions();

    const char* flags[] = {"'anti_lock':false", "'traction_control':false",
                           "'stability_control':false",
                           "'filter':{'category_bits':2,'mask_bits':3,'group':-4}"};
    wheel = boxlock_default_wheel(V(1, 2, 3), 4);
    it = boxlock_default_vehicle(&wheel, 1);
    it.category_bits = 2, it.mask_bits = 3, it.group = -4;
    for (uint32_t i = 0; i < LENGTH(flags); i++) {
        char line[256];
        snprintf(line, sizeof line,
                 "{'set_vehicle':{'entity':2,'wheels':[{'position':[1,2,3],'radius':4}],%s}}",
                 flags[i]);
        it.flags = 1u << i;
        BOTH(boxlock_set_vehicle(typed, CAR, &it), line);
        same_definitions();
    }
    BOTH(boxlock_remove_vehicle(typed, CAR), "{'remove_vehicle':{'entity':2}}");
    same_definitions();
}

static void driving(void) {
    boxlock_wheel wheels[4];
    boxlock_vehicle car = boxlock_car(1.5f, 2.5f, 0.35f, wheels);
#define FRONT "'radius':0.35,'steering':0.6,'brake':2,'handbrake':false}"
    BOTH(boxlock_set_vehicle(typed, CAR, &car),
         "{'set_vehicle':{'entity':2,'wheels':[{'position':[0.75,0,1.25]," FRONT
         ",{'position':[-0.75,0,1.25]," FRONT ",{'position':[0.75,0,-1.25],'radius':0.35},"
         "{'position':[-0.75,0,-1.25],'radius':0.35}]}}");
    same_definitions();

    boxlock_vehicle_controls controls = {.throttle = 1};
    boxlock_command batch = {.kind = BOXLOCK_COMMAND_DRIVE, .id = CAR, .data = &controls};
    BOTH(boxlock_apply(typed, &batch, 1, NULL), "{'drive':{'entity':2,'throttle':1}}");
    step(typed, 120), step(scripted, 120);
    boxlock_vehicle_state state;
    OK(typed, boxlock_get_vehicle(typed, CAR, &state));
    CHECK(fabsf(state.speed - 2 * car.acceleration) < 0.5f && state.wheel_count == 4);

    controls = (boxlock_vehicle_controls){0.25f, -0.75f, 0.125f, BOXLOCK_CONTROLS_HANDBRAKE};
    BOTH(boxlock_drive(typed, CAR, &controls),
         "{'drive':{'entity':2,'throttle':0.25,'steering':-0.75,'brake':0.125,'handbrake':true}}");
    step(typed, 8), step(scripted, 8);
    BOTH(boxlock_get_vehicle(typed, CAR, &state), "{'vehicle_state':{'entity':2}}");
    from("\"controls\"");
    number(state.controls.throttle), number(state.controls.steering), number(state.controls.brake);
    number(state.controls.flags), number(state.steering), number(state.speed);
    number(state.grounded);

    boxlock_wheel_state all[4];
    uint32_t count;
    GIVES(typed, boxlock_copy_wheels(typed, CAR, all, 3, &count), BOXLOCK_BUFFER_TOO_SMALL, "");
    CHECK(count == 4);
    OK(typed, boxlock_copy_wheels(typed, CAR, all, 4, &count));
    for (boxlock_wheel_state* it = all; it < all + count; it++) {
        CHECK(it->grounded && it->entity == GROUND && it->material_id == 7);
        vector(it->position), vector(V(it->rotation.x, it->rotation.y, it->rotation.z));
        number(it->rotation.w), number(it->extension), number(it->steering_angle), number(it->spin);
        number(it->entity), number(it->shape_index), number(it->material_id);
        vector(it->point), vector(it->normal), vector(it->force), number(it->load);
        number(it->forward_slip), number(it->side_slip), number(it->skidding);
    }
    done();
}

static void refusals(void) {
    boxlock_wheel wheels[4];
    boxlock_vehicle car = boxlock_car(1.5f, 2.5f, 0.35f, NULL);
    GIVES(typed, boxlock_set_vehicle(typed, CAR, &car), BOXLOCK_NULL_POINTER, "wheels is NULL");
    GIVES(typed, boxlock_drive(typed, CAR, NULL), BOXLOCK_NULL_POINTER, "boxlock_vehicle_controls");
    car = boxlock_car(1.5f, 2.5f, -1, wheels);
    GIVES(typed, boxlock_set_vehicle(typed, CAR, &car), BOXLOCK_INVALID, "wheels[0].radius is -1");
    wheels[2].flags = 2;
    GIVES(typed, boxlock_set_vehicle(typed, CAR, &car), BOXLOCK_INVALID, "2: wheels[2].flags has");
    car.wheel_count = UINT32_MAX;
    GIVES(typed, boxlock_set_vehicle(typed, CAR, &car), BOXLOCK_LIMIT, "the limit is 32");
    GIVES(typed, boxlock_remove_vehicle(typed, GROUND), BOXLOCK_INVALID, "has not been set");

    boxlock_session* plane = open_session(boxlock_default_config(2));
    spawn(plane, CAR, BOXLOCK_KIND_DYNAMIC, V(0, 0, 0), boxlock_ball(1));
    car = boxlock_car(1.5f, 2.5f, 0.35f, wheels);
    GIVES(plane, boxlock_set_vehicle(plane, CAR, &car), BOXLOCK_INVALID, "exists only in 3D");
    boxlock_destroy(plane);
}

int main(void) {
    dimension = 3;
    open_twins();
    settings();
    driving();
    refusals();
    close_twins();
}
