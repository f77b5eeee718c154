//! Conversions to and from `mint`, which glam, nalgebra and others convert to and from in turn.
//!
//! They copy components, so no bit changes.

use super::{Rot3, Vec2, Vec3};

macro_rules! vectors {
    ($($ours:ident: $($theirs:ident),*;)*) => {$($(
        impl From<mint::$theirs<f32>> for $ours {
            fn from(vector: mint::$theirs<f32>) -> Self {
                Self::from(*AsRef::<[f32; _]>::as_ref(&vector))
            }
        }

        impl From<$ours> for mint::$theirs<f32> {
            fn from(vector: $ours) -> Self {
                Self::from(<[f32; _]>::from(vector))
            }
        }
    )*)*};
}

vectors! {
    Vec2: Vector2, Point2;
    Vec3: Vector3, Point3;
}

impl From<mint::Quaternion<f32>> for Rot3 {
    fn from(mint::Quaternion { v, s }: mint::Quaternion<f32>) -> Self {
        Self { x: v.x, y: v.y, z: v.z, w: s }
    }
}

impl From<Rot3> for mint::Quaternion<f32> {
    fn from(Rot3 { x, y, z, w }: Rot3) -> Self {
        Self { v: mint::Vector3 { x, y, z }, s: w }
    }
}

macro_rules! bridge {
    ($($ours:ident: $mint:ident;)*) => {$(
        impl mint::IntoMint for $ours {
            type MintType = mint::$mint<f32>;
        }

        impl $ours {
            /// Converts from the matching type of glam, nalgebra or any library that speaks `mint`.
            pub fn from_mint(value: impl Into<mint::$mint<f32>>) -> Self {
                value.into().into()
            }

            /// Converts to the matching type of any library that speaks `mint`.
            pub fn to_mint<T: From<mint::$mint<f32>>>(self) -> T {
                mint::$mint::from(self).into()
            }
        }
    )*};
}

bridge! {
    Vec2: Vector2;
    Vec3: Vector3;
    Rot3: Quaternion;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn components_keep_their_places() {
        let point = mint::Point3 { x: 1.0, y: 2.0, z: 3.0 };
        assert_eq!(Vec3::from(point), Vec3::new(1.0, 2.0, 3.0));
        assert_eq!(Vec2::from_mint([4.0, 5.0]).to_mint::<[f32; 2]>(), [4.0, 5.0]);
        let turn = mint::Quaternion { v: mint::Vector3 { x: 0.1, y: 0.2, z: 0.3 }, s: 0.9 };
        assert_eq!(Rot3::from(turn), Rot3 { x: 0.1, y: 0.2, z: 0.3, w: 0.9 });
        assert_eq!(mint::Quaternion::from(Rot3::from(turn)), turn);
    }
}
