//! Small plain vectors and rotations.
