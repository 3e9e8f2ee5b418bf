//! Finds which brackets are at fault, by the indentation.
//!
//! Plain matching pairs each `]` with the nearest `[`, so it blames the outermost loop for a fault
//! in any inner one. An indented text also says where each loop ends: with its *block*, the lines
//! after it that are indented further.

use std::cmp::Reverse;

use crate::diagnostic::Span;
use crate::ir::{BracketError, Command, Program, Unbalanced};
use crate::lang::formatting::{BLANKS, width};
use crate::lang::rows;
use crate::limits;

/// A line that has code, and not just the punctuation of prose.
struct CodeLine<'t> {
    text: &'t str,
    indent: usize,
    /// The index of the line's first command. `end` is one past its last.
    first: usize,
    end: usize,
    first_bracket: Option<usize>,
    /// The index of the first line that is not in this line's block.
    after_block: usize,
}

struct Outline<'t> {
    text: &'t str,
    program: &'t Program<Command>,
    lines: Vec<CodeLine<'t>>,
}

/// The [doubtful](super::parser::Syntax::doubtful) commands, and the errors. `None` if the
/// indentation would leave more brackets over than plain matching does, or explain them no better.
pub(super) fn blame(text: &str, unbalanced: &Unbalanced) -> Option<(Vec<u32>, Vec<BracketError>)> {
    let count = |kind| unbalanced.unmatched().filter(|&(command, _)| command == kind).count();
    let [mut opens, mut closes] = [Command::Open, Command::Close].map(count);
    if opens + closes > limits::DIAGNOSTICS {
        return None;
    }
    let outline = Outline::new(text, unbalanced.program());
    let (mut stack, mut blamed) = (Vec::<(usize, usize)>::new(), Vec::new());
    let is_suspect =
        |index: usize| unbalanced.unmatched_indices().binary_search(&(index as u32)).is_ok();
    let lines = outline.lines.iter().enumerate();
    for (index, line) in
        lines.flat_map(|(number, it)| (it.first..it.end).map(move |at| (at, number)))
    {
        match outline.program.ops()[index] {
            Command::Open => stack.push((index, line)),
            Command::Close => {
                // The `]` may belong to an outer loop, if the inner loops' blocks have ended.
                let fit = |&(_, open): &(usize, usize)| outline.fit(open, index, line);
                let has_ended =
                    |&&(_, open): &&(usize, usize)| outline.lines[open].after_block <= line;
                let ended = stack.iter().rev().take(opens).take_while(has_ended).count();
                let candidates = stack.iter().rev().take(ended + 1).enumerate();
                let inner = candidates.min_by_key(|(_, it)| Reverse(fit(it))).map_or(0, |it| it.0);
                opens -= inner;
                let unclosed = stack.drain(stack.len() - inner..);
                blamed.extend(
                    unclosed.map(|(open, line)| (open as u32, outline.unclosed(open, line))),
                );
                let early = outline.too_early(&stack, index, line).filter(|_| closes > 0);
                match stack.pop_if(|_| early.is_none()) {
                    // A bracket that plain matching blames is cleared only by a partner that suits it.
                    Some(it) if fit(&it) == 0 && (is_suspect(it.0) || is_suspect(index)) => {
                        return None;
                    }
                    Some(_) => {}
                    None => {
                        closes = closes.checked_sub(1)?;
                        blamed
                            .push((index as u32, early.unwrap_or_else(|| unbalanced.error(index))));
                    }
                }
            }
            _ => {}
        }
    }
    (stack.len() == opens).then_some(())?;
    for (open, line) in stack {
        let has_block = outline.lines[line].after_block > line + 1;
        let error = if has_block { outline.unclosed(open, line) } else { unbalanced.error(open) };
        blamed.push((open as u32, error));
    }
    let (mut doubtful, errors): (Vec<_>, Vec<_>) = blamed.into_iter().unzip();
    for error in &errors {
        if let BracketError::UnclosedBlock { after, .. } = error {
            let last = outline.program.index_at(after.start);
            doubtful.extend(
                last.filter(|&it| !outline.program.ops()[it].is_bracket()).map(|it| it as u32),
            );
        }
    }
    doubtful.sort_unstable();
    Some((doubtful, errors))
}

