namespace Boxlock.Tests;

internal static class ShapeTests
{
    private static readonly Vector[] s_corners = [V(0, 0), V(1, 0), V(0, 2), V(1, 1, 3)];

    public static void EveryGeometryIsTheScripts()
    {
        const string Corners = "[V(0,0),V(1,0),V(0,2),V(1,1,3)]";
        var pose = new Pose(V(4, 5, 6), Turn(0.5f));
        const string Placed = "'center':V(4,5,6),'rotation':Turn(0.5)";
        (Geometry, string)[] geometries =
        [
            (Geometry.Ball(2, V(1, 2, 3)), "'ball':{'radius':2,'center':V(1,2,3)}"),
            (Geometry.Box(V(1, 2, 3), pose), "'box':{'half_extents':V(1,2,3)," + Placed + "}"),
            (Geometry.Capsule(V(1, 2, 3), V(4, 5, 6), 2),
                "'capsule':{'a':V(1,2,3),'b':V(4,5,6),'radius':2}"),
            (Geometry.Hull(s_corners), "'hull':{'points':" + Corners + "}"),
#if D2
            (Geometry.RoundedBox(V(1, 2), 3), "'box':{'half_extents':V(1,2),'radius':3}"),
            (Geometry.RoundedHull(s_corners, 3), "'hull':{'radius':3,'points':" + Corners + "}"),
            (Geometry.Segment(V(1, 2), V(3, 4)), "'segment':{'a':V(1,2),'b':V(3,4)}"),
            (Geometry.Chain(s_corners), "'chain':{'points':" + Corners + "}"),
            (Geometry.Chain(s_corners, closed: true),
                "'chain':{'closed':true,'points':" + Corners + "}"),
#else
            (Geometry.Cylinder(1, 2, pose, sides: 7),
                "'cylinder':{'half_height':1,'radius':2,'sides':7," + Placed + "}"),
            (Geometry.Mesh(s_corners, (int[])[0, 1, 2, 1, 3, 2], medianSplit: true),
                "'mesh':{'median_split':true,'triangles':[[0,1,2],[1,3,2]],'vertices':"
                    + Corners + "}"),
#endif
        ];
        foreach (var (geometry, json) in geometries)
        {
            SameShape(geometry, "'geometry':{" + json + "}");
        }
    }

    public static void AShapeHasEverySetting()
    {
        Shape ball = Geometry.Ball(1);
        (Shape, string)[] shapes =
        [
            (ball with { Density = 2, Friction = 3, Restitution = 0.5f, RollingResistance = 0.25f },
                "'density':2,'friction':3,'restitution':0.5,'rolling_resistance':0.25"),
            (ball with { CategoryBits = ulong.MaxValue - 1, MaskBits = 5, Group = -3 },
                "'filter':{'category_bits':'0xfffffffffffffffe','mask_bits':5,'group':-3}"),
            (ball with { MaterialId = 8, OneWay = V(0, 1) }, "'material_id':8,'one_way':V(0,1)"),
            (ball with { SurfaceVelocity = Spin(2) }, "'surface_velocity':Spin(2)"),
            (ball with { Sensor = true }, "'sensor':true"),
            (ball with { ContactEvents = false }, "'contact_events':false"),
            (ball with { HitEvents = false }, "'hit_events':false"),
            (ball with { SensorEvents = false }, "'sensor_events':false"),
        ];
        foreach (var (shape, keys) in shapes)
        {
            SameShape(shape, "'geometry':{'ball':{'radius':1}}," + keys);
        }
    }

    public static void AShapeIsChangedAndReplaced()
    {
        (ShapeChange, string)[] changes =
        [
            (new() { Density = 2, Restitution = 0 }, "'density':2,'restitution':0"),
            (new() { Friction = 2, MaterialId = 3 }, "'friction':2,'material_id':3"),
            (new() { RollingResistance = 1 }, "'rolling_resistance':1"),
            (new() { SurfaceVelocity = Spin(2) }, "'surface_velocity':Spin(2)"),
            (new() { Filter = (2, 3, 4) }, "'filter':{'category_bits':2,'mask_bits':3,'group':4}"),
        ];
        foreach (var (change, keys) in changes)
        {
            var line = "{'configure_shape':{'entity':2,'shape_index':0," + keys + "}}";
            SameAsScript(world => world.ConfigureShape(2, 0, change), line);
        }
        SameAsScript(
            world => world.ReplaceShape(2, 0, Geometry.Ball(2)),
            """
            {'replace_shape':{'entity':2,'shape_index':0,
            'shape':{'geometry':{'ball':{'radius':2}}}}}
            """);
    }

