//! Advice as each user can follow it.
//!
//! Help is written for the command line: an option stands in backquotes, as in `` `--walls 1` ``, and
//! each way out is a clause of its own, after a semicolon or a full stop.

use super::{Diagnostic, Report};

impl Report {
    /// The report for a user who has no command line.
    ///
    /// `name` gets each option that the findings mention, without its dashes and with any value, and
    /// says what this user has in its place. Advice that needs any other option, or a command, is left
    /// out.
    ///
    /// ```
    /// use boustro::{Diagnostic, Error};
    ///
    /// let found = Diagnostic::new("slow", "it is slow", "use `--cache 8`; try `--profile`; wait");
    /// let name = |option: &str, value: Option<&str>| {
    ///     (option == "cache").then(|| format!("a cache of {}", value.unwrap_or("any size")))
    /// };
    /// let report = Error::from(found).report().with_options_named(name);
    /// assert_eq!(report.diagnostics()[0].help, "use a cache of 8; wait");
    /// ```
    pub fn with_options_named(&self, name: impl Fn(&str, Option<&str>) -> Option<String>) -> Self {
        let reword = |code: &str| match code.strip_prefix("--") {
            Some(options) if options.starts_with(|it: char| it.is_ascii_lowercase()) => {
                // A quoted value may hold anything.
                let each = options.splitn(if options.contains('\'') { 1 } else { 9 }, " --");
                let named = each.map(|it| match it.split_once(' ') {
                    Some((option, value)) => name(option, Some(&unquoted(value))),
                    None => name(it, None),
                });
                Some(named.collect::<Option<Vec<_>>>()?.join(" and "))
            }
            _ if code.starts_with("boustro ") || code.starts_with("compile ") => None,
            _ => Some(format!("`{code}`")),
        };
        let reworded = |found: &Diagnostic| Diagnostic {
            message: replace_code(&found.message, reword).unwrap_or(found.message.clone()),
            help: rewrite(&found.help, reword),
            ..found.clone()
        };
        Self::new(&self.file, self.diagnostics().iter().map(reworded))
    }
}

impl Diagnostic {
    /// Leaves out the advice to give any of `options`, each as it is typed, since they are in force.
    pub(crate) fn without_advice_for(self, options: &[String]) -> Self {
        let keep = |code: &str| options.iter().all(|it| it != code).then(|| format!("`{code}`"));
        Self { help: rewrite(&self.help, keep), ..self }
    }
}

/// A value without the quotes that a shell needs.
fn unquoted(value: &str) -> String {
    let inside = value.strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
    inside.map_or(value.into(), |it| it.replace(r"'\''", "'"))
}

/// `help` with each piece of code replaced, and without the clauses that have one with no replacement.
fn rewrite(help: &str, replace: impl Fn(&str) -> Option<String> + Copy) -> String {
    let mut is_code = false;
    let ends = help.match_indices(['`', ';', '.']).filter_map(|(at, mark)| {
        is_code ^= mark == "`";
        (!is_code && mark != "`" && help[at + 1..].starts_with(' ')).then_some(at + 2)
    });
    let mut start = 0;
    let clauses =
        ends.chain([help.len()]).map(|end| &help[std::mem::replace(&mut start, end)..end]);
    let kept: String = clauses.filter_map(|clause| replace_code(clause, replace)).collect();
    kept.trim_end_matches([' ', ';']).into()
}

fn replace_code(text: &str, replace: impl Fn(&str) -> Option<String>) -> Option<String> {
    // A backquote among the user's words leaves no way to tell what is code.
    if text.matches('`').count() % 2 == 1 {
        return Some(text.into());
    }
    let parts = text.split('`').enumerate();
    parts
        .map(|(index, part)| if index % 2 == 1 { replace(part) } else { Some(part.into()) })
        .collect()
}
