//! The flags that `wuxiang match` shares with cutechess-cli and fastchess, and its warnings.

use crate::arbiter::{arguments, assert_refused, final_result, play, tag_values};
use crate::support::{BINARY, Scratch, assert_has, finish, in_repository, output, run, wuxiang};

/// Red is a chariot and a cannon up.
const ODDS: &str = "3k5/4a4/9/9/9/9/9/9/RC7/4K4 w - - 0 1";

/// The games of a match that must succeed.
#[track_caller]
fn games(flags: &str) -> String {
    let scratch = Scratch::new();
    final_result(&play(&scratch.path("pgn"), flags));
    scratch.read("pgn")
}

#[test]
fn zero_turns_an_adjudication_off() {
    let scratch = Scratch::new();
    let book = format!("-rounds 1 -openings file={}", scratch.write("book", ODDS));
    for rule in ["-resign movecount=N score=100", "-draw movenumber=N movecount=1 score=60000", "-maxmoves N"]
    {
        for (count, is_on) in [("1", true), ("0", false)] {
            let pgn = games(&format!("{book} {}", rule.replace('N', count)));
            assert_eq!(pgn.contains("adjudication"), is_on, "{rule} {count}: {pgn}");
        }
    }
    assert_has(&games(&format!("{book} -draw movecount=1 score=60000")), "adjudication");
}

#[test]
fn the_keys_of_pgnout_shape_the_file_and_never_name_it() {
    let scratch = Scratch::new();
    let mut words = arguments("unused", "-rounds 1 -maxmoves 3 -pgnout notation=uci nodes=true");
    words.extend(["seldepth", "nps", "pv", "hashfull", "latency"].map(|key| format!("{key}=true")));
    final_result(&finish(wuxiang(&[]).args(words).current_dir(scratch.path("")), ""));
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
    let pgn = scratch.read("match.pgn").replace('\n', " ");
    ["s, latency=", ", n=", ", sd=", ", nps=", ", hashfull="].iter().for_each(|part| assert_has(&pgn, part));
    // A is Red in the first game, and its PV starts with its move.
    let third = pgn.split(" 3. ").nth(1).unwrap();
    assert_has(third.split('}').next().unwrap(), &format!(", pv=\"{}", &third[..4]));

    let moves = |pgn: &str| output(&["convert", "-", "--to", "uci"], pgn);
    let book = scratch.write("book", "1. h2e2 h9g7 *");
    let written = [
        ("lan", "1. H2-E2 H9-G7 2."),
        ("uci", "1. h2e2 h9g7 2."),
        ("san", "1. C2=5 H8+7 2."),
        ("chinese", "1. 炮二平五 马"),
    ]
    .map(|(notation, start)| {
        let pgn = games(&format!("notation={notation} min fi -rounds 1 -maxmoves 9 -openings file={book}"));
        assert!(pgn.contains(start) && pgn.contains("[Red \"A\"]") && !pgn.contains('{'), "{pgn}");
        moves(&pgn)
    });
    assert!(written.iter().all(|moves| *moves == written[0]));
    assert_has(&games("timeleft=true -rounds 1 -maxmoves 3 -each tc=100"), "s, tl=");
}

#[test]
fn the_log_and_debug_show_the_dialogue_and_epdout_the_last_positions() {
    let scratch = Scratch::new();
    let [pgn, log, epd] = ["pgn", "log", "epd"].map(|name| scratch.path(name));
    let book = scratch.write("book", "1. h2e2 h9g7 *");
    let flags = format!("-rounds 1 -maxmoves 1 -openings file={book} -epdout {epd} -log file={log}");
    play(&pgn, &format!("{flags} level=warn engine=false -each option.Hsah=1"));
    assert!(scratch.read("log").lines().all(|line| line.contains(" warning: ")), "{}", scratch.read("log"));
    let last = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2\n";
    assert_eq!(scratch.read("epd"), last.repeat(2));

    let played = play(&pgn, &format!("{flags} append=false -maxmoves 2 -debug"));
    let text = scratch.read("log");
    for part in [" >A(", "): go depth 2\n", " <B(", "): bestmove "] {
        [&text, &played.out].iter().for_each(|lines| assert_has(lines, part));
    }
    ["Started game 2 (B(", "Finished game 2 (B vs A)"].iter().for_each(|part| assert_has(&text, part));
    assert!(text.lines().all(|line| line.split(' ').next().unwrap().parse::<f64>().is_ok()), "{text}");
    assert!(!text.contains("Hsah"));
    assert_eq!(scratch.read("epd").lines().count(), 4);

    let (fresh, before) = (scratch.path("fresh"), scratch.read("pgn"));
    for flags in [format!("-log {pgn} append=false"), format!("-epdout {fresh} -log {fresh}")] {
        assert_has(&play(&pgn, &flags).err, "is also an input");
    }
    assert_eq!(scratch.read("pgn"), before);
}

