//! The integration tests, as one binary: each extra one would cost a link.
