//! The server behind `view`. The tests in `browser` drive its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitCode, Stdio};
use std::{path::Path, time::Duration};

use ransack::from_fn;
use ransack_cli::Plugin;
use serde_json::{Value, json};

use crate::{PROGRAM, run};

/// Digits are added to a number without end. 13 panics, and the labels and pictures are hostile.
pub fn faulty() -> ExitCode {
    const SCRIPT: &str = "<script>top.document.title='ran'</script><img src='x'/>";
    const RUN: &str = "top.document.title=1";
    let add = |number: &u64, digit: &u64| {
        assert!((number, digit) != (&1, &3), "thirteen is unlucky");
        number.saturating_mul(10).saturating_add(*digit)
    };
    let digits = |&number: &u64| 1..if number == 3 { 301 } else { 4 };
    Plugin::new("faulty", move |()| Ok(from_fn(0, digits, add, |_| false)))
        .about(SCRIPT)
        .labels(|_, number| format!("{number}{SCRIPT}"), |_, digit| format!("{digit}<hr>"))
        .picture(|_, &number, _| match number {
            2 => "<svg".into(),
            _ => format!(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1' onload='{RUN}'>{SCRIPT}\
                 <g data-move='0' onmousedown='{RUN}' id='status' transform='translate(1)'>\
                 <rect width='1' height='1'/>{SCRIPT}<image href='x'/></g></svg>"
            ),
        })
        .main()
}

/// Eight books go on eight shelves. It has the default labels.
pub fn unlabelled() -> ExitCode {
    #[derive(Clone, Debug, Default)]
    struct Shelves {
        heights: [u8; 8],
        last: Option<usize>,
    }
    let is_full = |it: &Shelves| it.heights.iter().sum::<u8>() == 8;
    let moves = move |it: &Shelves| it.last.unwrap_or(0)..if is_full(it) { 0 } else { 8 };
    let add = |&Shelves { mut heights, .. }: &Shelves, &shelf: &usize| {
        heights[shelf] += 1;
        Shelves { heights, last: Some(shelf) }
    };
    Plugin::new("unlabelled", move |()| Ok(from_fn(Shelves::default(), moves, add, is_full))).main()
}

struct Server {
    process: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

impl Server {
    fn start(program: &str, arguments: &str) -> Server {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .env(PROGRAM, program)
            .args(["view", "--no-open"])
            .args(arguments.split_whitespace());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, host: url.split('/').nth(2).unwrap().into() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        let (head, length) = (head.replace("HOST", &self.host), body.len());
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        stream
    }

