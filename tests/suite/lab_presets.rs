//! Each preset of the lab does what its name says.

#![cfg(feature = "lab")]

use boxlock::Vec2;
use boxlock::lab::{Lab, Preset, Settings};
use boxlock::math::Vector;

use crate::common::assert_near;
use crate::lab::{body, fling, lab, run};

fn centres(lab: &Lab) -> Vec<Vec2> {
    (0..lab.slot_count()).map(|slot| body(lab, slot).position).collect()
}

/// Every slot's centre at each of the coming ticks.
fn film(lab: &mut Lab, ticks: u64) -> Vec<Vec<Vec2>> {
    (0..ticks).map(|_| lab.step().map(|()| centres(lab)).unwrap()).collect()
}

fn most(film: &[Vec<Vec2>], measure: impl Fn(&[Vec2]) -> f32) -> f32 {
    film.iter().map(|frame| measure(frame)).fold(f32::MIN, f32::max)
}

/// How far the worst joint has come apart.
fn widest_joint(lab: &Lab) -> f32 {
    let point = |entity, local| lab.world().body(entity).unwrap().pose().point(local);
    let gaps = lab.world().joints().map(|(_, joint)| {
        point(joint.entity_a, joint.frame_a.position)
            - point(joint.entity_b, joint.frame_b.position)
    });
    gaps.map(Vector::length).fold(0.0, f32::max)
}

#[test]
fn every_preset_has_its_name_and_leaves_room_for_balls() {
    for &preset in Preset::ALL {
        assert_eq!(preset.to_string().parse(), Ok(preset));
        let lab = lab(preset);
        assert!(lab.world().body_count() <= 48 && lab.world().joints().len() <= 24);
        assert!(lab.slot_count() + 10 <= lab.settings().body_cap);
    }
    assert!("pyramid".parse::<Preset>().unwrap_err().to_string().contains("one of pyramid_stack,"));
}

#[test]
fn the_pyramid_stands_until_it_is_struck() {
    let mut lab = lab(Preset::PyramidStack);
    let start = centres(&lab);
    let rows = (0..8).map(|row| start.iter().filter(|at| at.y == row as f32 + 0.5).count());
    assert_eq!(rows.collect::<Vec<_>>(), [8, 7, 6, 5, 4, 3, 2, 1]);
    run(&mut lab, 300);
    assert!(lab.world().bodies().all(|body| !body.awake));
    assert!(centres(&lab).iter().zip(&start).all(|(&now, &then)| (now - then).length() < 0.03));

    lab.give(fling(8, 300.0, 0.0)).unwrap();
    run(&mut lab, 300);
    assert!(
        centres(&lab).iter().zip(&start).filter(|(now, then)| now.y < then.y - 0.9).count() > 3
    );
}

#[test]
fn the_cradle_sends_off_its_last_ball_alone_and_back_again() {
    let mut lab = lab(Preset::NewtonsCradle);
    let lift = body(&lab, 0).position.y - 2.0;
    // A swing out and back takes π√(5 / 10) s, which is 133 ticks, and the first blow half of that.
    let film = film(&mut lab, 470);
    for (ticks, flying) in [(90..190, 4), (230..330, 0), (370..470, 4)] {
        for slot in 0..5 {
            let height = most(&film[ticks.clone()], |frame| frame[slot].y - 2.0) / lift;
            let expected = if slot == flying { 0.8..1.0 } else { -0.01..0.04 };
            assert!(expected.contains(&height), "ticks {ticks:?}, ball {slot}: {height}");
        }
    }
}

#[test]
fn without_restitution_the_cradle_swings_as_one() {
    let settings = Settings::default().preset(Preset::NewtonsCradle).restitution_scale(0.0);
    let mut lab = Lab::new(settings).unwrap();
    let lift = body(&lab, 0).position.y - 2.0;
    // Five balls share the momentum of one, and so rise a 25th as high.
    assert_near(most(&film(&mut lab, 200), |frame| frame[4].y - 2.0) / lift, 0.04, 0.015);
}

