//! A crate's top-level modules depend on one another one way only.

use crate::support::repository;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use walkdir::WalkDir;

/// Folders under `crates/`.
const CRATES: &[&str] = &[
    "sim",
    "bot",
    "view",
    "boards",
    "cli",
    "determinism",
    "keys",
    "protocol",
    "replay",
    "room",
    "server",
    "store",
    "content",
    "client",
    "web",
    "net",
];

#[test]
fn no_modules_depend_on_each_other_in_a_circle() {
    for name in CRATES {
        let root = repository().join("crates").join(name).join("src");
        let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let files = paths.filter(|path| path.extension() == Some("rs".as_ref())).map(|path| {
            let inner = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            (inner, fs::read_to_string(&path).unwrap())
        });
        let graph = dependencies(files);
        assert!(!graph.is_empty(), "{name} has no modules that use others");
        assert_eq!(circle(&graph), [""; 0], "in {name}");
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circle_with = |path: &str, low: &str| {
        let files = [
            ("lib.rs", "pub use high::{Top, Other as Alias};"),
            ("high.rs", "use crate::low::Bottom; pub struct Top;"),
            (path, low),
        ];
        circle(&dependencies(files.map(|(path, text)| (path.into(), text.into()))))
    };
    for (path, low) in [
        ("low.rs", "use crate::high::Top;"),
        ("low.rs", "use crate::{other::{a, b}, Alias};"),
        ("low/mod.rs", "fn f() { super::high::g() }"),
        ("low/inner.rs", "use super::super::Top;"),
        ("low.rs", "mod inner { use super::super::Top; }"),
    ] {
        assert_eq!(circle_with(path, low).len(), 2, "{low}");
    }
    for (path, low) in [
        ("low.rs", "/// See [`crate::Top`].\nfn f() {}"),
        ("low.rs", "#[cfg(test)] mod tests { use crate::Top; }"),
        ("low/inner.rs", "use super::high;"),
    ] {
        assert_eq!(circle_with(path, low), [""; 0], "{low}");
    }
    let adds_methods =
        [("low.rs", "struct Bottom;"), ("high.rs", "use crate::low::Bottom; impl Bottom {}")];
    let graph = dependencies(adds_methods.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(circle(&graph), ["high uses low in high.rs", "low uses high in high.rs"]);
}

/// For each module, those that it uses, and a file that shows it.
type Graph = BTreeMap<String, BTreeMap<String, String>>;

/// What one file says of its crate.
#[derive(Default)]
struct Mentions {
    /// The first names of paths from the crate's root.
    paths: BTreeSet<String>,
    types: BTreeSet<String>,
    /// The types that it gives methods of their own.
    extended: BTreeSet<String>,
}

/// Tests are left out: they may use anything.
fn dependencies(files: impl IntoIterator<Item = (String, String)>) -> Graph {
    let (mut mentioned, mut homes) = (Vec::new(), BTreeMap::new());
    for (path, text) in files.into_iter().filter(|(path, _)| !path.ends_with("tests.rs")) {
        let tokens: TokenStream = text.parse().unwrap();
        let parts: Vec<&str> =
            path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
        if path == "lib.rs" {
            homes.extend(imports(tokens));
            continue;
        }
        let mut mentions = Mentions::default();
        mentions.scan(tokens, parts.len());
        mentioned.push((parts[0].to_owned(), path, mentions));
    }
    let owners =
        |name| mentioned.iter().filter(move |file| file.2.types.contains(name)).map(|file| &file.0);
    let mut graph = Graph::new();
    for (module, path, mentions) in &mentioned {
        let used = mentions.paths.iter().map(|name| (module, homes.get(name).unwrap_or(name)));
        // Methods that are added from outside become part of the type, so its module depends on them.
        let foreign =
            mentions.extended.iter().filter(|&name| owners(name).all(|owner| owner != module));
        let extended = foreign.flat_map(owners).map(|owner| (owner, module));
        for (from, to) in used.chain(extended).filter(|(from, to)| from != to) {
            graph.entry(from.clone()).or_default().insert(to.clone(), path.clone());
        }
    }
    graph
}

/// Each name in a `use` of the crate's root, and the module that it comes from.
fn imports(tokens: TokenStream) -> Vec<(String, String)> {
    let words: Vec<String> = tokens.into_iter().map(|token| token.to_string()).collect();
    let statements = words.split(|word| word == ";");
    let uses = statements.filter_map(|words| words.split(|word| word == "use").nth(1));
    let each = uses.flat_map(|path| {
        let names = path[1..]
            .iter()
            .flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && c != '_'));
        names.map(|name| (name.to_owned(), path[0].clone()))
    });
    each.collect()
}

