//! Questions that players answer by picking an option.

use super::{Command, Condition, Id, LookId, Template};
use alloc::string::String;
use alloc::vec::Vec;

pub const MAX_OPTIONS: usize = 64;
/// As many as a screen has room for.
pub const MAX_OFFERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    pub speaker: Option<String>,
    pub text: Template,
    pub options: Vec<PromptOption>,
    /// The whole party votes. Otherwise the script's player chooses.
    pub is_vote: bool,
    /// Where the script goes on if nothing can be chosen.
    pub past: Id<Command>,
}

#[derive(Clone, Debug, Default)]
pub struct PromptOption {
    pub text: Template,
    pub about: Template,
    pub look: Option<LookId>,
    /// It is offered only if this holds.
    pub condition: Condition,
    /// And can be chosen only if this does.
    pub needs: Condition,
    /// The first such that can be chosen is taken when time runs out.
    pub is_default: bool,
    pub script: Id<Command>,
}
