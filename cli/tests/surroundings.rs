//! Signals, pipes, terminals, links and the system's ceilings.
#![cfg(all(target_os = "linux", feature = "bundled"))]

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;

/// Runs `script` in a shell, where `$0` is the program.
fn shell(dir: &Path, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(dir).args(["-c", script, env!("CARGO_BIN_EXE_ransack")]);
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

/// Gives stderr.
#[track_caller]
fn run(dir: &Path, script: &str, status: i32) -> String {
    let done = shell(dir, script).output().unwrap();
    assert_eq!(done.status.code(), Some(status), "{script}: {done:?}");
    String::from_utf8(done.stderr).unwrap()
}

fn send(signal: &str, child: &Child) {
    run(Path::new("."), &format!("kill -{signal} {}", child.id()), 0);
}

/// Whether `condition` comes to hold. The wait is long, as it only keeps a failure from hanging.
fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[track_caller]
fn ended(mut child: Child) -> Output {
    if !eventually(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
    }
    child.wait_with_output().unwrap()
}

fn saved_nodes(file: &Path) -> Option<u64> {
    serde_json::from_slice::<Value>(&fs::read(file).ok()?).ok()?["body"]["nodes"].as_u64()
}

#[test]
fn a_signal_prints_what_is_known_and_saves_it() {
    for signal in ["INT", "TERM", "HUP"] {
        let dir = tempfile::tempdir().unwrap();
        // `env` undoes a `nohup` or a `&` around the tests.
        let count = "exec env --default-signal=HUP,INT $0 queens count 24 --json --checkpoint f";
        let child = shell(dir.path(), count).spawn().unwrap();
        let has_begun = eventually(|| dir.path().join("f").exists());
        std::thread::sleep(Duration::from_millis(100));
        send(signal, &child);
        let done = ended(child);
        assert!(has_begun && done.status.code() == Some(130), "{signal}: {done:?}");
        let printed: Value = serde_json::from_slice(&done.stdout).unwrap();
        assert_eq!(printed["complete"], false);
        assert_eq!(printed["nodes"].as_u64(), saved_nodes(&dir.path().join("f")));
    }
}

#[test]
fn a_signal_that_is_inherited_as_ignored_stays_so() {
    for signal in ["HUP", "INT"] {
        let dir = tempfile::tempdir().unwrap();
        let count = "exec $0 queens count 24 --threads 1 --checkpoint f --time-limit 1s";
        let child = shell(dir.path(), &format!("trap '' {signal}; {count}")).spawn().unwrap();
        eventually(|| dir.path().join("f").exists());
        send(signal, &child);
        assert_eq!(ended(child).status.code(), Some(3), "{signal}");
    }
}

#[test]
fn a_signal_ends_a_run_whose_reader_has_stalled() {
    for command in ["hanoi solve 40", "hanoi show 30", "boggle roll --count 99999999999"] {
        let mut child = shell(Path::new("."), &format!("exec $0 {command}")).spawn().unwrap();
        let mut stalled = child.stdout.take().unwrap();
        stalled.read_exact(&mut [0]).unwrap();
        std::thread::sleep(Duration::from_millis(300));
        send("TERM", &child);
        assert_eq!(ended(child).status.code(), Some(130), "{command}");
    }
}

#[test]
fn a_closed_pipe_keeps_a_known_verdict() {
    for (script, status) in [
        ("echo 1 3 | $0 hanoi verify 2", 1),
        ("$0 boggle find dog --board cats", 1),
        ("$0 boggle find dog --board cats --json", 1),
        ("$0 queens solve 3 --all --json", 1),
        ("$0 queens count 22 --node-limit 10", 3),
        ("$0 queens graph 20 --state-limit 9000", 3),
        ("printf 'cats\\nabc\\n' | $0 boggle score", 2),
        ("$0 hanoi solve 60", 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let done = ended(shell(Path::new("."), script).stdout(closed).spawn().unwrap());
        assert_eq!(done.status.code(), Some(status), "{script}: {done:?}");
    }
}

#[test]
fn a_checkpoint_keeps_its_link_and_its_mode() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, count) = (dir.path(), "$0 queens count 12 --checkpoint link --node-limit 1000");
    fs::create_dir(dir.join("far")).unwrap();
    symlink("far/link", dir.join("link")).unwrap();
    symlink("file", dir.join("far/link")).unwrap();
    run(dir, count, 3);
    let file = dir.join("far/file");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    run(dir, count, 3);
    assert!(dir.join("link").is_symlink() && dir.join("far/link").is_symlink());
    assert_eq!(saved_nodes(&file), Some(2000));
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_save_that_fails_keeps_the_last_good_file_and_leaves_no_draft() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, count) = (dir.path(), "$0 queens count 12 --checkpoint f --node-limit 1000");
    run(dir, count, 3);
    assert!(run(dir, &format!("trap '' XFSZ; ulimit -f 0; {count}"), 2).contains("cannot write"));
    assert_eq!(saved_nodes(&dir.join("f")), Some(1000));
    assert_eq!(fs::read_dir(dir).unwrap().count(), 2, "only the file and its lock");
}

