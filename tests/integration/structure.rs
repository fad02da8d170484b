//! Rules about the source itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A module may use only those on earlier lines.
const LAYERS: [&[&str]; 8] = [
    &["engine"],
    &["solver", "daily", "player"],
    &["review", "race", "ranking"],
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

/// The first segment of each path after `crate::`, also inside braces.
fn modules_used(source: &str) -> Vec<&str> {
    let mut used = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let mut depth = 0;
        let starts = rest.char_indices().map_while(|(at, c)| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            (depth > 0).then_some((depth == 1 && "{,".contains(c)).then_some(at + 1))
        });
        let paths = [0].into_iter().chain(starts.flatten()).map(|at| rest[at..].trim_start());
        used.extend(paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next()));
    }
    used.retain(|name| !name.is_empty());
    used
}

#[test]
fn modules_use_only_earlier_layers() {
    assert_eq!(modules_used("use crate::{a::{b, c}, d}; crate::e::f(g, h)"), ["a", "d", "e"]);
    let layer = |module: &str| LAYERS.iter().position(|line| line.contains(&module)).expect(module);
    for (module, source) in sources() {
        for used in modules_used(&source) {
            assert!(used == module || layer(used) < layer(&module), "{module} uses {used}");
        }
    }
}

#[test]
fn sql_and_http_each_stay_in_one_module() {
    for (module, source) in sources() {
        for (library, home) in [("sqlx::", "store"), ("axum::", "web"), ("askama::", "web")] {
            assert!(module == home || !source.contains(library), "{module} uses {library}");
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
