//! As much of PostgreSQL's protocol as it takes to tell where a statement and its answer end.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

/// Only the play says when a wait is too long, so a slow machine changes nothing.
const NO_TIMEOUTS: &str = "; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0";
/// Locks on names are shared by all the schemas of a database, and so with other tests.
const OWN_NAMES: (&str, &str) = ("hashtextextended(", "hashtextextended(current_schema || ");

/// The replica's end of a connection.
pub struct Frontend {
    stream: BufReader<TcpStream>,
    prepared: HashMap<String, String>,
}

pub struct Question {
    pub bytes: Vec<u8>,
    /// `None` for logging in, setting up, preparing, looking up types and pinging.
    pub sql: Option<String>,
}

/// The texts with which a message begins.
fn texts(body: &[u8]) -> impl Iterator<Item = String> {
    body.split(|&byte| byte == 0).map(|text| String::from_utf8_lossy(text).into_owned())
}

fn message(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_be_bytes(), body].concat()
}

impl Frontend {
    pub fn new(stream: TcpStream) -> Frontend {
        stream.set_nodelay(true).unwrap();
        Frontend { stream: BufReader::new(stream), prepared: HashMap::new() }
    }

    async fn body(&mut self) -> io::Result<Vec<u8>> {
        let mut body = vec![0; self.stream.read_u32().await? as usize - 4];
        self.stream.read_exact(&mut body).await.map(|_| body)
    }

    /// The first message has no type.
    pub async fn greeting(&mut self) -> io::Result<Question> {
        Ok(Question { bytes: message(&self.body().await?), sql: None })
    }

    /// All the messages up to one that asks for an answer.
    pub async fn question(&mut self) -> io::Result<Question> {
        let (mut bytes, mut sql) = (Vec::new(), None);
        loop {
            let (kind, mut body) = (self.stream.read_u8().await?, self.body().await?);
            let [first, second] = [0, 1].map(|nth| texts(&body).nth(nth).unwrap_or_default());
            match kind {
                b'P' => {
                    let start = first.len() + 1;
                    let own = second.replace(OWN_NAMES.0, OWN_NAMES.1);
                    body.splice(start..start + second.len(), own.into_bytes());
                    self.prepared.insert(first, second);
                }
                b'B' => sql = self.prepared.get(&second).cloned(),
                b'Q' => {
                    if first.contains("lock_timeout") {
                        body = format!("{first}{NO_TIMEOUTS}\0").into_bytes();
                    }
                    let is_set_up =
                        first.trim_start().starts_with("SET") || first.contains("pg_type");
                    sql = Some(first).filter(|_| !is_set_up);
                }
                _ => {}
            }
            bytes.push(kind);
            bytes.extend(message(&body));
            if matches!(kind, b'S' | b'Q' | b'p') {
                return Ok(Question { bytes, sql });
            }
        }
    }

    pub async fn tell(&mut self, answer: &[u8]) -> io::Result<()> {
        self.stream.write_all(answer).await
    }
}

/// PostgreSQL's end. It blocks the thread, so nothing else happens while a statement runs.
pub struct Backend {
    stream: std::net::TcpStream,
    pub pid: i32,
    received: Vec<u8>,
}

pub struct Reply {
    pub bytes: Vec<u8>,
    /// Such as `UPDATE 1`, or the error.
    pub gist: String,
}

impl Backend {
    pub fn connect(server: &[SocketAddr]) -> Backend {
        let stream = std::net::TcpStream::connect(server).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        Backend { stream, pid: 0, received: Vec::new() }
    }

    pub fn send(&mut self, question: &Question) {
        self.stream.write_all(&question.bytes).unwrap();
    }

    /// `None` if it has not come within a moment.
    pub fn reply(&mut self) -> Option<Reply> {
        loop {
            if let Some(gist) = self.gist_if_whole() {
                return Some(Reply { bytes: std::mem::take(&mut self.received), gist });
            }
            let mut more = [0; 8192];
            match self.stream.read(&mut more) {
                Ok(0) => panic!("PostgreSQL hung up: {}", String::from_utf8_lossy(&self.received)),
                Ok(length) => self.received.extend_from_slice(&more[..length]),
                Err(error) if is_a_wait(&error) => return None,
                Err(error) => panic!("{error}"),
            }
        }
    }

    pub fn wait_for_reply(&mut self) -> Reply {
        std::iter::repeat_with(|| self.reply()).flatten().next().unwrap()
    }

    fn gist_if_whole(&mut self) -> Option<String> {
        let number = |bytes: &[u8]| Some(i32::from_be_bytes(*bytes.first_chunk()?));
        let (mut rest, mut gist) = (&self.received[..], None);
        loop {
            let end = 1 + number(rest.get(1..)?)? as usize;
            let body = rest.get(5..end)?;
            match rest[0] {
                b'K' => self.pid = number(body)?,
                b'C' => gist = gist.or(texts(body).next()),
                b'E' => {
                    gist =
                        texts(body).find_map(|it| Some(format!("ERROR: {}", it.strip_prefix('M')?)))
                }
                // Ready for more, or it wants a password.
                b'Z' => return Some(gist.unwrap_or_default()),
                b'R' if !matches!(number(body)?, 0 | 12) => return Some(String::new()),
                _ => {}
            }
            rest = &rest[end..];
        }
    }

    /// Returns once its locks are gone: PostgreSQL leaves the socket open until the process has ended.
    pub fn hang_up(mut self) {
        _ = self.stream.shutdown(Shutdown::Write);
        while self.stream.read_to_end(&mut self.received).is_err_and(|error| is_a_wait(&error)) {}
    }
}

fn is_a_wait(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
