//! Folds the printed template by geometry, and flexes it as its steps say. Nothing here knows the
//! states or how the letters were turned: all is read from the SVG.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use crate::sandbox::Sandbox;

const TEXTS: &str = "abcdefghijklmnopqr ABCDEFGHIJKLMNOPQR";

type Point = [f32; 2];

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn is_at(a: Point, b: Point) -> bool {
    distance(a, b) < 0.2
}

fn mean(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|it| it[axis]).sum::<f32>() / points.len() as f32)
}

/// Clockwise from straight up, in whole degrees.
fn bearing(from: Point, to: Point) -> i32 {
    ((to[0] - from[0]).atan2(from[1] - to[1]).to_degrees().round() as i32).rem_euclid(360)
}

fn mirrored(point: Point, [a, b]: [Point; 2]) -> Point {
    let along = [0, 1].map(|axis| (b[axis] - a[axis]) / distance(a, b));
    let reach = (point[0] - a[0]) * along[0] + (point[1] - a[1]) * along[1];
    [0, 1].map(|axis| 2.0 * (a[axis] + reach * along[axis]) - point[axis])
}

fn numbers(text: &str) -> Vec<f32> {
    text.split([' ', '(', ')']).filter_map(|it| it.parse().ok()).collect()
}

/// The shapes of the paths that `is_wanted` picks.
fn shapes(page: &Document, is_wanted: impl Fn(&Node) -> bool) -> Vec<Vec<Point>> {
    let paths = page.descendants().filter(|it| it.has_tag_name("path")).filter(is_wanted);
    let parts = paths.flat_map(|path| path.attribute("d").unwrap().split('M').skip(1));
    parts.map(|part| numbers(part).as_chunks().0.into()).collect()
}

/// Each text, with its middle and the angle that it is turned by.
fn texts<'p>(page: &'p Document) -> impl Iterator<Item = (&'p str, Point, f32)> {
    page.descendants().filter(|it| it.has_tag_name("text")).map(|node| {
        let number = |node: Node, name| node.attribute(name).unwrap().parse::<f32>().unwrap();
        let middle = number(node, "y") - 0.34 * number(node.parent().unwrap(), "font-size");
        let turn =
            node.attribute("transform").map_or(vec![0.0, number(node, "x"), middle], numbers);
        (node.text().unwrap(), [turn[1], turn[2]], turn[0])
    })
}

/// One side of a triangle.
#[derive(Clone)]
struct Print {
    corners: [Point; 3],
    /// The letter's middle and a point above it.
    axis: [Point; 2],
    diamond: Option<Point>,
    letter: String,
    face: String,
    has_disc: bool,
    is_up: bool,
}

impl Print {
    fn folded(self, line: [Point; 2]) -> Self {
        let image = |point| mirrored(point, line);
        let (corners, axis, diamond) =
            (self.corners.map(image), self.axis.map(image), self.diamond.map(image));
        Self { corners, axis, diamond, is_up: !self.is_up, ..self }
    }
}

