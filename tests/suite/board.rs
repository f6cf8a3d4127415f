//! `wuxiang board`: its server over plain HTTP, and its page in Chromium and Firefox.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{BINARY, Scratch, assert_has, finish, in_repository, output, run, wuxiang};

struct Server {
    child: Child,
    host: String,
    secret: String,
    /// Holds its library.
    _folder: Scratch,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        let folder = Scratch::new();
        let mut command =
            wuxiang(&[&["board", "--port", "0", "--no-open", "--hash", "1"], arguments].concat());
        command.env("WUXIANG_LIBRARY", folder.path("library"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, secret) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { child, host: host.to_owned(), secret: secret.to_owned(), _folder: folder }
    }

    fn headers(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}\r\n", self.host, self.secret)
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
        let headers = format!("{}Content-Length: {}\r\n", self.headers(), body.len());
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
    let host = server.headers();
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
fn every_call_needs_the_secret_of_this_library() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    assert!(server.secret.len() == 32 && server.secret != other.secret);
    let wrong = ["", &server.secret[..31], &other.secret]
        .map(|secret| server.headers().replace(&server.secret, secret));
    for headers in wrong.iter().chain([&format!("Host: {}\r\n", server.host)]) {
        for path in ["/api", "/api/file", "/api/watch"] {
            assert_eq!(server.status(&format!("POST {path}"), headers), "401", "{path} {headers}");
        }
    }
}

#[test]
fn one_reader_takes_moves_positions_and_games() {
    let server = Server::start(&[]);
    let read = |variant, moves, text: &str| server.ask(variant, moves, json!({ "read": text }));
    let moves = |list: &Value| -> Vec<_> {
        list.as_array()
            .map_or_else(Vec::new, |steps| steps.iter().map(|step| step["move"].to_string()).collect())
    };
    for (variant, played, text, kind, expected) in [
        ("xiangqi", "h2e2", "1... 马8进7", "steps", "h9g7"),
        ("xiangqi", "h2e2 h9g7", "2. H2+3 R9=8", "steps", "h0g2 i9h9"),
        ("xiangqi", "h2e2 h9g7", "1. c3c4 g6g5", "game", "c3c4 g6g5"),
        ("xiangqi", "h2e2", "position startpos moves b2e2", "game", "b2e2"),
        ("connect5", "e", "e2 f1", "steps", "P@e2 P@f1"),
        ("connect5", "e", "10", "steps", "P@j1"),
        ("cfour", "", "4453", "steps", "P@d1 P@d2 P@e1 P@c1"),
        ("connect5", "e", "1. b1 c1 2. b2 *", "game", "P@b1 P@c1 P@b2"),
        ("connect5", "e", "[Red \"甲\"]\n1. 炮二平五 马8进7", "game", "h2e2 h9g7"),
        ("cfour", "", "3k5/R8/9/9/9/9/9/9/9/4K3R w moves i0i9", "game", "i0i9"),
    ] {
        let answer = read(variant, played, text);
        let list = if kind == "game" { &answer["game"]["nodes"] } else { &answer["steps"] };
        assert_eq!(moves(list).join(" ").replace('"', ""), expected, "{text}: {answer}");
    }
    assert_eq!(read("xiangqi", "", "7/7/7/7/7/3P3 b")["game"]["variant"], "cfour");
    assert_eq!(read("cfour", "", "1. a b *\n\n1. c d *")["file"]["variant"], "cfour");
    assert_eq!(read("xiangqi", "", "4k4/9/9/9/9/9/9/9/9/4K4 w")["error"]["zh"], "将帅不能照面");
    assert_has(&read("connect5", "", "1. e5 e6")["error"]["en"].to_string(), "(e5)");
    // It is legal at the start, but that is no reason to leave the game.
    assert_has(&read("xiangqi", "h2e2 h9g7", "h2e2")["error"]["en"].to_string(), "no piece");
}

#[test]
fn a_game_with_an_illegal_move_opens_up_to_that_move() {
    let server = Server::start(&[]);
    let mut xqf = vec![0; 1024];
    xqf[..3].copy_from_slice(b"XQ\x0a");
    // Only the two generals, on e0 and d9. Red's second move leaves the palace.
    xqf[16..48].fill(0xff);
    (xqf[20], xqf[36]) = (40, 39);
    for (from, to, flags) in [(0, 0, 0xf0), (40, 41, 0xf0), (39, 38, 0xf0), (41, 81, 0xf0), (38, 39, 0)] {
        xqf.extend([from + 24, to + 32, flags, 0, 0, 0, 0, 0]);
    }
    for (file, plies, rest) in [
        (&b"1. h2e2 h9g7 (1... b9c7 2. b0c2) 2. b0d1 {kept} i9h9 1-0"[..], 4, "b0d1 kept i9h9"),
        (b"[Variant \"cfour\"]\n1. a a 2. a a 3. a a 4. a b *", 6, "a b"),
        (b"[DhtmlXQ][DhtmlXQ_movelist]7747706219388070[/DhtmlXQ_movelist][/DhtmlXQ]", 2, "b0d1\ni9h9"),
        (&xqf, 2, "d8d9"),
    ] {
        let source = server.post("/api/file", file).last().unwrap();
        assert_eq!(server.call(json!({ "list": source }))["games"][0]["hasLegalPart"], true, "{rest}");
        let game = server.call(json!({ "pick": [source, 0] }));
        let nodes = game["nodes"].as_array().unwrap_or_else(|| panic!("{game}"));
        let comments: String = nodes.iter().filter_map(|node| node["comment"].as_str()).collect();
        assert!(
            nodes.len() == plies && comments.starts_with("Illegal move: ") && comments.ends_with(rest),
            "{game}"
        );
    }
}

