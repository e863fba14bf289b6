//! A mail server on loopback that keeps what it is given.

use std::sync::{Arc, Mutex};

use mail_parser::MessageParser;
use socket2::{SockRef, Socket};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader, Lines};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::{TlsAcceptor, rustls};

use super::gate::{Gate, Stop};
use super::stops::{self, Fate};

#[derive(Clone, Debug)]
pub struct Mail {
    /// From the envelope.
    pub to: Vec<String>,
    pub header_names: Vec<String>,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub images: Vec<Vec<u8>>,
    /// With its lines unfolded.
    pub calendar: Option<String>,
    pub raw: String,
    pub connection: Connection,
}

#[derive(Clone, Debug, Default)]
pub struct Connection {
    /// Counts from 0.
    pub number: usize,
    pub hello: String,
    pub encrypted: bool,
    pub logged_in: bool,
}

#[derive(Default)]
struct Inner {
    mails: Vec<Mail>,
    /// The status code for every recipient.
    refusal: Option<u16>,
    offers_tls: bool,
    hangs_on: Option<&'static str>,
    stop: Option<Stop>,
}

pub struct Inbox {
    pub url: String,
    inner: Arc<Mutex<Inner>>,
}

impl Inbox {
    pub async fn start() -> Inbox {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("smtp://{}", listener.local_addr().unwrap());
        let inner = Arc::<Mutex<Inner>>::default();
        let shared = inner.clone();
        tokio::spawn(async move {
            for number in 0.. {
                let (stream, _) = listener.accept().await.unwrap();
                tokio::spawn(serve(stream, number, shared.clone()));
            }
        });
        Inbox { url, inner }
    }

    /// What has arrived since the last call.
    pub fn take(&self) -> Vec<Mail> {
        std::mem::take(&mut self.inner.lock().unwrap().mails)
    }

    #[track_caller]
    pub fn only(&self, subject: &str) -> Mail {
        let mut mails = self.take();
        let subjects: Vec<_> = mails.iter().map(|mail| &mail.subject).collect();
        assert!(matches!(subjects[..], [only] if only.contains(subject)), "{subjects:?}");
        mails.remove(0)
    }

    pub fn count(&self) -> usize {
        self.inner.lock().unwrap().mails.len()
    }

    pub fn refuse_with(&self, status: Option<u16>) {
        self.inner.lock().unwrap().refusal = status;
    }

    /// Takes each mail whose subject starts so, and never says that it has.
    pub fn hang_on(&self, subject: Option<&'static str>) {
        self.inner.lock().unwrap().hangs_on = subject;
    }

    /// With a certificate that it signs itself.
    pub fn offer_starttls(&self) {
        self.inner.lock().unwrap().offers_tls = true;
    }

    /// Takes the next mail, and keeps its sender waiting to hear so.
    pub fn hold(&self) -> Gate {
        let (gate, stop) = Gate::new();
        self.inner.lock().unwrap().stop = Some(stop);
        gate
    }
}

async fn serve(mut stream: TcpStream, number: usize, inner: Arc<Mutex<Inner>>) -> Option<()> {
    let socket = SockRef::from(&stream).try_clone().unwrap();
    stream.write_all(b"220 sink\r\n").await.ok()?;
    converse(&mut stream, &socket, Connection { number, ..Connection::default() }, &inner).await?;
    let own = rcgen::generate_simple_self_signed(["sink.invalid".to_owned()]).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![own.cert.into()], own.signing_key.into()).unwrap();
    let stream = TlsAcceptor::from(Arc::new(config)).accept(stream).await.ok()?;
    let connection = Connection { number, encrypted: true, ..Connection::default() };
    converse(stream, &socket, connection, &inner).await
}

/// `Some` if the client wants to go on over TLS.
async fn converse(
    stream: impl AsyncRead + AsyncWrite,
    socket: &Socket,
    mut connection: Connection,
    inner: &Mutex<Inner>,
) -> Option<()> {
    let (reader, mut writer) = tokio::io::split(stream);
    let (mut lines, mut to) = (BufReader::new(reader).lines(), Vec::new());
    loop {
        let (line, mut reply) = (lines.next_line().await.ok()??, "250 ok".to_owned());
        stops::stir();
        if let Some(name) = line.strip_prefix("EHLO ") {
            connection.hello = name.to_owned();
            let tls = if inner.lock().unwrap().offers_tls { "250-STARTTLS\r\n" } else { "" };
            reply = format!("250-sink\r\n{tls}250 AUTH PLAIN");
        } else if line == "STARTTLS" {
            return writer.write_all(b"220 go on\r\n").await.ok();
        } else if line.starts_with("AUTH ") {
            (connection.logged_in, reply) = (true, "235 welcome".to_owned());
        } else if let Some(address) = line.strip_prefix("RCPT TO:") {
            match inner.lock().unwrap().refusal {
                Some(status) => reply = format!("{status} {address} is over its quota"),
                None => to.push(address.trim_matches(['<', '>']).to_owned()),
            }
        } else if line == "DATA" {
            writer.write_all(b"354 go on\r\n").await.ok()?;
            acknowledge_at_once(socket);
            let mail = parse(read_data(&mut lines).await?, std::mem::take(&mut to), &connection);
            let fate =
                stops::wait_for_turn(format!("Mail to {}: {}", mail.to[0], mail.subject)).await;
            (fate != Fate::Lost).then_some(())?;
            let hangs =
                inner.lock().unwrap().hangs_on.is_some_and(|it| mail.subject.starts_with(it));
            inner.lock().unwrap().mails.push(mail);
            if hangs {
                std::future::pending::<()>().await;
            }
            let stop = inner.lock().unwrap().stop.take();
            if let Some(stop) = stop {
                stop.pass().await.then_some(())?;
            }
            (fate == Fate::Answered).then_some(())?;
        }
        writer.write_all(format!("{reply}\r\n").as_bytes()).await.ok()?;
    }
}

/// The sender keeps a mail's last line back until the rest is acknowledged, which would take 40 ms.
fn acknowledge_at_once(_socket: &Socket) {
    #[cfg(target_os = "linux")]
    _socket.set_tcp_quickack(true).unwrap();
}

async fn read_data(lines: &mut Lines<BufReader<impl AsyncRead + Unpin>>) -> Option<String> {
    let mut raw = String::new();
    loop {
        match lines.next_line().await.ok()??.as_str() {
            "." => return Some(raw),
            line => raw.extend([line.strip_prefix('.').unwrap_or(line), "\r\n"]),
        }
    }
}

fn parse(raw: String, to: Vec<String>, connection: &Connection) -> Mail {
    let message = MessageParser::default().parse(&raw).unwrap();
    let (calendars, images): (Vec<_>, Vec<_>) = message.attachments().partition(|it| it.is_text());
    Mail {
        to,
        header_names: message.headers().iter().map(|it| it.name().to_lowercase()).collect(),
        subject: message.subject().unwrap().to_owned(),
        text: message.body_text(0).unwrap().into_owned(),
        html: message.body_html(0).unwrap().into_owned(),
        images: images.iter().map(|part| part.contents().to_vec()).collect(),
        calendar: calendars.first().map(|part| part.text_contents().unwrap().replace("\r\n ", "")),
        raw: raw.clone(),
        connection: connection.clone(),
    }
}
