//! What each request gets, and which are refused.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderName, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use qrcode::QrCode;
use qrcode::render::svg;

use super::site::Site;
use super::{address, client, files};
use crate::model::Notation;
use crate::share::Access;

/// The page runs its own files and nothing else, and cannot turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

type Answer = Result<Response, (StatusCode, &'static str)>;

/// The routes of a listener on `bound`.
pub(super) fn router(site: Arc<Site>, bound: IpAddr) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/socket", get(socket))
        .route("/invitation.svg", get(invitation))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(bound, guard))
        .with_state(site)
}

/// Keeps out the pages of other sites, which the same browser may have open.
async fn guard(State(bound): State<IpAddr>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let response = match host.filter(|host| address::serves(bound, host.host())) {
        None => (StatusCode::FORBIDDEN, "This host name is not served here.\n").into_response(),
        Some(host) => {
            let ours = format!("http://{host}");
            if headers.get_all(header::ORIGIN).iter().all(|origin| *origin == ours) {
                next.run(request).await
            } else {
                (StatusCode::FORBIDDEN, "Requests from other sites are refused.\n").into_response()
            }
        }
    };
    (HEADERS, response).into_response()
}

fn parameter<'a>(uri: &'a Uri, name: &str) -> Option<&'a str> {
    uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn access(site: &Site, uri: &Uri) -> Result<Access, (StatusCode, &'static str)> {
    let access = parameter(uri, "key").and_then(|key| site.access(key));
    access.ok_or((StatusCode::FORBIDDEN, "This link does not open a game.\n"))
}

async fn page(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    match access(&site, &uri) {
        Ok(_) => Html(files::PAGE).into_response(),
        Err((status, _)) => (status, Html(files::WRONG_LINK)).into_response(),
    }
}

async fn socket(State(site): State<Arc<Site>>, uri: Uri, upgrade: WebSocketUpgrade) -> Answer {
    let notation = (parameter(&uri, "notation") == Some("gomoku")).then_some(Notation::Gomoku);
    access(&site, &uri).map(|access| client::welcome(upgrade, site, access, notation))
}

/// The guest's link to the address in `for`, as a QR code for the host's page to show.
async fn invitation(State(site): State<Arc<Site>>, uri: Uri) -> Answer {
    if access(&site, &uri)? != Access::Host {
        return Err((StatusCode::FORBIDDEN, "Only the host sees the invitation.\n"));
    }
    let code = parameter(&uri, "for").and_then(|at| QrCode::new(site.link(at, Access::Guest)).ok());
    let code = code.ok_or((StatusCode::NOT_FOUND, "Not found.\n"))?;
    Ok(([(header::CONTENT_TYPE, files::SVG)], code.render::<svg::Color<'_>>().build())
        .into_response())
}

/// The page's files hold nothing of the game, so they need no key.
async fn file(uri: Uri) -> Answer {
    let (kind, text) = files::find(uri.path()).ok_or((StatusCode::NOT_FOUND, "Not found.\n"))?;
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}
