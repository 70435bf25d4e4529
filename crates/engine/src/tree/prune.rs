//! Making room, so that a search can go on for as long as it is given.

use super::Tree;
use super::node::NodeId;

impl Tree {
    /// Forgets the least visited nodes, about three quarters of all, and returns the root's new
    /// number. The root keeps its moves' nodes. No errand may be under way.
    pub fn prune(&mut self, root: NodeId) -> NodeId {
        let mut visits: Vec<_> = self.nodes.iter().map(|node| node.visits).collect();
        let place = visits.len() * 3 / 4;
        let most_forgotten = *visits.select_nth_unstable(place).1;

        let kept = self.reachable(root, most_forgotten);
        let mut numbers = vec![None; self.nodes.len()];
        for (number, old) in (0..).zip((0..kept.len()).filter(|&old| kept[old])) {
            numbers[old] = Some(NodeId(number));
        }

        let mut is_kept = kept.iter();
        self.nodes.retain(|_| is_kept.next() == Some(&true));
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = edge.child.and_then(|child| numbers[child.0 as usize]);
            if edge.child.is_none() {
                edge.visits = 0;
            }
        }
        self.index
            .retain(|_, node| numbers[node.0 as usize].map(|new| *node = new).is_some());
        self.bytes = self.nodes.iter().map(|node| node.bytes()).sum();
        numbers[root.0 as usize].expect("the root is kept")
    }

    /// For each node, whether the root leads to it through nodes with more visits than this.
    fn reachable(&self, root: NodeId, most_forgotten: u32) -> Vec<bool> {
        let mut kept = vec![false; self.nodes.len()];
        kept[root.0 as usize] = true;
        let mut waiting = vec![root];
        while let Some(parent) = waiting.pop() {
            // A choice of taking or declining means nothing without both.
            let keeps_all = parent == root || self[parent].is_handout();
            for child in self[parent].edges.iter().filter_map(|edge| edge.child) {
                let is_wanted = keeps_all || self[child].visits > most_forgotten;
                if is_wanted && !std::mem::replace(&mut kept[child.0 as usize], true) {
                    waiting.push(child);
                }
            }
        }
        kept
    }
}
