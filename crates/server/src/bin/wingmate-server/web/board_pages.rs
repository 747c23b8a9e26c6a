//! The boards as pages, with no script. `html!` escapes all that is put into it.

use maud::{DOCTYPE, Markup, html};
use wingmate_protocol::{Board, BoardPage, Entry};
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::rules::grouped;

fn document(title: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Wingmate" }
                link rel="stylesheet" href="style.css";
            }
            body {
                nav { a.brand href="../" { "WINGMATE" } a href="./" { "Leaderboards" } }
                main { h1 { (title) } (body) }
            }
        }
    }
}

pub fn list(mut boards: Vec<Board>) -> Markup {
    Board::put_in_order(&mut boards);
    document(
        "Leaderboards",
        html! {
            @if boards.is_empty() { p { "No run has been ranked yet." } }
            @for of_game in boards.chunk_by(|a, b| a.game == b.game) {
                h2 { (of_game[0].game) }
                ul {
                    @for board in of_game {
                        li {
                            a href=(board.id) { (board.title_among(of_game)) }
                            span.dim { (grouped(board.teams)) @if board.teams == 1 { " team" } @else { " teams" } }
                        }
                    }
                }
            }
            p.dim { a href="index.json" { "As JSON" } }
        },
    )
}

pub fn page(BoardPage { board, entries, has_more, best }: &BoardPage) -> Markup {
    document(
        &board.game,
        html! {
            h2 { (board.title_among(&[])) }
            table {
                tr {
                    th.number { span.detail { "Place" } } th { "Team" } th.number { "Score" } th.number { "Time" }
                    th.detail { "Date" } th.detail.number { "Entry" } th { "Replay" }
                }
                @if let Some(entry) = best { (row(board, entry, true)) }
                @for entry in entries { (row(board, entry, false)) }
            }
            @if let Some(last) = entries.last().filter(|_| *has_more) {
                p { a rel="next" href={ (board.id) "?after=" (last.id) } { "Next page" } }
            }
            p.dim {
                "Teams: " (grouped(board.teams)) ". " span.detail { "Rules: " code { (board.rules_hash) } ". " }
                a href={ (board.id) ".json" } { "As JSON" }
            }
        },
    )
}

fn row(board: &Board, entry: &Entry, is_asked_for: bool) -> Markup {
    let (seconds, replay) = (entry.ticks.0 / TICKS_PER_SECOND, format!("replays/{}.wmr", entry.id));
    html! {
        tr.best[is_asked_for] {
            td.number { (grouped(entry.place)) }
            td {
                @for (name, key) in &entry.players {
                    a.player href={ (board.id) "?player=" (key) } title=(key) { bdi { (name) } " " span.dim.tag { (key.tag()) } }
                }
            }
            td.number.score { (grouped(entry.score)) }
            td.number { @if entry.is_won { span.won { "won " } } (format!("{}:{:02}", seconds / 60, seconds % 60)) }
            td.detail { (entry.began.split('T').next().unwrap_or_default()) }
            td.detail.number.dim { (entry.id) }
            td.actions {
                a href={ "../?replay=boards/" (replay) } { "Watch" } " "
                a href={ "../?replay=boards/" (replay) "&ghost" } { "Race" } " "
                a.detail href=(replay) download { "Save" }
            }
        }
    }
}