impl<'t> Outline<'t> {
    fn new(text: &'t str, program: &'t Program<Command>) -> Self {
        let (mut lines, mut open_blocks) = (Vec::<CodeLine<'_>>::new(), Vec::<usize>::new());
        for line in rows::lines(text) {
            let Span { start, end } = Span::of(line.trim_start_matches(BLANKS), text);
            let (first, end) = (program.first_ending_after(start), program.first_ending_after(end));
            let first_bracket = (first..end).find(|&it| program.ops()[it].is_bracket());
            if first_bracket.is_none() && (first == end || program.origin(first).start != start) {
                continue;
            }
            let indent = width(&line[..line.len() - line.trim_start_matches(BLANKS).len()]);
            while let Some(ended) = open_blocks.pop_if(|&mut it| lines[it].indent >= indent) {
                lines[ended].after_block = lines.len();
            }
            open_blocks.push(lines.len());
            lines.push(CodeLine { text: line, indent, first, end, first_bracket, after_block: 0 });
        }
        let count = lines.len();
        open_blocks.into_iter().for_each(|it| lines[it].after_block = count);
        Self { text, program, lines }
    }

    /// The `]` for a loop from line `open`, if the line after the block has one and is indented
    /// alike. Also whether the `]` starts its line.
    fn closer(&self, open: usize) -> Option<(usize, bool)> {
        let CodeLine { indent, after_block, .. } = self.lines[open];
        let line = self.lines.get(after_block).filter(|it| it.indent == indent)?;
        let close = line.first_bracket.filter(|&it| self.program.ops()[it] == Command::Close)?;
        let is_first = close == line.first;
        (is_first || after_block > open + 1).then_some((close, is_first))
    }

    /// How well the `]` with this index, on `line`, suits a loop from line `open`. 0 is not at all.
    fn fit(&self, open: usize, index: usize, line: usize) -> u8 {
        match self.closer(open) {
            _ if line == open => 2,
            Some((close, is_first)) => u8::from(close == index) * (1 + u8::from(is_first)),
            None => 2 * u8::from(line + 1 == self.lines[open].after_block),
        }
    }

    /// The error for a `]` inside the block of the innermost loop, if that loop has its own `]`.
    fn too_early(
        &self,
        stack: &[(usize, usize)],
        index: usize,
        line: usize,
    ) -> Option<BracketError> {
        let (&(open, open_line), outer) = stack.split_last()?;
        let (close, _) = self.closer(open_line).filter(|&(_, is_first)| is_first)?;
        let is_alone = outer.last().is_none_or(|&(_, line)| line != open_line);
        (is_alone && line != open_line && index < close).then(|| {
            let [bracket, open, close] = [index, open, close].map(|it| self.program.origin(it));
            BracketError::UnopenedInBlock { bracket, open, close }
        })
    }

    /// The error for a `[` whose loop should end with the block of its line.
    fn unclosed(&self, open: usize, line: usize) -> BracketError {
        let first = &self.lines[line];
        let last = &self.lines[first.after_block - 1];
        let after = self.program.origin(last.end - 1);
        let (at, insertion) = if open + 1 == first.end && first.after_block > line + 1 {
            let indent =
                &first.text[..first.text.len() - first.text.trim_start_matches(BLANKS).len()];
            (
                Span::of(last.text, self.text).end,
                format!("{}{indent}]", rows::first_ending(self.text)),
            )
        } else {
            (after.end, "]".into())
        };
        BracketError::UnclosedBlock { bracket: self.program.origin(open), after, at, insertion }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use crate::{Input, Language, Report, Severity};

    fn errors(text: &str) -> Report {
        let parsed = Language::named("bf")
            .unwrap()
            .parse(Input::from_bytes("a.bf", text), &Default::default());
        parsed.unwrap().check(Severity::Error)
    }

    /// The lines of the labels of each error, and the text after the first fix of the first.
    #[track_caller]
    fn check(text: &str, lines: &[&[u32]], mended: &str) {
        let report = errors(text);
        let labels = |it: &crate::Diagnostic| {
            it.labels().iter().map(|it| report.file.locate(it.span).start.line).collect()
        };
        assert_eq!(report.diagnostics().iter().map(labels).collect::<Vec<Vec<_>>>(), lines);
        let (fix, mut text) = (&report.diagnostics()[0].fixes()[0], text.to_owned());
        text.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(text, mended);
    }

    #[test]
    fn a_missing_close_is_blamed_on_the_loop_whose_block_has_ended() {
        check("+[\n  >[->+<  move\n  <-\n]", &[&[2, 2]], "+[\n  >[->+<]  move\n  <-\n]");
        check(
            "+[\r\n\t>[\r\n\t\t- x\r\n\t<-\r\n]",
            &[&[2, 3]],
            "+[\r\n\t>[\r\n\t\t- x\r\n\t]\r\n\t<-\r\n]",
        );
        check("+[\n  >[-\nProse, too.\n  <-]", &[&[2, 2]], "+[\n  >[-]\nProse, too.\n  <-]");
        check("+[\n  >[\n    -\n  <\n-]", &[&[2, 3]], "+[\n  >[\n    -\n  ]\n  <\n-]");
        check("+[\n  >[-\n    +\n  <-]", &[&[2, 3]], "+[\n  >[-\n    +]\n  <-]");
        check("+[\n  -\n>.", &[&[1, 2]], "+[\n  -\n]\n>.");
        check(
            "+[\n  [\n    [-\n    >\n  <\n]",
            &[&[2, 4], &[3, 3]],
            "+[\n  [\n    [-\n    >\n  ]\n  <\n]",
        );
    }

    #[test]
    fn an_extra_close_is_found_inside_its_block() {
        check("+[\n  >[-]]\n  <-\n]", &[&[2, 1, 4]], "+[\n  >[-]\n  <-\n]");
    }

    #[test]
    fn without_indentation_the_plain_match_stands() {
        check("+[\n>[->+<\n<-\n]", &[&[1]], "+[\n>[->+<\n<-\n]]");
        check("+[\n>[-]]\n<-\n]", &[&[4, 2]], "+[\n>[-]]\n<-\n");
    }

    #[test]
    fn a_loop_that_is_merely_untidy_does_not_take_the_blame() {
        let report = errors("+[>+\n  <-\n>.\n+[>+[-\n    [-\n    [-]]]<-]\n");
        assert_eq!(report.diagnostics()[0].span(), Some(crate::Span::at(1)));
    }

    fn indented() -> impl Strategy<Value = Vec<String>> {
        let line = "[-+<>]{1,3}(\\[-\\])?".prop_map(|it| vec![it]);
        line.prop_recursive(4, 30, 4, |inner| {
            prop::collection::vec(inner, 1..4).prop_map(|body| {
                let body = body.concat().into_iter().map(|line| format!("  {line}"));
                ["+[".into()].into_iter().chain(body).chain(["]".into()]).collect()
            })
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn the_partner_of_a_bracket_that_is_taken_out_is_blamed(lines in indented(), choice: Index) {
            let text = lines.join("\n") + "\n>[-]";
            let program = crate::testing::program(&text);
            let chosen = program.loops()[choice.index(program.loops().len())];
            let [open, close] = [chosen.open(), chosen.close()].map(|it| program.origin(it));
            for (gone, partner) in [(open, close), (close, open)] {
                let mut text = text.clone();
                text.replace_range(gone.range(), " ");
                let blamed: Vec<_> = errors(&text).diagnostics().iter().map(|it| it.span()).collect();
                prop_assert_eq!(blamed, [Some(partner)], "{}", text);
            }
        }
    }
}
