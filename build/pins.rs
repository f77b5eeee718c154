//! The two engines, and what extern/pins.toml says about each.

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

    /// A value from its table in pins.toml, whose lines are all `key = "value"`.
    pub(crate) fn pin(self, key: &str) -> &'static str {
        let header = format!("[{}]", self.name());
        include_str!("../extern/pins.toml")
            .lines()
            .skip_while(|line| line.trim() != header)
            .skip(1)
            .take_while(|line| !line.starts_with('['))
            .filter_map(|line| line.split_once('='))
            .find(|(name, _)| name.trim() == key)
            .map(|(_, value)| value.trim().trim_matches('"'))
            .unwrap_or_else(|| panic!("extern/pins.toml has no `{key}` under {header}"))
    }
}
