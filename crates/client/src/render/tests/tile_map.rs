//! Maps and sprite sheets, pixel for pixel.

use super::TestWindow;
use glam::{Vec2, vec2};
use resvg::tiny_skia::{IntSize, Pixmap};
use wingmate_content::{Pack, builtin_game};
use wingmate_view::paint::{Area, Backend, Colour, Painter, WorkLimit};
use wingmate_view::scene::{Height, TileMap};

const ZOOM: f32 = 3.0;
/// Three tiles, each two pixels square. A pixel's red is the code of its letter.
const SHEET: [&str; 2] = ["abefij", "cdghkl"];

fn pack(body: &str) -> Pack {
    let pixels = SHEET.concat().bytes().flat_map(|letter| [letter, 0, 0, 255]).collect();
    let sheet = Pixmap::from_vec(pixels, IntSize::from_wh(6, 2).unwrap()).unwrap();
    let map = format!(
        "<map width='4' height='1' tilewidth='2' tileheight='2' backgroundcolor='#2e0000'>
         <tileset firstgid='1' tilewidth='2' tileheight='2'><image source='art/sheet.png'/>
         <tile id='2'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='50'/>
         </animation></tile></tileset>{body}</map>"
    );
    let mut files = builtin_game("barrage").unwrap();
    files.set("art/sheet.png", sheet.encode_png().unwrap()).unwrap();
    files.set("test.tmx", map).unwrap();
    files.set("test.toml", "actors.actor = {}").unwrap();
    Pack::compile(files).unwrap()
}

fn layer(attributes: &str, properties: &str, gids: [u32; 4]) -> String {
    let cells = gids.map(|gid| gid.to_string()).join(",");
    format!(
        "<layer width='4' height='1' {attributes}><properties>{properties}</properties>
         <data encoding='csv'>{cells}</data></layer>"
    )
}

/// The letters in a field of 8 by 2, each of which must be a block of one colour.
fn seen(window: &mut TestWindow, draw: impl FnOnce(&mut Painter, Area)) -> String {
    let field = Area { corner: vec2(10.0, 10.0), size: vec2(8.0, 2.0) * ZOOM };
    let picture = window.picture(|painter| painter.clipped(field, |painter| draw(painter, field)));
    let reds: Vec<u8> = picture.patch(field.corner, [24, 6]).iter().map(|pixel| pixel[0]).collect();
    for (index, &red) in reds.iter().enumerate() {
        assert_eq!(red, reds[index / 72 * 72 + index % 24 / 3 * 3], "pixel {index} is smudged");
    }
    let letter = |&red: &u8| if red.is_ascii_graphic() { char::from(red) } else { '_' };
    [0, 72].map(|row| reds[row..][..24].iter().step_by(3).map(letter).collect::<String>()).join(" ")
}

#[test]
fn maps_and_sprite_sheets_are_drawn_pixel_for_pixel() {
    TestWindow::open(Backend::Software, [240, 240], check_maps_and_sheets);
}

fn check_maps_and_sheets(window: &mut TestWindow) {
    let mut shown = |body: &str, left: f32, ticks: f32, height: Height| {
        seen(window, |painter, field| {
            let tile_map = TileMap::new(painter, pack(body).art.map("TEST.tmx").unwrap(), ZOOM);
            tile_map.draw(painter, field, vec2(left, 0.0), ZOOM, ticks, height);
        })
    };

    let flipped = |flips: [u32; 4]| layer("", "", flips.map(|flip| flip << 29 | 1));
    assert_eq!(shown(&flipped([0, 4, 2, 6]), 0.0, 0.0, Height::Below), "abbacddc cddcabba");
    assert_eq!(shown(&flipped([1, 5, 3, 7]), 0.0, 0.0, Height::Below), "accabddb bddbacca");

    let animated = layer("", "", [0, 3, 0, 0]);
    assert_eq!(shown(&animated, 1.0, 5.0, Height::Below), ".ab..... .cd.....");
    assert_eq!(shown(&animated, 1.0, 16.0, Height::Below), ".ef..... .gh.....");

    let distant = layer("parallaxx='0.5'", "", [1, 0, 0, 0]);
    assert_eq!(shown(&distant, -4.0, 0.0, Height::Below), "....ab.. ....cd..");
    assert_eq!(shown(&distant, 0.0, 0.0, Height::Below), "..ab.... ..cd....");

    let roof = layer("", "<property name='Above' type='bool' value='true'/>", [2, 0, 0, 0]);
    assert_eq!(shown(&roof, 0.0, 0.0, Height::Below), "........ ........");
    assert_eq!(shown(&roof, 0.0, 0.0, Height::Above), "ef______ gh______");

    let objects = "<objectgroup><object gid='1' x='1' y='2'/><object gid='2' x='4' rotation='90'/>
                   <object gid='1' x='6' y='2' type='actor'/></objectgroup>";
    assert_eq!(shown(objects, 0.0, 0.0, Height::Below), ".ab.ge.. .cd.hf..");

    window.painter.renew_textures(); // As after a reset of the graphics device.
    let pack = pack("");
    let frames = seen(window, |painter, field| {
        let image = &pack.art.look("sheet").unwrap().image;
        let size = vec2(6.0, 2.0) * ZOOM;
        let sheet = painter.image(image, size, 6, Colour::WHITE, WorkLimit::FULL).0.unwrap();
        for (place, [from, to]) in [[2.0, 3.0], [1.0, 2.0], [1.0, 0.0]].into_iter().enumerate() {
            let frame = sheet.part(vec2(from / 3.0, 0.0), vec2(to / 3.0, 1.0));
            let centre = field.at(0.125 + 0.25 * place as f32, 0.5) + 0.4;
            painter.sprite(frame, centre, Vec2::splat(2.0 * ZOOM), Colour::WHITE);
        }
    });
    assert_eq!(frames, "ijefba__ klghdc__");
}
