//! From the page's address to the first screen.
//!
//! | Address | Opens |
//! |---|---|
//! | `#INVITE` | That game. With `?watch` as a spectator, and with `?bot` for the bot to fly. |
//! | `?replay=PATH&tick=N` | The theatre |
//! | `?replay=PATH&ghost` | A race against that replay |

use crate::audio::Audio;
use crate::page::{self, OrExplain, Page, ReplayUse, window};
use crate::render::Renderer;
use crate::services::{Services, TabState};
use crate::shell::Shell;
use anyhow::{Result, anyhow};
use web_sys::{UrlSearchParams, Worker};
use wingmate_protocol::{Invite, JoinIntent};
use wingmate_sim::Tick;
use wingmate_view::platform::Platform;
use wingmate_view::screens::{Join, Notice, Pilots, Play, Title};
use wingmate_view::settings::Settings;
use wingmate_view::{App, Context};

pub async fn launch(sound_worker: Worker, relay_opener: js_sys::Function) -> Result<Shell> {
    let (page, (platform, requests)) = (Page::open()?, Platform::new());
    let renderer = Renderer::new(&page.canvas)?;
    let (services, settings) = Services::open(requests, page.sender(), relay_opener).await;
    // Only a press can ask for it.
    let settings = Settings { full_screen: false, ..settings };
    let mut context = Context::new(platform, js_sys::Math::random().to_bits());
    context.is_in_browser = true;

    let location = window().location();
    let query = UrlSearchParams::new_with_str(&location.search().or_explain()?).or_explain()?;
    let address = location.href().or_explain()?;
    let link = (location.hash().or_explain()?.len() > 1).then(|| address.parse::<Invite>());
    let (names, ships) = (vec![settings.name.clone()], settings.ships.clone());
    let pilots = Pilots { names, ships, bot: None, only_watch: query.has("watch") };
    let racers = Pilots { only_watch: false, ..pilots.clone() };
    let mut app = match link {
        Some(Ok(invite)) if query.has("bot") => {
            let pilots = Pilots {
                names: vec!["Bot".into()],
                bot: Some(Default::default()),
                ships: Vec::new(),
                ..pilots
            };
            let play = Play::join(invite, JoinIntent::Join, pilots, &context);
            App::new(context, settings, Box::new(play))
        }
        link => {
            let knows_of_relays = settings.knows_of_relays;
            let mut app = App::new(context, settings, Box::new(Title::default()));
            follow_link(&mut app, link.map(|link| Ok(link?)), pilots, knows_of_relays);
            app
        }
    };
    if page::is_touch_first() {
        app.expect_touch();
    }
    if let Some(path) = query.get("replay") {
        let tick = query.get("tick").map(|tick| tick.trim().parse().map(Tick)).transpose();
        match tick {
            Ok(_) if query.has("ghost") => {
                services.open_linked_replay(path, ReplayUse::Race(racers))
            }
            Ok(tick) => services.open_linked_replay(path, ReplayUse::Watch(tick)),
            Err(_) => {
                explain(&mut app, "Can't watch", anyhow!("the link's tick is not a whole number"))
            }
        }
    }
    Ok(Shell::new(app, services, page, renderer, Audio::open(sound_worker)))
}

/// Joins at once, unless the player has yet to be told of relays. Leaving then shows the link's
/// other ways in: to watch, or a server's rooms.
fn follow_link(
    app: &mut App,
    link: Option<Result<Invite>>,
    mut pilots: Pilots,
    mut knows_of_relays: bool,
) {
    let mut way_in = link.map(|link| link.map(|invite| (invite, JoinIntent::Join)));
    // After a reload, the tab goes back to where it was.
    if let TabState { visit: Some(visit), seating, .. } = TabState::load() {
        way_in = visit.link.parse().ok().map(|invite| Ok((invite, visit.intent)));
        pilots.only_watch = visit.names.is_empty();
        if !pilots.only_watch {
            pilots.names = visit.names;
        }
        app.restore_seating(seating);
        knows_of_relays = true;
    }
    match way_in {
        Some(Ok((invite, intent))) => {
            app.open(|_| Box::new(Join::of(Ok(invite.clone()))));
            if knows_of_relays || invite.relay.is_none() {
                app.open(|context| Box::new(Play::join(invite, intent, pilots, context)));
            }
        }
        Some(Err(error)) => explain(app, "Can't join", error),
        None => {}
    }
}

fn explain(app: &mut App, heading: &'static str, error: anyhow::Error) {
    app.open(|_| Box::new(Notice::new(heading, &error)));
}
