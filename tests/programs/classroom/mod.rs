//! `classroom`.

mod class_lists;
mod lesson;
#[cfg(unix)]
mod projector;
mod score_sheets;
mod seating;
