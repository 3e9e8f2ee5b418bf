//! `boustro inspect`

mod facts;
mod listing;
mod pixel;
mod place;
mod region;

use std::io::{self, BufRead, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Warnings};
use super::layout::LayoutArgs;
use super::reporter::{self, Reporter};
use super::search;
use crate::diagnostic::{Error, Location};
use crate::driver::{Canvas, Compilation, Form};
use crate::ir::Position;
use crate::map::{Map, Pen, Screen, View};
use crate::picture::compare::Comparison;
use crate::picture::{Exif, Picture};
use crate::wording::printable;
pub(super) use facts::unprinted_texts;
use place::Place;
use region::Region;

/// The rows that are shown around a cell.
const ROWS_AROUND: usize = 9;

#[derive(clap::Args)]
#[command(mut_args = super::only_in_long_help(&["shrink", "allow", "deny-warnings", "format"]))]
pub(super) struct Args {
    /// A source file or an image; - is standard input. An image is compared with its --carrier.
    /// Several files, or a folder, get a line each
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Show the cell that holds this place of the source, such as 12:5
    #[arg(long, value_name = "LINE:COL", conflicts_with = "cell")]
    at: Option<Location>,

    /// Show the source of this cell, such as 7,3; the top left cell is 0,0
    #[arg(long, value_name = "X,Y")]
    cell: Option<Position>,

    /// The part of the map to show, such as 100,20,30x10
    #[arg(long, value_name = "X,Y[,WxH]")]
    region: Option<Region>,

    #[command(flatten)]
    layout: LayoutArgs,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

impl Args {
    fn has_place(&self) -> bool {
        self.at.is_some() || self.cell.is_some()
    }
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    match args.inputs.as_slice() {
        [path] if !search::is_folder(path) => show(path, &args, reporter),
        _ if args.has_place() || args.region.is_some() || args.layout.any() => Err(Failure::usage(
            "`--at`, `--cell`, `--region` and the layout options need a single file",
            "leave them out to list the files, or name one file to see its map",
        )),
        paths => {
            args.reading.share();
            listing::main(paths, &args.reading, reporter)
        }
    }
}

/// The summary of one file or the facts of one cell, and then the map.
fn show(path: &Path, args: &Args, reporter: &Reporter) -> Result<(), Failure> {
    inputs::check_stdin(&[(Some(path), "input"), (args.layout.carrier.as_deref(), "carrier")])?;
    let mut options = args.layout.open(&args.reading, reporter)?;
    let file = inputs::open(path)?.share();
    let module = args.reading.read(file.open(), Warnings::Reading, reporter)?;
    let original = match &mut options.canvas {
        Canvas::Carrier(carrier) if args.has_place() => Some(carrier.pixels()?),
        _ => None,
    };
    let is_image = matches!(module.form(), Form::Image(..));
    let is_compared = is_image && args.layout.name_only_a_carrier();
    let comparison;
    (options.canvas, comparison) = match options.canvas {
        Canvas::Carrier(original) if is_compared => (
            Canvas::Natural,
            Some(Comparison::new(Picture::open_as(file.open(), Exif::Ignore)?, original)?),
        ),
        canvas => (canvas, None),
    };

    let (compilation, source) = (Compilation::new(&module, options), &**module.source());
    let (job, is_laid_out) = (compilation.job(), args.layout.ask_for_a_layout() && !is_compared);
    let map = match job.form() {
        Form::Drawing(drawing) if !is_laid_out => Map { drawing, route: None, source },
        _ => Map::of_route(job.route()?, source),
    };
    let ignored = args.layout.ignored(&module, &compilation.summary());
    args.reading.report_or_fail(&module.report(ignored), reporter)?;

    let place = args.at.map(|it| Place::at(it, map));
    let place = place.or(args.cell.map(|it| Place::of_cell(it, map))).transpose()?;
    let terminal = reporter::terminal(io::stdout(), terminal_size::terminal_size_of(io::stdout()));
    let mut facts = Vec::new();
    writeln!(facts, "file      {}", printable(&inputs::name_of(path))).map_err(Error::from)?;
    let written = match &place {
        Some(place) => {
            let colours = match (original, job.form()) {
                (Some(it), _) if is_laid_out => Some(pixel::hidden(&compilation, &it, place.cell)?),
                (_, Form::Code) => None,
                _ if is_laid_out => None,
                (original, _) => pixel::stored(&file, map, original, place.cell)?,
            };
            place.write(map, colours, terminal, &mut facts)
        }
        None => facts::write(&module, &compilation, comparison.as_ref(), &mut facts),
    };
    written.map_err(Error::from)?;

    let (columns, above) = (terminal.columns, facts.lines().count());
    let pen = Pen { mark: place.map(|it| it.cell), colour: terminal.colour };
    args.region
        .map_or(Ok(()), |it| region::check_inside("the region starts at", it.corner, map))?;
    let view = match (args.region, pen.mark) {
        (Some(Region { corner, size: Some(size) }), _) => View::exactly(map, corner, size),
        (Some(Region { corner, .. }), _) => {
            region::fitted(columns, above, |it| View::from(map, corner, it))
        }
        (None, Some(cell)) => View::around(map, cell, Screen { columns, lines: ROWS_AROUND }),
        (None, None) => region::fitted(columns, above, |it| View::of_program(map, it)),
    };
    Destination::Stdout.write(|out| {
        let mut out = BufWriter::new(out);
        out.write_all(&facts)?;
        let caption =
            region::caption(&view).filter(|_| pen.mark.is_none() || args.region.is_some());
        caption.map_or(Ok(()), |it| writeln!(out, "showing   {it}"))?;
        let legend = Some(view.legend(pen)).filter(|it| !it.is_empty());
        legend.map_or(Ok(()), |it| writeln!(out, "legend    {it}"))?;
        writeln!(out)?;
        view.write(pen, &mut out)?;
        Ok(out.flush()?)
    })?;
    Ok(module.check_runtime_errors()?)
}
