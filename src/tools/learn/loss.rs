//! How wrong the network's outputs are.

use super::adam::sigmoid;

/// A master is taken to choose by a softmax of the scores at this temperature, in logistic spans.
const TEMPERATURE: f32 = 0.23;
/// What a choice's cross-entropy weighs against a position's squared error. Masters' moves also carry human habits,
/// so it is small.
const CHOICE_WEIGHT: f32 = 0.02;

/// What is asked of the output for one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    /// The points that the side to move should expect, from 0 to 1.
    Points(f32),
    /// The master's move, which should beat the rivals that follow it.
    Played(Leaf),
    Rival(Leaf),
}

/// How the output at the end of a move's line makes the move's score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// -1 if the master's opponent is to move there, and else 1.
    pub sign: i8,
    /// What the search adds, in logistic spans.
    pub offset: f32,
}

impl Label {
    pub fn is_rival(self) -> bool {
        matches!(self, Self::Rival(_))
    }

    fn leaf(self) -> Leaf {
        match self {
            Self::Played(leaf) | Self::Rival(leaf) => leaf,
            Self::Points(_) => Leaf { sign: 1, offset: 0.0 },
        }
    }
}

/// The summed squared error of some positions' points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub sum: f64,
    pub count: usize,
}

impl Errors {
    pub fn mean(self) -> f32 {
        (self.sum / self.count.max(1) as f64) as f32
    }
}

/// Replaces `outputs`, which are in logistic spans, by the slope of the loss by each, and adds to `errors`.
pub fn differentiate(mut outputs: &mut [f32], labels: &[Label], errors: &mut Errors) {
    for labels in labels.chunk_by(|_, next| next.is_rival()) {
        match (labels, outputs.split_off_mut(..labels.len()).unwrap_or_default()) {
            ([Label::Points(target)], [output]) => {
                let expectation = sigmoid(*output);
                let error = expectation - target;
                *errors = Errors { sum: errors.sum + f64::from(error * error), count: errors.count + 1 };
                *output = 2.0 * error * expectation * (1.0 - expectation);
            }
            (_, outputs) => compare(outputs, labels),
        }
    }
}

/// Comparison training: the slopes of the cross-entropy of one choice.
fn compare(outputs: &mut [f32], labels: &[Label]) {
    let leaves = labels.iter().map(|label| label.leaf());
    for (output, leaf) in outputs.iter_mut().zip(leaves.clone()) {
        *output = *output * f32::from(leaf.sign) + leaf.offset;
    }
    // Like an error in points, a choice counts for less where the game is nearly decided.
    let expectation = sigmoid(outputs[0]);
    let weight = CHOICE_WEIGHT * 4.0 * expectation * (1.0 - expectation) / TEMPERATURE;
    let best = outputs.iter().copied().fold(f32::MIN, f32::max);
    outputs.iter_mut().for_each(|score| *score = ((*score - best) / TEMPERATURE).exp());
    let total: f32 = outputs.iter().sum();
    for (index, (odds, leaf)) in outputs.iter_mut().zip(leaves).enumerate() {
        *odds = weight * f32::from(leaf.sign) * (*odds / total - f32::from(index == 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_lifts_the_played_move_and_lowers_its_rivals_by_their_chances() {
        let leaf = |sign, offset| Leaf { sign, offset };
        // For the master, the first two moves score 0 and the third is hopeless.
        let choice =
            [Label::Played(leaf(-1, 1.0)), Label::Rival(leaf(1, -0.5)), Label::Rival(leaf(1, -99.0))];
        let (mut slopes, mut errors) = ([1.0, 0.5, 0.0, 0.0], Errors::default());
        differentiate(&mut slopes, &[&choice[..], &[Label::Points(1.0)]].concat(), &mut errors);
        let half = CHOICE_WEIGHT / TEMPERATURE / 2.0;
        assert_eq!(slopes, [half, half, 0.0, -0.25]);
        assert_eq!((errors.count, errors.mean()), (1, 0.25));
    }
}
