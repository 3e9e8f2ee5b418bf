//! The `wasm` backend: a command module for WASI preview 1.

mod code;
mod memory;
mod runtime;

use std::io::Write;

use boustro::{Emitted, Error, Job, Medium};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection, FunctionSection,
    GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType, Module, TypeSection,
    ValType,
};

use super::{OPTIONS, Outlined};
use crate::back::Described;
use crate::back::code::positions::Positions;
use crate::back::stamp::{self, Stamped};
use memory::{Memory, STRINGS};
use runtime::{IMPORTS, Routine};

pub(in super::super) static BACKEND: Described = Described {
    extensions: &["wasm"],
    medium: Medium::Binary,
    options: OPTIONS,
    wrote: stamp::is_on,
    ..Described::new("wasm", "The optimised program in WebAssembly, for WASI", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let mut out = Stamped::new(out);
    out.write_all(&module(&Outlined::of(job)?, &Positions::new(job)?).finish())?;
    // A custom section that has the stamp for its name, and nothing else.
    out.stamp(&[0, stamp::LENGTH as u8 + 1, stamp::LENGTH as u8], b"")?;
    Ok(Emitted::default())
}

fn module(program: &Outlined, positions: &Positions<'_>) -> Module {
    let mut memory = Memory::new(program.options.cell_bits);
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    let (mut functions, mut bodies) = (FunctionSection::new(), CodeSection::new());
    let mut signature = |(parameters, results): (usize, usize)| {
        types.ty().function(vec![ValType::I32; parameters], vec![ValType::I32; results]);
        types.len() - 1
    };
    for (name, arity) in IMPORTS {
        imports.import("wasi_snapshot_preview1", name, EntityType::Function(signature(arity)));
    }
    for routine in Routine::ALL {
        functions.function(signature(routine.arity()));
        bodies.function(&routine.body(program, &mut memory));
    }
    let part = signature((1, 1));
    for function in &program.functions {
        functions.function(part);
        bodies.function(&code::body(function, &mut memory, positions));
    }

    let (mut memories, mut globals) = (MemorySection::new(), GlobalSection::new());
    let (minimum, maximum, page_size_log2) = (memory.pages(), None, None);
    memories.memory(MemoryType {
        minimum,
        maximum,
        memory64: false,
        shared: false,
        page_size_log2,
    });
    for value in memory.globals() {
        let variable = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
        globals.global(variable, &ConstExpr::i32_const(value));
    }
    let (mut exports, mut data) = (ExportSection::new(), DataSection::new());
    exports.export("memory", ExportKind::Memory, 0);
    exports.export("_start", ExportKind::Func, Routine::Start.index());
    data.active(0, &ConstExpr::i32_const(STRINGS), memory.strings);

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&memories);
    module.section(&globals).section(&exports).section(&bodies).section(&data);
    module
}
