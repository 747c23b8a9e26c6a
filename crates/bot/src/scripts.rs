//! Reads scripts, to tell what touching something or picking an option may lead to.

use wingmate_sim::rules::{Command, Id, Rules};

/// It gives up on a script after so many commands.
const PATIENCE: usize = 400;

pub fn changes_story(command: &Command) -> bool {
    matches!(
        command,
        Command::SetFlag(..)
            | Command::Give(_)
            | Command::GoTo(..)
            | Command::Spawn(_)
            | Command::Reward(_)
            | Command::RewardPlayer(_)
            | Command::RewardParty(_)
            | Command::Assign(_)
            | Command::Win
    )
}

/// Whether a script can come to such a command.
pub fn runs(script: Id<Command>, rules: &Rules, is_sought: impl Fn(&Command) -> bool) -> bool {
    runs_before(script, rules, is_sought, |_| false)
}

/// Whether it can without passing a command that `is_end`.
pub fn runs_before(
    script: Id<Command>,
    rules: &Rules,
    is_sought: impl Fn(&Command) -> bool,
    is_end: impl Fn(&Command) -> bool,
) -> bool {
    let (mut branches, mut jumps, mut next) = (Vec::new(), Vec::new(), Some(script));
    for _ in 0..PATIENCE {
        let Some((id, command)) = next
            .or_else(|| branches.pop())
            .and_then(|id| Some((id, rules.commands.get(id)?.plain())))
        else {
            break;
        };
        next = Some(id.plus(1));
        match *command {
            _ if is_sought(command) => return true,
            _ if is_end(command) => next = None,
            Command::Return | Command::Forever(_) => next = None,
            // Each is followed once, as loops and shops jump back.
            Command::Jump(_) | Command::Ask { .. } if jumps.contains(&id) => next = None,
            Command::Jump(target) => {
                jumps.push(id);
                next = Some(target);
            }
            Command::Ask { prompt, .. } => {
                jumps.push(id);
                branches.extend(rules.prompts[prompt].options.iter().map(|option| option.script));
                next = Some(rules.prompts[prompt].past);
            }
            Command::Call(other)
            | Command::CallWith(other, _)
            | Command::Start { script: other, .. }
            | Command::If { otherwise: other, .. } => branches.push(other),
            Command::Choose(ref options) => branches.extend(options),
            _ => {}
        }
    }
    false
}
