//! Casts and overlaps, against geometry worked out by hand and against a pass over every shape.

mod seams;

use boxlock::math::Vector;
use boxlock::*;
use proptest::prelude::{Rng, RngExt};

use crate::common::*;

fn two_walls<D: Dimension>() -> Session<D> {
    let mut world = weightless();
    world.spawn(1, wall(5.0, 0.0, 0.5, 2.0)).unwrap();
    world.spawn(2, wall(10.0, 0.0, 0.5, 2.0)).unwrap();
    world
}

fn along_x<D: Dimension>() -> RaycastRequest<D> {
    RaycastRequest::new(xy::<D>(0.0, 0.0), xy::<D>(20.0, 0.0))
}

/// What a query puts in its buffer.
fn all<T>(query: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Vec<T> {
    let mut hits = Vec::new();
    query(&mut hits).unwrap();
    hits
}

fn entities(hits: Vec<ShapeRef>) -> Vec<u64> {
    hits.iter().map(|hit| hit.entity).collect()
}

fn random_point<D: Dimension>(rng: &mut impl Rng, reach: f32) -> D::Vector {
    Vector::from_xyz([1.0, 1.0, 0.3].map(|scale| scale * rng.random_range(-reach..reach)))
}

fn random_form<D: Space>(rng: &mut impl Rng) -> Geometry<D> {
    let size = rng.random_range(0.2..1.2);
    let form = match rng.random_range(0..3) {
        0 => Geometry::ball(size),
        1 => Geometry::cuboid(D::Vector::from_xyz([size, 0.4, 0.7])),
        _ => Geometry::capsule(xy::<D>(-size, 0.0), xy::<D>(size, 0.0), 0.3),
    };
    form.placed(Pose {
        position: random_point::<D>(rng, 1.0),
        rotation: D::turn(rng.random_range(-3.0..3.0)),
    })
}

/// A stepped and edited scene, so that the engine's trees have a history.
fn random_scene<D: Space>(rng: &mut impl Rng) -> Session<D> {
    let mut world = weightless::<D>();
    for entity in 0..30 {
        let kind =
            [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][rng.random_range(0..3)];
        let mut body = Body::default()
            .kind(kind)
            .at(random_point::<D>(rng, 7.0))
            .enabled(rng.random_ratio(9, 10));
        for _ in 0..rng.random_range(1..4) {
            let filter = Filter::new(rng.random_range(1..8), rng.random_range(1..8));
            body = body.shape(
                Shape::new(random_form::<D>(rng)).filter(filter).sensor(rng.random_ratio(1, 5)),
            );
        }
        world.spawn(entity * 7 % 30, body).unwrap();
    }
    steps(&mut world, 5);
    for entity in 0..8 {
        world.teleport(entity, random_point::<D>(rng, 7.0)).unwrap();
        world
            .configure_shape(entity + 8, 0, ShapeChange::default().filter(Filter::new(4, 7)))
            .unwrap();
    }
    world
}

/// Each shape of a world in a session of its own, with the default filter.
fn one_by_one<D: Dimension>(world: &Session<D>) -> Vec<(ShapeRef, Shape<D>, Session<D>)> {
    let mut shapes = Vec::new();
    for body in world.bodies().filter(|body| world.definition(body.entity).unwrap().enabled) {
        for (index, shape) in world.shapes(body.entity).unwrap() {
            let mut alone = weightless::<D>();
            let holder = Body::fixed().at(body.position).rotation(body.rotation);
            alone.spawn(body.entity, holder.shape(Shape::new(shape.geometry.clone()))).unwrap();
            shapes.push((ShapeRef::new(body.entity, index), shape.clone(), alone));
        }
    }
    shapes
}

in_both_dimensions! {
    fn queries_find_two_walls_before_any_step<D>() {
        let world = two_walls::<D>();
        let hit = world.raycast(&along_x()).unwrap().unwrap();
        assert_eq!((hit.entity, hit.fraction, hit.point, hit.normal), (1, 0.225, xy::<D>(4.5, 0.0), xy::<D>(-1.0, 0.0)));
        let sweep = SweepRequest::new(xy::<D>(0.0, 0.0), xy::<D>(20.0, 0.0), 0.5);
        assert_near(world.sweep(&sweep).unwrap().unwrap().fraction, 0.20025, 1e-6);
        assert_eq!(world.sweep(&sweep.clone().max_fraction(0.3)), world.sweep(&sweep));
        assert_eq!(world.sweep(&sweep.max_fraction(0.2)), Ok(None));
        let reversed = OverlapAabbRequest::new(xy::<D>(12.0, 1.0), xy::<D>(0.0, -1.0));
        assert_eq!(entities(all(|hits| world.overlap_aabb(&reversed, hits))), [1, 2]);
        assert_eq!(world.raycast(&along_x().exclude([1])).unwrap().unwrap().entity, 2);
        assert_eq!(world.raycast(&along_x().filter(QueryFilter::new(0, 0))), Ok(None));
    }

    fn a_ray_includes_its_end<D>() {
        let ray = RaycastRequest::new(xy::<D>(0.5, 0.0), xy::<D>(4.5, 0.0));
        assert_eq!(two_walls::<D>().raycast(&ray).unwrap().map(|hit| hit.fraction), Some(1.0));
    }

    fn a_ray_that_starts_inside_hits_at_zero_with_no_normal<D>() {
        let capsule = Shape::capsule(xy::<D>(-1.0, 0.0), xy::<D>(1.0, 0.0), 0.5);
        for shape in [Shape::ball(1.0), slab(1.0, 1.0), capsule] {
            let mut world = two_walls::<D>();
            world.spawn(3, Body::fixed().at(xy::<D>(0.1, 0.2)).rotation(D::turn(3.0)).shape(shape)).unwrap();
            let hit = world.raycast(&along_x()).unwrap().unwrap();
            assert_eq!((hit.entity, hit.fraction, hit.normal.to_xyz().map(f32::to_bits)), (3, 0.0, [0; 3]));
        }
    }

    fn equal_fractions_go_to_the_lower_id_in_any_order_of_creation<D>() {
        for x in [0.0, 5.0] {
            for order in [[1, 2, 3], [3, 2, 1], [2, 3, 1], [3, 1, 2]] {
                let mut world = weightless::<D>();
                for (entity, kind) in order.into_iter().zip([BodyKind::Static, BodyKind::Dynamic, BodyKind::Dynamic]) {
                    world.spawn(entity, unit_box(x, 0.0).kind(kind).shape(slab(0.5, 0.5))).unwrap();
                }
                let sweep = SweepRequest::new(xy::<D>(0.0, 0.0), xy::<D>(20.0, 0.0), 0.5);
                for hit in [world.raycast(&along_x()), world.sweep(&sweep)] {
                    assert_eq!(hit.unwrap().map(|hit| (hit.entity, hit.shape_index)), Some((1, 0)));
                }
            }
        }
    }

    fn a_box_query_tests_the_shape_and_not_its_bounds<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, ball(0.0, 0.0)).unwrap();
        let corner = |at| all(|hits| world.overlap_aabb(&OverlapAabbRequest::new(xy::<D>(at, at), xy::<D>(2.0, 2.0)), hits));
        assert_eq!((corner(0.353).len(), corner(0.355).len()), (1, 0));
        let holds = |x| all(|hits| world.overlap_point(&OverlapPointRequest::new(xy::<D>(x, 0.0)), hits)).len();
        assert_eq!((holds(0.5), holds(0.501)), (1, 0));
    }

    fn a_capsule_lists_what_it_holds_nearest_first<D>() {
        let mut world = weightless::<D>();
        for (entity, x, y) in [(1, 6.0, 0.0), (3, 3.0, 0.7), (2, 3.0, -0.7), (4, 3.0, 0.76), (5, 10.7, 0.0)] {
            world.spawn(entity, ball(x, y)).unwrap();
        }
        let beam = OverlapCapsuleRequest::new(xy::<D>(0.0, 0.0), xy::<D>(10.0, 0.0), 0.25);
        let hits = all(|hits| world.overlap_capsule(&beam, hits));
        assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [2, 3, 1, 5]);
        assert_near(hits[2].distance, 5.5, 1e-5);
    }

    fn meaningless_queries_are_refused<D>() {
        let (world, here) = (two_walls::<D>(), xy::<D>(1.0, 1.0));
        assert_eq!(refusal(world.raycast(&RaycastRequest::new(here, here))), "raycast: end is the origin: a ray must have a length");
        assert_eq!(refusal(world.sweep(&SweepRequest::new(here, -here, 0.0))), "sweep: radius is 0, must be above 0");
        let lost = OverlapPointRequest::new(xy::<D>(0.0, f32::NAN));
        assert_eq!(refusal(world.overlap_point(&lost, &mut Vec::new())), "overlap_point: point.y is NaN, must be within the limit of ±1e6");
    }

    fn two_forms_can_be_tested_without_a_session<D>() {
        let ball = |x| Placed::<D>::new(Geometry::ball(0.5), xy::<D>(x, 0.0));
        assert_eq!([1.0004, 1.0006].map(|x| pairwise::overlap(&ball(0.0), &ball(x)).unwrap()), [true, false]);
        let impact = pairwise::cast(&ball(-5.0), xy::<D>(10.0, 0.0), &ball(0.0)).unwrap().unwrap();
        assert_near(impact.fraction, 0.4005, 1e-6);
        assert_eq!((impact.point, impact.normal), (xy::<D>(-0.5, 0.0), xy::<D>(-1.0, 0.0)));
        let diamond = Placed::new(slab::<D>(1.0, 1.0).geometry, xy::<D>(7.0, 0.0)).rotation(D::turn(std::f32::consts::FRAC_PI_4));
        let gap = pairwise::distance(&ball(2.0), &diamond).unwrap();
        assert_near(gap.distance, 4.5 - 2_f32.sqrt(), 1e-5);
        assert_near(gap.point_b.to_xyz()[0], 7.0 - 2_f32.sqrt(), 1e-5);
    }

    fn queries_agree_with_a_pass_over_every_shape<D>() {
        let mut found = 0;
        for seed in 0..6 {
            let rng = &mut seeded(seed);
            let world = random_scene::<D>(rng);
            let shapes = one_by_one(&world);
            for _ in 0..40 {
                let filter = QueryFilter::new(rng.random_range(1..8), rng.random_range(1..8)).include_sensors(rng.random());
                let excluded = [rng.random_range(0..30), rng.random_range(0..30)];
                let seen = || shapes.iter().filter(|(name, shape, _)| {
                    filter.mask_bits & shape.filter.category_bits != 0
                        && filter.category_bits & shape.filter.mask_bits != 0
                        && (filter.include_sensors || !shape.sensor)
                        && !excluded.contains(&name.entity)
                });
                let (from, to) = (random_point::<D>(rng, 8.0), random_point::<D>(rng, 8.0));
                let form = Placed::new(random_form::<D>(rng), from);

                macro_rules! check_cast {
                    ($first:ident, $every:ident, $request:expr) => {
                        let alone = |(name, _, alone): &(ShapeRef, _, Session<D>)| Some((alone.$first(&$request).unwrap()?.fraction, *name));
                        let mut expected: Vec<_> = seen().filter_map(alone).collect();
                        expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
                        let request = $request.filter(filter).exclude(excluded);
                        let brief = |hit: CastHit<D>| (hit.fraction, ShapeRef::new(hit.entity, hit.shape_index));
                        assert!(all(|hits| world.$every(&request, hits)).into_iter().map(brief).eq(expected.iter().copied()), "{request:?}");
                        assert_eq!(world.$first(&request).unwrap().map(brief), expected.first().copied());
                        found += expected.len();
                    };
                }
                check_cast!(raycast, raycast_all, RaycastRequest::new(from, to));
                check_cast!(sweep, sweep_all, SweepRequest::new(from, to, 0.4).max_fraction(0.8));
                check_cast!(cast_shape, cast_shape_all, CastShapeRequest::new(form.clone(), to - from));

                macro_rules! check_overlap {
                    ($query:ident, $request:expr) => {
                        let touched = seen().filter(|(_, _, alone)| !all(|hits| alone.$query(&$request, hits)).is_empty());
                        let expected: Vec<_> = touched.map(|(name, ..)| *name).collect();
                        let request = $request.filter(filter).exclude(excluded);
                        assert_eq!(all(|hits| world.$query(&request, hits)), expected, "{request:?}");
                        found += expected.len();
                    };
                }
                check_overlap!(overlap_aabb, OverlapAabbRequest::new(from, to));
                check_overlap!(overlap_point, OverlapPointRequest::new(from));
                check_overlap!(overlap_shape, OverlapShapeRequest::new(form.clone()));
            }
        }
        assert!(found > 1000, "only {found} hits were compared");
    }

    fn queries_run_on_many_threads_at_once<D>() {
        let world = random_scene::<D>(&mut seeded(9));
        let fan = || (0..200).map(|i| world.raycast(&RaycastRequest::new(xy::<D>(-9.0, 0.0), xy::<D>(9.0, i as f32 / 10.0 - 10.0)))).collect::<Vec<_>>();
        let expected = fan();
        std::thread::scope(|scope| {
            for thread in [(); 4].map(|()| scope.spawn(fan)) {
                assert_eq!(thread.join().unwrap(), expected);
            }
        });
    }
}

