//! Every constant that shapes the search, in one table.

/// Each row is `name = default;`.
macro_rules! search_params {
    ($($(#[$doc:meta])* $name:ident = $default:literal;)*) => {
        /// The search's parameters for one game.
        #[derive(Clone, Copy, Debug)]
        pub struct SearchParams {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl SearchParams {
            /// Tuned on Xiangqi. Another game changes what it needs to.
            pub(crate) const DEFAULT: Self = Self { $($name: $default,)* };

            /// Each parameter's name and value.
            #[cfg(feature = "tuning")]
            pub(crate) fn values(&self) -> impl Iterator<Item = (&'static str, i32)> {
                [$((stringify!($name), self.$name),)*].into_iter()
            }

            /// These parameters, except for those that `overrides` name.
            #[cfg(feature = "tuning")]
            pub(crate) fn with(self, overrides: &std::collections::BTreeMap<&str, i32>) -> Self {
                Self { $($name: overrides.get(stringify!($name)).copied().unwrap_or(self.$name),)* }
            }
        }
    };
}

// Margins are in evaluation units, depths in plies, and `lmr_` amounts in 1/256 of a ply.
search_params! {
    /// Aspiration windows: the first depth, the half-width, and the share of the last score that is added.
    aspiration_depth = 4;
    aspiration_window = 12;
    aspiration_score_divisor = 26;
    /// A root move that keeps failing high is searched again with up to this much less depth.
    aspiration_max_reduction = 4;
    /// No TT cut-offs this many plies before the move limit, where scores depend on the path.
    tt_move_limit_margin = 10;
    /// The plies of the halfmove clock that share a TT entry.
    tt_clock_divisor = 16;
    /// Complexity: the size of correction that is usual, and the greatest that counts.
    complexity_usual = 15;
    complexity_max = 150;
    /// The lead over beta at which a node counts as improving.
    improving_margin = 20;
    /// Hindsight: the reduction that is eased if the move gained, and the loss that makes one deeper.
    hindsight_reduction = 3;
    hindsight_margin = 90;
    /// Reverse futility pruning: the greatest depth, and the margin per ply.
    rfp_depth = 7;
    rfp_margin = 70;
    /// Added to that margin: in quarters of the depth squared, and in 32nds of the complexity.
    rfp_growth = 7;
    rfp_complexity = 13;
    /// Taken off that margin: always, when improving, and when the last move lost by the static evaluation.
    rfp_offset = 22;
    rfp_improving = 33;
    rfp_worsening = 35;
    /// Null move pruning: the least depth, and how far the static evaluation may be below beta, at all and per ply.
    nmp_depth = 3;
    nmp_eval_base = 45;
    nmp_eval_margin = 8;
    /// Its reduction: a base, a share of the depth, and a share of the lead over beta up to a maximum.
    nmp_base = 4;
    nmp_depth_divisor = 3;
    nmp_lead_divisor = 180;
    nmp_lead_max = 3;
    /// ProbCut: the least depth, the margin over beta, and the reduction.
    probcut_depth = 6;
    probcut_margin = 200;
    probcut_reduction = 4;
    /// Internal iterative reduction: the least depth.
    iir_depth = 4;
    /// Late move pruning: the moves tried when improving and when not, as a base and 16ths of the depth squared.
    lmp_improving_base = 5;
    lmp_improving_factor = 24;
    lmp_base = 2;
    lmp_factor = 11;
    /// The history that adds a move to those tried.
    lmp_history_divisor = 11_000;
    /// Futility pruning: the greatest reduced depth, a base, and the margin per ply.
    futility_depth = 7;
    futility_base = 17;
    futility_margin = 36;
    /// The greatest reduced depth and the base for noisy moves.
    noisy_futility_depth = 5;
    noisy_futility_base = 145;
    /// The history that adds a ply to the reduced depth on which quiet moves are pruned.
    pruning_history_divisor = 8_000;
    /// History pruning: the greatest depth, and the negative history per ply.
    history_pruning_depth = 4;
    history_pruning_margin = 5_000;
    /// SEE pruning of noisy moves, checks and quiet moves: the greatest depth, and the loss per ply.
    see_noisy_depth = 8;
    see_noisy_margin = 145;
    see_check_margin = 365;
    see_quiet_depth = 10;
    see_quiet_margin = 145;
    /// The loss that a quiet move is allowed at any depth.
    see_quiet_base = 70;
    /// The history that allows a noisy move or a check one more unit of loss.
    see_history_divisor = 42;
    /// The loss that puts a noisy move after the quiet ones.
    see_ordering_margin = 50;
    /// Singular extensions: the least depth, and how much shallower the TT entry may be.
    singular_depth = 6;
    singular_tt_depth = 3;
    /// How far the other moves must fall short: per 16 plies of depth, and further for a double extension.
    singular_margin = 17;
    singular_double_margin = 25;
    /// Late move reductions: the base, and the factor of log2(depth) x log2(move count).
    lmr_base = 310;
    lmr_log_factor = 58;
    /// Taken off for each move after the usual number, so that the latest moves are not reduced much further.
    lmr_move_count = 5;
    lmr_usual_moves = 6;
    /// Added at a cut node, when not improving, and after more than `lmr_cutoff_count` cut-offs a ply below.
    lmr_cut_node = 384;
    lmr_not_improving = 128;
    lmr_cutoffs = 192;
    lmr_cutoff_count = 3;
    /// Added for a quiet move when the TT move is noisy.
    lmr_tt_noisy = 192;
    /// Added when the TT entry expects a fail low.
    lmr_tt_fail_low = 140;
    /// Added for a quiet move, for each 16 by which alpha is above the static evaluation, between these bounds.
    lmr_deficit = 16;
    lmr_surplus_max = 100;
    lmr_deficit_max = 200;
    /// Added likewise by the static evaluation after a quiet move that gives no check, up to this far either way.
    lmr_shortfall = 23;
    lmr_shortfall_max = 140;
    /// Taken off for each 16 of complexity.
    lmr_complexity = 60;
    /// Taken off on the PV, on it or a former one, for a noisy move, for a check and for an evasion.
    lmr_pv = 285;
    lmr_tt_pv = 420;
    lmr_noisy = 256;
    lmr_check = 256;
    lmr_evasion = 128;
    /// The history that takes off a ply.
    lmr_history_divisor = 10_000;
    /// A reduced move that beats alpha by more, or by less, is confirmed a ply deeper, or shallower.
    lmr_deeper_margin = 60;
    lmr_shallower_margin = 10;
    /// Between these depths, each move that raises alpha takes a ply off the rest.
    alpha_reduction_min_depth = 3;
    alpha_reduction_max_depth = 13;
    /// The history bonus: per ply of depth, less an offset, up to a maximum.
    history_bonus = 505;
    history_bonus_offset = 57;
    history_bonus_max = 2_200;
    /// Percent of that bonus: against the moves before the best, for a TT move that cuts off, and for a reduced
    /// move that is confirmed or against one that is not.
    history_malus = 100;
    history_tt_cutoff = 65;
    history_confirmed = 60;
    history_research = 50;
    /// Percent likewise for a move to which every reply fails low: unexpectedly, and at an all node.
    history_fail_low = 180;
    history_all_node = 80;
    /// The 128ths by which the malus shrinks from one move to the next.
    history_malus_decay = 10;
    /// The 128ths of the butterfly history that a new search keeps.
    history_age = 108;
    /// The bonus by static evaluation: what having the move is worth, the factor of the gain, and the maximum.
    history_eval_tempo = 20;
    history_eval_factor = 6;
    history_eval_max = 800;
    /// Percent of a noisy move's history that counts in the ordering.
    noisy_history_weight = 35;
    /// Correction history: the bonus for each unit of error and ply of depth, and the 64ths of it that count.
    correction_bonus = 2;
    correction_weight = 48;
    /// Quiescence: the greatest depth, the moves tried off the PV, and the futility margin.
    qsearch_plies = 32;
    qsearch_moves = 3;
    qsearch_futility_margin = 180;
    /// Percent of the soft time limit: a base, less this much when the best move took all the nodes.
    time_nodes_base = 190;
    time_nodes_factor = 135;
    /// Percent likewise: a base, less this much for each iteration with the same best move, up to a maximum.
    time_stability_base = 142;
    time_stability_factor = 7;
    time_stability_max = 7;
    /// The fall in score that would double the time, and the least and greatest percent that it makes.
    time_fall_divisor = 150;
    time_fall_min = 90;
    time_fall_max = 165;
}
