//! Runs the `console` blocks of the README and the manual, and follows their links.

#![cfg(all(unix, feature = "bundled"))]

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().unwrap() == "md").chain([root.join("README.md")]).collect()
}

/// Each `$` line of the page's `console` blocks, with the lines that it is shown to print.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut commands = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands.last_mut().expect("a block begins with a command").1.push(line),
        }
    }
    commands
}

/// A shown line of `...` stands for any lines.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

#[test]
fn commands_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_ransack")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut checked = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for (command, shown) in commands(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            let done = shell
                .args(["-c", command])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
            let (printed, messages) =
                (String::from_utf8(done.stdout).unwrap(), String::from_utf8_lossy(&done.stderr));
            // A pipeline has only its last status, so a panic is looked for in the messages too.
            let ended_well =
                matches!(done.status.code(), Some(0 | 1 | 3)) && !messages.contains("panicked");
            let agrees = ended_well && fits(&shown, &printed.lines().collect::<Vec<_>>());
            assert!(agrees, "{}: `{command}` printed\n{printed}{messages}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 10, "only {checked} commands were found");
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    kept.replace(|it: char| !(it.is_alphanumeric() || it == '-' || it == '_'), "")
}

#[test]
fn links_lead_to_files_and_their_headings() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            assert!(file.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let target = fs::read_to_string(file).unwrap();
                let mut headings = target.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|it| anchor_of(it) == anchor), "{}: {link}", page.display());
            }
        }
    }
}

#[test]
fn the_tutorial_shows_the_code_of_its_example() {
    let page = include_str!("../../docs/tutorial.md");
    assert!(page.contains(include_str!("../examples/pegs/rules.rs")));
    assert!(page.contains(include_str!("../examples/pegs/picture.rs")));
    let main = include_str!("../examples/pegs/main.rs");
    for line in main.lines().filter(|line| line.starts_with("    ")) {
        assert!(page.contains(line.trim()), "the tutorial lacks `{line}`");
    }
}
