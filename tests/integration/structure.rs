//! Rules about the source itself.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// A module may use only those on earlier lines.
const LAYERS: [&[&str]; 10] = [
    &["engine", "ids"],
    &["game"],
    &["formats", "solver", "daily", "player"],
    &["review", "race", "ranking", "house"],
    &["puzzle", "sealed", "moderation"],
    &["store"],
    &["service"],
    &["web"],
    &["server"],
    &["cli"],
];

fn files(path: &Path) -> Vec<PathBuf> {
    let mut found = match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    };
    found.sort();
    found
}

/// Each file under `src`, as its top module and its text.
fn sources() -> Vec<(String, String)> {
    let module = |file: &Path| file.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
    let all = files(Path::new("src")).into_iter().map(|file| (module(&file), fs::read_to_string(file).unwrap()));
    all.filter(|(module, _)| module != "lib" && module != "main").collect()
}

/// Every path in the code that begins with one of `roots`, with braces spelled out: `a::{b, c}` is `a::b` and `a::c`.
fn paths(source: &str, roots: &[&str]) -> Vec<Vec<String>> {
    let code = source.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let spaced: String = code
        .replace("::", " § ")
        .chars()
        .flat_map(|c| match c.is_alphanumeric() || c == '_' {
            true => vec![c],
            false => vec![' ', c, ' '],
        })
        .collect();
    let (tokens, mut found) = (Vec::from_iter(spaced.split_whitespace()), Vec::new());
    for at in 1..tokens.len() - 1 {
        if roots.contains(&tokens[at]) && tokens[at - 1] != "§" && tokens[at + 1] == "§" {
            expand(&mut &tokens[at..], Vec::new(), &mut found);
        }
    }
    found
}

fn expand(tokens: &mut &[&str], mut path: Vec<String>, found: &mut Vec<Vec<String>>) {
    let first = *tokens.split_off_first().unwrap();
    if first == "{" {
        while let Some(&next) = tokens.first() {
            match next {
                "}" => return *tokens = &tokens[1..],
                "," => *tokens = &tokens[1..],
                "as" => *tokens = &tokens[2..],
                _ => expand(tokens, path.clone(), found),
            }
        }
    }
    path.push(first.to_owned());
    match tokens.strip_prefix(&["§"]) {
        Some(rest) => {
            *tokens = rest;
            expand(tokens, path, found);
        }
        None => found.push(path),
    }
}

/// The files of a crate, by their module's path, without the tests at their ends.
struct Crate(BTreeMap<Vec<String>, String>);

impl Crate {
    fn at(root: &str) -> Self {
        let module = |file: PathBuf| {
            let text = fs::read_to_string(&file).unwrap();
            let parts = file.strip_prefix(root).unwrap().with_extension("");
            let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned());
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            (parts.filter(|part| !["mod", "lib", "main"].contains(&&**part)).collect(), code)
        };
        Self(files(Path::new(root)).into_iter().filter(|file| file != Path::new("src/main.rs")).map(module).collect())
    }

    /// The file that defines what a path names, seen from a module, through any re-export.
    fn resolve(&self, from: &[String], path: &[String]) -> Vec<String> {
        let mut module = from.to_vec();
        for (index, part) in path.iter().enumerate() {
            match part.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&[&module[..], &path[index..=index]].concat()) => module.push(part.clone()),
                _ => {
                    let children =
                        self.0.keys().filter(|key| key.len() == module.len() + 1 && key.starts_with(&module));
                    let children: Vec<&str> = children.map(|key| &*key[module.len()]).collect();
                    let exported =
                        paths(&self.0[&module], &children).into_iter().find(|path| path.last() == Some(part));
                    return exported.map_or(module.clone(), |path| self.resolve(&module, &path));
                }
            }
        }
        module
    }

    /// The files that one uses. A `mod.rs` and the files under it are one whole, and may use each other.
    fn imports(&self, module: &[String]) -> BTreeSet<Vec<String>> {
        let used = paths(&self.0[module], &["crate", "super"]).into_iter().map(|path| self.resolve(module, &path));
        used.filter(|used| !used.starts_with(module) && !module.starts_with(used)).collect()
    }

    /// The files that are in a circle of imports, or between two.
    fn circles(&self) -> Vec<String> {
        let mut left: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.imports(module))).collect();
        while let Some(&end) = left.keys().find(|&&module| {
            left[module].iter().all(|used| !left.contains_key(used)) || left.values().all(|uses| !uses.contains(module))
        }) {
            left.remove(end);
        }
        left.into_keys().map(|module| module.join("::")).collect()
    }
}

#[test]
fn modules_use_only_earlier_layers() {
    let found = paths("use crate::{a::{b, c as x}, d}; crate::e::f(g, h) // crate::i", &["crate"]);
    assert_eq!(Vec::from_iter(found.iter().map(|path| path[1..].join("::"))), ["a::b", "a::c", "d", "e::f"]);
    let layer = |module: &str| LAYERS.iter().position(|line| line.contains(&module)).expect(module);
    for (module, source) in sources() {
        for used in paths(&source, &["crate"]).iter().map(|path| &*path[1]) {
            assert!(used == module || layer(used) < layer(&module), "{module} uses {used}");
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let file = |name: &str, code: &str| (Vec::from_iter(name.split_terminator('/').map(String::from)), code.to_owned());
    let files = [
        file("", "pub use a::A;"),
        file("a", "use super::b::B;"),
        file("b", "use crate::A;"),
        file("c", "use crate::A;"),
    ];
    assert_eq!(Crate(files.into()).circles(), ["a", "b"]);
    for root in ["src", "benches/load"] {
        assert_eq!(Crate::at(root).circles(), [""; 0], "in {root}");
    }
}

#[test]
fn only_the_command_line_acts_as_the_operator() {
    for (module, source) in sources() {
        assert!(module == "cli" || !source.contains("Actor::Operator"), "{module} acts as the operator");
    }
}

#[test]
fn a_sealed_seed_is_opened_only_to_store_it_and_once_its_game_has_ended() {
    let opens = |file: &PathBuf| fs::read_to_string(file).unwrap().contains(".unseal()");
    let found: Vec<_> = files(Path::new("src")).into_iter().filter(opens).collect();
    assert_eq!(found, ["src/sealed/game.rs", "src/sealed/tests.rs", "src/store/games.rs"].map(PathBuf::from));
}

#[test]
fn sql_and_http_each_stay_in_one_module() {
    for (module, source) in sources() {
        for (library, home) in [("sqlx::", "store"), ("axum::", "web"), ("askama::", "web")] {
            assert!(module == home || !source.contains(library), "{module} uses {library}");
        }
    }
}

/// Each of these makes serde copy what a caller sent into a tree, at up to a hundred times its size.
#[test]
fn no_request_is_read_into_a_tree() {
    for (module, source) in sources().into_iter().filter(|(module, _)| module == "web" || module == "service") {
        let types = source.split("#[derive(").skip(1).filter_map(|rest| rest.split("\n}").next());
        for item in types.filter(|item| item.lines().next().unwrap().contains("Deserialize")) {
            for tree in ["tag =", "untagged", "flatten", ": Value", "<Value>", "json::Value"] {
                assert!(!item.contains(tree), "{module} reads with {tree}: {item}");
            }
        }
    }
}

#[test]
fn both_databases_have_the_same_migrations() {
    let names = |folder: &str| {
        files(Path::new(folder)).iter().map(|file| file.file_name().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("migrations/sqlite"), names("migrations/postgres"));
}
