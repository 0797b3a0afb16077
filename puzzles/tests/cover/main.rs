//! Exact cover, held against brute force and against published counts.

#![cfg(not(target_family = "wasm"))]

mod building;
mod model;
mod published;
mod random;
mod text;
