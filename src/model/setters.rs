//! Builder methods for definitions whose fields are public but may grow in number.

/// Writes one builder method per field.
///
/// `field: T` takes a `T`, `field: into T` takes anything that converts to one, and a `some`
/// before either fills an `Option`.
macro_rules! setters {
    () => {};
    (@one $field:ident, $ty:ty, $value:ident => $stored:expr) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $value: $ty) -> Self {
            self.$field = $stored;
            self
        }
    };
    ($field:ident: some into $ty:ty, $($rest:tt)*) => {
        setters!(@one $field, impl Into<$ty>, value => Some(value.into()));
        setters!($($rest)*);
    };
    ($field:ident: some $ty:ty, $($rest:tt)*) => {
        setters!(@one $field, $ty, value => Some(value));
        setters!($($rest)*);
    };
    ($field:ident: into $ty:ty, $($rest:tt)*) => {
        setters!(@one $field, impl Into<$ty>, value => value.into());
        setters!($($rest)*);
    };
    ($field:ident: $ty:ty, $($rest:tt)*) => {
        setters!(@one $field, $ty, value => value);
        setters!($($rest)*);
    };
}

/// Copies each field that a change gives into the definition that it changes.
macro_rules! overwrite {
    ($target:expr, $change:expr; $($field:ident),*) => {
        $(if let Some(value) = $change.$field {
            $target.$field = value;
        })*
    };
}

pub(crate) use {overwrite, setters};
