//! Reports as a library user reads them, and as miette draws them.

use boustro::{Code, Diagnostic, Error, Format, Location, Pixel, Size, Source, Span};
use miette::{GraphicalReportHandler, GraphicalTheme, JSONReportHandler, NarratableReportHandler};
use proptest::prelude::*;

use crate::{read, seeded};

fn error(name: &str, bytes: impl Into<Vec<u8>>) -> Error {
    read(name, bytes).unwrap_err()
}

fn drawn(diagnostic: &dyn miette::Diagnostic, context: usize) -> String {
    let (handler, mut text) =
        (GraphicalReportHandler::new_themed(GraphicalTheme::none()), String::new());
    handler.with_context_lines(context).render_report(&mut text, diagnostic).unwrap();
    text
}

#[test]
fn an_error_returned_through_miette_is_one_labelled_report() {
    let main = || -> miette::Result<_> { Ok(read("a.bf", "+\né]\n[")?) };
    let error = main().unwrap_err();
    insta::assert_snapshot!(drawn(error.as_ref(), 1));
    let printed = format!("{error:?}");
    for part in
        ["unopened-loop", "[a.bf:2:2]", "has no `[`", "no loop is open here", "never closed"]
    {
        assert_eq!(printed.matches(part).count(), 1, "{part} in {printed}");
    }
}

#[test]
fn display_is_one_line_and_debug_is_the_report() {
    let error = error("a\x1b.bf", "+\né]\n[");
    assert_eq!(error.to_string(), "a␛.bf:2:2: this `]` has no `[` to go back to");
    assert_eq!(format!("{error:?}"), error.report().render(Format::Human));
    assert_eq!("0x1".parse::<Size>().unwrap_err().to_string(), "a size must be at least 1x1");
}

#[test]
fn lines_keep_their_numbers_with_no_context() {
    assert!(drawn(&error("a.bf", "one\ntwo]\nthree"), 0).contains("2 | two]"));
}

#[test]
fn every_handler_is_safe_on_a_huge_line_with_escapes() {
    let report = error("a.bf", format!("{}\x1b[2J", "+".repeat(2 << 20)));
    let mut text = drawn(&report, 1);
    assert!(text.contains("a.bf:1:2097154") && text.contains("␛[2J"), "{text}");
    NarratableReportHandler::new().render_report(&mut text, &report).unwrap();
    JSONReportHandler::new().render_report(&mut text, &report).unwrap();
    assert!(text.len() < 5000 && !text.contains('\x1b'));
}

#[test]
fn a_failed_write_has_a_code_and_help() {
    let error = Error::from(std::io::Error::from(std::io::ErrorKind::StorageFull));
    let cause = std::error::Error::source(&error).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(cause.unwrap().kind(), std::io::ErrorKind::StorageFull);
    let text = drawn(&error, 1);
    assert!(text.contains("write-failed") && text.contains("free some space"), "{text}");
}

#[test]
fn labels_are_located_and_a_fix_mends_the_source() {
    let mut text = String::from("é[-]\r\n🙂]");
    let report = error("a.bf", text.as_str()).report().clone();
    let found = &report.diagnostics()[0];
    let places = found.labels().iter().map(|label| report.file.locate(label.span).start);
    assert!(places.eq([Location { line: 2, column: 2 }, Location { line: 1, column: 4 }]));
    text.replace_range(found.fixes()[0].span.range(), &found.fixes()[0].replacement);
    assert!(read("a.bf", text).is_ok());
}

#[test]
fn a_span_in_an_image_is_a_pixel() {
    let image =
        Source::image("a.png", (4, 3), |Pixel { x, y }| Pixel { x: 10 * x, y: 10 * y }, |_| '+');
    assert_eq!(image.pixel(Span::at(9)), Some(Pixel { x: 10, y: 20 }));
    assert_eq!(image.locate(Span::at(9)).start, Location { line: 3, column: 2 });
    assert_eq!(Source::text("a.bf", "+").pixel(Span::at(0)), None);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn utf16_offsets_equal_a_plain_count(text in "[aé€🙂\r\n]{0,200}") {
        let source = Source::text("a", text.as_str());
        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            prop_assert_eq!(source.utf16_offset(at as u32) as usize, text[..at].encode_utf16().count());
        }
    }

    #[test]
    fn any_span_of_a_plug_in_can_be_shown(text in "[aé🙂\r\n]{0,6}", start in 0..30u32, end in 0..30u32) {
        let found = Diagnostic::new("mine", "message", "help").with_label(Span { start, end }, "label");
        prop_assert_eq!(found.code, Code("mine"));
        for source in [Source::text("a", text), Source::image("a", (3, 2), |it| it, |at| ['+'; 6][at as usize])] {
            let report = Error::from(found.clone()).in_source(&source).report().clone();
            for format in [Format::Human, Format::Short, Format::Json, Format::Github] {
                prop_assert!(report.render(format).contains("mine"));
            }
        }
    }
}
