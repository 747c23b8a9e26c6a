//! Calls, returns, and the loop over players.

use crate::events::{Cap, Events};
use crate::input::Seats;
use crate::math::Real;
use crate::rules::{Command, Id};
use crate::world::{Frame, Runner, Waiting};

/// False if the script was too deep for that, and has ended.
pub fn enter(runner: &mut Runner, frame: Frame, events: &mut Events) -> bool {
    let fits = runner.stack.try_push(frame).is_ok();
    if !fits {
        events.cap_reached(Cap::ScriptDepth);
        runner.waiting = Waiting::Ended;
    }
    fits
}

pub fn call_with(runner: &mut Runner, script: Id<Command>, params: &[Real], events: &mut Events) {
    let (back, outer) = (runner.next, runner.locals_mut().first_param);
    if enter(runner, Frame::CallWith { back, outer }, events) {
        let locals = runner.locals_mut();
        locals.first_param = locals.params.len() as u8;
        locals.params.extend(params);
        runner.next = script;
    }
}

/// Goes back to the caller, or else ends the script.
pub fn leave(runner: &mut Runner) {
    match runner.stack.pop() {
        Some(Frame::Call { back }) => runner.next = back,
        Some(Frame::CallWith { back, outer }) => {
            let locals = runner.locals_mut();
            locals.params.truncate(core::mem::replace(&mut locals.first_param, outer).into());
            runner.next = back;
        }
        _ => runner.waiting = Waiting::Ended,
    }
}

/// Gives the next player their turn in the innermost loop. False, having left it, after the last.
pub fn next_player(runner: &mut Runner) -> bool {
    let Some(Frame::Players(waiting, outer)) = runner.stack.pop() else { return false };
    let next = waiting.iter().next();
    runner.locals_mut().player = next.or(outer);
    runner
        .stack
        .extend(next.map(|_| Frame::Players(waiting.iter().skip(1).collect::<Seats>(), outer)));
    next.is_some()
}
