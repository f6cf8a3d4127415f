//! HTTP: who may ask, how much they may send, and what each path answers.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body as _, Bytes, Incoming};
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
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Answer = Response<Either<Full<Bytes>, Lines>>;

/// Answers on `listener` until the process ends.
pub fn serve(listener: TcpListener, api: Api) -> io::Result<()> {
    let (port, api) = (listener.local_addr()?.port(), Arc::new(api));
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
            let api = Arc::clone(&api);
            let service = service_fn(move |request| {
                let api = Arc::clone(&api);
                async move { Ok::<_, Infallible>(answer(request, port, api).await) }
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

async fn answer(request: Request<Incoming>, port: u16, api: Arc<Api>) -> Answer {
    let (head, body) = request.into_parts();
    if !is_from_our_page(&head.headers, port) {
        return refusal(
            StatusCode::FORBIDDEN,
            format!("only the page at http://127.0.0.1:{port}/ is served"),
        );
    }
    let call = match (&head.method, head.uri.path()) {
        (&Method::POST, "/api") => read(body).await.and_then(|bytes| {
            serde_json::from_slice(&bytes).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
        }),
        (&Method::POST, "/api/file") => read(body).await.map(|bytes| Call::Upload(bytes.into())),
        (&Method::POST, "/api/watch") => return streamed(stream::endless()),
        (method, path) => match assets::find(path).filter(|_| [Method::GET, Method::HEAD].contains(method)) {
            Some((kind, text)) => return response(kind, Either::Left(text.into())),
            None => Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
        },
    };
    match call {
        Ok(call) => {
            let (reply, lines) = stream::channel();
            tokio::task::spawn_blocking(move || api.answer(call, &reply));
            streamed(lines)
        }
        Err((status, cause)) => refusal(status, cause),
    }
}

async fn read(body: Incoming) -> Result<Bytes, (StatusCode, String)> {
    let too_large =
        || (StatusCode::PAYLOAD_TOO_LARGE, format!("a request has at most {} MB", MAX_BODY_BYTES >> 20));
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match Limited::new(body, MAX_BODY_BYTES).collect().await {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(error) if error.is::<http_body_util::LengthLimitError>() => Err(too_large()),
        Err(error) => Err((StatusCode::BAD_REQUEST, error.to_string())),
    }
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
        (header::CACHE_CONTROL, "no-store"),
    ];
    answer.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    answer
}
