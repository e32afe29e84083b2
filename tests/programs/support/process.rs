//! Building the examples once, and running them.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::{fs, thread};

use serde_json::Value;

/// The paths are those that cargo reports: a guessed one could hold a stale program.
static PROGRAMS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--examples", "--message-format=json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    let built = cargo.output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let program = |message: Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    messages.map(Result::unwrap).filter_map(program).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    PROGRAMS.keys().map(String::as_str)
}

/// The first word names the program. Words are split at spaces, except within `'`.
pub fn command(line: &str) -> Command {
    let parts = line.split('\'').enumerate();
    let mut words =
        parts.flat_map(
            |(index, part)| {
                if index % 2 == 0 { part.split_whitespace().collect() } else { vec![part] }
            },
        );
    let mut command = Command::new(&PROGRAMS[words.next().unwrap()]);
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl From<Output> for Run {
    fn from(ended: Output) -> Self {
        let [output, errors] =
            [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: ended.status.code(), output, errors }
    }
}

pub fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(line).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
    let ended = thread::scope(|scope| {
        // A program may well end without reading all of its input.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    ended.into()
}

/// What a program prints when all goes well.
#[track_caller]
pub fn output(line: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(line, input);
    assert!(run.code == Some(0) && run.errors.is_empty(), "{line}: {run:#?}");
    run.output
}

#[track_caller]
pub fn json(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --json"), "")).unwrap()
}

/// Checks for exit code 1 and one line that names the cause.
#[track_caller]
pub fn assert_fails(line: &str, input: impl AsRef<[u8]>, cause: &str) -> String {
    let run = run(line, input);
    assert!(
        run.code == Some(1) && run.errors.lines().count() == 1 && run.errors.contains(cause),
        "{line}: {run:#?}"
    );
    run.output
}

#[track_caller]
pub fn assert_shows(output: &str, wanted: &str) {
    assert!(output.contains(wanted), "{wanted:?} is not in:\n{output}");
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() < 1e-10,
        "found {found}, expected {expected}"
    );
}

/// An empty folder for one test.
pub fn folder(name: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&path).ok();
    fs::create_dir_all(&path).unwrap();
    path.to_str().unwrap().into()
}

/// What `solve` writes to standard output as data, while its report goes to standard error.
#[track_caller]
pub fn data(line: &str) -> Vec<u8> {
    let ended = command(line).output().unwrap();
    assert_shows(&String::from_utf8(ended.stderr).unwrap(), "Optimal play in ");
    assert!(ended.status.success(), "{line}");
    ended.stdout
}
