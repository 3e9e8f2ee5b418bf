//! The text that the editor shows, and where each command is in it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::diagnostic::{Error, Source, Span};
use crate::driver::{Language, Module, ReadOptions};
use crate::engine::debugger::Symbols;
use crate::input::Input;
use crate::ir::Balanced;

/// The `sourceReference` by which the editor asks for the BF of an image.
const REFERENCE: u32 = 1;

/// A source as it is written, or the formatted BF of an image.
pub(super) struct Listing {
    pub(super) path: PathBuf,
    pub(super) is_decompiled: bool,
    source: Arc<Source>,
    /// The program's origins are spans of `source`.
    program: Balanced,
    pub(super) symbols: Symbols,
    /// The commands that can have a breakpoint, in the order of the text, which may not be the program's.
    in_text_order: OnceCell<Vec<u32>>,
}

/// A line and a column of UTF-16 units, both from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Caret {
    pub(super) line: u32,
    pub(super) column: u32,
}

/// The numbers that the editor gives to its first line and its first column.
#[derive(Clone, Copy)]
pub(super) struct Numbering(pub(super) Caret);

impl Numbering {
    pub(super) fn read(self, line: u32, column: Option<u32>) -> Caret {
        let column = column.map_or(0, |column| column.saturating_sub(self.0.column));
        Caret { line: line.saturating_sub(self.0.line), column }
    }

    /// Adds `line` and `column` to an object.
    pub(super) fn write(self, Caret { line, column }: Caret, mut object: Value) -> Value {
        object["line"] = (line + self.0.line).into();
        object["column"] = (column + self.0.column).into();
        object
    }
}

impl Listing {
    pub(super) fn new(path: &Path, module: &Module) -> Result<Self, Error> {
        let is_decompiled = module.source().as_text().is_none();
        let decompiled = is_decompiled.then(|| decompile(module)).transpose()?;
        let module = decompiled.as_ref().unwrap_or(module);
        let (source, (program, symbols)) = (Arc::clone(module.source()), module.debug_program()?);
        Ok(Self {
            path: path.into(),
            is_decompiled,
            source,
            program,
            symbols,
            in_text_order: OnceCell::new(),
        })
    }

    pub(super) fn text(&self) -> &str {
        self.source.as_text().unwrap_or_default()
    }

    /// The protocol's `Source`.
    pub(super) fn describe(&self) -> Value {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        match self.is_decompiled {
            true => {
                json!({"name": format!("{name}.bf"), "sourceReference": REFERENCE, "origin": "decompiled"})
            }
            false => json!({"name": name, "path": self.path.to_string_lossy()}),
        }
    }

    /// Where a command starts. The end of the program is just after the last command.
    pub(super) fn position(&self, command: usize) -> Caret {
        let offset = match command.checked_sub(1) {
            _ if command < self.program.ops().len() => self.program.origin(command).start,
            last => last.map_or(0, |last| self.program.origin(last).end),
        };
        self.caret(offset)
    }

    pub(super) fn caret(&self, offset: u32) -> Caret {
        let line = self.source.locate(Span::before(offset)).start.line;
        Caret { line: line - 1, column: self.source.utf16_column(offset) }
    }

    /// The first command that starts at `position` or later. In a program with statements, it starts
    /// one. A path that crosses itself has several commands in one place, and so has an inlined function.
    pub(super) fn commands_from(&self, position: Caret) -> Vec<usize> {
        let start = |command: &u32| self.program.origin(*command as usize).start;
        let commands = self.in_text_order.get_or_init(|| {
            let count = self.program.ops().len();
            let mut commands: Vec<_> = match self.symbols.has_statements() {
                false => (0..count as u32).collect(),
                true => self
                    .symbols
                    .starts(usize::MAX)
                    .filter(|&it| it < count)
                    .map(|it| it as u32)
                    .collect(),
            };
            commands.sort_by_key(start);
            commands
        });
        let rest =
            &commands[commands.partition_point(|&it| self.position(it as usize) < position)..];
        rest.iter().take_while(|it| start(it) == start(&rest[0])).map(|&it| it as usize).collect()
    }
}

fn decompile(image: &Module) -> Result<Module, Error> {
    let bf = Language::named("bf").expect("it is built in");
    let read =
        |text: String| Module::new(bf.parse(Input::from_bytes("", text), &ReadOptions::default())?);
    let commands = image.program()?.ops().iter().map(|command| command.symbol()).collect();
    read(read(commands)?.format().expect("BF has a formatter"))
}