#[test]
fn noswap_and_reverse_decide_the_colours() {
    for (flags, reds) in
        [("", "ABAB"), ("-noswap", "AAAA"), ("-reverse -wait 1", "BABA"), ("-noswap -reverse", "BBBB")]
    {
        let pgn = games(&format!("-maxmoves 2 {flags}"));
        assert_eq!(tag_values(&pgn, "Red").concat(), reds);
        let openings = output(&["convert", "-", "--to", "uci"], pgn);
        let distinct: std::collections::HashSet<_> = openings.lines().collect();
        assert_eq!(distinct.len(), if flags.contains("noswap") { 4 } else { 2 });
    }
}

#[test]
fn intervals_decide_how_often_results_are_printed() {
    let scratch = Scratch::new();
    for (flags, scores, ratings) in
        [("", 7, 1), ("-ratinginterval 4 -scoreinterval 0", 2, 2), ("-scoreinterval 3", 3, 1)]
    {
        let out = play(&scratch.path("pgn"), &format!("-variant cfour -rounds 3 {flags}")).out;
        assert_eq!(
            (out.matches("Score of").count(), out.matches("Elo difference").count()),
            (scores, ratings),
            "{out}"
        );
    }
}

#[test]
fn engines_ponder_in_both_protocols_and_games() {
    for variant in ["xiangqi", "connect5"] {
        let scratch = Scratch::new();
        let flags = format!("-variant {variant} -rounds 2 -maxmoves 30 -log {}", scratch.path("log"));
        // The usual depths are too small to give a reply to ponder on.
        let words = arguments(&scratch.path("pgn"), &format!("{flags} -each ponder")).into_iter();
        let words: Vec<_> =
            words.map(|word| if word.starts_with("depth=") { "depth=4".into() } else { word }).collect();
        let played = finish(wuxiang(&[]).args(words), "");
        final_result(&played);
        assert!(
            !["resigns", "illegal", "hung", "crashed"].iter().any(|fault| played.out.contains(fault)),
            "{}",
            played.out
        );
        let log = scratch.read("log");
        for name in [" >A(", " >B("] {
            let sent =
                log.lines().filter(|line| line.contains(name)).filter_map(|line| line.split("): ").nth(1));
            let count = |start: &str| sent.clone().filter(|line| line.starts_with(start)).count();
            assert!(count("ponderhit") > 0 && count("stop") > 0, "{log}");
            assert_eq!(count("go ponder"), count("ponderhit") + count("stop"));
        }
        ["setoption ponder true", "setoption name Ponder value true"]
            .iter()
            .for_each(|line| assert_has(&log, line));
    }
}

