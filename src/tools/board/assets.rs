//! The page's files, built into the program. Their paths are those under `src/tools`, so their imports hold in both places.

use crate::tools::{diagram, web};

macro_rules! page {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/board/page/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const OWN: &[(&str, &str)] = page![
    "analysis.js",
    "annotation.js",
    "api.js",
    "board_view.js",
    "connection.js",
    "controls.js",
    "details.js",
    "editor.js",
    "edits.js",
    "engine_panel.js",
    "explorer.js",
    "exporting.js",
    "external_panel.js",
    "files.js",
    "game_row.js",
    "icon.svg",
    "importing.js",
    "lesson.js",
    "lesson_panel.js",
    "library.js",
    "line_view.js",
    "loading.js",
    "main.js",
    "match.js",
    "match_form.js",
    "match_panel.js",
    "move_list.js",
    "moving.js",
    "navigation.js",
    "notice.js",
    "odds.js",
    "page.css",
    "picker.js",
    "players.js",
    "pointer.js",
    "reader.js",
    "result.js",
    "review.js",
    "review_panel.js",
    "save_status.js",
    "saving.js",
    "secret.js",
    "settings.js",
    "snapshot.js",
    "state.js",
    "storage.js",
    "study_panel.js",
    "text.js",
    "tree.js",
    "upload.js",
    "verdict.js",
    "words.js",
];

const OTHERS: &[(&str, &str)] = &[
    ("/", include_str!("page/index.html")),
    ("/diagram/board.css", diagram::STYLE),
    ("/web/board.js", web::BOARD),
    ("/web/dom.js", web::DOM),
    ("/web/graph.js", web::GRAPH),
    ("/web/theme.css", web::THEME),
];

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let &(_, text) = OWN.iter().chain(OTHERS).find(|(known, _)| *known == path)?;
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Some((kind, text))
}
