//! What is under `/boards/` on the site.

use super::{board_json, board_pages};
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue, LOCATION};
use hyper::{Method, Request, Response, StatusCode, Uri};
use std::sync::Arc;
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint};
use wingmate_replay::Day;
use wingmate_room::OfferedGame;
use wingmate_server::{BoardAccess, PackCache};

const FOLDER: &str = "/boards";
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
const BYTES: &str = "application/octet-stream";

#[derive(Clone)]
pub struct BoardSite {
    pub boards: BoardAccess,
    pub packs: Arc<PackCache>,
}

/// Lends a response the bundle, so that no request copies it.
struct Bundle(Arc<OfferedGame>);

impl AsRef<[u8]> for Bundle {
    fn as_ref(&self) -> &[u8] {
        &self.0.bundle
    }
}

fn respond(kind: &'static str, body: impl Into<Bytes>) -> Response<Bytes> {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn refuse(status: StatusCode, why: &str) -> Response<Bytes> {
    let mut response = respond("text/plain; charset=utf-8", format!("{why}\n"));
    *response.status_mut() = status;
    response
}

impl BoardSite {
    pub fn has<B>(request: &Request<B>) -> bool {
        let rest = request.uri().path().strip_prefix(FOLDER);
        matches!(*request.method(), Method::GET | Method::HEAD)
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    pub async fn answer(&self, uri: &Uri) -> Response<Bytes> {
        let missing = || refuse(StatusCode::NOT_FOUND, "there is no such board or entry");
        let Some(name) = uri.path()[FOLDER.len()..].strip_prefix('/') else {
            let mut response = refuse(StatusCode::MOVED_PERMANENTLY, "see boards/");
            response.headers_mut().insert(LOCATION, HeaderValue::from_static("boards/"));
            return response;
        };
        if name == "style.css" {
            return respond("text/css", include_str!("boards.css"));
        } else if let Some(game) = name.strip_prefix("packs/") {
            let bundle = |game| respond(BYTES, Bytes::from_owner(Bundle(game)));
            return self.ranked_game(game).await.map_or_else(missing, bundle);
        }
        let (name, is_json) = name.strip_suffix(".json").map_or((name, false), |name| (name, true));
        let request = match request_for(name, uri.query().unwrap_or_default()) {
            Ok(Some(request)) => request,
            Ok(None) => return missing(),
            Err(why) => return refuse(StatusCode::BAD_REQUEST, why),
        };
        match self.boards.answer(request).await {
            BoardAnswer::List(boards) if is_json => {
                respond(JSON, board_json::list(&boards).to_string())
            }
            BoardAnswer::List(boards) => respond(HTML, board_pages::list(boards).into_string()),
            BoardAnswer::Page(page) if is_json => {
                respond(JSON, board_json::page(&page).to_string())
            }
            BoardAnswer::Page(page) => respond(HTML, board_pages::page(&page).into_string()),
            BoardAnswer::Replay(bytes) => respond(BYTES, bytes.into_vec()),
            BoardAnswer::Missing => missing(),
            BoardAnswer::Unavailable(why) => refuse(StatusCode::SERVICE_UNAVAILABLE, &why),
        }
    }

    /// A game that is on no board is only for those who have an invite.
    async fn ranked_game(&self, name: &str) -> Option<Arc<OfferedGame>> {
        let answer = self.boards.answer(BoardRequest::List { day: None }).await;
        let BoardAnswer::List(boards) = answer else { return None };
        self.packs.find(name).filter(|game| boards.iter().any(|board| game.is_named(&board.game)))
    }
}

fn request_for(name: &str, query: &str) -> Result<Option<BoardRequest>, &'static str> {
    let value = |wanted: &str| {
        url::form_urlencoded::parse(query.as_bytes())
            .find(|(key, _)| key == wanted)
            .map(|(_, value)| value)
    };
    Ok(if matches!(name, "" | "index") {
        let day = value("day").map(|day| day.parse::<Day>()).transpose()?;
        Some(BoardRequest::List { day: day.map(|day| day.0) })
    } else if let Some(entry) = name.strip_prefix("replays/").and_then(|it| it.strip_suffix(".wmr"))
    {
        entry.parse().ok().map(BoardRequest::Replay)
    } else {
        let after = value("after")
            .map(|entry| entry.parse())
            .transpose()
            .or(Err("`after` takes an entry's number"))?;
        let player = value("player").map(|key| Fingerprint::as_typed(&key)).transpose()?;
        name.parse().ok().map(|board| BoardRequest::Page { board, after, player })
    })
}
