//! The flags of cutechess-cli and fastchess that change nothing here.

use anyhow::bail;

use super::Values;

/// Flags that are refused, with the reason or what to do instead.
const REFUSED: [(&[&str], &str); 9] = [
    (&["tb", "tbpieces", "tbignore50", "tbadjudicate"], "Syzygy tables are for chess"),
    (&["bookmode"], "Polyglot books are for chess; use -openings"),
    (&["config"], "the games are the saved state; give the same flags again with -resume"),
    (&["quick"], "give each engine as -engine cmd=PATH"),
    (&["startup-ms", "ucinewgame-ms", "ping-ms"], "use -each timeout=SECONDS"),
    (&["show-latency"], "use -pgnout latency=true"),
    (&["testEnv", "strict", "crc32", "check-mate-pvs", "compliance"], "leave it out"),
    (&["engines"], "there is no list of engines; give each as -engine cmd=PATH"),
    (&["version", "v", "help"], "use wuxiang --version, or wuxiang match --help"),
];

/// A warning if `flag` asks for what will not be done, though the games are none the worse for it; nothing if it
/// asks for what is always so; and otherwise an error.
pub fn warning(flag: &str, values: Values) -> anyhow::Result<Option<String>> {
    let words: Vec<_> = values.0.iter().map(String::as_str).collect();
    let reason = match (flag, &words[..]) {
        ("recover" | "force-concurrency" | "autosaveinterval", _)
        | ("repeat", [] | ["2"])
        | ("report", ["penta=true"]) => return Ok(None),
        ("repeat", _) => "each opening is played once with each colour",
        ("use-affinity", _) => "the system places the engines on its cores",
        ("report" | "output" | "resultformat", _) => "the results have one format",
        _ => match REFUSED.iter().find(|(flags, _)| flags.contains(&flag)) {
            Some((_, advice)) => bail!("this flag of cutechess or fastchess is not supported: {advice}"),
            None => bail!("there is no such flag; see wuxiang match --help"),
        },
    };
    Ok(Some(format!("-{flag} has no effect: {reason}")))
}
