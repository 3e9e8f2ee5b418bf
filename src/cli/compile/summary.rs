//! The line that closes a compilation.

use crate::driver::Summary;
use crate::wording::{percent, pluralised, with_thousands};

/// `outcome` is that of the source's own drawing, which has no commands.
pub(super) fn describe(
    Summary { size, commands, capacity, change, scrubbed, .. }: Summary,
    outcome: Option<String>,
) -> String {
    let Some(commands) = commands.map(|commands| commands as u64) else {
        return outcome.map_or(String::new(), |it| format!(": {it}"));
    };
    let mut line = size.map_or(": ".into(), |size| format!(": {size}, "));
    line += &match capacity.map(|capacity| capacity as u64) {
        Some(capacity) => format!(
            "{} of {} ({} full)",
            with_thousands(commands),
            pluralised(capacity, "command"),
            percent(commands, capacity)
        ),
        None => pluralised(commands, "command"),
    };
    if let Some((change, area)) = change.zip(size.map(|size| size.area() as u64)) {
        let (share, total) = (percent(change.pixels, area), change.total as f64);
        // A path through the whole picture changes nine pixels in ten. For a path that leaves most
        // pixels alone, the mean over all pixels would read as zero.
        let mean = if 2 * change.pixels < area && commands > 0 {
            format!("{:.2} for each command", total / commands as f64)
        } else {
            format!("{:.2}", total / area as f64)
        };
        line +=
            &format!("; {share} of pixels changed, mean change {mean}, largest {}", change.largest);
    }
    if scrubbed && size.is_some() {
        line += "; an older program was scrubbed from the carrier first";
    }
    line
}
