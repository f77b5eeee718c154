//! Random values: ordinary, extreme and invalid.

use boxlock::limits::{
    MAX_FACTOR, MAX_FORCE, MAX_LENGTH, MAX_MASS, MAX_SPEED, MIN_LENGTH, MIN_MASS,
};
use boxlock::math::Vector;
use boxlock::{D2, D3, Dimension, Geometry, Pose, Rot2, Rot3, Vec3};

use super::forms;

/// The bytes of one action: what to do, how wildly, to which id, and a seed for the rest.
pub(crate) const WORD: usize = 8;

/// How far an action's values stray.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Temper {
    /// What a game would give.
    Ordinary,
    /// Some are anywhere within the limits, or on them.
    Extreme,
    /// And a few are outside.
    Invalid,
}

pub(crate) struct Dice {
    state: u64,
    pub(super) temper: Temper,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { state: seed, temper: Temper::Ordinary }
    }

    /// `wildness` is the share of actions, in 256ths, that are not ordinary.
    pub(super) fn of_word(word: [u8; WORD], wildness: u8) -> Self {
        let temper = match word[1] {
            roll if roll >= wildness => Temper::Ordinary,
            roll if roll % 4 == 0 => Temper::Invalid,
            _ => Temper::Extreme,
        };
        Self { state: u64::from_le_bytes(word), temper }
    }

    /// SplitMix64.
    pub(crate) fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(super) fn maybe<T>(&mut self, odds: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(odds).then(|| make(self))
    }

    pub(super) fn list<T>(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }

    pub(super) fn extreme(&mut self) -> bool {
        self.temper >= Temper::Extreme && self.one_in(4)
    }

    pub(super) fn invalid(&mut self) -> bool {
        self.temper == Temper::Invalid && self.one_in(24)
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    /// Every order of magnitude is as likely as any other.
    pub(super) fn magnitude(&mut self, low: f32, high: f32) -> f32 {
        libm::exp2f(self.between(libm::log2f(low), libm::log2f(high))).clamp(low, high)
    }

    /// From `min` to `max`, and ordinarily up to `usual`. Round values make shapes coincide.
    pub(super) fn number(&mut self, min: f32, usual: f32, max: f32) -> f32 {
        if self.invalid() {
            let beyond = [min.next_down(), max.next_up(), -1.0, 0.0, 3e38, -3e38];
            let not_finite = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
            return if self.one_in(2) { self.pick(&beyond) } else { self.pick(&not_finite) };
        }
        if self.extreme() {
            let [any, tiny] = [1e-6, 1e-44].map(|low| self.magnitude(min.max(low), max));
            return self.pick(&[min, max, any, any, any, tiny]);
        }
        let share =
            if self.one_in(2) { self.below(9) as f32 / 8.0 } else { self.between(0.0, 1.0) };
        (usual * share).max(min)
    }

    pub(super) fn signed(&mut self, usual: f32, max: f32) -> f32 {
        self.number(0.0, usual, max) * self.pick(&[1.0, -1.0])
    }

    /// A whole number from `min` to `max`, and ordinarily up to `usual`.
    pub(super) fn count(&mut self, min: usize, usual: usize, max: usize) -> usize {
        if self.invalid() {
            return self.pick(&[0, min.saturating_sub(1), max + 1]);
        }
        let most = if self.extreme() { max } else { usual };
        (min + self.below((most - min) * 5 / 4 + 1)).min(most)
    }

    pub(super) fn size(&mut self) -> f32 {
        match self.number(MIN_LENGTH, 2.0, MAX_LENGTH) {
            size if self.temper == Temper::Ordinary => size.max(0.125),
            size => size,
        }
    }

    pub(super) fn factor(&mut self) -> f32 {
        self.number(0.0, 1.0, MAX_FACTOR)
    }

    pub(super) fn amount(&mut self) -> f32 {
        if self.one_in(16) { 0.0 } else { self.number(MIN_MASS, 4.0, MAX_MASS) }
    }

    pub(super) fn vector<V: Vector>(&mut self, usual: f32, max: f32) -> V {
        V::from_xyz([(); 3].map(|()| self.signed(usual, max)))
    }

    pub(super) fn point<V: Vector>(&mut self) -> V {
        self.vector(3.0, MAX_LENGTH)
    }

    pub(super) fn velocity<V: Vector>(&mut self) -> V {
        let usual = self.pick(&[0.0, 0.04, 5.0, 5.0, 300.0]);
        self.vector(usual, MAX_SPEED)
    }

    pub(super) fn force<V: Vector>(&mut self) -> V {
        self.vector(50.0, MAX_FORCE)
    }

    pub(super) fn angle(&mut self) -> f32 {
        if self.one_in(2) { 0.0 } else { self.signed(std::f32::consts::PI, std::f32::consts::PI) }
    }

    /// What a rotation's parts are multiplied by.
    fn stretch(&mut self) -> f32 {
        if self.invalid() {
            return self.pick(&[0.0, 2.0, f32::NAN]);
        }
        if self.extreme() { self.pick(&[0.991, 1.009, -1.0]) } else { 1.0 }
    }

    pub(super) fn pose<D: Space>(&mut self) -> Pose<D> {
        if self.one_in(2) {
            return Pose::default();
        }
        Pose { position: self.vector(1.0, MAX_LENGTH), rotation: D::rotation(self) }
    }
}

