//! The page's files, embedded as they are written.

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// The media type and the text of the file at a URL's `path`.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let files = embed![
        "index.html",
        "style.css",
        "tree.css",
        "actions.js",
        "address.js",
        "api.js",
        "controls.js",
        "dom.js",
        "facts.js",
        "format.js",
        "main.js",
        "moves.js",
        "picture.js",
        "profile.js",
        "sizes.js",
        "store.js",
        "trace.js",
        "tree.js"
    ];
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = files.into_iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
