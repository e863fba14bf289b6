//! Accepts connections, and lets their requests finish at shutdown.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::{FutureExt, TryFutureExt};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// For a request's headers, and so also for an idle connection.
pub const HEADER_TIMEOUT: Duration = Duration::from_secs(30);
/// For a client that stops reading its answer, or has vanished.
#[cfg(target_os = "linux")]
const SEND_TIMEOUT: Duration = Duration::from_secs(30);
/// More wait in the listen queue, which costs the server no memory.
const MAX_CONNECTIONS: usize = 20_000;
/// Between requests, each still has 16 KB of buffers.
const MAX_KEPT_ALIVE: usize = 1024;
const LINGER: Duration = Duration::from_secs(2);

/// With a longer backlog than `TcpListener::bind` gives: a crowd connects all at once.
pub fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

pub async fn serve(listener: TcpListener, router: Router, shutdown: CancellationToken) {
    let connections = TaskTracker::new();
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let kept_alive = Arc::new(Semaphore::new(MAX_KEPT_ALIVE));
    let accept = async || (room.clone().acquire_owned().await, listener.accept().await);
    while let Some((place, accepted)) = shutdown.run_until_cancelled(accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                let conversation =
                    converse(stream, peer, router.clone(), kept_alive.clone(), shutdown.clone());
                connections.spawn(conversation.map(|()| drop(place)));
            }
            Err(error) => {
                // Usually the open-file limit, which trying again at once would not cure.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}

async fn converse(
    mut stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    kept_alive: Arc<Semaphore>,
    shutdown: CancellationToken,
) {
    // hyper takes its buffers at once, and a crowd connects well before it speaks.
    // `readable` would not wait: tokio assumes that an accepted socket is ready.
    let spoke = shutdown.run_until_cancelled(timeout(HEADER_TIMEOUT, stream.peek(&mut [0]))).await;
    if !matches!(spoke, Some(Ok(Ok(1)))) {
        return;
    }
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(SEND_TIMEOUT));
    {
        let router = TowerToHyperService::new(router);
        let keep_alive = KeepAlive { places: kept_alive, own: Mutex::default() };
        let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request).map_ok(|response| keep_alive.or_close(response))
        });
        // Boxed, or a connection that has not spoken would already carry its size.
        let mut connection = Box::pin(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(HEADER_TIMEOUT)
                .max_buf_size(64 << 10)
                .serve_connection(TokioIo::new(&mut stream), service),
        );
        if shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
            return;
        }
    }
    // hyper does not do this after a timeout, and a client would go on sending requests that nobody reads.
    let _ = stream.shutdown().await;
    // Closing on unread bytes resets the connection, and a client that is still sending a refused
    // upload would never see why. The buffer is small because a whole crowd may be leaving.
    let mut unread = BufReader::with_capacity(1024, stream);
    let _ = timeout(LINGER, tokio::io::copy_buf(&mut unread, &mut tokio::io::sink())).await;
}

/// A connection stays open between requests only while it has one of a few places.
struct KeepAlive {
    places: Arc<Semaphore>,
    own: Mutex<Option<OwnedSemaphorePermit>>,
}

impl KeepAlive {
    fn or_close(&self, mut response: Response) -> Response {
        let mut own = self.own.lock().expect("nothing panics under this lock");
        let place = own.take().or_else(|| self.places.clone().try_acquire_owned().ok());
        // Watchers would keep every place for as long as they watch.
        let is_stream = response.body().size_hint().exact().is_none();
        *own = place.filter(|_| !is_stream);
        if own.is_none() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}

#[tokio::test]
async fn a_client_learns_at_once_that_its_idle_connection_is_over() {
    use tokio::io::AsyncReadExt;
    use tokio::time::{Instant, advance, pause};

    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    tokio::spawn(serve(listener, Router::new(), CancellationToken::new()));
    client.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
    assert!(client.read(&mut [0; 1024]).await.unwrap() > 0);

    pause();
    let idle_since = Instant::now();
    // While a blocking task runs, the paused clock moves only by hand.
    let mut client = client.into_std().unwrap();
    let end = tokio::task::spawn_blocking(move || {
        client.set_nonblocking(false)?;
        client.set_read_timeout(Some(Duration::from_secs(20)))?;
        std::io::Read::read(&mut client, &mut [0])
    });
    advance(HEADER_TIMEOUT + LINGER / 2).await;
    assert_eq!(end.await.unwrap().unwrap(), 0);
    assert!(idle_since.elapsed() < HEADER_TIMEOUT + LINGER);
}
