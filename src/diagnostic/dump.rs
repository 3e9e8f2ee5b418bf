//! The tape around the head, as a run shows it.

use std::fmt::{self, Display};

/// A stretch of the tape that includes the head's cell.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Dump {
    pub(crate) head: i64,
    /// The number of the first of the cells.
    pub(crate) first: i64,
    pub(crate) cells: Vec<u32>,
}

impl Dump {
    const CELLS: i64 = 64;

    /// The stretch that holds the head and, if near the head, cell 0 and the non-zero cells.
    pub(crate) fn around(head: i64, cell: impl Fn(i64) -> u32) -> Self {
        let near = head - Self::CELLS + 1..head + Self::CELLS;
        let mut wanted = near.filter(|&at| at == head || at == 0 || cell(at) != 0);
        let low = wanted.next().unwrap_or(head);
        let end = wanted.next_back().unwrap_or(head) + 1;
        let first = (head - Self::CELLS / 2).min(end - Self::CELLS).max(low);
        Self { head, first, cells: (first..end.min(first + Self::CELLS)).map(cell).collect() }
    }
}

/// A table with a column for each cell. The head's cell is in brackets.
impl Display for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<_> = (self.first..).zip(self.cells.iter().copied()).collect();
        let digits = |&(at, value): &(i64, u32)| at.to_string().len().max(value.to_string().len());
        let width = columns.iter().map(digits).fold(3, usize::max);
        for columns in columns.chunks(if width <= 3 { 16 } else { 8 }) {
            let mut row = |name: &str, entry: &dyn Fn(i64, u32) -> String| {
                let entries = columns.iter().map(|&(at, value)| match entry(at, value) {
                    entry if at == self.head && name != "char" => {
                        format!("{:>1$}", format!("[{entry}]"), width + 2)
                    }
                    entry => format!(" {entry:>width$} "),
                });
                match entries.collect::<String>().trim_end() {
                    "" => Ok(()),
                    entries => writeln!(f, "  {name:<5} {entries}"),
                }
            };
            row("cell", &|at, _| at.to_string())?;
            row("value", &|_, value| value.to_string())?;
            row("char", &|_, value| character(value).unwrap_or_default())?;
        }
        Ok(())
    }
}

/// A cell as a quoted character, if it is printable ASCII or a newline.
pub(crate) fn character(value: u32) -> Option<String> {
    match char::from_u32(value)? {
        '\n' => Some(r"\n".into()),
        character @ ' '..='~' => Some(format!("'{character}'")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dump(head: i64, cells: &[(i64, u32)]) -> Dump {
        Dump::around(head, |at| cells.iter().find(|it| it.0 == at).map_or(0, |it| it.1))
    }

    #[test]
    fn the_stretch_in_use_is_shown_as_far_as_it_is_near_the_head() {
        let stretch = |head, cells: &[i64]| {
            let found = dump(head, &cells.iter().map(|&at| (at, 1)).collect::<Vec<_>>());
            found.first..found.first + found.cells.len() as i64
        };
        assert_eq!(stretch(0, &[]), 0..1);
        assert_eq!(stretch(2, &[-3, 5]), -3..6);
        assert_eq!(stretch(63, &[]), 0..64);
        assert_eq!(stretch(-63, &[]), -63..1);
        assert_eq!(stretch(500, &[1, 499]), 499..501);
        assert_eq!(stretch(500, &[440, 560]), 468..532);
    }

    #[test]
    fn the_head_is_in_brackets_and_only_text_is_shown_as_characters() {
        let expected =
            "  cell    -1   [0]   1    2\n  value   27  [72]  10  200\n  char        'H'   \\n\n";
        assert_eq!(dump(0, &[(-1, 27), (0, 72), (1, 10), (2, 200)]).to_string(), expected);
    }
}
