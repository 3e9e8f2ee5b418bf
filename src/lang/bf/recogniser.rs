//! Whether a text is BF. Any text is some program, since prose has full stops and commas, so the
//! evidence is in the order of the commands and in how they crowd together.

use super::lexer;
use crate::ir::Command;
use crate::trial::printed_as_bf;

/// How often each command is the next in prose, markup and other languages' code.
const IN_TEXT: [f64; 8] = [0.06, 0.05, 0.03, 0.15, 0.31, 0.30, 0.05, 0.05];

/// How often a command has another just before it, in BF and in other text.
const ADJACENT: [f64; 2] = [0.85, 0.2];

/// How often other text repeats a command at once, as in a rule or an ellipsis.
const REPEATED: f64 = 0.3;

/// What is lost, in bits, by a text that has no `.` or has a bracket that closes nothing.
const UNSOUND: f64 = 6.0;

/// The evidence in a word or two of output, which no prose prints by accident.
const WORDS: f64 = 12.0;

pub(super) fn evidence(text: &str) -> f64 {
    let text = &text[lexer::shebang_length(text.as_bytes()).unwrap_or(0)..];
    let (mut evidence, mut last, mut is_adjacent) = (0.0, None, true);
    let (mut commands, mut others, mut prints) = (0.0, 0.0_f64, false);
    let (mut depth, mut dead_below, mut is_unopened) = (0u32, None, false);
    let (mut computes, odds) = (false, Odds::new());
    for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
        if !lexer::is_code(byte) {
            (others, is_adjacent) = (others + 1.0, false);
            continue;
        }
        let command = Command::from_byte(byte);
        commands += 1.0;
        // A loop that opens the text or follows another is never entered, and so may hold prose.
        if command == Command::Open && matches!(last, None | Some(Command::Close)) {
            dead_below.get_or_insert(depth);
        }
        match command {
            Command::Open => depth += 1,
            Command::Close if depth == 0 => is_unopened = true,
            Command::Close => depth -= 1,
            _ => {}
        }
        if dead_below.is_none() {
            evidence += odds.of(command, last, is_adjacent);
            computes |= match command {
                Command::Increment | Command::Decrement => depth > 0,
                Command::Input => is_adjacent,
                _ => false,
            };
            (last, prints) = (Some(command), prints || command == Command::Output);
        }
        dead_below.take_if(|below| *below >= depth);
        is_adjacent = true;
    }
    let kinds = Command::ALL.iter().filter(|it| text.contains(it.symbol())).count();
    let is_spaced = text.split_whitespace().nth(3).is_some();
    let stops = text.matches('.').count() as f64;
    match others {
        // Morse code, or a drawing.
        _ if commands >= 24.0 && 4.0 * stops > commands && kinds <= 2 && is_spaced => 0.0,
        // Nothing else explains such a text as well, whatever it does.
        0.0 if commands > 0.0 => 16.0 + 9.0 * commands,
        // A log's dots or a chart's bars. With no loop and no input, all that it does is seen.
        _ if commands >= 32.0 && !computes && evidence > 0.0 && printed_as_bf(text) < 0.0 => 0.0,
        _ => {
            let faults = f64::from(!prints) + f64::from(is_unopened);
            let evidence = evidence - UNSOUND * faults - (1.0 + others).log2();
            // What it prints shows a program whose commands are strewn through prose.
            if evidence <= 0.0 && faults == 0.0 { printed_as_bf(text) - WORDS } else { evidence }
        }
    }
}

/// The evidence of each command, by the last command and by whether that is just before.
struct Odds([[[f64; 8]; 9]; 2]);

impl Odds {
    fn new() -> Self {
        let odds = |is_adjacent: bool, last: Option<Command>, next: Command| {
            let [in_bf, in_text] = ADJACENT.map(|it| if is_adjacent { it } else { 1.0 - it });
            let in_text = match next {
                Command::Decrement | Command::Output if last == Some(next) && is_adjacent => {
                    return 0.0;
                }
                _ if last == Some(next) && is_adjacent => REPEATED,
                // As in Base64, or a table of sums.
                _ if last == Some(next) => return -0.5,
                _ => in_text * IN_TEXT[next as usize],
            };
            (in_bf * next.chance_after(last).max(0.005) / in_text).log2()
        };
        Self([false, true].map(|is_adjacent| {
            std::array::from_fn(|last| {
                Command::ALL.map(|next| odds(is_adjacent, Command::ALL.get(last).copied(), next))
            })
        }))
    }

    fn of(&self, next: Command, last: Option<Command>, is_adjacent: bool) -> f64 {
        self.0[usize::from(is_adjacent)][last.map_or(8, |it| it as usize)][next as usize]
    }
}
