//! A picture is bounded by what it costs, whatever it is made of.

use crate::support::*;
use wingmate_content::art::{Drawing, MAX_DRAWING_WORK, Work};
use wingmate_content::{Pack, Problems};

const SIDE: u32 = 2000;
const SQUARE: &str = "<rect width='2000' height='2000'/>";

#[derive(Debug, PartialEq)]
enum Drawn {
    Whole,
    /// With this many pixels across.
    Coarsely(u32),
    /// It is resolved, and no size will do.
    Never,
    /// It is never given to usvg.
    Unresolved,
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {SIDE} {SIDE}'>{body}</svg>")
}

fn manifest() -> String {
    format!("{HEAD}stages.test.steps = []")
}

fn drawn(body: &str) -> Drawn {
    let pack = Pack::compile(files(&[("pack.toml", &manifest()), ("art/ship.svg", &svg(body))]));
    let Pack { art, rules, warnings, .. } = pack.unwrap();
    if !warnings.is_empty() {
        assert_has(
            &Problems(warnings).to_string(),
            "art/ship.svg:1: warning: the picture is too complex",
        );
        return Drawn::Unresolved;
    }
    match art.try_drawing(&rules) {
        (_, warnings) if !warnings.is_empty() => Drawn::Never,
        (coarse, _) => {
            coarse.first().map_or(Drawn::Whole, |&(_, [width, _])| Drawn::Coarsely(width))
        }
    }
}

fn nested(open: &str, depth: usize, inside: &str) -> String {
    format!("{}{inside}{}", open.repeat(depth), "</g>".repeat(depth))
}

fn filtered(region: &str, steps: &str) -> String {
    format!("<filter id='f' {region}>{steps}</filter><g filter='url(#f)'>{SQUARE}</g>")
}

/// So many links, in which `THIS` and `NEXT` are ids. The first is `n0`.
fn chain(count: usize, link: &str) -> String {
    let numbered =
        |n| link.replace("THIS", &format!("n{n}")).replace("NEXT", &format!("n{}", n + 1));
    (0..count).map(numbered).collect()
}

/// Points that are joined by lines which cross one another.
fn scribble(points: u32) -> String {
    (0..points).map(|n| format!("{} {} ", n * 37 % 97, n % 2 * 9)).collect()
}

#[test]
fn what_editors_write_is_drawn_whole() {
    let dot = "<circle cx='99' cy='99' r='90' class='a'/>";
    for body in [
        format!("<style>.a, g > .b {{ fill: #f80; stroke: blue }}</style>{dot}"),
        format!("<switch><a href='https://example.com'>{dot}</a></switch>"),
        format!("<symbol id='s'>{dot}</symbol>{}", "<use href='#s'/>".repeat(200)),
        format!(
            "<g fill='url(#p)'><pattern id='p' width='.1' height='.1'>{dot}</pattern>{dot}</g>"
        ),
        format!(
            "<marker id='m'>{dot}</marker><path d='M0 0H99V99A9 9 0 1 1 0 9' marker-mid='url(#m)'/>"
        ),
        "<rect width='900' height='900' rx='5%' stroke='red' stroke-dasharray='8 4'/>".into(),
        format!(
            "<filter id='f'><feMorphology radius='2'/><feTurbulence/></filter><g filter='url(#f)'>{dot}</g>"
        ),
        "<circle r='9'/>".repeat(3900),
    ] {
        assert_eq!(drawn(&body), Drawn::Whole, "{body:.200}");
    }
}

#[test]
fn many_passes_over_a_large_area_get_fewer_pixels() {
    let stops: String = (0..999).map(|n| format!("<stop offset='.{n:03}'/>")).collect();
    let results: String = (0..40).map(|n| format!("<feFlood result='r{n}'/>")).collect();
    let merged: String = (0..40).map(|n| format!("<feMergeNode in='r{n}'/>")).collect();
    let masks = chain(20, &format!("<mask id='THIS'><g mask='url(#NEXT)'>{SQUARE}</g></mask>"));
    let clips =
        chain(40, &format!("<clipPath id='THIS' clip-path='url(#NEXT)'>{SQUARE}</clipPath>"));
    let tile = "<pattern id='p' patternUnits='userSpaceOnUse' width='30000' height='30000'>";
    for body in [
        SQUARE.repeat(1000),
        nested("<g opacity='.5'>", 40, SQUARE),
        nested("<g filter='blur(1)'>", 20, SQUARE),
        format!("<g filter='{}'>{SQUARE}</g>", "blur(5) ".repeat(30)),
        filtered("x='-9' y='-9' width='20' height='20'", "<feGaussianBlur stdDeviation='5'/>"),
        filtered("", &"<feMorphology radius='50'/>".repeat(100)),
        filtered("", &"<feTurbulence numOctaves='999'/>".repeat(4)),
        filtered(
            "",
            &format!("<feConvolveMatrix order='60' kernelMatrix='{}'/>", "1 ".repeat(3600)),
        ),
        filtered("", &format!("{results}<feMerge>{merged}</feMerge>")),
        format!(
            "<defs><g id='i'>{}</g></defs>{}",
            SQUARE.repeat(999),
            filtered("", "<feImage href='#i'/>")
        ),
        format!("{masks}<g mask='url(#n0)'>{SQUARE}</g>"),
        format!("{clips}<g clip-path='url(#n0)'>{SQUARE}</g>"),
        format!("<linearGradient id='g'>{stops}</linearGradient><g fill='url(#g)'>{SQUARE}</g>"),
        format!("{tile}{SQUARE}</pattern><g fill='url(#p)'>{SQUARE}</g>"),
        "<path d='M0 0 2000 2000' stroke='red' stroke-width='2000' stroke-dasharray='.15'/>".into(),
    ] {
        let drawn = drawn(&body);
        assert!(
            matches!(drawn, Drawn::Coarsely(side) if side < SIDE * 3 / 4),
            "{drawn:?}: {body:.200}"
        );
    }
}