#[test]
fn the_default_memory_limit_is_below_the_processs_ceiling() {
    let search = "ulimit -v 300000; $0 hanoi solve 17 --pegs 4 --search --threads 8";
    assert!(run(Path::new("."), search, 3).contains("146.0 MiB"));
}

#[test]
fn work_goes_on_where_few_threads_can_start() {
    // There is room for two of these stacks.
    let ceiling = "ulimit -v 2800000; export RUST_MIN_STACK=1000000000";
    for (command, printed) in
        [("$0 queens count 9", "352\n"), ("echo xxxx | $0 boggle score", "xxxx\t0\n")]
    {
        let script = format!("{ceiling}; {command} --threads 8");
        let done = shell(Path::new("."), &script).output().unwrap();
        assert_eq!(done.stdout, printed.as_bytes(), "{done:?}");
        assert!(String::from_utf8_lossy(&done.stderr).contains("fewer threads"));
    }
}

#[test]
#[ignore = "needs util-linux's `script`; .ci/run runs it"]
fn the_bar_fits_a_narrow_terminal_and_ctrl_c_leaves_a_clean_line() {
    let session = r#"exec script -qec "stty cols 20 rows 9; exec $0 queens count 24" /dev/null"#;
    let mut terminal = shell(Path::new("."), session);
    let mut child = terminal.env("TERM", "xterm").stdin(Stdio::piped()).spawn().unwrap();
    let (mut screen, mut out) = (Vec::new(), child.stdout.take().unwrap());
    while !screen.ends_with(b"%") {
        let mut byte = [0];
        out.read_exact(&mut byte).expect("util-linux's `script` should show the bar");
        screen.extend(byte);
    }
    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    out.read_to_end(&mut screen).unwrap();
    assert_eq!(ended(child).status.code(), Some(130));

    let screen = String::from_utf8(screen).unwrap();
    let (frames, result) = screen.rsplit_once("\x1b[2K").unwrap();
    assert!(result.trim_start_matches('\r').starts_with("at least"), "{screen:?}");
    let lines = frames.replace("\x1b[2K", "");
    assert!(lines.split('\r').all(|line| line.len() < 20 && !line.contains('\n')), "{screen:?}");
}

#[test]
#[ignore = "needs util-linux's `script`; .ci/run runs it"]
fn the_bar_of_a_stream_of_boards_stays_between_its_frames() {
    // Each board has a Q beside a U, which is noted only once.
    let session = r#"exec script -qec "yes qa/ux | $0 boggle score >/dev/null" /dev/null"#;
    let mut terminal = shell(Path::new("."), session);
    let mut child = terminal.env("TERM", "xterm").stdin(Stdio::piped()).spawn().unwrap();
    let (mut screen, mut out) = (String::new(), child.stdout.take().unwrap());
    let after_note = |screen: &str| screen.split("--plain-q").nth(1).unwrap_or("").to_owned();
    while after_note(&screen).matches("scoring").count() < 5 {
        let mut byte = [0];
        out.read_exact(&mut byte).expect("util-linux's `script` should show the bar");
        screen.push(byte[0].into());
    }
    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    out.read_to_end(&mut Vec::new()).unwrap();
    ended(child);
    assert_eq!(after_note(&screen).matches("\x1b[2K").count(), 5, "{screen:?}");
}
