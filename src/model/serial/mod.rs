//! The two forms that serde gives a value: one for text and one for binary formats.
//!
//! Text leaves out some defaults, merges some objects and knows several spellings. A format such as
//! bincode or postcard has neither names nor tags to tell those by, so there a value is all of its
//! fields in order, and a variant is its index. `is_human_readable` chooses between the two.

mod geometry;
pub(crate) mod keyed;

pub(super) use geometry::{read_children, write_children};

use crate::json::{self, Misread, Spelling};

pub(crate) static SPELLING: Spelling = Spelling {
    // A quaternion sees to its own array.
    vectors: &["Vec2", "Vec3"],
    words: &["BodyKind"],
    counts: &["tick", "ticks", "from_tick", "history_ticks", "shape_index", "boxlock", "dimension"],
};

/// Reads any of the model's types from a line of JSON.
pub(crate) fn from_json<'a, T: serde::Deserialize<'a>>(line: &'a str) -> Result<T, Misread> {
    json::read(line, &SPELLING)
}

pub(crate) fn is_set<T: Default + PartialEq>(value: &T) -> bool {
    *value != T::default()
}

/// Writes the variables as the fields of a struct or a variant. Text has one that is marked
/// `if is_set` only where it differs from its type's default.
macro_rules! write_fields {
    (
        $serializer:ident.$begin:ident($($argument:expr),*);
        $($field:ident $(if $test:ident)?),*
    ) => {{
        #[allow(unused_imports)]
        use serde::ser::{SerializeStruct as _, SerializeStructVariant as _};
        let written = [$(
            true $(&& (!$serializer.is_human_readable() || $crate::model::serial::$test($field)))?
        ),*];
        let count = written.iter().filter(|is_written| **is_written).count();
        let mut fields = $serializer.$begin($($argument,)* count)?;
        let mut written = written.into_iter();
        $(if written.next() == Some(true) {
            fields.serialize_field(stringify!($field), $field)?;
        })*
        fields.end()
    }};
}

/// Implements `Serialize` for a struct whose text leaves out some defaults, which
/// `skip_serializing_if` would do in binary too. The fields must be in their declared order.
/// Those that serde skips altogether come last, after a semicolon.
macro_rules! sparse {
    (
        $name:ident $(<$d:ident>)? {
            $($field:ident $(if $test:ident)?),* $(,)? $(; $($skipped:ident),*)?
        }
    ) => {
        impl $(<$d: $crate::math::Dimension>)? serde::Serialize for $name $(<$d>)? {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                let Self { $($field,)* $($($skipped: _,)*)? } = self;
                $crate::model::serial::write_fields!(
                    serializer.serialize_struct(stringify!($name));
                    $($field $(if $test)?),*
                )
            }
        }
    };
}

/// Implements both traits from a copy of a type's definition, whose `#[text(…)]` attributes are
/// serde's for text alone. The compiler holds the copy to the original.
macro_rules! two_forms {
    (
        $remote:tt,
        struct $name:ident $(<$d:ident>)? { $($(#[text($text:meta)])? $field:ident: $ty:ty,)* }
    ) => {
        $crate::model::serial::two_forms! {
            @both $remote, struct $name $(<$d>)?, (),
            { $($(#[serde($text)])? $field: $ty,)* },
            { $($field: $ty,)* }
        }
    };
    ($remote:tt, #[text $text:tt] enum $name:ident $(<$d:ident>)? { $($variants:tt)* }) => {
        $crate::model::serial::two_forms! {
            @both $remote, enum $name $(<$d>)?, $text, { $($variants)* }, { $($variants)* }
        }
    };
    (@both $remote:tt, $item:tt $name:ident $(<$d:ident>)?, $options:tt, $text:tt, $binary:tt) => {
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            #[derive(Serialize, Deserialize)]
            #[serde(remote = $remote, rename = $remote, bound = "")]
            #[serde $options]
            $item TextForm $(<$d: $crate::math::Dimension>)? $text

            #[derive(Serialize, Deserialize)]
            #[serde(remote = $remote, rename = $remote, bound = "")]
            $item BinaryForm $(<$d: $crate::math::Dimension>)? $binary

            impl $(<$d: $crate::math::Dimension>)? Serialize for $name $(<$d>)? {
                fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                    match serializer.is_human_readable() {
                        true => TextForm::serialize(self, serializer),
                        false => BinaryForm::serialize(self, serializer),
                    }
                }
            }

            impl<'de $(, $d: $crate::math::Dimension)?> Deserialize<'de> for $name $(<$d>)? {
                fn deserialize<De: Deserializer<'de>>(deserializer: De) -> std::result::Result<Self, De::Error> {
                    match deserializer.is_human_readable() {
                        true => TextForm::deserialize(deserializer),
                        false => BinaryForm::deserialize(deserializer),
                    }
                }
            }
        };
    };
}

pub(crate) use {sparse, two_forms, write_fields};