    /// The status and the body of the response.
    fn request(&self, head: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(head, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    #[track_caller]
    fn ask(&self, question: Value) -> Value {
        let (status, body) = self.request(ASK, &question.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

const ASK: &str = "POST /ask HTTP/1.1\r\nHost: HOST\r\nContent-Type: application/json";

const FROM_ELSEWHERE: &str = "GET / HTTP/1.1\r\nHost: HOST\r\nSec-Fetch-Site: cross-site";

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn the_server_answers_only_to_its_own_page(dir: &Path) {
    let server = Server::start("change", "6");
    let puzzle = r#"{"puzzle": {}}"#;
    for (head, body, status) in [
        ("GET / HTTP/1.1\r\nHost: HOST", "", 200),
        ("GET /main.js HTTP/1.1\r\nHost: localhost:9", "", 200),
        ("GET / HTTP/1.1\r\nHost: localhost.other.invalid", "", 403),
        ("GET / HTTP/1.1\r\nHost: LocalHost:9", "", 200),
        ("GET /main.js HTTP/1.1\r\nHost: HOST\r\nSec-Fetch-Site: same-origin", "", 200),
        ("GET /main.js HTTP/1.1\r\nHost: HOST\r\nSec-Fetch-Site: same-site", "", 403),
        (&format!("{FROM_ELSEWHERE}\r\nSec-Fetch-Dest: iframe"), "", 403),
        (&format!("{FROM_ELSEWHERE}\r\nSec-Fetch-Dest: document"), "", 200),
        ("GET / HTTP/1.0", "", 403),
        ("GET /../Cargo.toml HTTP/1.1\r\nHost: HOST", "", 404),
        (&format!("{ASK}\r\nOrigin: http://HOST"), puzzle, 200),
        (&format!("{ASK}\r\nOrigin: http://other.invalid"), puzzle, 403),
        (&ASK.replace("application/json", "text/plain"), puzzle, 400),
        (ASK, "{", 422),
        (ASK, r#"{"position": {"path": [3]}}"#, 422),
        (ASK, &" ".repeat((1 << 20) + 1), 413),
    ] {
        assert_eq!(server.request(head, body).0, status, "{head}");
    }
    let port = server.host.split_once(':').unwrap().1;
    assert!(run(dir, &format!("change view 6 --no-open --port {port}"), 2).contains(port));
}

pub fn each_search_goes_on_from_the_node(_: &Path) {
    let solve = |server: &Server, method, path| {
        server.ask(json!({"solve": {"method": method, "path": [path]}}))
    };
    let change = Server::start("change", "7");
    assert_eq!(change.ask(json!({"puzzle": {}}))["methods"], json!(["first", "shortest", "best"]));
    assert_eq!(solve(&change, "first", 2)["moves"], json!([0, 0, 0]));
    assert_eq!(solve(&change, "shortest", 0)["moves"], json!([1, 1]));
    assert_eq!(solve(&change, "best", 1)["moves"], json!([2]));
    let cheapest = solve(&Server::start("trip", "5"), "cheapest", 0);
    assert_eq!((&cheapest["moves"], &cheapest["cost"]), (&json!([1, 0, 0, 0]), &json!("5")));
}

pub fn sizes_are_exact_or_say_that_they_are_not(_: &Path) {
    let size = |program, arguments, path: &[usize]| {
        Server::start(program, arguments).ask(json!({"size": {"path": path}}))
    };
    let exact =
        json!({"nodes": 6.0, "solutions": 4.0, "accuracy": "exact", "depths": [1.0, 2.0, 4.0]});
    assert_eq!(size("walk", "3", &[0]), exact);
    let large = size("walk", "11", &[]);
    assert_eq!((&large["accuracy"], &large["solutions"]), (&json!("estimated"), &json!(1e11)));
    assert_eq!((&large["depths"][5], &large["nodes_error"]), (&json!(1e5), &json!(0.0)));
    assert_eq!(size("faulty", "", &[1])["accuracy"], "least");
    assert_eq!(size("change", "6", &[])["depths"], json!([1.0, 3.0, 3.0]));
}

pub fn steps_come_in_move_order_and_skip_repeats(_: &Path) {
    let steps = Server::start("trip", "5").ask(json!({"steps": {"path": [], "skip": 1}}));
    assert_eq!(column(&steps["steps"], "depth"), json!([1, 2, 2, 3, 4, 5, 1]));
    assert_eq!(column(&steps["steps"], "index"), json!([0, 0, 1, 0, 0, 0, 1]));
    let kinds = json!(["open", "repeat", "open", "open", "open", "solution", "repeat"]);
    assert_eq!(column(&steps["steps"], "kind"), kinds);
}

pub fn a_panic_spoils_only_its_own_node(_: &Path) {
    let server = Server::start("faulty", "");
    let (status, message) = server.request(ASK, r#"{"position": {"path": [0, 2]}}"#);
    assert_eq!((status, &*message), (422, "The puzzle panicked: thirteen is unlucky"));
    let rows = &server.ask(json!({"position": {"path": [0]}}))["rows"];
    assert_eq!(column(&rows[2]["nodes"], "kind"), json!(["open", "open", "panic"]));
}

pub fn a_search_stops_at_its_limit_or_when_it_is_no_longer_wanted(_: &Path) {
    let endless = json!({"solve": {"method": "best", "path": []}});
    let limited = Server::start("walk", "20 --time-limit 50ms").ask(endless.clone());
    assert_eq!(limited["stopped"], "reached the time limit");

    // They would hold every worker for an hour.
    let server = Server::start("walk", "20 --time-limit 1h");
    let searches = [(); 4].map(|()| server.send(ASK, &endless.to_string()));
    std::thread::sleep(Duration::from_millis(300));
    drop(searches);
    let quick = json!({"solve": {"method": "first", "path": []}}).to_string();
    assert!((0..100).any(|_| server.request(ASK, &quick).0 == 200));
}

pub fn searches_hold_up_no_move_and_give_their_best_when_stopped(_: &Path) {
    let server = &Server::start("walk", "20 --time-limit 1h");
    let solve = |method, id: &str| json!({"solve": {"method": method, "path": [], "id": id}});
    std::thread::scope(|scope| {
        let searches =
            ["a", "b", "c", "d"].map(|id| (id, scope.spawn(move || server.ask(solve("best", id)))));
        while server.request(ASK, &solve("first", "e").to_string()).0 != 503 {
            assert!(searches.iter().all(|(_, search)| !search.is_finished()));
        }
        assert_eq!(server.ask(json!({"position": {"path": [0]}}))["line"]["labels"], json!(["1"]));
        for (id, search) in searches {
            server.ask(json!({"stop": {"id": id}}));
            let found = search.join().unwrap();
            assert_eq!(found["stopped"], "was cancelled");
            assert_eq!(found["moves"].as_array().unwrap().len(), 20);
        }
    });
}

pub fn a_repeat_is_of_a_state_on_the_path(_: &Path) {
    // 1 and then 3 leave as much to pay as a 4, which is in the row above but was not played.
    let rows = &Server::start("change", "9").ask(json!({"position": {"path": [0]}}))["rows"];
    assert_eq!(column(&rows[2]["nodes"], "kind"), json!(["open", "open", "open"]));
    let rows = &Server::start("trip", "5").ask(json!({"position": {"path": [0]}}))["rows"];
    assert_eq!(column(&rows[2]["nodes"], "repeats"), json!([1, null]));
}

pub fn a_state_without_a_label_is_indented_if_it_is_long(_: &Path) {
    let position = Server::start("unlabelled", "").ask(json!({"position": {"path": [1]}}));
    let text = "Shelves {\n    heights: [0, 1, 0, 0, 0, 0, 0, 0],\n    last: Some(1),\n}";
    assert_eq!(position["text"], text);
}
