//! The lists that are one change away from a list of rules.

use super::vocabulary::Maxim;

/// Rules in the order in which they are followed, each by its place in the vocabulary.
pub type List = Vec<usize>;

pub fn without(list: &[usize], rule: usize) -> List {
    list.iter().copied().filter(|&other| other != rule).collect()
}

/// The list with each other rule: in place of the one on its topic, or else where it is least out of the usual order.
pub fn additions(list: &[usize], vocabulary: &[Maxim]) -> Vec<List> {
    let with = |rule: usize| {
        let mut list = list.to_vec();
        match list.iter().position(|&own| vocabulary[own].topic == vocabulary[rule].topic) {
            Some(place) => list[place] = rule,
            None => {
                let disorder = |&place: &usize| {
                    list.iter().enumerate().filter(|&(at, &own)| (at < place) != (own < rule)).count()
                };
                list.insert((0..=list.len()).min_by_key(disorder).unwrap_or(0), rule);
            }
        }
        list
    };
    (0..vocabulary.len()).filter(|rule| !list.contains(rule)).map(with).collect()
}

/// The list with one of its rules at each place.
pub fn placings(list: &[usize], rule: usize) -> impl Iterator<Item = List> + use<> {
    let rest = without(list, rule);
    (0..=rest.len()).map(move |place| [&rest[..place], &[rule], &rest[place..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_replaces_the_one_on_its_topic_and_can_stand_anywhere() {
        let maxim =
            |topic: &str| Maxim { topic: topic.into(), formula: String::new(), sentence: String::new() };
        let vocabulary = ["a", "a", "b", "c", "d"].map(maxim);
        assert_eq!(additions(&[0, 3], &vocabulary), [vec![1, 3], vec![0, 2, 3], vec![0, 3, 4]]);
        assert_eq!(Vec::from_iter(placings(&[0, 2, 3], 2)), [[2, 0, 3], [0, 2, 3], [0, 3, 2]]);
    }
}
