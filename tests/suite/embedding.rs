//! The npm package, and the manual's examples of embedding. The one in Rust is a doctest.

use std::process::Command;

use crate::support::{BINARY, finish, in_repository};

#[test]
#[ignore = "needs Chromium, Node.js, `npm ci` in tests/browser, and the package that `.ci/wasm` builds"]
fn the_npm_package_works_in_node_and_chromium() {
    let mut node = Command::new("node");
    node.args(["--test", "package.test.js"])
        .current_dir(in_repository("tests/browser"))
        .env("WUXIANG", BINARY);
    let run = finish(&mut node, "");
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_runs() {
    let page = std::fs::read_to_string(in_repository("protocol-docs/embedding.md")).unwrap();
    let example = page.split("```python").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let run = finish(&mut Command::new("python3"), example.replace("\"wuxiang\"", &format!("{BINARY:?}")));
    assert!(run.code == Some(0) && run.out.starts_with("bestmove "), "{}{}", run.out, run.err);
}
