//! The files of `static/`, served from the binary under one folder that is named after their contents.
//!
//! A file is stripped and compressed when it is first asked for, and kept.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Write,
    sync::{LazyLock, OnceLock},
};

use askama::filters::Safe;
use axum::{
    Router,
    body::Bytes,
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use flate2::{Compression, write::GzEncoder};
use rust_embed::RustEmbed;
use sha2::{Digest, Sha256};

use super::{extract::AcceptsGzip, strip::strip};

const FOR_EVER: &str = "public, max-age=31536000, immutable";
const ASK_AGAIN: &str = "no-cache";
/// These two need addresses that never change, and learn the folder's from placeholders.
const WORKER: &str = "sw.js";
const MANIFEST: &str = "manifest.webmanifest";

#[derive(RustEmbed)]
#[folder = "static"]
struct Embedded;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

struct Catalogue {
    version: String,
    files: BTreeMap<Cow<'static, str>, Asset>,
}

#[derive(Default)]
struct Asset {
    body: OnceLock<Body>,
    /// For a script, every module that it needs before it can run.
    imports: OnceLock<Vec<String>>,
}

struct Body {
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl Catalogue {
    fn new() -> Self {
        let files: BTreeMap<_, _> = Embedded::iter().map(|path| (path, Asset::default())).collect();
        // The release counts too, because the service worker keeps pages beside the files.
        let mut hash = Sha256::new_with_prefix(env!("CARGO_PKG_VERSION"));
        for (path, file) in files.keys().filter_map(|path| Some((path, Embedded::get(path)?))) {
            hash.update(path.as_bytes());
            hash.update(file.metadata.sha256_hash());
        }
        Self { version: hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect(), files }
    }
}

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let fixed = |path| get(move |gzip: AcceptsGzip| async move { serve(path, ASK_AGAIN, gzip) });
    Router::new()
        .route("/static/{version}/{*path}", get(versioned))
        .route("/sw.js", fixed(WORKER))
        .route("/manifest.webmanifest", fixed(MANIFEST))
        .route("/favicon.ico", fixed("icons/icon-192.png"))
}

/// The address of a file in `static/`.
pub fn url(path: &str) -> String {
    debug_assert!(CATALOGUE.files.contains_key(path), "static/{path} does not exist");
    format!("/static/{}/{path}", CATALOGUE.version)
}

/// The tag for `static/css/{name}.css`.
pub fn style(name: &str) -> Safe<String> {
    Safe(format!(r#"<link rel="stylesheet" href="{}">"#, url(&format!("css/{name}.css"))))
}

/// The tags for `static/js/pages/{name}.js`. Its imports are named too, so that all arrive in one round trip.
pub fn script(name: &str) -> Safe<String> {
    let path = format!("js/pages/{name}.js");
    let imports = CATALOGUE.files.get(path.as_str()).map(|asset| asset.imports.get_or_init(|| all_imports(&path)));
    let preload = |import: &String| format!(r#"<link rel="modulepreload" href="{}">"#, url(import));
    let preloads: String = imports.into_iter().flatten().map(preload).collect();
    Safe(format!(r#"<script type="module" src="{}"></script>{preloads}"#, url(&path)))
}

/// A page that was opened before an upgrade still asks in the old folder. It gets today's file, marked not to be kept.
async fn versioned(Path((version, path)): Path<(String, String)>, gzip: AcceptsGzip) -> Response {
    serve(&path, if version == CATALOGUE.version { FOR_EVER } else { ASK_AGAIN }, gzip)
}

fn serve(path: &str, caching: &'static str, AcceptsGzip(gzip): AcceptsGzip) -> Response {
    let Some(asset) = CATALOGUE.files.get(path) else {
        return (StatusCode::NOT_FOUND, "There is no such file.").into_response();
    };
    let body = asset.body.get_or_init(|| prepare(path));
    let headers =
        [(header::CONTENT_TYPE, media_type(path)), (header::CACHE_CONTROL, caching), (header::VARY, "accept-encoding")];
    match body.gzipped.as_ref().filter(|_| gzip) {
        Some(gzipped) => (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped.clone()).into_response(),
        None => (headers, body.plain.clone()).into_response(),
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

fn contents(path: &str) -> Cow<'static, [u8]> {
    Embedded::get(path).map(|file| file.data).unwrap_or_default()
}

fn prepare(path: &str) -> Body {
    if path.ends_with(".png") {
        return Body { plain: contents(path).into_owned().into(), gzipped: None };
    }
    let mut text = strip(path, &String::from_utf8_lossy(&contents(path)));
    if path.ends_with(".css") {
        text = text.lines().map(inline_import).collect();
    }
    if matches!(path, WORKER | MANIFEST) {
        let offline = CATALOGUE.files.keys().filter(|path| path.contains('/') && !path.ends_with(".png"));
        let offline: Vec<&str> = offline.map(AsRef::as_ref).collect();
        text = text.replace("{{version}}", &CATALOGUE.version).replace("{{files}}", &offline.join(" "));
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).ok();
    Body { plain: text.into(), gzipped: gzipped.map(Bytes::from) }
}

/// A line of a stylesheet, or the sheet that it imports. One file compresses better than several, and comes sooner.
fn inline_import(line: &str) -> String {
    let path =
        line.strip_prefix("@import '").and_then(|rest| rest.strip_suffix("';")).map(|name| format!("css/{name}"));
    path.map_or_else(|| format!("{line}\n"), |path| strip(&path, &String::from_utf8_lossy(&contents(&path))))
}

fn all_imports(script: &str) -> Vec<String> {
    let mut found = vec![script.to_owned()];
    let mut next = 0;
    while let Some(path) = found.get(next).cloned() {
        for import in imports(&path, &String::from_utf8_lossy(&contents(&path))) {
            if !found.contains(&import) {
                found.push(import);
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// The static imports of the module at `path`. Those loaded on demand, and those of types only, are left out.
fn imports(path: &str, source: &str) -> Vec<String> {
    let statements = source.lines().filter(|line| line.starts_with("import ") || line.starts_with("} from "));
    let resolve = |relative: &str| {
        let mut parts: Vec<&str> = path.split('/').collect();
        parts.pop();
        for part in relative.split('/').filter(|&part| part != ".") {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        parts.join("/")
    };
    statements.filter_map(|line| line.split('\'').nth(1)).map(resolve).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_static_imports_are_preloaded() {
        let source = "import { a } from '../core/a.js';\nimport {\n  b,\n} from './b.js';\n\
                      /** @import { C } from './c.js' */\nimport('./d.js');\n";
        assert_eq!(imports("js/ui/x.js", source), ["js/core/a.js", "js/ui/b.js"]);
    }

    #[test]
    fn every_import_names_a_file() {
        for script in CATALOGUE.files.keys().filter(|path| path.ends_with(".js")) {
            for import in all_imports(script) {
                assert!(CATALOGUE.files.contains_key(import.as_str()), "{script} needs {import}");
            }
        }
    }

    #[test]
    fn gzip_is_sent_only_to_those_who_take_it() {
        for taken in [true, false] {
            let response = serve("css/base.css", FOR_EVER, AcceptsGzip(taken));
            assert_eq!(response.headers().contains_key(header::CONTENT_ENCODING), taken);
        }
    }

    #[tokio::test]
    async fn only_the_present_folder_is_cached_for_ever() {
        for (version, caching) in [(CATALOGUE.version.as_str(), FOR_EVER), ("0123456789ab", ASK_AGAIN)] {
            let response = versioned(Path((version.into(), "css/base.css".into())), AcceptsGzip(false)).await;
            assert_eq!(response.status(), StatusCode::OK);
            assert_eq!(response.headers()[header::CACHE_CONTROL], caching);
        }
        assert_eq!(serve("../Cargo.toml", FOR_EVER, AcceptsGzip(false)).status(), StatusCode::NOT_FOUND);
    }
}
