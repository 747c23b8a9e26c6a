//! What a player sees and hears, on any platform. It never blocks, and owns no thread, file, socket
//! or clock. A shell gives an [`App`] the time and [`input::InputEvent`]s. It takes back a
//! [`paint::DrawList`], sound from a [`sound::Speaker`], and [`platform::Request`]s.
//!
//! Each module uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `app` | Events in, one screen updated, a picture out |
//! | [`screens`] | The title, the menus, playing, the preview and the theatre |
//! | `menu` | Lists of choices, and text fields |
//! | `frame` | What a screen is handed on each update |
//! | `clipboard`, `demo`, `bot_game`, [`online`] | A paste on its way, bots behind the menus, and a session's way to its room |
//! | [`platform`] | What the view asks of its shell |
//! | [`replay`], [`settings`] | A replay that can be shown from any tick, and a player's choices |
//! | [`scene`] | How a world looks and sounds |
//! | [`input`] | From keys, mice, pads and fingers to commands and ships' controls |
//! | [`ui`] | Layout, colours, cards and messages |
//! | [`paint`], [`sound`], `tick_timer` | The draw list, the mixer, and frames as ticks |

mod app;
mod bot_game;
mod clipboard;
mod demo;
mod frame;
pub mod input;
mod menu;
pub mod online;
pub mod paint;
pub mod platform;
pub mod replay;
pub mod scene;
pub mod screens;
pub mod settings;
pub mod sound;
mod tick_timer;
pub mod ui;

pub use app::{AfterUpdate, App};
pub use frame::Context;
pub use online::RELAY_NOTICE;