/// The strip after step 2, as the front and the back of each triangle, and the hinges that steps 4
/// and 5 fold, in that order. Hinge `k` follows triangle `k`.
fn cut_out(svg: &str) -> (Vec<[Print; 2]>, Vec<usize>) {
    let page = Document::parse(svg).unwrap();
    // A step's line is drawn beside it, and then again on the strip.
    let lines_named = |name: &str| {
        let (_, [_, y], _) = texts(&page).find(|(text, ..)| text.contains(name)).unwrap();
        let is_sample = |line: &Vec<Point>| (line[0][1] - y).abs() < 0.1;
        let has_sample = |path: &Node| shapes(&page, |it| it == path).iter().any(is_sample);
        let look = |path: Node| {
            ["stroke", "stroke-width", "stroke-dasharray"]
                .map(|it| path.attribute(it).map(String::from))
        };
        let sample = look(page.descendants().find(has_sample).unwrap());
        let lines =
            shapes(&page, |path| look(*path) == sample).into_iter().filter(|it| !is_sample(it));
        lines.map(|line| [line[0], line[1]]).collect::<Vec<_>>()
    };
    let [spine] = lines_named("LONG DASHES").try_into().unwrap();

    let (filled, all) =
        (shapes(&page, |it| it.attribute("fill") != Some("none")), shapes(&page, |_| true));
    let print = |corners: &Vec<Point>| {
        let centre = mean(corners);
        let nearest = |at| {
            filled
                .iter()
                .filter(|it| it.len() == 3)
                .map(|it| distance(mean(it), at))
                .fold(f32::MAX, f32::min)
        };
        let holds = |at: Point| distance(centre, at) <= nearest(at) && distance(centre, at) < 14.0;
        let inside = || texts(&page).filter(|&(_, at, _)| holds(at));
        let (letter, at, angle) = inside().find(|(text, ..)| text.parse::<u8>().is_err()).unwrap();
        let (sine, cosine) = angle.to_radians().sin_cos();
        let print = Print {
            corners: corners[..].try_into().unwrap(),
            axis: [at, [at[0] + 100.0 * sine, at[1] - 100.0 * cosine]],
            diamond: filled
                .iter()
                .filter(|it| it.len() == 4)
                .map(|it| mean(it))
                .find(|&it| holds(it)),
            letter: letter.into(),
            face: inside().map(|(text, ..)| text).filter(|it| *it != letter).collect(),
            has_disc: all.iter().any(|it| it.len() == 2 && it[0] == it[1] && holds(it[0])),
            is_up: true,
        };
        if centre[1] > spine[0][1] { print.folded(spine) } else { print }
    };
    let mut prints: Vec<_> = filled.iter().filter(|it| it.len() == 3).map(print).collect();
    prints.sort_by_key(|it| (mean(&it.corners)[0].round() as i32, !it.is_up));
    let strip: Vec<[Print; 2]> = prints.as_chunks().0.into();

    let hinge_under = |line: [Point; 2]| {
        let middles = [mean(&line), mirrored(mean(&line), spine)];
        (0..).find(|&k| middles.iter().any(|&it| is_at(it, mean(&hinge(&strip, k))))).unwrap()
    };
    let folds =
        ["SHORT DASHES", "HEAVY DOTS"].into_iter().flat_map(lines_named).map(hinge_under).collect();
    (strip, folds)
}

fn hinge(strip: &[[Print; 2]], k: usize) -> [Point; 2] {
    let is_shared = |&corner: &Point| strip[k + 1][0].corners.iter().any(|&it| is_at(it, corner));
    Vec::from_iter(strip[k][0].corners.into_iter().filter(is_shared)).try_into().unwrap()
}

/// A flexagon that lies flat.
struct Hexagon {
    strip: Vec<[Print; 2]>,
    /// The hinges that are folded, in the order in which they were.
    folds: Vec<usize>,
    middle: Point,
}

impl Hexagon {
    /// There is none unless the glued triangles meet, and all lie in six places around one point.
    fn fold(flat: &[[Print; 2]], folds: Vec<usize>, is_turned_over: bool) -> Option<Self> {
        let mut strip = flat.to_vec();
        let fold = |part: &mut [[Print; 2]], line| {
            part.as_flattened_mut().iter_mut().for_each(|it| *it = it.clone().folded(line))
        };
        for &k in &folds {
            let line = hinge(&strip, k);
            fold(&mut strip[k + 1..], line);
        }
        if is_turned_over {
            fold(&mut strip, [[0.0, 0.0], [0.0, 1.0]]);
        }
        let (first, last) = (&strip[0][0], &strip[strip.len() - 1][1]);
        let is_glued =
            is_at(mean(&first.corners), mean(&last.corners)) && first.is_up != last.is_up;
        let is_common = |&point: &Point| {
            strip.iter().all(|it| it[0].corners.iter().any(|&it| is_at(it, point)))
        };
        let middle = first.corners.into_iter().find(is_common)?;
        let places: BTreeSet<_> =
            strip.iter().map(|it| bearing(middle, mean(&it[0].corners))).collect();
        (is_glued && places.len() == 6).then_some(Self { strip, folds, middle })
    }

