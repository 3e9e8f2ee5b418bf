//! The `asm` backend: the engine's native code, disassembled, under the statements it implements.

use std::io::{BufWriter, Write};

use boustro::optimiser::Ir;
use boustro::{Code, Diagnostic, Emitted, Error, Job, MachineCode};
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySizeOptions};

use super::ir_options::{self, CELL_BITS, OPTIMISER};
use crate::back::Described;
use crate::back::code::positions::{Positions, commented};
use crate::back::stamp::{self, Stamped};

pub(super) static BACKEND: Described = Described {
    extensions: &["asm"],
    options: &[CELL_BITS, OPTIMISER],
    wrote: stamp::is_on,
    ..Described::new("asm", "The native code that run makes, to read", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let mut options = ir_options::read(job)?;
    // A library user may have set the rule for another backend.
    options.tape = Default::default();
    let code = MachineCode::new(Ir::new(job.program()?, options)?).ok_or_else(|| {
        let help = "`run` uses the interpreter for it; `--emit ir` shows what that runs";
        Diagnostic::new(Code::TOO_LARGE, "the native code would be too long for its jumps", help)
    })?;
    let (mut positions, mut statements) = (Positions::new(job)?, code.statements().peekable());
    let (mut formatter, mut text) = (formatter(), String::new());
    let mut out = BufWriter::with_capacity(1 << 16, Stamped::new(out));
    writeln!(out, "; Enter, and leave for the runtime. rbx is p, and rcx is 0.")?;
    for instruction in Decoder::new(64, &code.bytes, DecoderOptions::NONE) {
        let offset = instruction.ip() as usize;
        while let Some((_, statement)) = statements.next_if(|&(start, _)| start <= offset) {
            let position = positions.next(&statement);
            writeln!(out, "{}", commented(&format!("; {statement}"), "#", &position))?;
        }
        if offset == code.end {
            writeln!(out, "; The end, and then an exit for each guard.")?;
        }
        text.clear();
        formatter.format(&instruction, &mut text);
        writeln!(out, "{offset:8x}  {text}")?;
    }
    out.flush()?;
    out.get_mut().stamp(b"; ", b"\n")?;
    Ok(Emitted::default())
}

fn formatter() -> IntelFormatter {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);
    options.set_signed_immediate_operands(true);
    options.set_space_after_operand_separator(true);
    options.set_memory_size_options(MemorySizeOptions::Default);
    formatter
}