#[test]
fn a_smaller_allowance_gets_a_smaller_picture_within_it() {
    let drawing = Drawing::resolve(&svg(&nested("<g opacity='.5'>", 40, SQUARE)), [0; 3]).unwrap();
    let sides = [1, 10, 100].map(|divisor: Work| {
        let limit = MAX_DRAWING_WORK / divisor;
        let fit = drawing.fit([SIDE; 2], limit, limit);
        assert!(fit.work <= limit && limit < fit.full_work, "{fit:?}");
        fit.size.unwrap()[0]
    });
    assert!(sides[0] > sides[1] && sides[1] > sides[2] && sides[2] > 50, "{sides:?}");
}

#[test]
fn what_no_size_makes_cheap_is_never_drawn() {
    for body in [
        "<path d='M0 0H2000' stroke='red' stroke-dasharray='.002'/>".repeat(50),
        format!("<path transform='scale(20 200)' d='M{}'/>", scribble(45_000)),
        "<g opacity='.5'><path d='M0 0C9e9 0 0 9e9 9 9' stroke='red' stroke-width='9'/></g>".into(),
        "<rect width='3e38' height='3e38' filter='blur(1)'/>".into(),
    ] {
        assert_eq!(drawn(&body), Drawn::Never, "{body:.200}");
    }
}

#[test]
fn what_multiplies_while_it_is_resolved_is_never_resolved() {
    let (path, four) = (format!("<path d='M{}'/>", scribble(50)), SQUARE.repeat(4));
    let markers = chain(5, &format!("<marker id='THIS'>{path}</marker>"));
    let marked_by_css = chain(5, "#THIS path { marker-mid: url(#NEXT) }");
    let stops = "<stop/>".repeat(1900);
    let attributes: String = (0..40_000).map(|n| format!("a{n}='' ")).collect();
    for body in [
        "<g id='a'><use href='#a'/></g>".into(),
        chain(30, "<g id='THIS'><use href='#NEXT'/><use href='#NEXT'/></g>"),
        chain(200, "<use id='THIS' href='#NEXT'/>"),
        chain(12, &format!("<pattern id='THIS'><g fill='url(#NEXT)'>{four}</g></pattern>")),
        chain(12, &format!("<g fill='url(#NEXT)'><pattern id='THIS'>{four}</pattern></g>")),
        chain(5, &format!("<marker id='THIS' style='marker: url(\"#NEXT\")'>{path}</marker>")),
        format!("<style>{marked_by_css}</style>{markers}"),
        chain(
            20,
            &format!(
                "<mask id='THIS'><g mask='url(#NEXT)'>{}</g></mask>",
                "<g mask='inherit'/>".repeat(3)
            ),
        ),
        format!(
            "<linearGradient id='g'>{stops}</linearGradient><g fill='url(#g)'>{}</g>",
            SQUARE.repeat(1900)
        ),
        format!("<g stroke-dasharray='{}'>{}</g>", "1 ".repeat(50_000), SQUARE.repeat(3000)),
        format!("<style>x {}{{ fill: red }}</style>{}", "g ".repeat(20), nested("<g>", 44, SQUARE)),
        format!("<style>{}a {{ {} }}</style>", "a,".repeat(9000), "x:1;".repeat(9000)),
        format!("<g style='{}'/>", "x:1;".repeat(50_000)),
        format!("<g filter='{}'>{SQUARE}</g>", "blur() ".repeat(60_000)),
        format!("<g {attributes}/>"),
        "<path d='M0 0A1e99 1e99 0 1 1 1 1'/>".into(),
        "<circle r='1e37'/>".into(),
    ] {
        assert_eq!(drawn(&body), Drawn::Unresolved, "{body:.200}");
    }
}