    /// The triangles of the face on top or underneath, clockwise from the marked one. A face that is
    /// hidden lies on itself, half up and half down.
    fn face(&self, is_up: bool) -> Option<Vec<&Print>> {
        let prints = |face: u8| {
            self.strip.as_flattened().iter().filter(move |it| it.face == face.to_string())
        };
        let mut face: Vec<_> =
            (1..=6).map(prints).find(|it| it.clone().all(|it| it.is_up == is_up))?.collect();
        let [first] = Vec::from_iter(face.iter().filter(|it| it.has_disc).map(|it| self.place(it)))
            .try_into()
            .unwrap();
        face.sort_by_key(|it| (self.place(it) - first).rem_euclid(360));
        face.windows(2)
            .all(|it| (self.place(it[1]) - self.place(it[0])).rem_euclid(360) == 60)
            .then_some(face)
    }

    fn place(&self, print: &Print) -> i32 {
        bearing(self.middle, mean(&print.corners))
    }

    fn number(&self, is_up: bool) -> Option<&str> {
        Some(&self.face(is_up)?[0].face)
    }

    /// How far each visible letter leans from standing with its feet to the middle.
    fn tilts(&self) -> Vec<i32> {
        let tilt = |it: &Print| (bearing(it.axis[0], it.axis[1]) - self.place(it)).rem_euclid(360);
        self.face(true).unwrap().into_iter().map(tilt).collect()
    }

    /// Closes the creases that end at a diamond, or the other three, and opens whatever will open.
    /// After ridges the old top is underneath, and after valleys the old underside is on top.
    fn pinch(&self, flat: &[[Print; 2]], at_diamonds: bool, is_ridge: bool) -> Option<Self> {
        let is_marked = |k: usize| {
            let outer =
                hinge(&self.strip, k).into_iter().find(|&it| !is_at(it, self.middle)).unwrap();
            self.face(true).unwrap().iter().any(|it| distance(it.diamond.unwrap(), outer) < 5.0)
        };
        let open = (0..18).filter(|k| !self.folds.contains(k));
        let closed: Vec<_> = open
            .enumerate()
            .filter(|&(at, _)| (at % 2 == 0) == (is_marked(self.first_open()) == at_diamonds))
            .map(|(_, k)| k)
            .collect();
        let tries = (0..6).filter(|&k| self.can_open(k)).flat_map(|k| [(k, false), (k, true)]);
        let results = tries.filter_map(|(opened, is_turned_over)| {
            let folds = self.folds.iter().chain(&closed).copied().filter(|k| k % 6 != opened);
            Self::fold(flat, folds.collect(), is_turned_over)
        });
        let mut results = results.filter(|it| {
            it.number(!is_ridge) == self.number(is_ridge) && it.number(is_ridge).is_some()
        });
        results.next().inspect(|_| assert!(results.next().is_none()))
    }

    /// Paper cannot pass through itself, so a stack of triangles opens only at its latest fold.
    fn can_open(&self, k: usize) -> bool {
        let age = |k: usize| self.folds.iter().position(|&it| it == k % 18);
        let stack = |step: usize| (0..).map_while(move |n| age(k + n * step));
        age(k).is_some() && stack(1).chain(stack(17)).max() == age(k)
    }

    fn first_open(&self) -> usize {
        (0..).find(|k| !self.folds.contains(k)).unwrap()
    }

    fn flex(&self, flat: &[[Print; 2]], step: char) -> Self {
        let is_ridge = "UL".contains(step);
        if self.tilts() == [0; 6] {
            return self.pinch(flat, "UR".contains(step), is_ridge).unwrap();
        }
        let either = [true, false].into_iter().filter_map(|set| self.pinch(flat, set, is_ridge));
        Vec::from_iter(either).try_into().ok().map(|[only]: [Self; 1]| only).unwrap()
    }
}