#[test]
fn a_file_is_read_no_further_once_its_reader_leaves() {
    let server = Server::start(&[]);
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all("[Red \"a\"]\n1. b0d1 *\n\n".repeat(50_000).as_bytes()).unwrap();
    // It would take hours to read.
    let source = server.post("/api/file", &encoder.finish().unwrap().repeat(5_000)).last().unwrap();
    // The server runs 32 calls at once, so the last ones start only if the first have ended.
    for _ in 0..36 {
        assert_eq!(
            server.post("/api", json!({ "import": source }).to_string().as_bytes()).next().unwrap()["read"],
            500
        );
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
        server.ask("xiangqi", "", json!({ "read": "C2=5" }))["steps"][0]["names"],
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
    let source = json!({ "id": server.call(json!("launch"))["launched"]["id"] });
    assert_eq!(server.post("/api/file", games.as_bytes()).last().unwrap(), source);
    let list = &server.call(json!({ "list": source }))["games"];
    assert_eq!(list[0]["players"][0], "甲");
    assert_has(list[1]["fault"]["en"].as_str().unwrap(), "blocked by the elephant");
    assert_has(list[1]["fault"]["zh"].as_str().unwrap(), "第 1 回合红方");
    assert_eq!(server.call(json!({ "pick": [source, 2] }))["nodes"].as_array().unwrap().len(), levels + 1);

    let mut game = server.call(json!({ "pick": [source, 0] }));
    let export = |game: &Value| json!({ "export": { "game": game, "format": "pgn", "notation": "wxf", "language": "en" } });
    let saved = server.ask("xiangqi", "", export(&game));
    assert!(
        run(&["convert", &file, "--to", "wxf"], "").out.as_bytes().starts_with(&bytes_of(&saved)),
        "{saved}"
    );
    let mut as_xqf = export(&game);
    as_xqf["export"]["format"] = json!("xqf");
    let xqf = server.ask("xiangqi", "", as_xqf);
    assert_has(&output(&["convert", "-"], bytes_of(&xqf)), "(1. C3-C4 {why} G6-G5 (1... B9-C7) 2. B0-C2)");
    assert_eq!(xqf["losses"].as_array().unwrap().len(), 2, "{xqf}");
    game["nodes"][0]["parent"] = json!(5);
    assert_eq!(server.ask("xiangqi", "", export(&game))["error"]["en"], "a move precedes its parent");
    assert_has(&server.call(json!({ "pick": [{ "id": file }, 0] })).to_string(), "no longer has this file");
}

fn bytes_of(exported: &Value) -> Vec<u8> {
    serde_json::from_value(exported["bytes"].clone()).unwrap()
}

#[test]
fn the_book_of_the_command_line_is_shown_and_played_from() {
    let scratch = Scratch::new();
    let (games, book) = (scratch.write("games", "1. e0e1 1-0\n\n".repeat(9)), scratch.path("book"));
    output(&["book", "build", &games, "--output", &book], "");
    let server = Server::start(&["--book", &book]);
    assert_eq!(server.ask("xiangqi", "", json!("position"))["book"][0]["games"], 9);
    assert_eq!(server.ask("xiangqi", "", json!({ "choose": { "level": 20 } }))["step"]["move"], "e0e1");
    let refusal = server.ask("xiangqi", "", json!({ "chooseExternal": {} }));
    assert_has(&refusal["error"]["en"].to_string(), "there is no other engine");
}

#[test]
#[cfg(unix)]
fn a_bot_that_crashes_is_reported_and_started_again() {
    let scratch = Scratch::new();
    let bot = crate::analysts::scripted(&scratch, "uci", "[ $done ] && exit; done=1; echo bestmove 10");
    let server = Server::start(&["--engine", &bot]);
    assert_eq!(server.call(json!("launch"))["external"], "Mock");
    let choose = || server.ask("connect5", "j", json!({ "chooseExternal": { "clock": [60_000, 0] } }));
    assert_eq!(choose()["step"]["move"], "P@j2");
    assert_eq!(choose()["error"], json!({ "en": "the engine Mock has crashed", "zh": "引擎 Mock 已崩溃" }));
    assert_eq!(choose()["step"]["move"], "P@j2");
}

fn run_browser_tests(browser: &str) {
    let mut node = Command::new("node");
    node.args([
        "--test",
        "--test-concurrency=1",
        "pages.test.js",
        "library.test.js",
        "coaching.test.js",
        "accidents.test.js",
    ]);
    node.current_dir(in_repository("tests/browser")).env("WUXIANG", BINARY).env("WUXIANG_BROWSER", browser);
    let run = finish(&mut node, "");
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}

#[test]
#[ignore = "needs Chromium, Fairy-Stockfish, Node.js and `npm ci` in tests/browser"]
fn the_pages_work_in_chromium() {
    run_browser_tests("chromium");
}

#[test]
#[ignore = "needs Firefox, Fairy-Stockfish, Node.js and `npm ci` in tests/browser"]
fn the_pages_work_in_firefox() {
    run_browser_tests("firefox");
}
