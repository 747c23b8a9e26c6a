use crate::{Pack, PackFiles};

const FLOOR: &str = "shape = 'surface', look = 'red', profile = [[-500, 0], [500, 0]]";

/// Its stage's backdrop is `bay`, and it has the pictures `red` and `spare`.
fn files(others: &[(&str, &str)]) -> PackFiles {
    let manifest = "format = 2\nname = 'test'\nplay = 'test'
        stages.test = { backdrop = 'bay', steps = [{ wait = 60 }] }";
    let red = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 10'/>";
    let usual = [("pack.toml", manifest), ("art/red.svg", red), ("art/spare.svg", red)];
    let mut files = PackFiles::default();
    usual.iter().chain(others).for_each(|&(path, text)| files.set(path, text).unwrap());
    files
}

fn problems(others: &[(&str, &str)]) -> Vec<String> {
    let problems = Pack::compile(files(others)).unwrap_err().0;
    let errors = problems.iter().map(ToString::to_string);
    errors.filter(|it| it.starts_with("art/")).collect()
}

#[test]
fn a_backdrop_may_name_a_scene_whose_files_then_go_with_the_game() {
    let scene = format!("scenes.Bay.layers = 'floor'\nlayers.floor = {{ {FLOOR} }}");
    let pack = Pack::compile_used(files(&[("art/scenes/bay.toml", &scene)])).unwrap();
    assert!(pack.warnings.is_empty(), "{:?}", pack.warnings);
    let has = |path| pack.files.get(path).is_some();
    assert!(has("art/scenes/bay.toml") && has("art/red.svg") && !has("art/spare.svg"));
}

#[test]
fn each_mistake_in_a_scene_is_reported_once_with_its_mend() {
    let layer = |keys: &str| format!("layers = [{{ {keys} }}]");
    let floor = layer(FLOOR);
    let cases = [
        ("layers = ['flor']".into(), "no layer called `flor`\n  mend: write `floor`"),
        (layer("shape = 'sprit', size = 3"), "write `sprite`"),
        (layer("shape = 'flat', look = 'redd'"), "no picture for the look `redd`"),
        (layer("shape = 'flat', look = []"), "`look` has too few items"),
        (layer("shape = 'flat', look = 'red', at = [1, 2]"), "write `[x, y, z]`"),
        (layer("shape = 'flat', look = 'red', relief = 2"), "`relief` is not a key"),
        (layer("shape = 'flat', look = 'film'"), "`film` has several frames"),
        (layer("shape = 'solid', look = 'red', outline = 'bal'"), "write `ball`"),
        (layer("shape = 'surface', look = 'red', profile = [[0, 0]]"), "list at least 2"),
        (layer(&format!("{FLOOR}, tile = 10")), "40100 are in its layer 1"),
        (layer("shape = 'flat', look = 'red', every = 0.1"), "raise `tile` or `every`"),
        (layer(&format!("{FLOOR}, pulse = {{ by = 1, every = 5 }}")), "from 60 to"),
        (format!("{floor}\nlightning = {{ color = '#ffffff', every = 9 }}"), "from 120 to"),
        (format!("{floor}\nfog = {{ from = 900, to = 800 }}"), "make `from` less than `to`"),
    ];
    for (scene, expected) in cases {
        let text = format!("layers.floor = {{ {FLOOR} }}\n[scenes.bay]\n{scene}");
        let looks = "looks.film = { image = 'red', frames = 2 }";
        let found = problems(&[("art/scenes.toml", &text), ("art/looks.toml", looks)]);
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{scene}: {found:?}");
    }
}

#[test]
fn two_files_cannot_have_scenes_of_one_name() {
    let scene = "scenes.bay.layers = []";
    let found = problems(&[("art/scenes/a.toml", scene), ("art/scenes/b.toml", scene)]);
    assert!(found[0].starts_with("art/scenes/b.toml:1: there are two scenes called `bay`"));
}

#[test]
fn the_pictures_of_all_scenes_have_a_bound() {
    let lines = |line: &dyn Fn(u32) -> String| (0..20).map(line).collect::<Vec<_>>().join("\n");
    let looks = lines(&|n| format!("looks.l{n} = {{ image = 'red', scale = 64 }}"));
    let layers = lines(&|n| format!("layers.l{n} = {{ shape = 'flat', look = 'l{n}' }}"));
    let found = problems(&[("art/scenes.toml", &layers), ("art/looks.toml", &looks)]);
    assert!(found[0].contains("the scenes' pictures have over 8388608 pixels"), "{found:?}");
}