/// The strip, and the flexagon with face 1 on top.
fn made(source: &str) -> (Vec<[Print; 2]>, Hexagon) {
    let (flat, folds) =
        cut_out(&Sandbox::new().pipe("compile - --from flex --emit strip", source).text());
    assert_eq!((flat.len(), folds.len()), (19, 11));
    // The last fold is the one that brings the glue together.
    let flaps = (0..18).filter(|k| !folds.contains(k)).flat_map(|k| [(k, false), (k, true)]);
    let hexagons =
        flaps.filter_map(|(k, over)| Hexagon::fold(&flat, [&folds[..], &[k]].concat(), over));
    let [hexagon] =
        Vec::from_iter(hexagons.filter(|it| it.number(true) == Some("1"))).try_into().ok().unwrap();
    assert_eq!(hexagon.number(false), Some("2"));
    (flat, hexagon)
}

#[test]
fn every_move_of_the_paper_shows_what_run_prints_in_order_and_upright() {
    let places = ["", "U", "UU", "R", "RU", "RUU", "L", "LU", "LUU"];
    let steps = |place: &str| if place.contains('U') { "UD" } else { "UDLR" };
    let ways: Vec<_> = places
        .iter()
        .flat_map(|place| steps(place).chars().map(move |step| format!("{place}{step}")))
        .collect();
    let source: String = ways.iter().map(|way| format!("{TEXTS} {way}\n")).collect();
    let printed = Sandbox::new().pipe("run - --from flex", &*source).text();
    assert_eq!(printed.lines().count(), 24);

    let (flat, _) = made(&source);
    for (way, expected) in ways.iter().zip(printed.lines()) {
        let hexagon = way.chars().fold(made(TEXTS).1, |it, step| it.flex(&flat, step));
        assert_eq!(
            String::from_iter(hexagon.face(true).unwrap().iter().map(|it| &*it.letter)),
            expected,
            "{way}"
        );
        let offset = (way.matches('U').count() + 2 * way.matches('D').count()) % 3;
        let is_leaning = hexagon.tilts().iter().all(|tilt| [120, 240].contains(tilt));
        assert!(
            if offset < 2 { hexagon.tilts() == [0; 6] } else { is_leaning },
            "{way} {:?}",
            hexagon.tilts()
        );
    }
}

#[test]
fn six_words_read_round_their_faces() {
    let words = ["HAPPY!", "BIRTHDAY", "to-you", "wonderful", "dearest", "MARIA-LUISA"];
    let source = format!("faces {}", words.map(|word| format!("\"{word}\"")).join(" "));
    for (way, word) in ["", "R", "L", "LU", "RU", "U"].into_iter().zip(words) {
        let (flat, start) = made(&source);
        let hexagon = way.chars().fold(start, |it, step| it.flex(&flat, step));
        assert_eq!(
            String::from_iter(hexagon.face(true).unwrap().iter().map(|it| &*it.letter)),
            word
        );
        assert_eq!(hexagon.tilts(), [0; 6]);
    }
}

#[test]
fn the_picture_turns_each_letter_as_the_paper_does() {
    let mut expected = Vec::new();
    for way in ["", "U", "UU", "R", "RU", "RUU", "L", "LU", "LUU"] {
        let (flat, start) = made(TEXTS);
        let hexagon = way.chars().fold(start, |it, step| it.flex(&flat, step));
        let letters =
            hexagon.face(true).unwrap().into_iter().zip(hexagon.tilts()).zip((0..).step_by(60));
        expected
            .extend(letters.map(|((it, tilt), place)| (it.letter.clone(), (place + tilt) % 360)));
    }
    let svg = Sandbox::new().pipe("compile - --from flex --emit svg", TEXTS).text();
    let page = Document::parse(&svg).unwrap();
    let (_, [_, top], _) = texts(&page).find(|(text, ..)| text.contains("folded")).unwrap();
    let letters = texts(&page)
        .filter(|(text, [_, y], _)| *y > top && text.len() == 1 && text.parse::<u8>().is_err());
    let mut found: Vec<_> =
        letters.map(|(text, _, angle)| (text.to_owned(), (angle as i32).rem_euclid(360))).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}
