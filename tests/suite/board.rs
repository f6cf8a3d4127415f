//! `wuxiang board`: its server over plain HTTP, and its page in Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{BINARY, Scratch, assert_has, finish, in_repository, output, run, wuxiang};

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        let mut command =
            wuxiang(&[&["board", "--port", "0", "--no-open", "--hash", "1"], arguments].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/')).unwrap();
        Self { child, host: format!("127.0.0.1:{port}") }
    }

    /// In HTTP/1.0 an answer is not cut into chunks, and ends with the connection.
    fn send(&self, line: &str, headers: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(&[format!("{line} HTTP/1.0\r\n{headers}\r\n").as_bytes(), body].concat()).unwrap();
        BufReader::new(stream)
    }

    fn status(&self, line: &str, headers: &str) -> String {
        self.send(line, headers, b"").lines().next().unwrap().unwrap()[9..12].to_owned()
    }

    /// The lines of the answer, as they come.
    fn post(&self, path: &str, body: &[u8]) -> impl Iterator<Item = Value> + use<> {
        let headers = format!("Host: {}\r\nContent-Length: {}\r\n", self.host, body.len());
        let lines = self.send(&format!("POST {path}"), &headers, body).lines().map(Result::unwrap);
        let body = lines.skip_while(|line| !line.is_empty()).skip(1);
        body.map(|line| serde_json::from_str(&line).unwrap_or(Value::String(line)))
    }

    fn call(&self, call: Value) -> Value {
        self.post("/api", call.to_string().as_bytes()).last().unwrap()
    }

    fn ask(&self, variant: &str, moves: &str, task: Value) -> Value {
        let moves: Vec<_> = moves.split_whitespace().collect();
        self.call(json!({ "game": [{ "variant": variant, "moves": moves }, task] }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn only_our_own_page_is_served_and_only_its_own_files() {
    let server = Server::start(&[]);
    let host = format!("Host: {}\r\n", server.host);
    let own_origin = format!("{host}Origin: http://{}\r\n", server.host);
    for headers in [&host, &own_origin, &own_origin.replace("127.0.0.1", "localhost")] {
        assert_eq!(server.status("GET /", headers), "200", "{headers}");
    }
    let origins = ["http://other.example", "null", "http://127.0.0.1:1"]
        .map(|name| format!("{host}Origin: {name}\r\n"));
    for headers in [String::new(), host.replace("127.0.0.1", "other.example")].iter().chain(&origins) {
        assert_eq!(
            [server.status("GET /", headers), server.status("POST /api", headers)],
            ["403"; 2],
            "{headers}"
        );
    }
    for path in ["/Cargo.toml", "/board/page/../../../Cargo.toml", "/board/api.rs", "/api"] {
        assert_eq!(server.status(&format!("GET {path}"), &host), "404", "{path}");
    }
    assert_eq!(server.status("POST /api", &host), "400");
    assert_eq!(
        server.status("POST /api/file", &format!("{host}Content-Length: {}\r\n", (32 << 20) + 1)),
        "413"
    );

    for file in std::fs::read_dir(in_repository("src/tools/board/page")).unwrap().map(Result::unwrap) {
        if file.file_name() == "types.d.ts" {
            continue;
        }
        let path =
            format!("/board/page/{}", file.file_name().display()).replace("/board/page/index.html", "/");
        let mut answer = String::new();
        server.send(&format!("GET {path}"), &host, b"").read_to_string(&mut answer).unwrap();
        assert!(answer.ends_with(&std::fs::read_to_string(file.path()).unwrap()), "{path} is not served");
        assert_has(&answer, "content-security-policy: default-src 'self'");
    }
}

#[test]
fn bad_arguments_are_refused_before_the_server_starts() {
    let server = Server::start(&[]);
    for (arguments, cause) in [
        (["--port", server.host.split(':').nth(1).unwrap()], "cannot listen on port"),
        (["--fen", "4k4/9/9/9/9/9/9/9/9/4K4 w"], "--fen: the generals face each other"),
        (["--port=0", "no-such-file.pgn"], "no-such-file.pgn: "),
    ] {
        let run = run(&[&["board", "--no-open"], &arguments[..]].concat(), "");
        assert_eq!((run.code, &*run.out), (Some(1), ""));
        assert_has(&run.err, cause);
    }
    assert_has(&output(&["board", "--help"], ""), "Examples:\n  wuxiang board");
}

#[test]
fn the_rules_explain_themselves_in_both_languages() {
    let server = Server::start(&[]);
    let error = &server.ask("xiangqi", "", json!({ "read": "b0d1" }))["error"];
    assert_eq!(error["en"], "the leg of the horse on b0 is blocked by the elephant on c0");
    assert_eq!(error["zh"], "红马（b0）被红相（c0）蹩了马腿");
    assert_eq!(server.ask("cfour", "a a a a a a", json!({ "read": "a" }))["error"]["zh"], "a 列已满");
    assert_has(&server.ask("connect4-20x20", "", json!("start")).to_string(), "does not fit");
    assert_eq!(
        server.ask("xiangqi", "", json!({ "read": "C2=5" }))["names"],
        json!(["H2-E2", "C2=5", "炮二平五"])
    );
}

#[test]
fn a_xiangqi_position_has_its_book_moves_and_follows_its_rule_set() {
    let server = Server::start(&[]);
    let first = &server.ask("xiangqi", "", json!("position"))["book"][0];
    assert!(first["step"]["move"] == "h2e2" && first["games"].as_u64() > Some(1000), "{first}");
    let (fen, moves) = ("3k5/9/1c7/9/9/9/9/9/R8/5K3 w", ["a1b1", "b7a7", "b1a1", "a7b7"].repeat(2));
    for (rule, reason) in [("", "perpetual chase"), ("AllowChase", "repetition")] {
        let setup = json!({ "variant": "xiangqi", "fen": fen, "rule": rule, "moves": moves });
        assert_eq!(server.call(json!({ "game": [setup, "position"] }))["outcome"]["reason"], reason);
    }
}

#[test]
fn a_connect_position_has_its_threats_its_line_and_its_exact_values() {
    let server = Server::start(&[]);
    let marks = |moves| server.ask("cfour", moves, json!("position"))["marks"].take();
    assert_eq!(marks("b b c c d d")["threats"], json!([[0, 0, 0], [4, 0, 0], [0, 1, 1], [4, 1, 1]]));
    assert_eq!(
        marks("b b c c d d e"),
        json!({ "check": null, "line": [[1, 0], [2, 0], [3, 0], [4, 0]], "threats": [] })
    );
    let report = server.ask("connect3-4x4", "b b", json!({ "analyse": { "lines": 1, "time": 600_000 } }));
    assert!(report["isExact"] == true && report["lines"].as_array().unwrap().len() == 4, "{report}");
    assert_eq!(report["lines"][0]["score"]["mate"], 2);
}

#[test]
fn a_search_stops_when_its_reader_leaves() {
    let server = Server::start(&[]);
    let task = json!({ "analyse": { "lines": 1, "time": 3_600_000 } });
    let call = json!({ "game": [{ "variant": "xiangqi", "moves": [] }, task] }).to_string();
    // The server runs 32 calls at once, so the last ones start only if the first have ended.
    for _ in 0..36 {
        assert_eq!(server.post("/api", call.as_bytes()).next().unwrap()["depth"], 1);
    }
}

#[test]
fn a_game_comes_back_from_the_page_as_it_went_in() {
    let (scratch, levels) = (Scratch::new(), 100);
    let nested = ["(1. b2e2 ", "(1. h0g2 "].repeat(levels / 2).concat() + &")".repeat(levels);
    let games = format!(
        "[Red \"甲\"]\n{{before}} 1. h2e2 $1 {{after}} ({{why}} 1. c3c4 g6g5 (1... b9c7) 2. b0c2) (1. g3g4) h9g7 1-0\n\n\
         [Red \"bad\"]\n1. b0d1 *\n\n[Red \"deep\"]\n1. h2e2 {nested} *"
    );
    let file = scratch.write("games.pgn", &games);
    let server = Server::start(&[&file]);
    let source = json!({ "id": server.call(json!("launch"))["id"] });
    assert_eq!(server.post("/api/file", games.as_bytes()).last().unwrap(), source);
    let list = &server.call(json!({ "list": source }))["games"];
    assert_eq!(list[0]["players"][0], "甲");
    assert_has(list[1]["fault"].as_str().unwrap(), "blocked by the elephant");
    assert_eq!(server.call(json!({ "pick": [source, 2] }))["nodes"].as_array().unwrap().len(), levels + 1);

    let mut game = server.call(json!({ "pick": [source, 0] }));
    game["notation"] = json!("wxf");
    let saved = server.ask("xiangqi", "", json!({ "pgn": game }));
    assert!(
        run(&["convert", &file, "--to", "wxf"], "").out.starts_with(saved["pgn"].as_str().unwrap()),
        "{saved}"
    );
    game["nodes"][0]["parent"] = json!(5);
    assert_eq!(
        server.ask("xiangqi", "", json!({ "pgn": game }))["error"]["en"],
        "a move precedes its parent"
    );
    assert_has(&server.call(json!({ "pick": [{ "id": file }, 0] })).to_string(), "no longer has this file");
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci` in tests/browser"]
fn the_pages_work_in_chromium() {
    let mut node = Command::new("node");
    node.args(["--test", "pages.test.js"]).current_dir(in_repository("tests/browser")).env("WUXIANG", BINARY);
    let run = finish(&mut node, "");
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}
