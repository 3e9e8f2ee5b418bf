//! The backends that put a route into the pixels of a picture.

pub(super) mod braincopter;
mod brainloller;
mod transparency;

pub(super) static ALL: &[&dyn boustro::Backend] = &[&braincopter::BACKEND, &brainloller::BACKEND];
