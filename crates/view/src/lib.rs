//! What a player sees and hears. It never blocks, and owns no thread, file, socket or clock: a
//! shell draws its [`paint::DrawList`], and plays what comes out of its [`sound::Speaker`].
//!
//! Each module uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | [`scene`] | How a world looks and sounds |
//! | [`ui`] | Layout, colours, cards and messages |
//! | [`paint`] | Sprites, shapes and text, as a draw list |
//! | [`sound`] | The synthesiser, decoders and mixer |

pub mod paint;
pub mod scene;
pub mod sound;
pub mod ui;
