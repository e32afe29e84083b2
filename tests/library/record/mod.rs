//! Records of whole games.

mod history;
mod text;
