//! A maze's memory follows its cells and not its shape. This is a program of its own, so that it can
//! count every allocation.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

use std::io;

use boustro::{Input, Module, ReadOptions, RunOptions};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const CELLS: usize = 1_000_000;

/// The most memory that reading and running a maze takes beside its text.
fn peak(text: String, options: &ReadOptions) -> usize {
    let input = Input::from_bytes("a.maze", text);
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let module = boustro::Registry::default().parse(input, options).and_then(Module::new).unwrap();
    module.run(RunOptions::default(), io::empty(), io::sink()).unwrap();
    HEAP.peak_usage() - before
}

/// One test, since two would count each other's memory.
#[test]
fn memory_follows_the_cells() {
    a_narrow_or_flat_maze_takes_about_the_memory_of_a_square_one();
    a_route_takes_a_few_bytes_a_cell();
}

fn a_route_takes_a_few_bytes_a_cell() {
    let mut options = ReadOptions::default();
    options.language_options.insert("show", "chokes".into());
    for width in [1, 2, 1000, CELLS] {
        let cells = format!("S{}E", ".".repeat(CELLS - 2));
        let rows: Vec<_> =
            cells.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap()).collect();
        let found = peak(rows.join("\n"), &options);
        assert!(found < 8 * CELLS, "{width}: {found}");
    }
}

fn a_narrow_or_flat_maze_takes_about_the_memory_of_a_square_one() {
    let is_floor = |cell: usize| (cell as u64).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 63;
    for (head, [open, separator, close], symbols, tail) in [
        ("", ["", "", "\n"], ["0", "1"], ""),
        ("", ["", ",", "\r\n"], ["0", "1"], ""),
        ("", ["", "", "\n"], ["#", "."], ""),
        ("[", ["[", ", ", "],"], ["0", "1"], "]"),
        ("type octile\nheight H\nwidth W\nmap\n", ["", "", "\n"], ["@", "."], ""),
    ] {
        let cells: Vec<_> = (0..CELLS).map(|cell| symbols[is_floor(cell) as usize]).collect();
        let peak = |width: usize| {
            let head =
                head.replace('H', &(CELLS / width).to_string()).replace('W', &width.to_string());
            let rows = cells.chunks(width).map(|row| [open, &row.join(separator), close].concat());
            peak([&head, &rows.collect::<String>(), tail].concat(), &ReadOptions::default())
        };
        let square = peak(1000);
        for width in [1, 2, 5, CELLS / 2, CELLS] {
            let found = peak(width);
            assert!(
                found < 2 * square,
                "{symbols:?} {open}{separator} at {width}: {found} against {square}"
            );
        }
    }
}
