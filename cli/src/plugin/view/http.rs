//! HTTP: the page's files, its questions at `/ask`, and the guards on both.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::{io, sync::Arc, time::Duration};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::uri::Authority;
use hyper::{Method, Request, Response, StatusCode, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{page, queue::Queue};

const MOST_CONNECTIONS: usize = 64;
const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: usize = 1 << 20;
/// How long the head of a request may take to arrive, and then its body.
const READ_TIME: Duration = Duration::from_secs(10);
const ACCEPT_AGAIN_AFTER: Duration = Duration::from_millis(100);

const JSON: &str = "application/json";
/// Pictures come as `data:` images, in which a browser runs no script and loads nothing.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Refusal = (StatusCode, String);

pub fn serve(listener: std::net::TcpListener, queue: Queue) -> io::Result<Infallible> {
    let (queue, run) = (Arc::new(queue), RandomState::new().hash_one(()));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(READ_TIME).max_buf_size(LARGEST_HEAD);
        loop {
            let permit = Arc::clone(&connections).acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                sleep(ACCEPT_AGAIN_AFTER).await;
                continue;
            };
            let queue = Arc::clone(&queue);
            let service = service_fn(move |request| respond(request, Arc::clone(&queue), run));
            let connection = http.serve_connection(TokioIo::new(stream), service);
            tokio::spawn(async move { (connection.await, permit) });
        }
    })
}

/// Every reply names the `run` of the program, so that the page notices a restart.
async fn respond(
    request: Request<Incoming>,
    queue: Arc<Queue>,
    run: u64,
) -> hyper::http::Result<Response<Full<Bytes>>> {
    let (status, media_type, body) = match route(request, &queue).await {
        Ok((media_type, body)) => (StatusCode::OK, media_type, body),
        Err((status, message)) => (status, "text/plain; charset=utf-8", message.into()),
    };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store")
        .header("cross-origin-resource-policy", "same-origin")
        .header("ransack-run", run)
        .body(Full::new(body))
}

async fn route(
    request: Request<Incoming>,
    queue: &Queue,
) -> Result<(&'static str, Bytes), Refusal> {
    if !is_own(request.headers()) {
        return Err((StatusCode::FORBIDDEN, "This server answers only to its own page.".into()));
    }
    let is_json = request.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == JSON);
    match (request.method(), request.uri().path()) {
        // Another site cannot send JSON without first asking leave, which is never given.
        (&Method::POST, "/ask") if is_json => {
            let body = read(request.into_body()).await?;
            Ok((JSON, ask(&body, queue).await?.into()))
        }
        (&Method::GET | &Method::HEAD, path) => match page::file(path) {
            Some((media_type, text)) => Ok((media_type, text.into())),
            None => Err((StatusCode::NOT_FOUND, "There is no such page.".into())),
        },
        _ => Err((StatusCode::BAD_REQUEST, "Questions are JSON, posted to /ask.".into())),
    }
}

fn is_own(headers: &HeaderMap) -> bool {
    let value = |name: &str| headers.get(name).map(HeaderValue::as_bytes);
    let host = value("host").unwrap_or_default().to_ascii_lowercase();
    // Any other name could be another site's, pointed at this machine. Any port may be a tunnel's.
    let is_local = |it: Authority| matches!(it.host(), "127.0.0.1" | "localhost");
    let is_own_origin = |origin: &[u8]| origin.eq_ignore_ascii_case(&[b"http://", &*host].concat());
    // A GET has no origin, but browsers say whose it is. Following a link gives that site nothing.
    let is_link = value("sec-fetch-dest") == Some(b"document");
    Authority::try_from(&*host).is_ok_and(is_local)
        && value("origin").is_none_or(is_own_origin)
        && (is_link || matches!(value("sec-fetch-site"), None | Some(b"same-origin" | b"none")))
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    match timeout(READ_TIME, Limited::new(body, LARGEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(_)) => Err((StatusCode::PAYLOAD_TOO_LARGE, "A question has at most 1 MiB.".into())),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "The question came too slowly.".into())),
    }
}

async fn ask(body: &[u8], queue: &Queue) -> Result<String, Refusal> {
    let answer = match serde_json::from_slice(body) {
        Ok(question) => queue.ask(question).await,
        Err(why) => Ok(Err(format!("Bad question: {why}."))),
    };
    let answer = answer.map_err(|why| (StatusCode::SERVICE_UNAVAILABLE, why.to_owned()))?;
    answer.map_err(|message| (StatusCode::UNPROCESSABLE_ENTITY, message))
}