/// The values in which the dimensions differ.
pub(super) trait Space: Dimension {
    fn rotation(dice: &mut Dice) -> Self::Rotation;
    fn angular(wide: Vec3) -> Self::Angular;
    fn tangent(wide: Vec3) -> Self::Tangent;
    fn inertia(dice: &mut Dice) -> Self::Inertia;
    /// A rotation and a spin, as the digest has them.
    fn widen(rotation: Self::Rotation, spin: Self::Angular) -> ([f32; 4], [f32; 3]);
    /// A form that only this dimension has.
    fn own_form(dice: &mut Dice) -> Geometry<Self>;
}

impl Space for D2 {
    fn rotation(dice: &mut Dice) -> Rot2 {
        let (Rot2 { cos, sin }, stretch) = (Rot2::from_angle(dice.angle()), dice.stretch());
        Rot2 { cos: cos * stretch, sin: sin * stretch }
    }

    fn angular(wide: Vec3) -> f32 {
        wide.z
    }

    fn tangent(wide: Vec3) -> f32 {
        wide.x
    }

    fn inertia(dice: &mut Dice) -> f32 {
        dice.number(1e-12, 4.0, 1e12)
    }

    fn widen(Rot2 { cos, sin }: Rot2, spin: f32) -> ([f32; 4], [f32; 3]) {
        ([0.0, 0.0, sin, cos], [0.0, 0.0, spin])
    }

    fn own_form(dice: &mut Dice) -> Geometry<D2> {
        forms::planar(dice)
    }
}

impl Space for D3 {
    fn rotation(dice: &mut Dice) -> Rot3 {
        let slanted = [dice.between(-1.0, 1.0), dice.between(-1.0, 1.0), 0.5];
        let axis = dice.pick(&[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], slanted]);
        let (Rot3 { x, y, z, w }, stretch) =
            (Rot3::from_axis_angle(axis, dice.angle()), dice.stretch());
        [x, y, z, w].map(|part| part * stretch).into()
    }

    fn angular(wide: Vec3) -> Vec3 {
        wide
    }

    fn tangent(wide: Vec3) -> Vec3 {
        wide
    }

    fn inertia(dice: &mut Dice) -> [[f32; 3]; 3] {
        let [x, y, z] = [(); 3].map(|()| D2::inertia(dice));
        let xy = if dice.one_in(2) { 0.0 } else { dice.signed(0.5, 0.999_99) * libm::sqrtf(x * y) };
        [[x, xy, 0.0], [xy, y, 0.0], [0.0, 0.0, z]]
    }

    fn widen(Rot3 { x, y, z, w }: Rot3, spin: Vec3) -> ([f32; 4], [f32; 3]) {
        ([x, y, z, w], spin.into())
    }

    fn own_form(dice: &mut Dice) -> Geometry<D3> {
        forms::spatial(dice)
    }
}
