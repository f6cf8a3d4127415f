//! The manual's contest, with its own sample bot and commands.

use std::process::Command;

use crate::support::{BINARY, Scratch, assert_has, finish, in_repository};

fn block(language: &str) -> String {
    let page = std::fs::read_to_string(in_repository("protocol-docs/contest.md")).unwrap();
    page.split(&format!("```{language}\n"))
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap()
        .to_owned()
}

#[test]
#[ignore = "needs Python"]
fn three_bots_play_a_round_robin_and_get_a_page() {
    let (scratch, bot) = (Scratch::new(), block("python"));
    scratch.write("ann.py", &bot);
    scratch.write("bo bot.py", bot.replace("random.choice", "min"));
    scratch.write("cy.py", bot.replace("random.choice(", "1 / 0 + len("));
    let commands =
        block("sh").replace("wuxiang ", &format!("'{BINARY}' ")).replace("name=Ann", "'name=<b>Ann'");
    let run = finish(Command::new("sh").arg("-e").current_dir(scratch.path("")), commands + "\n");
    assert_eq!(run.code, Some(0), "{}", run.err);
    assert_has(&run.out, "Losses of Cy by crash: 20");
    assert!(!run.out.contains("illegal") && !scratch.read("contest.pgn").contains("{book}"), "{}", run.out);
    let page = scratch.read("contest.html");
    assert!(page.contains("b>Ann") && !page.contains("<b>") && page.matches("\"firstMover\"").count() == 30);
}
