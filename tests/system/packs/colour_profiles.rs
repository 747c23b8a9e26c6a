//! A PNG's colour profile is compressed, so a small file can hold a huge one. None is ever used.

use base64::prelude::{BASE64_STANDARD, Engine};
use wingmate_content::art::{Drawing, Raster};

const PROFILE_BYTES: usize = 48 << 20;

fn red_dot(profile: Option<Vec<u8>>) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), png::Info::with_size(1, 1));
    (info.color_type, info.icc_profile) = (png::ColorType::Rgb, profile.map(Into::into));
    let writer = png::Encoder::with_info(&mut file, info).unwrap().write_header();
    writer.unwrap().write_image_data(&[255, 0, 0]).unwrap();
    file
}

#[test]
fn a_look_is_measured_and_decoded_without_inflating_a_huge_one() {
    let (file, mut raster) = (red_dot(Some(vec![0; PROFILE_BYTES])), None);
    let reading = allocation_counter::measure(|| raster = Raster::read(&file).ok()).bytes_max;
    let decode = || assert_eq!(raster.unwrap().pixels().unwrap().as_raw(), &[255, 0, 0, 255]);
    let decoding = allocation_counter::measure(decode).bytes_max;
    assert!(reading < 1 << 20 && decoding < 16 << 20, "{reading} and {decoding} bytes");
}

#[test]
fn a_picture_inside_an_svg_reaches_the_renderer_without_one() {
    let file = BASE64_STANDARD.encode(red_dot(Some(vec![0; PROFILE_BYTES])));
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg'><image href='data:;base64,{file}'/></svg>"
    );
    let tree = Drawing::resolve(&svg, [0; 3]).unwrap().tree;
    let mut node = &tree.root().children()[0];
    while let usvg::Node::Group(group) = node {
        node = &group.children()[0];
    }
    let usvg::Node::Image(image) = node else { panic!("{node:?}") };
    assert!(matches!(image.kind(), usvg::ImageKind::PNG(file) if **file == red_dot(None)));
}
