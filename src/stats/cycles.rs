//! Cycles in a relation such as "beats".

use std::collections::{BTreeSet, VecDeque};

/// The shortest cycle through each edge that is on one, each listed once from its lowest node.
pub fn cycles(nodes: usize, beats: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut found = BTreeSet::new();
    for start in 0..nodes {
        let mut came_from = vec![None; nodes];
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for next in (0..nodes).filter(|&next| beats(node, next)) {
                if next == start {
                    let mut cycle: Vec<usize> =
                        std::iter::successors(Some(node), |&node| came_from[node]).collect();
                    cycle.reverse();
                    let lowest = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap_or(0);
                    cycle.rotate_left(lowest);
                    found.insert(cycle);
                } else if came_from[next].is_none() {
                    came_from[next] = Some(node);
                    queue.push_back(next);
                }
            }
        }
    }
    found.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::cycles;

    #[test]
    fn an_order_has_none_and_rings_of_any_length_are_found() {
        assert!(cycles(5, |a, b| a < b).is_empty());
        assert_eq!(cycles(4, |a, b| [(0, 2), (2, 1), (1, 0), (3, 0)].contains(&(a, b))), [[0, 2, 1]]);
        assert_eq!(cycles(4, |a, b| b == (a + 1) % 4), [[0, 1, 2, 3]]);
    }
}
