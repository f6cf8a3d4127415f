//! HTTP: who may ask, how much they may send, and what each path answers.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::api::{Api, Call};
use super::assets;
use super::stream::{self, Lines};
use crate::search::Searcher;

/// The largest request, and so the largest file.
pub const MAX_BODY_BYTES: usize = 32 << 20;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// Each call has a thread, and perhaps an engine. Any more wait their turn.
const MAX_CALLS: usize = 32;
/// A request whose body pauses for longer is given up.
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Answer = Response<Either<Full<Bytes>, Lines>>;

struct Server {
    port: u16,
    /// The header that every call must have.
    authorization: String,
    api: Api,
}

/// Answers on `listener` until the process ends. Only those who know `secret` may make calls.
pub fn serve(listener: TcpListener, api: Api, secret: &str) -> io::Result<()> {
    let (port, authorization) = (listener.local_addr()?.port(), format!("Bearer {secret}"));
    let server = Arc::new(Server { port, authorization, api });
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(MAX_CALLS).thread_stack_size(Searcher::STACK_BYTES);
    runtime.build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await.inspect_err(|error| log::warn!("accept: {error}"))
            else {
                // Most likely the descriptors have run out, until some connection closes.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // A line of analysis is small, and must not wait for the next.
            let _ = stream.set_nodelay(true);
            let server = Arc::clone(&server);
            let service = service_fn(move |request| {
                let server = Arc::clone(&server);
                async move { Ok::<_, Infallible>(answer(request, server).await) }
            });
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD_BYTES);
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    })
}

/// Another site can send requests here, or point a name of its own at 127.0.0.1. `Origin` gives the first away,
/// and `Host` the second.
fn is_from_our_page(headers: &HeaderMap, port: u16) -> bool {
    let suffix = if port == 80 { String::new() } else { format!(":{port}") };
    ["127.0.0.1", "localhost"].into_iter().any(|name| {
        headers.get_all(header::HOST).iter().eq([&format!("{name}{suffix}")])
            && headers
                .get_all(header::ORIGIN)
                .iter()
                .all(|origin| *origin == format!("http://{name}{suffix}"))
    })
}

/// The secret comes in a header. A cookie would also be sent to other users' servers on other ports.
fn is_authorized(headers: &HeaderMap, expected: &str) -> bool {
    let given = headers.get(header::AUTHORIZATION).map_or(&[][..], HeaderValue::as_bytes);
    // Every byte is compared, so that the time does not tell how many are right.
    let difference =
        given.iter().zip(expected.bytes()).fold(0, |bits, (a, b)| std::hint::black_box(bits | (a ^ b)));
    given.len() == expected.len() && difference == 0
}

async fn answer(request: Request<Incoming>, server: Arc<Server>) -> Answer {
    let ((head, body), port) = (request.into_parts(), server.port);
    if !is_from_our_page(&head.headers, port) {
        return refusal(
            StatusCode::FORBIDDEN,
            format!("only the page at http://127.0.0.1:{port}/ is served"),
        );
    }
    // The page's own files are no secret, and a browser cannot add a header when it loads them.
    if head.method == Method::POST && !is_authorized(&head.headers, &server.authorization) {
        return refusal(StatusCode::UNAUTHORIZED, "open the address that `wuxiang board` printed".to_owned());
    }
    let call = match (&head.method, head.uri.path()) {
        (&Method::POST, "/api") => read(body, BODY_TIMEOUT).await.and_then(|bytes| {
            serde_json::from_slice(&bytes).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
        }),
        (&Method::POST, "/api/file") => read(body, BODY_TIMEOUT).await.map(Call::Upload),
        (&Method::POST, "/api/watch") => return streamed(stream::endless()),
        (method, path) => match assets::find(path).filter(|_| [Method::GET, Method::HEAD].contains(method)) {
            Some((kind, text)) => return response(kind, Either::Left(text.into())),
            None => Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
        },
    };
    match call {
        Ok(call) => {
            let (reply, lines) = stream::channel();
            tokio::task::spawn_blocking(move || server.api.answer(call, &reply));
            streamed(lines)
        }
        Err((status, cause)) => refusal(status, cause),
    }
}

async fn read(
    mut body: impl Body<Data = Bytes, Error: ToString> + Unpin,
    timeout: Duration,
) -> Result<Vec<u8>, (StatusCode, String)> {
    let too_large =
        || (StatusCode::PAYLOAD_TOO_LARGE, format!("a request has at most {} MB", MAX_BODY_BYTES >> 20));
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let stalled = |_| (StatusCode::REQUEST_TIMEOUT, "the request has stalled".to_owned());
    let mut bytes = Vec::new();
    while let Some(frame) = tokio::time::timeout(timeout, body.frame()).await.map_err(stalled)? {
        let frame = frame.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        if bytes.len() > MAX_BODY_BYTES {
            return Err(too_large());
        }
    }
    Ok(bytes)
}

fn streamed(lines: Lines) -> Answer {
    response("application/x-ndjson", Either::Right(lines))
}

fn refusal(status: StatusCode, cause: String) -> Answer {
    let mut answer = response("text/plain; charset=utf-8", Either::Left(cause.into()));
    *answer.status_mut() = status;
    answer
}

fn response(kind: &'static str, body: Either<Full<Bytes>, Lines>) -> Answer {
    let mut answer = Response::new(body);
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    answer.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_stalls_is_given_up() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let failure = runtime.block_on(read(stream::endless(), Duration::from_millis(1))).unwrap_err();
        assert_eq!(failure.0, StatusCode::REQUEST_TIMEOUT);
    }
}