    public static void ShapesKeepTheirIndices()
    {
        using var world = new World();
        world.Spawn(1, new(), Geometry.Ball(1), Geometry.Ball(2), Geometry.Ball(3));
        world.RemoveShape(1, 1);
        Equal(3u, world.AddShape(1, Geometry.Ball(4)));
        That(world.ShapeIndices(1) is [0, 2, 3]);
    }

    public static void AFormHasMaterials()
    {
        var ice = new Material
        {
            Friction = 2,
            Restitution = 0.5f,
            RollingResistance = 0.25f,
            SurfaceVelocity = Spin(3),
            MaterialId = 7,
        };
        const string Ice = """
            'extra_materials':[{'friction':2,'restitution':0.5,'rolling_resistance':0.25,
            'surface_velocity':Spin(3),'material_id':7}]
            """;
#if D2
        using var chain = Form.Of(Geometry.Chain(s_corners), [ice], [0, 1, 0]);
        SameShape(chain.Geometry, Ice + """
            ,'geometry':{'chain':{'points':[[0,0],[1,0],[0,2],[1,1]],'material_indices':[0,1,0]}}
            """);
#else
        using var mesh = Form.Welded(Geometry.Mesh(s_corners, (int[])[0, 1, 2]), [ice], [1]);
        SameShape(mesh.Geometry, Ice + """
            ,'geometry':{'mesh':{'vertices':[V(0,0),V(1,0),V(0,2),V(1,1,3)],'triangles':[[0,1,2]],
            'material_indices':[1],'welded':true}}
            """);
        using var terrain = Form.HeightField(
            3, [0, 1, 2, 3, 4, 5], V(2, 3, 4), holes: [1], range: (-1, 9), [ice], [1, 0]);
        SameShape(terrain.Geometry, Ice + """
            ,'geometry':{'height_field':{'columns':3,'heights':[0,1,2,3,4,5],'scale':V(2,3,4),
            'holes':[1],'range':[-1,9],'material_indices':[1,0]}}
            """);
#endif
    }

    public static void ABatchHoldsAFormThatIsDisposed()
    {
        var batch = new Batch();
        var form = Form.Of(Geometry.Hull(s_corners));
        batch.Spawn(1, new(), form.Geometry);
        form.Dispose();
        using var world = new World();
        world.Apply(batch);
        That(world.OverlapPoint(V(0.5f, 0.75f, 0.75f)) is [{ Entity: 1 }]);
        Throws<ObjectDisposedException>(() => world.Spawn(2, new(), form.Geometry));
        Throws<ObjectDisposedException>(() => batch.Spawn(2, new(), form.Geometry));
        Equal((1, 1), (world.BodyCount, batch.Count));
    }
#if D3

    public static void GeometriesAreCompoundedAndJoined()
    {
        using var compound = Form.Compound(Geometry.Ball(1), Geometry.Hull(s_corners));
        SameShape(compound.Geometry, """
            'geometry':{'compound':{'children':[{'ball':{'radius':1}},
            {'hull':{'points':[V(0,0),V(1,0),V(0,2),V(1,1,3)]}}]}}
            """);

        var tile = Geometry.Mesh((Vector[])[V(0, 0), V(0, 0, 1), V(1, 0)], (int[])[0, 1, 2]);
        using var floor = Form.JoinMeshes([(tile, default), (tile, new(V(1, -2)))]);
        using var world = new World();
        world.Spawn(1, new(BodyKind.Static), floor.Geometry);
        Near(-2, world.Raycast(V(1.25f, 1, 0.25f), V(1.25f, -5, 0.25f))!.Value.Point.Y);
        Throws<ArgumentException>(() => Geometry.Mesh(s_corners, (int[])[0, 1]));
    }
#endif

    private static void SameShape(Shape shape, string keys) => SameAsScript(
        world => world.AddShape(1, shape), "{'add_shape':{'entity':1,'shape':{" + keys + "}}}");
}
