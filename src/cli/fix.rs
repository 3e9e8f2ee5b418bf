//! `boustro check --fix`

use std::fmt::Write;
use std::path::Path;

use super::failure::Failure;
use super::inputs::ReadingArgs;
use super::registry;
use super::reporter::Reporter;
use super::rewrite::{self, NOT_UTF8, Original};
use crate::diagnostic::{Fix, Format, Report, Severity};
use crate::driver::{Parsed, ReadOptions};
use crate::wording::{printable, with_thousands};

/// One fix may uncover another, and a parser keeps only its first findings.
const MOST_ROUNDS: usize = 64;

/// Applies the safe fixes of a file, and returns the report on the result and the number of fixes.
pub(super) fn fix(
    path: &Path,
    is_named: bool,
    (reading, options): (&ReadingArgs, &ReadOptions),
    reporter: &Reporter,
) -> Result<(Report, usize), Failure> {
    let (mut file, mut count) = (Original::read(path)?, 0);
    let mut parsed = reading.parse(file.input(), options)?;
    let options = ReadOptions { language: Some(parsed.language), ..options.clone() };
    for _ in 0..MOST_ROUNDS {
        let (fixes, text) = (parsed.safe_fixes(), parsed.source().as_text().unwrap_or_default());
        if fixes.is_empty() {
            break;
        }
        let hazard = (count == 0 && file.is_in_place()).then(|| hazard(&parsed, is_named, reading));
        let (hazard, around) = (hazard.flatten(), file.around(text));
        let (None, Some([mark, input])) = (hazard, around) else {
            file.leave_alone(hazard.unwrap_or(NOT_UTF8), reading, reporter)?;
            break;
        };
        file.bytes = [mark, apply(&fixes, text).as_bytes(), input].concat();
        count += fixes.len();
        parsed = registry().parse(file.input(), &options)?;
        parsed.findings.ignored.clear();
    }
    if count > 0 || (!file.is_in_place() && parsed.source().as_text().is_some()) {
        file.write(&[&file.bytes])?;
    }
    Ok((parsed.check(Severity::Hint), count))
}

fn hazard(
    parsed: &Parsed,
    is_named: bool,
    reading: &ReadingArgs,
) -> Option<(&'static str, &'static str)> {
    if rewrite::is_misnamed(parsed, reading) {
        return Some(("its name does not say what language it is in", "name that with `--from`"));
    }
    Some((parsed.reason_not_to_format(is_named)?, "`check --fix - <FILE` prints it with the fixes"))
}

/// `fixes` are in order, and apart.
fn apply(fixes: &[Fix], text: &str) -> String {
    let (mut fixed, mut done) = (String::with_capacity(text.len()), 0);
    for Fix { span, replacement, .. } in fixes {
        fixed.extend([&text[done..span.start as usize], replacement]);
        done = span.end as usize;
    }
    fixed + &text[done..]
}

/// For people: how many fixes were applied, and the place and the title of each that was left.
pub(super) fn summarise(report: &Report, applied: Option<usize>, reporter: &Reporter) {
    let fixes = || report.diagnostics().iter().flat_map(|found| found.fixes());
    let counted = |count: usize| match count {
        1 => "1 fix".into(),
        _ => format!("{} fixes", with_thousands(count as u64)),
    };
    let (name, left) = (&report.file.name, fixes().count());
    let mut summary = match (applied, fixes().filter(|fix| fix.is_safe).count()) {
        _ if reporter.format() != Format::Human => return,
        (None, 0) => return,
        (Some(0), _) if report.diagnostics().is_empty() => return,
        (None, safe) => format!("{name}: `--fix` would apply {}", counted(safe)),
        (Some(applied), _) if left == 0 => format!("{name}: applied {}", counted(applied)),
        (Some(applied), _) => {
            format!("{name}: applied {}, and left these to you:", counted(applied))
        }
    };
    summary = printable(&summary);
    for fix in fixes().filter(|_| applied.is_some()) {
        let _ = write!(summary, "\n  {}: {}", report.file.place(fix.span), printable(&fix.title));
    }
    reporter.say(format_args!("{summary}\n"));
}