impl Mentions {
    /// `depth` is how many `super`s lead from here to the root.
    fn scan(&mut self, tokens: TokenStream, depth: usize) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let words: Vec<String> = tokens.iter().map(word).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut is_test = false;
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = words.split_at(at);
            if is_test || rest[0] == "[cfg(test)]" {
                is_test = !matches!(rest[0], ";" | "{");
                continue;
            }
            let supers = rest.chunks(3).take_while(|step| *step == ["super", ":", ":"]).count();
            match (token, rest) {
                (TokenTree::Group(group), _) => {
                    let is_module = matches!(before, [.., "mod", _]);
                    self.scan(group.stream(), depth + usize::from(is_module));
                }
                (_, ["crate", ":", ":", ..]) => self.note_path(&tokens[at + 3]),
                _ if supers == depth => self.note_path(&tokens[at + 3 * supers]),
                (_, ["struct" | "enum", name, ..]) => _ = self.types.insert((*name).into()),
                (_, ["impl", ..]) if matches!(before.last(), None | Some(&(";" | "{" | "["))) => {
                    let head: Vec<_> = rest[1..].iter().take_while(|word| **word != "{").collect();
                    if !head.contains(&&"for") {
                        let mut open = 0;
                        let outside_brackets = head.into_iter().filter(|word| {
                            open += i32::from(**word == "<") - i32::from(**word == ">");
                            open == 0
                        });
                        self.extended.extend(outside_brackets.map(|word| (*word).into()));
                    }
                }
                _ => {}
            }
        }
    }

    fn note_path(&mut self, first: &TokenTree) {
        let TokenTree::Group(list) = first else { return self.paths.extend([word(first)]) };
        let words: Vec<String> = list.stream().into_iter().map(|token| word(&token)).collect();
        self.paths.extend(words.split(|word| word == ",").filter_map(<[_]>::first).cloned());
    }
}

/// A group stands as its opening bracket, but for the attribute that marks tests.
fn word(token: &TokenTree) -> String {
    let TokenTree::Group(group) = token else { return token.to_string() };
    match group.delimiter() {
        Delimiter::Brace => "{",
        Delimiter::Bracket if group.to_string().replace(' ', "") == "[cfg(test)]" => "[cfg(test)]",
        Delimiter::Bracket => "[",
        _ => "(",
    }
    .into()
}

/// The steps of one circle, or none.
fn circle(graph: &Graph) -> Vec<String> {
    let mut left = graph.clone();
    for _ in graph {
        let modules: BTreeSet<String> = left.keys().cloned().collect();
        left.values_mut().for_each(|uses| uses.retain(|used, _| modules.contains(used)));
        left.retain(|_, uses| !uses.is_empty());
    }
    // Each module that is left uses another that is, so any walk comes round.
    let (mut walk, mut next) = (Vec::<(&String, String)>::new(), left.keys().next());
    while let Some(module) = next {
        if let Some(start) = walk.iter().position(|step| step.0 == module) {
            return walk.drain(start..).map(|step| step.1).collect();
        }
        let (used, file) = left[module].first_key_value().unwrap();
        walk.push((module, format!("{module} uses {used} in {file}")));
        next = Some(used);
    }
    Vec::new()
}