#[test]
fn a_chain_is_one_hit_however_many_segments_are_met() {
    let mut world = weightless::<D2>();
    world
        .spawn(1, Body::fixed().shape(Shape::chain((0..600).map(|i| [-0.1 * i as f32, 0.0]))))
        .unwrap();
    let around = OverlapAabbRequest::new([-99.0, -1.0], [1.0, 1.0]);
    assert_eq!(all(|hits| world.overlap_aabb(&around, hits)), [ShapeRef::new(1, 0)]);
    assert_eq!(
        all(|hits| world.sweep_all(&SweepRequest::new([-5.0, 4.0], [-5.0, 0.5], 2.0), hits)).len(),
        1
    );
}

#[test]
fn a_capsule_measures_its_distance_to_terrain() {
    let mut world = weightless::<D3>();
    world
        .spawn(1, Body::fixed().shape(Shape::new(HeightField::new(2, [0.0; 4], [9.0, 1.0, 9.0]))))
        .unwrap();
    let beam = OverlapCapsuleRequest::new([1.0, 3.0, 1.0], [7.0, 0.0, 7.0], 0.1);
    assert_near(all(|hits| world.overlap_capsule(&beam, hits))[0].distance, 3.0, 1e-3);
}

#[test]
fn requests_and_results_read_and_write_plain_json() {
    let text = r#"{"start":{"x":0.0,"y":0.0},"end":{"x":20.0,"y":0.0},"radius":0.5,"max_fraction":0.0,"filter":{"category_bits":1,"mask_bits":0,"include_sensors":false}}"#;
    let request: SweepRequest<D2> =
        serde_json::from_str(&text.replace(r#","mask_bits":0,"include_sensors":false"#, ""))
            .unwrap();
    assert_eq!(serde_json::to_string(&request).unwrap(), text);

    let miss = CastResult::from(two_walls::<D2>().sweep(&request).unwrap());
    let text = r#"{"hit":false,"entity":0,"shape_index":0,"point":{"x":0.0,"y":0.0},"normal":{"x":0.0,"y":0.0},"fraction":0.0}"#;
    assert_eq!(serde_json::to_string(&miss).unwrap(), text);
    assert_eq!(serde_json::from_str::<CastResult<D2>>(text).unwrap(), miss);

    let text = r#"{"hits":[{"entity":4,"shape_index":1}]}"#;
    let result: OverlapResult = serde_json::from_str(text).unwrap();
    assert_eq!(
        (serde_json::to_string(&result).unwrap().as_str(), result.hits),
        (text, vec![ShapeRef::new(4, 1)])
    );
}

in_both_dimensions! {
    // Long enough, and meeting enough shapes, for the list to be sorted part of the way through.
    fn a_long_exclude_list_hides_exactly_its_entities<D>() {
        let mut world = weightless::<D>();
        for entity in 0..900 {
            world.spawn(entity, wall(entity as f32, 0.0, 0.25, 1.0)).unwrap();
        }
        let hidden: Vec<u64> = (0..2000).map(|i| i * 7 % 1000).filter(|id| id % 3 != 1).collect();
        let shown: Vec<u64> = (1..900).step_by(3).collect();
        let (from, to) = (xy::<D>(-5.0, 0.0), xy::<D>(1000.0, 0.5));
        let (mut hits, mut found) = (Vec::new(), Vec::new());
        world.raycast_all(&RaycastRequest::new(from, to).exclude(&hidden[..]), &mut hits).unwrap();
        assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.entity)), shown);
        let request = OverlapAabbRequest::new(from, to).exclude(&hidden[..]);
        world.overlap_aabb(&request, &mut found).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|shape| shape.entity)), shown);
    }

    fn a_heap_that_cannot_collide_is_refused_as_that<D>() {
        let mut world = weightless::<D>();
        let particle = Shape::ball(0.1).filter(Filter::default().group(-1));
        for entity in 0..12_000 {
            world.spawn(entity, Body::dynamic().shape(particle.clone())).unwrap();
        }
        let message = "too many filtered-out pairs of shapes heaped in one place: the limit is 64000000";
        assert_eq!(refusal(world.step()), message);
        // 500 make 124,750 such pairs.
        (500..12_000).for_each(|entity| world.remove(entity).unwrap());
        world.step().unwrap();
    }
}
