//! Builds and runs what the backends write, with other people's tools.

use std::fs::{self, File};
use std::process::{Command, Output};

use boustro::{CompileOptions, Module};
use tempfile::TempDir;

const WASI: &str = "const wasi = new (require('wasi').WASI)({ version: 'preview1' });
const calls = wasi.wasiImport, { fd_write } = calls, [error, kind] = process.argv.slice(2).map(Number);
let memory;
if (error) {
  calls.fd_write = (file, ...rest) => (file == 1 ? error : fd_write(file, ...rest));
  calls.fd_fdstat_get = (_, result) => (new Uint8Array(memory.buffer)[result] = kind, 0);
}
WebAssembly.instantiate(fs.readFileSync(process.argv[1]), wasi.getImportObject())
  .then(({ instance }) => (memory = instance.exports.memory, process.exitCode = wasi.start(instance)));";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tool {
    /// A C compiler and its flags.
    C(&'static str),
    Node,
    /// Node.js, with an output of this WASI kind that fails with this WASI error.
    FailingNode {
        kind: u8,
        error: u8,
    },
}

pub(crate) const GCC: Tool = Tool::C("gcc -O2");
pub(crate) const CLANG: Tool = Tool::C("clang -O2");

impl Tool {
    /// `options` are those of the backend, by name.
    pub(crate) fn run(
        self,
        module: &Module,
        options: &[(&'static str, &str)],
        input: &[u8],
    ) -> Output {
        let folder = TempDir::new().unwrap();
        let backend = if let Self::C(_) = self { "c" } else { "wasm" };
        let [file, binary, stdin] =
            [&format!("a.{backend}"), "a", "in"].map(|it| folder.path().join(it));
        let mut settings = CompileOptions::default();
        settings.backend_options.extend(options.iter().map(|&(name, value)| (name, value.into())));
        module
            .compile(boustro::backend(backend).unwrap(), settings, File::create(&file).unwrap())
            .unwrap();
        fs::write(&stdin, input).unwrap();

        let mut command = Command::new(&binary);
        if let Self::C(line) = self {
            let mut words = line.split(' ');
            let mut compiler = Command::new(words.next().unwrap());
            compiler.args(["-std=c99", "-pedantic", "-Wall", "-Werror"]).args(words);
            let built = compiler.arg(&file).arg("-o").arg(&binary).output().unwrap();
            assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        } else {
            command = Command::new("node");
            // Node.js needs no certificates here, and would spend most of a run on loading them.
            command.env_remove("NODE_EXTRA_CA_CERTS");
            // With fast calls, Node.js can crash in WASI once the memory has grown large.
            command.args(["--no-warnings", "--no-turbo-fast-api-calls", "-e", WASI]).arg(&file);
            if let Self::FailingNode { kind, error } = self {
                command.args([error, kind].map(|it| it.to_string()));
            }
        }
        command.stdin(File::open(stdin).unwrap()).output().unwrap()
    }
}