#[test]
#[cfg(unix)]
fn an_answer_while_pondering_is_not_played() {
    let scratch = Scratch::new();
    // Both sides drop in their own column. The stray answers name a cell in the air.
    let script = "while read -r line; do case $line in\n\
                  ucci) echo ucciok;; isready) echo readyok;; stop) echo nobestmove;;\n\
                  position*) row=$(($(echo $line | tr -cd @ | wc -c) / 2 + 1));;\n\
                  'go ponder'*) echo bestmove P@g6;;\n\
                  go*) sleep 0.1; echo bestmove P@$1$row ponder P@c1;; esac; done";
    let (script, pgn) = (scratch.write("engine", script), scratch.path("pgn"));
    let book = scratch.write("book", "7/7/7/7/7/7 w");
    let flags = format!(
        "match -variant cfour -each cmd=sh arg={script} proto=ucci ponder depth=1 -engine arg=a -engine arg=b \
         -rounds 1 -openings file={book} -pgnout {pgn}"
    );
    output(&flags.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(tag_values(&scratch.read("pgn"), "Result"), ["1-0"; 2]);
    assert_eq!(scratch.read("pgn").matches(" 4. P@").count(), 2, "{}", scratch.read("pgn"));
}

#[test]
fn the_repetition_rule_is_applied_recorded_and_kept_on_resuming() {
    let scratch = Scratch::new();
    let checks = format!("3k5/R8/9/9/9/9/9/9/9/5K3 w moves {}", "a8a9 d9d8 a9a8 d8d9 ".repeat(2));
    let (pgn, book) = (scratch.path("pgn"), format!("-openings file={}", scratch.write("book", checks)));
    play(&pgn, &format!("{book} -rounds 1 -repetitionrule nojudgement"));
    for other in ["", "-repetitionrule AllowChase"] {
        assert_has(&play(&pgn, &format!("{book} -resume {other}")).err, "nothing to resume");
    }
    play(&pgn, &format!("{book} -resume -repetitionrule NoJudgement"));
    assert_eq!(tag_values(&scratch.read("pgn"), "Result"), ["1/2-1/2"; 4]);
    assert_eq!(tag_values(&scratch.read("pgn"), "RepetitionRule"), ["NoJudgement"; 4]);
    assert_eq!(tag_values(&games(&format!("{book} -repetitionrule AllowChase")), "Result"), ["0-1"; 4]);
}

#[test]
#[cfg(unix)]
fn an_engine_is_told_the_repetition_rule_if_it_lists_it() {
    let scratch = Scratch::new();
    let script = "while read -r line; do case $line in isready) echo readyok;; go*) echo bestmove resign;;\n\
                  uci) echo option name Repetition Rule type combo default AsianRule var AsianRule var $1; echo uciok;;\n\
                  esac; done";
    let (script, pgn) = (scratch.write("engine", script), scratch.path("pgn"));
    let flags = format!(
        "match -each cmd=sh arg={script} -engine name=A arg=ChineseRule -engine name=B arg=SkyRule -rounds 1 \
         -repetitionrule ChineseRule -debug -pgnout {pgn}"
    );
    let played = run(&flags.split(' ').collect::<Vec<_>>(), "");
    let told: Vec<_> =
        played.out.lines().filter(|line| line.contains("setoption name Repetition Rule")).collect();
    assert!(
        !told.is_empty()
            && told.iter().all(|line| line.contains(">A(") && line.ends_with("value ChineseRule"))
    );
    assert_has(&played.err, "warning: B lists no option Repetition Rule with ChineseRule");
    assert!(!played.err.contains("A lists"), "{}", played.err);
}

#[test]
fn every_path_and_name_may_be_chinese() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("象棋 比赛")).unwrap();
    let [pgn, log] = ["象棋 比赛/对局.pgn", "象棋 比赛/日志"].map(|name| scratch.path(name));
    let book = scratch.write("象棋 比赛/開局𠀀.pgn", "1. 炮二平五 马８进７ *");
    let network = scratch
        .write("象棋 比赛/权重", std::fs::read(in_repository("src/xiangqi/eval/dynamic.weights")).unwrap());
    let engine = scratch.path(&format!("象棋 比赛/五象{}", std::env::consts::EXE_SUFFIX));
    // A file that another test's child still holds open for writing could not be run.
    std::fs::hard_link(BINARY, &engine).or_else(|_| std::fs::copy(BINARY, &engine).map(drop)).unwrap();
    let [command, book, option] =
        [format!("cmd={engine}"), format!("file={book}"), format!("option.EvalFile={network}")];
    let words = [
        "match",
        "-engine",
        "name=甲",
        &option,
        "-engine",
        "name=乙",
        "-each",
        &command,
        "depth=2",
        "-openings",
        &book,
    ];
    for rounds in ["1", "2"] {
        let rest = [
            "-maxmoves",
            "3",
            "-rounds",
            rounds,
            "-resume",
            "-log",
            &log,
            "-pgnout",
            &pgn,
            "notation=chinese",
        ];
        output(&[&words[..], &rest].concat(), "");
    }
    assert_has(&output(&["standings", &pgn], ""), "Score of 甲 vs 乙: 0 - 0 - 4");
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.contains("权重") && !log.contains("error"), "{log}");
}

#[test]
fn a_doubtful_result_comes_with_a_warning() {
    let scratch = Scratch::new();
    let (pgn, book) = (scratch.path("pgn"), scratch.write("book", ODDS));
    let quiet = "-rounds 1 -maxmoves 3 -each option.Hash=1 ponder -repeat 2 -recover -report penta=true";
    assert_eq!(play(&scratch.path("sound"), &format!("{quiet} -openings file={book}")).err, "");

    let played =
        play(&pgn, &format!("-rounds 3 -each option.Hsah=64 -openings file={book} -use-affinity -repeat 4"));
    final_result(&played);
    let repeats = "warning: 4 of 6 games repeat an earlier one move for move";
    for warning in [
        "warning: A lists no option Hsah",
        "warning: B lists no option Hsah",
        "warning: the book wraps round: the games need 3 openings, and it has 1",
        "warning: -use-affinity has no effect",
        "warning: -repeat has no effect",
        repeats,
    ] {
        assert_has(&played.err, warning);
    }
    assert_has(&run(&["standings", &pgn], "").err, repeats);
}

#[test]
fn what_is_not_honoured_is_refused_by_name() {
    assert_refused(&[
        ("-tb syzygy", "-tb: this flag of cutechess or fastchess is not supported"),
        ("-config file=config.json", "-config: this flag"),
        ("-startup-ms 5", "use -each timeout="),
        ("-each trust", "trust is a setting of cutechess that is not supported"),
        ("-each book=b.bin", "book is a setting"),
        ("-each ponder=maybe", "expected true or false"),
        ("match_line=.*", "\"match_line=.*\" is none of"),
        ("-pgnout notatoin=uci", "\"notatoin=uci\" is none of"),
        ("notation=fan", "notation=fan: expected"),
        ("nodes=yes", "nodes: \"yes\""),
        ("-epdout a file=b", "are two files"),
        ("-log compress=true", "compress=true is not supported"),
        ("-repetitionrule SkyRule", "SkyRule is not implemented"),
        ("-repetitionrule AsianRule -variant cfour", "for Xiangqi only"),
        ("-noswap -sprt elo0=0 elo1=5", "leave out -noswap"),
    ]);
}