#[test]
fn many_pictures_that_are_each_within_the_bound_share_one_total() {
    let links = chain(4, &format!("<g id='THIS'>{}</g>", "<use href='#NEXT'/>".repeat(9)));
    let picture = svg(&format!("{links}<circle id='n4' r='1'/>")).replace("2000 2000", "20 20");
    let mut files = files(&[("pack.toml", &manifest())]);
    (0..100).for_each(|n| files.set(&format!("art/{n:02}.svg"), &*picture).unwrap());
    let warnings = Problems(Pack::compile(files).unwrap().warnings).to_string();
    assert_has(&warnings, "art/99.svg:1: warning: the pack's pictures together are too complex");
    assert!(!warnings.contains("art/10.svg"), "{warnings}");
}

#[test]
fn check_names_costly_pictures_and_their_game_still_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("game/pack.toml", manifest());
    sandbox.write("game/art/ship.svg", svg(&nested("<g opacity='.5'>", 40, SQUARE)));
    let said = sandbox.run("wingmate-pack check game").exits(0).stdout;
    assert_has(&said, "art/ship.svg is slow to draw, so it gets only");

    sandbox.write("game/art/ship.svg", svg("<rect width='3e38' height='3e38' filter='blur(1)'/>"));
    let checked = sandbox.run("wingmate-pack check game").exits(2);
    assert_has(&checked.stdout, "art/ship.svg:1: warning: the picture can't be drawn at any size");
    let played = sandbox.run("wingmate play game --ticks 2 --screenshot game.png").exits(0);
    assert_has(&played.stderr, "the look `ship` can't be drawn");
}

#[test]
fn text_and_embedded_pictures_are_paid_for_each_time_that_they_are_used() {
    let copies =
        |what: &str, count| format!("<defs>{what}</defs>{}", "<use href='#a'/>".repeat(count));
    let text = format!("<text id='a' y='20'>{}</text>", "word ".repeat(40));
    assert_eq!(
        [2, 400].map(|count| drawn(&copies(&text, count))),
        [Drawn::Whole, Drawn::Unresolved]
    );

    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(2000, 2000).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let png = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, png.get_ref());
    let picture =
        format!("<image id='a' width='9' height='9' href='data:image/png;base64,{png}'/>");
    assert_eq!([2, 40].map(|count| drawn(&copies(&picture, count))), [Drawn::Whole, Drawn::Never]);
}

#[test]
fn a_traced_picture_of_several_megabytes_is_drawn_whole() {
    let speck = |at: usize| {
        let curves =
            "c.125-.375 .625-.875 1.125-.375s.375 .875-.125 1.125s-.875-.125-1-.75".repeat(4);
        format!("<path fill='#{:06x}' d='M{} {}{curves}z'/>", at * 37, at % 100, at / 100)
    };
    let body: String = (0..12_000).map(speck).collect();
    assert_eq!((body.len() >> 20, drawn(&body)), (3, Drawn::Whole));
}

#[test]
fn old_clip_art_with_no_namespace_and_a_huge_size_is_a_look() {
    let old = "<svg width='10000' height='16000'><rect width='9000' height='9000'/></svg>";
    let pack = Pack::compile(files(&[("pack.toml", &manifest()), ("art/ship.svg", old)])).unwrap();
    assert_eq!(pack.art.look("ship").unwrap().image.size, [10_000, 16_000]);
    assert_eq!(pack.art.try_drawing(&pack.rules), Default::default());
}

/// An element that shows an SVG of `body`.
fn inner(body: &str) -> String {
    let file = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, svg(body));
    format!("<image width='{SIDE}' height='{SIDE}' href='data:image/svg+xml;base64,{file}'/>")
}

fn left_out(body: &str) -> usize {
    Drawing::resolve(&svg(body), [0; 3]).unwrap().left_out.len()
}

#[test]
fn an_svg_inside_an_svg_is_held_to_the_bound_on_resolving() {
    let costly =
        format!("<g stroke-dasharray='{}'>{}</g>", "1 ".repeat(50_000), SQUARE.repeat(3000));
    assert_eq!([SQUARE, &costly].map(|body| left_out(&inner(body))), [0, 1]);
}

#[test]
fn the_svgs_inside_one_svg_share_that_bound() {
    let links = chain(4, &format!("<g id='THIS'>{}</g>", "<use href='#NEXT'/>".repeat(9)));
    let one = inner(&format!("{links}<circle id='n4' r='1'/>"));
    assert!((1..30).contains(&left_out(&one.repeat(30))));
}

#[test]
fn an_svg_inside_an_svg_is_paid_for_when_it_is_drawn() {
    assert_eq!(drawn(&inner(SQUARE)), Drawn::Whole);
    assert!(matches!(drawn(&inner(&SQUARE.repeat(1000))), Drawn::Coarsely(_)));
}

#[test]
fn an_svg_that_is_two_deep_is_never_resolved() {
    assert_eq!(left_out(&inner(&inner(SQUARE))), 1);
}
