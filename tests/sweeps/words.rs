//! Programs in random dialects.

use boustro::{Module, RunOptions};

use crate::{Case, Random, programs, seeds, sweep};

const VOCABULARIES: [&str; 6] = [
    "moo oink baa quack woof neigh hiss purr",
    "pi pipi ka pika chu pichu pikachu pikapi",
    "🍎 🍌 🍒 🥝 👍🏽 🇳🇴 ❤️ 🌶",
    "a b c d e f g h",
    "1 2 3 4 5 6 7 8",
    "000 001 010 011 100 101 110 111",
];

fn case(random: &mut Random) -> Case {
    let (expected, vocabulary) = (programs::message(random), random.pick(&VOCABULARIES));
    let (program, mut words) =
        (programs::printing(&expected, random), Vec::from_iter(vocabulary.split(' ')));
    random.shuffle(&mut words);
    let needs_spaces = words.iter().any(|it| it.len() > 1 && it.starts_with(char::is_alphabetic));
    let separator = random.pick(&[" ", " ", ", ", "\n", ""][..5 - usize::from(needs_spaces)]);
    let spelt = Vec::from_iter(program.chars().map(|it| words["><+-.,[]".find(it).unwrap()]));
    let line_end = separator.trim().to_owned() + random.pick(&["\n", "\r\n"]);
    let lines =
        Vec::from_iter(spelt.chunks(random.pick(&[16, 60, 9999])).map(|it| it.join(separator)));
    Case { file: lines.join(&line_end).into(), history: vec![format!("{expected:?}")], expected }
}

fn output(module: &Module) -> String {
    let (mut output, mut options) = (Vec::new(), RunOptions::default());
    options.max_steps = Some(1 << 24);
    _ = module.run(options, std::io::empty(), &mut output);
    String::from_utf8_lossy(&output).into()
}

#[test]
fn a_few_dialects_are_solved() {
    assert!(sweep("words", &seeds(50), case, output) <= 0.02);
}

/// Binary digits that print only a word or two. In a block, they could well be a maze.
#[test]
fn codes_are_not_taken_for_a_maze() {
    assert_eq!(sweep("words", &[600_052], case, output), 1.0);
    assert_eq!(sweep("words", &[500_217, 500_282], case, output), 0.0);
}

#[test]
#[ignore = "takes a while"]
fn a_thousand_dialects_are_solved() {
    assert!(sweep("words", &seeds(1000), case, output) <= 0.01);
}
