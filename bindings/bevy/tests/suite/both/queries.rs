//! `SpatialQuery`.

use super::*;

#[test]
fn queries_name_colliders_and_obey_their_filter() {
    let mut app = app();
    let any = SpatialQueryFilter::default;
    let ray = move |query: &SpatialQuery, filter: SpatialQueryFilter| {
        query.cast_ray(Vector::ZERO, Direction::X, 20.0, &filter).unwrap()
    };
    let gate = app.spawn((block(1.0, 1.0), Sensor, at(2.0, 0.0)));
    let body = app.spawn((RigidBody::Static, at(4.0, 0.0)));
    let near = app.spawn((ball(1.0), at(1.0, 0.0), ChildOf(body)));
    let far = app.spawn((block(2.0, 2.0), CollisionLayers::new(0b10, 0), at(10.0, 0.0)));
    assert_eq!(app.once(move |query: SpatialQuery| ray(&query, any())), None);
    app.update();

    app.once(move |query: SpatialQuery| {
        let hit = ray(&query, any()).unwrap();
        assert_eq!((hit.collider, hit.body, hit.normal), (near, body, Vector::NEG_X));
        assert_near(hit.distance, 4.0, 1e-4);
        assert_eq!(ray(&query, any().with_sensors(true)).unwrap().collider, gate);
        assert_eq!(ray(&query, any().with_excluded([body])), None);

        let probe = ball(0.5);
        let hit = query.cast_shape(&probe, at(0.0, 0.0), Direction::X, 20.0, &any()).unwrap();
        assert_near(hit.unwrap().distance, 3.5, 0.02);
        assert_eq!(query.point_intersections(v(5.5, 0.0), &any()).unwrap(), [near]);
        assert_eq!(query.shape_intersections(&probe, at(6.4, 0.0), &any()).unwrap(), [near]);
        assert_eq!(query.shape_intersections(&probe, at(6.6, 0.0), &any()).unwrap(), []);
        let refused = query.point_intersections(Vector::NAN, &any()).unwrap_err();
        assert!(refused.to_string().contains("point"), "{refused}");
    });

    app.entity(far).insert(CollisionLayers::new(0b10, u64::MAX));
    app.entity(near).insert(CollisionLayers::new(0b01, u64::MAX));
    app.update();
    app.once(move |query: SpatialQuery| {
        assert_eq!(ray(&query, any().with_mask(0b10)).unwrap().collider, far);
        let hits = query.ray_hits(Vector::ZERO, Direction::X, 20.0, &any()).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), [near, far]);
        let (min, max) = (v(8.0, 0.0) - Vector::ONE, v(9.0, 0.0) + Vector::ONE);
        assert_eq!(query.aabb_intersections(min, max, &any()).unwrap(), [far]);
    });
}
