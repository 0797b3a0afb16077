//! The core's imports point one way.

use std::{fs, path::Path};

/// A family may import only from earlier rows.
const LAYERS: [&[&str]; 7] = [
    &["problem"],
    &["control"],
    &["seen"],
    &["best_first", "breadth_first", "depth_first", "dynamic"],
    &["optimize"],
    &["check", "graph", "store"],
    &["search"],
];

fn layer_of(family: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&family))
}

fn check_folder(folder: &Path, family: &str) {
    let own = layer_of(family).unwrap_or_else(|| panic!("{family} is in no layer"));
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(&path, family);
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for import in code.flat_map(|line| line.split("crate::").skip(1)) {
            let name = import.split(':').next().unwrap();
            let is_allowed = name == family || layer_of(name).is_some_and(|layer| layer < own);
            assert!(is_allowed, "{} uses crate::{import}", path.display());
        }
    }
}

#[test]
fn each_family_imports_only_from_those_above_it() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            check_folder(&path, path.file_name().unwrap().to_str().unwrap());
        }
    }
}
