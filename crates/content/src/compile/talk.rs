//! The steps that show words: banners, speeches and prompts.

use super::Compiler;
use super::numbers::{Draft, into};
use super::scripts::Scope;
use crate::reader::{Fields, Value};
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::rules::{
    Caption, Command, Hint, Id, Prompt, PromptOption, Speech, Template, Text,
};

/// For which a defeat's reason shows.
const REASON_TICKS: u32 = 3 * TICKS_PER_SECOND;
const TICKS_TO_CONTINUE: u32 = 15 * TICKS_PER_SECOND;

impl<'a> Compiler<'a> {
    /// Emits what works out their values, and returns their texts.
    fn caption(&mut self, caption: Caption, lines: &[Value<'a>]) -> Vec<String> {
        let templates: Vec<Template> =
            lines.iter().filter_map(|&line| self.template(line)).collect();
        let values: Vec<_> = templates.iter().flat_map(|it| it.values.clone()).collect();
        if !values.is_empty() {
            self.emit(lines[0], Command::Fill(caption, values));
        }
        templates.into_iter().map(|it| it.text).collect()
    }

    fn banner(
        &mut self,
        title: Value<'a>,
        subtitle: Value<'a>,
        hint: Option<Hint>,
    ) -> Option<Command> {
        title.text()?;
        let texts = self.caption(Caption::Banner, &[title, subtitle]).into_iter().rev();
        // Ids are hashed, and a subtitle has always come before its title.
        let mut ids: Vec<Id<Text>> = texts.map(|text| self.rules.texts.add(text)).collect();
        Some(Command::Banner { title: ids.pop()?, subtitle: ids.pop(), ticks: REASON_TICKS, hint })
    }

    pub(super) fn read_banner(
        &mut self,
        verb: &'static str,
        table: &Fields<'a>,
    ) -> Option<Command> {
        let hints = [Hint::Plain, Hint::Move, Hint::Fire, Hint::Focus, Hint::Bomb];
        let hint = (verb == "hint").then(|| table.get("control").chosen(&hints)).flatten();
        let (subtitle, time) = (table.get("subtitle"), table.get("time"));
        let mut banner = Draft::new(self.banner(table.get(verb), subtitle, hint)?);
        self.set(&mut banner, time, into!(Command::Banner { ticks, .. }, |n| *ticks = n.ticks()));
        Some(banner.into())
    }

    pub(super) fn read_defeat_step(&mut self, value: Value<'a>) -> Option<Command> {
        if !value.is_text() || value.is_word("true") || value.is_word("false") {
            return self.is_switched_on(value).then_some(Command::Lose(0));
        }
        let banner = self.banner(value, value.blank(), None)?;
        self.emit(value, banner);
        Some(Command::Lose(REASON_TICKS))
    }

    /// A speech is a cutscene by itself. Returns the command that ends it.
    pub(super) fn compile_speech(
        &mut self,
        lines: Value<'a>,
        speaker: Option<&str>,
        ticks: Option<u32>,
    ) -> Command {
        self.emit(lines, Command::BeginCutscene);
        let speech = Speech {
            speaker: speaker.map(String::from),
            lines: self.caption(Caption::Speech, &lines.list()),
            ticks,
        };
        let speech = self.rules.speeches.add(speech);
        self.emit(lines, Command::Say(speech));
        Command::EndCutscene
    }

    pub(super) fn compile_ask(&mut self, table: &Fields<'a>, scope: Scope) {
        let step = table.origin;
        match table.get("who").word().unwrap_or(if scope == Scope::Player {
            "player"
        } else {
            "party"
        }) {
            "party" => self.compile_prompt(table, scope, true),
            "player" => {
                self.for_players(step, true, |it| it.compile_prompt(table, Scope::Player, false))
            }
            _ => {
                self.emit(step, Command::BeginCutscene);
                let hop = self.emit(step, Command::Return);
                self.compile_prompt(table, Scope::Player, false);
                self.rules.commands[hop] = Command::Jump(self.emit(step, Command::Return).plus(1));
                self.for_players(step, false, |it| {
                    _ = it.emit(step, Command::Start { script: hop.plus(1), spawns_group: false })
                });
                self.emit(step, Command::WaitForAnswers);
                self.emit(step, Command::EndCutscene);
            }
        }
    }

    fn compile_prompt(&mut self, table: &Fields<'a>, scope: Scope, is_vote: bool) {
        let (step, prompt) = (table.origin, self.rules.prompts.add(Prompt::default()));
        let mut command = Draft::new(Command::Ask { prompt, pick: None, ticks: None });
        self.set(
            &mut command,
            table.get("pick"),
            into!(Command::Ask { pick, .. }, |n| *pick = Some(n.count())),
        );
        self.set(
            &mut command,
            table.get("time"),
            into!(Command::Ask { ticks, .. }, |n| *ticks = Some(n.ticks())),
        );
        let ask = self.emit(step, command.into());
        let (mut options, mut exits) = (Vec::new(), Vec::new());
        for value in table.get("options").list() {
            value.fields(|table| {
                let (option, asks_again) =
                    (self.read_option(table), table.get("again").flag().unwrap_or_default());
                self.compile_steps(table.get("steps"), scope);
                let exit = self.emit(value, Command::Jump(ask));
                exits.extend((!asks_again).then_some(exit));
                options.push((option, asks_again));
            });
        }
        if exits.is_empty() && table.get("options").given().is_some() {
            table
                .get("options")
                .complain("no option ends this question", "list one that has no `again`");
        }
        let past = self.emit(step, Command::Answered);
        exits.into_iter().for_each(|exit| self.rules.commands[exit] = Command::Jump(past.plus(1)));
        let has_default = options.iter().any(|(option, _)| option.is_default);
        options
            .iter_mut()
            .for_each(|(option, asks_again)| option.is_default |= !has_default && !*asks_again);
        self.rules.prompts[prompt] = Prompt {
            speaker: table.get("by").text().map(String::from),
            text: self.template(table.get("ask")).unwrap_or_default(),
            options: options.into_iter().map(|(option, _)| option).collect(),
            is_vote,
            past,
        };
    }

    /// It begins its script, which its steps are to follow.
    fn read_option(&mut self, table: &Fields<'a>) -> PromptOption {
        let is_default = table.get("default").flag().unwrap_or_default();
        if is_default && table.get("again").flag() == Some(true) {
            table.get("default").complain(
                "a default that asks again would never end",
                "remove `default` or `again`",
            );
        }
        PromptOption {
            text: self.template(table.get("text")).unwrap_or_default(),
            about: self.template(table.get("about")).unwrap_or_default(),
            look: table.get("look").given().map(|look| self.look(look, "")),
            condition: self.guard(table).unwrap_or_default(),
            needs: self.condition(table.get("needs")).unwrap_or_default(),
            is_default,
            script: self.emit(table.origin, Command::Answered),
        }
    }

    /// The script that asks a defeated party whether it goes on.
    pub(super) fn compile_continue_prompt(&mut self, origin: Value<'a>) -> Id<Command> {
        let (entry, prompt) = (self.rules.commands.next_id(), self.rules.prompts.next_id());
        let ask = Command::Ask { prompt, pick: None, ticks: Some(TICKS_TO_CONTINUE) };
        for command in [
            ask,
            Command::Answered,
            Command::Continue,
            Command::Return,
            Command::Answered,
            Command::GiveUp,
        ] {
            self.emit(origin, command);
        }
        let (plain, past) =
            (|text: &str| Template { text: text.into(), values: Vec::new() }, entry.plus(4));
        let option =
            |text, script| PromptOption { text: plain(text), script, ..PromptOption::default() };
        let options = vec![option("Continue", entry.plus(1)), option("Give up", past)];
        self.rules.prompts.add(Prompt {
            speaker: None,
            text: plain("Go back to the checkpoint?"),
            options,
            is_vote: true,
            past,
        });
        entry
    }
}
