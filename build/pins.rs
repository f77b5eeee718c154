//! The two engines, and what extern/pins.toml says about each.

use std::sync::LazyLock;

use toml::de::DeTable;

/// One of the two upstream libraries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Box2d,
    Box3d,
}

impl Engine {
    pub(crate) fn dimension(self) -> u8 {
        match self {
            Self::Box2d => 2,
            Self::Box3d => 3,
        }
    }

    /// The name of its submodule and of its table in pins.toml.
    pub(crate) fn name(self) -> String {
        format!("box{}d", self.dimension())
    }

    /// The name of one of its environment variables, such as `BOXLOCK_BOX2D_SOURCE`.
    pub(crate) fn variable(self, suffix: &str) -> String {
        format!("BOXLOCK_BOX{}D_{suffix}", self.dimension())
    }

    /// A value from its table in pins.toml.
    pub(crate) fn pin(self, key: &str) -> &'static str {
        static PINS: LazyLock<DeTable<'static>> = LazyLock::new(|| {
            let pins = DeTable::parse(include_str!("../extern/pins.toml"));
            pins.unwrap_or_else(|error| panic!("extern/pins.toml: {error}")).into_inner()
        });
        let name = self.name();
        PINS.get(name.as_str())
            .and_then(|table| table.get_ref().get(key)?.get_ref().as_str())
            .unwrap_or_else(|| panic!("extern/pins.toml has no `{key}` under [{name}]"))
    }
}
