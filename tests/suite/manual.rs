//! The manual against the binary.

use std::fs::read_to_string;

use crate::support::{Engine, assert_has, in_repository, output, starting, transcript};

fn page(name: &str) -> String {
    read_to_string(in_repository("protocol-docs").join(name)).unwrap()
}

/// Whether `line` is `pattern`, in which each `...` stands for any text.
fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once("...") {
        Some((start, rest)) => line.strip_prefix(start).is_some_and(|tail| {
            (0..=tail.len()).any(|skip| tail.get(skip..).is_some_and(|end| fits(rest, end)))
        }),
        None => pattern == line,
    }
}

/// In a `transcript` block, `>` marks what the host sends. The other lines must come back in their order.
#[test]
fn the_transcripts_replay() {
    for name in ["uci.md", "ucci.md"] {
        let text = page(name);
        let blocks: Vec<_> =
            text.split("```transcript").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            let (mut engine, mut commands) = (Engine::start(), String::new());
            for line in block.lines().filter(|line| !line.is_empty()) {
                if let Some(command) = line.strip_prefix("> ") {
                    commands += &format!("{command}\n");
                } else {
                    let lines = engine.ask(&std::mem::take(&mut commands), line.split("...").next().unwrap());
                    assert!(fits(line, lines.last().unwrap()), "{name}: {line} does not fit {lines:#?}");
                }
            }
        }
    }
}

#[test]
fn the_documented_options_are_the_listed_ones() {
    let text = page("options.md");
    let rows: Vec<Vec<_>> = text
        .lines()
        .filter(|line| line.starts_with("| ") && line.contains('`'))
        .map(|line| line.split('|').map(|cell| cell.trim().trim_matches('`')).collect())
        .collect();
    for (hello, column, prefix) in [("uci", 1, "option name "), ("ucci", 2, "option ")] {
        let lines = transcript(hello);
        let documented: Vec<_> = rows.iter().filter(|row| !row[column].is_empty()).collect();
        assert_eq!(documented.len(), starting(&lines, "option").len());
        for (row, line) in documented.into_iter().zip(starting(&lines, "option")) {
            assert!(line.starts_with(&format!("{prefix}{} type ", row[column])), "{line}");
            assert_eq!(
                line.split(" default ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap_or(""),
                row[3],
                "{line}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn every_tool_has_help_with_an_example() {
    for tool in [
        "play",
        "analyze",
        "puzzles",
        "diagram",
        "tree",
        "bench",
        "convert",
        "library",
        "match",
        "standings",
        "spsa",
        "solve",
        "cfour-table",
        "tables",
        "book",
        "tune",
        "selfplay",
        "label",
        "train",
        "improve",
    ] {
        let help = output(&[tool, "--help"], "");
        assert_has(
            help.split("Example").nth(1).unwrap_or_else(|| panic!("{tool}")),
            &format!("wuxiang {tool}"),
        );
    }
    assert_eq!(output(&["--version"], ""), format!("wuxiang {}\n", env!("CARGO_PKG_VERSION")));
}
