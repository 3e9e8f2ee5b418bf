//! A fresh folder to run commands in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub(crate) const HELLO: &str = include_str!("../../examples/hello.bf");
pub(crate) const GREETING: &str = "Hello, photo!\n";

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

impl Sandbox {
    /// It starts with `hello.bf`, and the 40×30 pictures `photo.png` and `photo.jpg`.
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("hello.bf", HELLO);
        let photo = image::RgbImage::from_fn(40, 30, |x, y| {
            [(6 * x) as u8, (8 * y) as u8, (x * y) as u8].into()
        });
        for name in ["photo.png", "photo.jpg"] {
            photo.save(sandbox.path(name)).unwrap();
        }
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file's name and content.
    pub(crate) fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> =
            paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect();
        files.sort();
        files
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boustro"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        self.pipe(line, "")
    }

    pub(crate) fn pipe(&self, line: &str, stdin: impl Into<Vec<u8>>) -> Outcome {
        Outcome::of(self.command(line), stdin.into())
    }

    /// Runs a shell script, in which `boustro` and `"$0"` are the binary.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Outcome {
        let mut shell = Command::new("sh");
        let script = format!("PATH=${{0%/*}}:$PATH\n{script}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_boustro")]).current_dir(&self.0);
        Outcome::of(shell, Vec::new())
    }
}

impl Outcome {
    pub(crate) fn of(command: Command, stdin: Vec<u8>) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        String::from_utf8(self.stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn fails(&self, status: i32, mentioning: &str) {
        assert!(self.status == status && self.stderr.contains(mentioning), "{self:?}");
    }
}
