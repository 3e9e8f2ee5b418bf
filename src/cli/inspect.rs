//! `boustro inspect`

use std::io::{self, Write};
use std::str::FromStr;

use super::Reporter;
use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, CanvasArgs, ProgramArgs};
use crate::back::{Stages, text};
use crate::driver::{Pipeline, Summary};
use crate::ir::{Cropped, Grid, Position, Size};
use crate::wording::{counted, grouped, percent, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    canvas: CanvasArgs,

    /// The part of the map to show, such as 100,20,30x10; the top left cell is 0,0
    #[arg(long, value_name = "X,Y[,WxH]")]
    region: Option<Region>,

    #[command(flatten)]
    program: ProgramArgs,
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
    let canvas = args.canvas.open(Some(&args.program.input))?;
    let module = args.program.read(reporter)?;
    let Region { corner, size } =
        args.region.unwrap_or(Region { corner: Position::TOP_LEFT, size: None });
    let pipeline = Pipeline::new(&module, canvas.into());
    if args.canvas.is_given() {
        pipeline.layout()?;
    }
    let drawing = pipeline.drawing()?;
    let whole = drawing.size();
    let part = Cropped::new(drawing, corner, size.or_else(screenful).unwrap_or(whole))
        .ok_or_else(|| outside(corner, whole))?;

    Destination::Stdout.write(|out| {
        writeln!(out, "file      {}", printable(&inputs::name_of(&args.program.input)))?;
        writeln!(out, "language  {}", module.language().name())?;
        write_summary(pipeline.summary(), out)?;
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

/// The cells that fit below the summary, or a fair sample when there is no terminal.
fn screenful() -> Option<Size> {
    const SUMMARY_AND_PROMPT: u16 = 9;
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout())
        .map_or((100, 100), |(width, height)| {
            (width.0.div_ceil(2), height.0.saturating_sub(SUMMARY_AND_PROMPT).max(5))
        });
    Size::new(columns.into(), rows.into()).ok()
}

fn outside(Position { x, y }: Position, size: Size) -> Failure {
    Failure::usage(
        format!("the region starts at {x},{y}, outside the {size} grid"),
        format!("cells run from 0,0 to {},{}", size.width() - 1, size.height() - 1),
    )
}
