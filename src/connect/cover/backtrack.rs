//! Searches a catalogue for a cover, always branching on the group with the fewest refuters left.

use super::catalogue::Catalogue;
use super::rule::Rule;

struct Search<'a> {
    catalogue: &'a Catalogue<'a>,
    /// For each group, the rules that refute it.
    refuters: Vec<Vec<usize>>,
    /// For each group, how many of those are still available.
    options: Vec<usize>,
    /// For each group, how many chosen rules refute it.
    refutations: Vec<usize>,
    is_available: Vec<bool>,
    chosen: Vec<usize>,
    steps_left: usize,
}

/// Compatible rules that refute every group, if they are found within `effort` steps.
pub fn cover(catalogue: &Catalogue, effort: usize) -> Option<Vec<Rule>> {
    let mut refuters = vec![Vec::new(); catalogue.groups.len()];
    for (number, rule) in catalogue.rules.iter().enumerate() {
        rule.refuted.iter().for_each(|&group| refuters[usize::from(group)].push(number));
    }
    let mut search = Search {
        catalogue,
        options: refuters.iter().map(Vec::len).collect(),
        refutations: vec![0; refuters.len()],
        refuters,
        is_available: vec![true; catalogue.rules.len()],
        chosen: Vec::new(),
        steps_left: effort,
    };
    search.complete().then(|| search.chosen.iter().map(|&number| catalogue.rules[number].clone()).collect())
}

impl Search<'_> {
    /// Whether the chosen rules can be completed to a cover, which `chosen` then is.
    fn complete(&mut self) -> bool {
        let open = (0..self.options.len()).filter(|&group| self.refutations[group] == 0);
        let Some(group) = open.min_by_key(|&group| self.options[group]) else { return true };
        let Catalogue { rules, grid, .. } = self.catalogue;
        let failed: Vec<_> =
            self.refuters[group].iter().copied().filter(|&rule| self.is_available[rule]).collect();
        for (tried, &number) in failed.iter().enumerate() {
            let Some(steps_left) = self.steps_left.checked_sub(1) else {
                failed[..tried].iter().for_each(|&rule| self.set_available(rule, true));
                return false;
            };
            self.steps_left = steps_left;
            // A rule that has failed here would fail in its siblings' subtrees too, so it stays withdrawn.
            self.set_available(number, false);
            let clashes = |&other: &usize| {
                self.is_available[other] && !rules[number].combines_with(&rules[other], grid)
            };
            let excluded: Vec<_> = (0..rules.len()).filter(clashes).collect();
            excluded.iter().for_each(|&rule| self.set_available(rule, false));
            rules[number].refuted.iter().for_each(|&group| self.refutations[usize::from(group)] += 1);
            self.chosen.push(number);
            if self.complete() {
                return true;
            }
            self.chosen.pop();
            rules[number].refuted.iter().for_each(|&group| self.refutations[usize::from(group)] -= 1);
            excluded.iter().for_each(|&rule| self.set_available(rule, true));
        }
        failed.iter().for_each(|&rule| self.set_available(rule, true));
        false
    }

    fn set_available(&mut self, rule: usize, is_available: bool) {
        self.is_available[rule] = is_available;
        for &group in &self.catalogue.rules[rule].refuted {
            let options = &mut self.options[usize::from(group)];
            *options = if is_available { *options + 1 } else { *options - 1 };
        }
    }
}
