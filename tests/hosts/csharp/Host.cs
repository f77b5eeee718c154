// A P/Invoke host. It declares only the records that it uses, and has the library check them. It
// plays scene2.jsonl and scene3.jsonl with a wrong guess that it rolls back, and prints each one's
// digest and the number of events after the rollback.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

// The library fills in most fields.
#pragma warning disable 649

// The names are the header's, since the check goes by name. C# lays structs out in order.
struct boxlock_layout { public IntPtr record, field; public uint offset, size; }
struct boxlock_host { public uint abi_version, layout_count; public IntPtr layout, build_id; }
struct boxlock_vec3 { public float x, y, z; }
struct boxlock_rotation { public float x, y, z, w; }
struct boxlock_shape_ref { public ulong entity; public uint shape_index, part; }

struct boxlock_config {
    public uint dimension, flags;
    public boxlock_vec3 gravity;
    public float tick_rate;
    public uint sub_steps, workers;
    public float hit_speed, restitution_speed, max_speed;
    public float contact_hertz, contact_damping_ratio, contact_speed;
    public ulong history_ticks, history_bytes;
}

struct boxlock_geometry {
    public uint kind;
    public float radius;
    public boxlock_vec3 center;
    public boxlock_rotation rotation;
    public boxlock_vec3 half_extents, a, b;
    public float half_height;
    public uint sides, point_count, triangle_count;
    public IntPtr points, triangles;
}

struct boxlock_shape {
    public boxlock_geometry geometry;
    public uint flags;
    public float density, friction, restitution, rolling_resistance;
    public boxlock_vec3 surface_velocity, one_way;
    public int group;
    public ulong category_bits, mask_bits, material_id;
}

struct boxlock_body {
    public uint kind, flags, locks;
    public boxlock_vec3 position;
    public boxlock_rotation rotation;
    public boxlock_vec3 linear_velocity, angular_velocity;
    public float gravity_scale, linear_damping, angular_damping, sleep_speed;
}

struct boxlock_event {
    public ulong tick;
    public boxlock_shape_ref a, b;
    public ulong joint;
    public uint kind;
    public boxlock_vec3 point, normal;
    public float penetration, speed;
    public uint reserved;
}

static class Host {
    const uint AbiVersion = 1, Static = 1, Dynamic = 3;
    const string Library = "boxlock";
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_check_host(ref boxlock_host host);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern boxlock_config boxlock_default_config(uint dimension);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern boxlock_body boxlock_default_body(uint kind);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern boxlock_shape boxlock_ball(float radius);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern boxlock_shape boxlock_box(float x, float y, float z);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_create(
        ref boxlock_host host, ref boxlock_config config, out IntPtr session);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern void boxlock_destroy(IntPtr session);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_last_error(
        IntPtr session, [Out] byte[] text, uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_spawn(
        IntPtr session, ulong entity, ref boxlock_body body, boxlock_shape[] shapes, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_apply_impulse(
        IntPtr session, ulong entity, boxlock_vec3 impulse, IntPtr point);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_step(IntPtr session);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_rewind(IntPtr session, ulong tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_copy_events(
        IntPtr session, [Out] boxlock_event[] events, uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    static extern int boxlock_get_digest(IntPtr session, out ulong digest);

    static IntPtr world;

    // The records as the runtime lays them out. The table lives as long as the program.
    static boxlock_host ThisHost() {
        var rows = new List<boxlock_layout>();
        foreach (Type type in typeof(Host).Assembly.GetTypes()) {
            if (!type.Name.StartsWith("boxlock_", StringComparison.Ordinal)) continue;
            IntPtr record = Marshal.StringToHGlobalAnsi(type.Name);
            rows.Add(new boxlock_layout { record = record, size = (uint)Marshal.SizeOf(type) });
            foreach (var field in type.GetFields()) {
                rows.Add(new boxlock_layout {
                    record = record,
                    field = Marshal.StringToHGlobalAnsi(field.Name),
                    offset = (uint)Marshal.OffsetOf(type, field.Name),
                    size = (uint)Marshal.SizeOf(field.FieldType),
                });
            }
        }
        IntPtr layout = GCHandle.Alloc(rows.ToArray(), GCHandleType.Pinned).AddrOfPinnedObject();
        return new boxlock_host {
            abi_version = AbiVersion, layout_count = (uint)rows.Count, layout = layout,
        };
    }

    static void Check(int status) {
        if (status == 0) return;
        var text = new byte[512];
        boxlock_last_error(world, text, (uint)text.Length, out uint _);
        throw new InvalidOperationException(Encoding.UTF8.GetString(text).TrimEnd('\0'));
    }

    static boxlock_vec3 V(float x, float y, float z) => new boxlock_vec3 { x = x, y = y, z = z };

    static void Spawn(int entity, uint kind, boxlock_vec3 position, params boxlock_shape[] shapes) {
        boxlock_body body = boxlock_default_body(kind);
        body.position = position;
        Check(boxlock_spawn(world, (ulong)entity, ref body, shapes, (uint)shapes.Length));
    }

    static List<boxlock_event> Step(int ticks) {
        var all = new List<boxlock_event>();
        var events = new boxlock_event[64];
        for (int i = 0; i < ticks; i++) {
            Check(boxlock_step(world));
            Check(boxlock_copy_events(world, events, (uint)events.Length, out uint count));
            all.AddRange(new ArraySegment<boxlock_event>(events, 0, (int)count));
        }
        return all;
    }

    static void Play(ref boxlock_host host, uint dimension) {
        boxlock_config config = boxlock_default_config(dimension);
        config.history_ticks = 60;
        Check(boxlock_create(ref host, ref config, out world));

        Spawn(1, Static, V(0, -0.5f, 0), boxlock_box(20, 0.5f, 20));
        boxlock_shape ball = boxlock_ball(0.5f);
        ball.density = 4;
        ball.restitution = 0.25f;
        Spawn(2, Dynamic, V(-6, 1, 0), ball);
        for (int i = 0; i < 4; i++) {
            boxlock_vec3 position = V(0.125f * i, 0.5f + 1.25f * i, 0.0625f * i);
            Spawn(10 + i, Dynamic, position, boxlock_box(0.5f, 0.5f, 0.5f));
        }
        Step(30);

        Check(boxlock_apply_impulse(world, 2, V(-32, 0, 0), IntPtr.Zero));
        Step(20);
        Check(boxlock_rewind(world, 30));
        Check(boxlock_apply_impulse(world, 2, V(32, 4, 0.5f), IntPtr.Zero));
        int events = Step(90).FindAll(e => e.tick > 30).Count;

        Check(boxlock_get_digest(world, out ulong digest));
        Console.WriteLine($"{digest:x16} {events}");
        boxlock_destroy(world);
    }

    static void Main() {
        boxlock_host host = ThisHost();
        Check(boxlock_check_host(ref host));
        Play(ref host, 2);
        Play(ref host, 3);
    }
}
