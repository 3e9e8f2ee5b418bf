//! The `tokens` backend: what the lexer makes of a text, a token a line.

use std::io::{BufWriter, Write};

use boustro::{Code, Diagnostic, Emitted, Error, Job, Token};

use crate::back::Described;

pub(super) static BACKEND: Described =
    Described::new("tokens", "The tokens of the source, with their positions", emit);

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let (source, language) = (job.source(), job.language());
    let lexed = source.as_text().and_then(|text| Some((text, language.tokens(text)?)));
    let Some((text, tokens)) = lexed else {
        let message = format!("{} has no lexer, and so no tokens", language.name);
        let help = "`--emit bf` gives its commands, and `--emit ir` what they do";
        return Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into());
    };
    let mut out = BufWriter::with_capacity(1 << 16, out);
    for Token { kind, span } in tokens {
        let place = source.locate(span).start.to_string();
        let kind = format!("{kind:?}").to_lowercase();
        let text = &text[span.start as usize..span.end as usize];
        writeln!(out, "{place:9} {kind:11} {text:?}")?;
    }
    out.flush()?;
    Ok(Emitted::default())
}