#[test]
fn the_bridge_carries_its_crate_clear_of_the_floor() {
    let mut lab = lab(Preset::ChainBridge);
    let film = film(&mut lab, 600);
    assert!(most(&film, |frame| frame.iter().map(|at| -at.y).fold(f32::MIN, f32::max)) < -2.0);
    let (planks, load) = (&film[599][..16], film[599][16]);
    assert!(planks.is_sorted_by(|a, b| a.x < b.x) && planks[0].y > 3.7 && planks[15].y > 3.7);
    assert!(planks[7].y < 3.0, "the load does not bend it");
    assert_near(load.y - planks[7].y, 0.7, 0.15);
    assert!(widest_joint(&lab) < 0.02);
}

#[test]
fn the_dominoes_fall_one_after_another_along_an_inward_spiral() {
    let mut lab = lab(Preset::DominoSpiral);
    let start = centres(&lab);
    let dominoes: Vec<_> =
        (0..lab.slot_count()).filter(|slot| ![11, 22, 31].contains(slot)).collect();
    let mut fell = vec![None; lab.slot_count()];
    for tick in 0..1200 {
        lab.step().unwrap();
        for &slot in dominoes.iter().filter(|&&slot| body(&lab, slot).rotation.cos < 0.85) {
            fell[slot].get_or_insert(tick);
        }
    }
    let order: Vec<_> = dominoes.iter().map(|&slot| fell[slot]).collect();
    assert!(order[0].is_some() && order.is_sorted_by(|a, b| a < b), "{order:?}");

    // Seen from the middle, the path winds one way for over a turn, and ever closer.
    let centre = Vec2::new(0.0, 2.9);
    let angle = |slot: usize| (start[slot].y - centre.y).atan2(start[slot].x - centre.x);
    let turns = dominoes
        .windows(2)
        .map(|pair| (angle(pair[1]) - angle(pair[0])).rem_euclid(std::f32::consts::TAU));
    assert!(turns.clone().all(|turn| turn < 2.0) && turns.sum::<f32>() > 10.0);
    let distance = |slot: usize| (start[slot].y - centre.y).abs();
    assert!(distance(23) < distance(0) && distance(32) < distance(12));
}

#[test]
fn the_seesaw_tips_over_and_throws_the_box() {
    let mut lab = lab(Preset::Seesaw);
    let seat = body(&lab, 1).position.y;
    let waiting = film(&mut lab, 50);
    assert!(most(&waiting, |frame| frame[1].y) < seat + 0.01);
    assert_near(body(&lab, 0).rotation.angle(), 0.2, 0.01);
    let mut thrown = film(&mut lab, 19);
    assert_near(body(&lab, 0).rotation.angle(), -0.2, 0.03);
    thrown.extend(film(&mut lab, 60));
    // The raised end itself is below 2.5 m.
    assert!(most(&thrown, |frame| frame[1].y) > 4.0);
    assert!(widest_joint(&lab) < 0.01);
}

#[test]
fn the_pendulum_chain_swings_from_side_to_side_in_one_piece() {
    let mut lab = lab(Preset::PendulumChain);
    let mut bob = Vec::new();
    for _ in 0..900 {
        lab.step().unwrap();
        bob.push(body(&lab, 10).position);
        assert!(widest_joint(&lab) < 0.05, "tick {}", lab.tick());
    }
    assert!(bob.iter().any(|at| at.y < 1.7) && bob.iter().all(|at| at.y > 1.45));
    assert!(bob.iter().any(|at| at.x < -5.0));
    // Half a period of a 6.4 m pendulum is about 150 ticks, and a chain's somewhat less.
    let crossings = bob.windows(2).filter(|pair| pair[0].x * pair[1].x < 0.0).count();
    assert!((5..=7).contains(&crossings), "{crossings}");
}
