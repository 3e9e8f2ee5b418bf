//! `boustro inspect`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Reporter;
use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Scrutiny};
use super::shaping::ShapingArgs;
use crate::back::{Stages, text};
use crate::diagnostic::Report;
use crate::driver::{Canvas, Comparison, Pipeline, Summary};
use crate::input::Input;
use crate::ir::{Cropped, Grid, Position, Size};
use crate::wording::{counted, grouped, percent, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A source file or an image; - is standard input. An image is compared with its --carrier
    input: PathBuf,

    /// The part of the map to show, such as 100,20,30x10; the top left cell is 0,0
    #[arg(long, value_name = "X,Y[,WxH]")]
    region: Option<Region>,

    #[command(flatten)]
    shaping: ShapingArgs,

    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Copy)]
struct Region {
    corner: Position,
    /// By default, as much as the terminal shows.
    size: Option<Size>,
}

impl FromStr for Region {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.splitn(3, ',').map(str::trim);
        let mut coordinate = || parts.next()?.parse().ok();
        let (x, y) = coordinate()
            .zip(coordinate())
            .ok_or("a region is X,Y or X,Y,WxH, such as 100,20,30x10")?;
        let size =
            parts.next().map(Size::from_str).transpose().map_err(|error| error.to_string())?;
        Ok(Self { corner: Position { x, y }, size })
    }
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let mut options = args.shaping.open(Some(&args.input), &args.reading, reporter)?;
    let (input, again) = open(&args.input, args.shaping.name_only_a_carrier())?;
    let module = args.reading.read(input, Scrutiny::Reading, reporter)?;
    let comparison;
    (options.canvas, comparison) =
        match (options.canvas, again.filter(|_| module.is_image_of_a_program())) {
            (Canvas::Carrier(original), Some(image)) => {
                (Canvas::Natural, Some(Comparison::new(image, original)?))
            }
            (canvas, _) => (canvas, None),
        };

    let Region { corner, size } =
        args.region.unwrap_or(Region { corner: Position::TOP_LEFT, size: None });
    let pipeline = Pipeline::new(&module, options);
    if args.shaping.are_given() {
        pipeline.layout()?;
    }
    let drawing = pipeline.drawing()?;
    let whole = drawing.size();
    let part = Cropped::new(
        drawing,
        corner,
        size.or_else(|| screenful(comparison.is_some())).unwrap_or(whole),
    )
    .ok_or_else(|| outside(corner, whole))?;

    Destination::Stdout.write(|out| {
        writeln!(out, "file      {}", printable(&inputs::name_of(&args.input)))?;
        writeln!(out, "language  {}", module.language().name())?;
        write_summary(pipeline.summary(), out)?;
        if let Some(comparison) = &comparison {
            write_comparison(comparison, pipeline.summary().commands, out)?;
        }
        module.describe(out)?;
        if part.size() != whole {
            let Position { x, y } = corner;
            writeln!(
                out,
                "showing   {x},{y},{} (--region X,Y,WxH picks another part)",
                part.size()
            )?;
        }
        writeln!(out)?;
        Ok(text::UNICODE.draw(&part, out)?)
    })?;
    Ok(module.faultless()?)
}

/// The input, and a second reader of it if one is wanted. A stream is kept in memory for that.
fn open(path: &Path, twice: bool) -> Result<(Input, Option<Input>), Report> {
    let input = inputs::open(path)?;
    if !twice || (!inputs::is_dash(path) && path.is_file()) {
        return Ok((input, twice.then(|| inputs::open(path)).transpose()?));
    }
    let bytes = input.into_bytes()?;
    let reader = |bytes| Input::from_bytes(inputs::name_of(path), bytes);
    Ok((reader(bytes.clone()), Some(reader(bytes))))
}

fn write_summary(
    Summary { size, commands, capacity, .. }: Summary,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((size, commands)) = size.zip(commands.map(|commands| commands as u64)) else {
        return Ok(());
    };
    writeln!(out, "size      {size}")?;
    match capacity.map(|capacity| capacity as u64) {
        Some(capacity) => {
            writeln!(out, "capacity  {}", counted(capacity, "command"))?;
            writeln!(out, "commands  {} ({} full)", grouped(commands), percent(commands, capacity))
        }
        None => writeln!(out, "commands  {}", grouped(commands)),
    }
}

fn write_comparison(
    comparison: &Comparison,
    commands: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (change, area) = (comparison.change, comparison.size.area() as u64);
    let (changed, share) = (grouped(change.pixels), percent(change.pixels, area));
    writeln!(out, "changed   {changed} of {} ({share})", counted(area, "pixel"))?;
    write!(out, "mean      {:.4} for each pixel", change.total as f64 / area as f64)?;
    if let Some(commands @ 1..) = commands {
        write!(out, ", {:.3} for each command", change.total as f64 / commands as f64)?;
    }
    writeln!(out, "\nlargest   {}", change.largest)?;
    match comparison.psnr() {
        Some(decibels) => writeln!(out, "PSNR      {decibels:.2} dB"),
        None => writeln!(out, "PSNR      infinite: the pictures are the same"),
    }
}

/// The cells that fit below the summary, or a fair sample when there is no terminal.
fn screenful(with_comparison: bool) -> Option<Size> {
    let summary_and_prompt = if with_comparison { 13 } else { 9 };
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout())
        .map_or((100, 100), |(width, height)| {
            (width.0.div_ceil(2), height.0.saturating_sub(summary_and_prompt).max(5))
        });
    Size::new(columns.into(), rows.into()).ok()
}

fn outside(Position { x, y }: Position, size: Size) -> Failure {
    Failure::usage(
        format!("the region starts at {x},{y}, outside the {size} grid"),
        format!("cells run from 0,0 to {},{}", size.width() - 1, size.height() - 1),
    )
}
