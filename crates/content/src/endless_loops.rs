//! Finds loops that never wait, in scripts and in patterns alike.

/// Where control goes from one instruction, within a single tick.
pub enum Flow {
    Waits,
    Returns,
    /// To any one of these.
    Goes(Vec<usize>),
    /// To the callee, and then to the next instruction if that returns without waiting.
    Calls(usize),
    /// To both the new script and the next instruction.
    Forks(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    Open,
    Done { returns: bool },
}

/// The instructions that close a cycle with no wait in it.
pub fn find_spins(flows: &[Flow]) -> Vec<usize> {
    let mut marks = vec![Mark::Unseen; flows.len()];
    let mut spins = Vec::new();
    // Depth first, on a stack of our own: a pack decides how deep it goes.
    let mut path: Vec<(usize, usize)> = Vec::new();
    for root in 0..flows.len() {
        if marks[root] == Mark::Unseen {
            marks[root] = Mark::Open;
            path.push((root, 0));
        }
        while let Some((here, visited)) = path.pop() {
            let returns = |index: usize| marks.get(index) == Some(&Mark::Done { returns: true });
            let successor = match (&flows[here], visited) {
                (Flow::Goes(targets), _) => targets.get(visited).copied(),
                (&(Flow::Calls(target) | Flow::Forks(target)), 0) => Some(target),
                (&Flow::Calls(target), 1) if returns(target) => Some(here + 1),
                (Flow::Forks(_), 1) => Some(here + 1),
                _ => None,
            };
            let Some(successor) = successor else {
                let returns = match &flows[here] {
                    Flow::Waits => false,
                    Flow::Returns => true,
                    Flow::Goes(targets) => targets.iter().any(|&target| returns(target)),
                    Flow::Calls(target) => returns(*target) && returns(here + 1),
                    Flow::Forks(_) => returns(here + 1),
                };
                marks[here] = Mark::Done { returns };
                continue;
            };
            path.push((here, visited + 1));
            match marks.get(successor) {
                Some(Mark::Open) => spins.push(here),
                Some(Mark::Unseen) => {
                    marks[successor] = Mark::Open;
                    path.push((successor, 0));
                }
                _ => {}
            }
        }
    }
    spins
}
