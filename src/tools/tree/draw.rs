//! Draws a search's record, as indented text or for Graphviz.

use super::Visit;

impl Visit {
    /// `MAX = 2`, `MIN <= -1` and so on. A value outside the window is only a bound.
    fn value_text(&self) -> String {
        let relation = match self.window.filter(|_| !self.children.is_empty()) {
            Some([alpha, _]) if self.value <= alpha => "<=",
            Some([_, beta]) if self.value >= beta => ">=",
            _ => "=",
        };
        let role =
            if self.children.is_empty() { "leaf" } else { ["MIN", "MAX"][usize::from(self.is_maximising)] };
        format!("{role} {relation} {}", self.value)
    }

    fn window_text(&self) -> String {
        self.window.map(|[alpha, beta]| format!("alpha {alpha}, beta {beta}")).unwrap_or_default()
    }

    fn summary(&self) -> String {
        let line =
            std::iter::successors(self.children.get(self.best), |visit| visit.children.get(visit.best));
        let line: Vec<_> = line.map(|visit| visit.label.as_str()).collect();
        format!("value {}; leaves visited: {}; principal line: {}", self.value, self.leaves, line.join(" "))
    }

    /// The tree as text, with a star on each move of the principal variation.
    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        self.write_text(["", ""], true, &mut lines);
        lines.push(self.summary());
        lines.join("\n")
    }

    /// `margins` precede the node's own line and those below it.
    fn write_text(&self, margins: [&str; 2], is_pv: bool, lines: &mut Vec<String>) {
        let line = format!(
            "{}{}{}  {}  {}",
            margins[0],
            self.label,
            if is_pv { " *" } else { "" },
            self.value_text(),
            self.window_text()
        );
        lines.push(line.trim_end().to_owned());
        for (index, child) in self.children.iter().enumerate() {
            let is_last = index + 1 == self.children.len() && self.cut.is_empty();
            let [own, below] = if is_last { ["└─ ", "   "] } else { ["├─ ", "│  "] }
                .map(|branch| format!("{}{branch}", margins[1]));
            child.write_text([&own, &below], is_pv && index == self.best, lines);
        }
        if !self.cut.is_empty() {
            lines.push(format!("{}└╌ cut off, never visited: {}", margins[1], self.cut.join(", ")));
        }
    }

    /// The tree in Graphviz's language: maximising nodes are blue boxes, minimising ones orange ellipses, the
    /// principal variation is red, and what was cut off is dashed.
    pub fn dot(&self) -> String {
        let mut lines = vec![
            "digraph tree {".to_owned(),
            format!("  graph [label={:?}, labelloc=t, ordering=out, fontname=Helvetica];", self.summary()),
            "  node [style=filled, fontname=Helvetica, fontsize=11]; edge [fontname=Helvetica, fontsize=10];"
                .to_owned(),
        ];
        self.write_dot(true, &mut lines);
        lines.join("\n") + "\n}"
    }

    /// Returns the node's number.
    fn write_dot(&self, is_pv: bool, lines: &mut Vec<String>) -> usize {
        const CUT_LABELS_SHOWN: usize = 3;
        let (id, label) = (lines.len(), format!("{}\n{}", self.value_text(), self.window_text()));
        let look = match (self.children.is_empty(), self.is_maximising) {
            (true, _) => "shape=box, fillcolor=white",
            (_, true) => "shape=box, fillcolor=lightblue",
            (_, false) => "shape=ellipse, fillcolor=moccasin",
        };
        lines.push(format!("  n{id} [label={:?}, {look}];", label.trim_end()));
        for (index, child) in self.children.iter().enumerate() {
            let is_pv = is_pv && index == self.best;
            let (below, look) =
                (child.write_dot(is_pv, lines), if is_pv { ", color=red, penwidth=2.5" } else { "" });
            lines.push(format!("  n{id} -> n{below} [label={:?}{look}];", child.label));
        }
        if !self.cut.is_empty() {
            let what = if self.cut.len() > CUT_LABELS_SHOWN {
                format!("{} moves", self.cut.len())
            } else {
                self.cut.join("\n")
            };
            lines.push(format!(
                "  cut{id} [label={:?}, shape=box, style=dashed, fontcolor=gray40];",
                format!("cut off\n{what}")
            ));
            lines.push(format!("  n{id} -> cut{id} [style=dashed];"));
        }
        id
    }
}
