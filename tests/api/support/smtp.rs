//! A mail server on loopback that keeps what it is given.

use std::sync::{Arc, Mutex};

use mail_parser::MessageParser;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Debug)]
pub struct Mail {
    /// From the envelope.
    pub to: Vec<String>,
    pub header_names: Vec<String>,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub images: Vec<Vec<u8>>,
}

#[derive(Default)]
struct Inner {
    mails: Vec<Mail>,
    refusing: bool,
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
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(converse(stream, shared.clone()));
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

    pub fn set_refusing(&self, refusing: bool) {
        self.inner.lock().unwrap().refusing = refusing;
    }
}

async fn converse(stream: TcpStream, inner: Arc<Mutex<Inner>>) -> std::io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let (mut lines, mut to) = (BufReader::new(reader).lines(), Vec::new());
    writer.write_all(b"220 sink\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        let mut reply = "250 ok".to_owned();
        if let Some(address) = line.strip_prefix("RCPT TO:") {
            to.push(address.trim_matches(['<', '>']).to_owned());
            if inner.lock().unwrap().refusing {
                reply = format!("450 {address} is over its quota");
            }
        } else if line == "DATA" {
            writer.write_all(b"354 go on\r\n").await?;
            let mut raw = String::new();
            loop {
                match lines.next_line().await? {
                    None => return Ok(()),
                    Some(line) if line == "." => break,
                    Some(line) => raw.extend([line.strip_prefix('.').unwrap_or(&line), "\r\n"]),
                }
            }
            let mail = parse(&raw, std::mem::take(&mut to));
            inner.lock().unwrap().mails.push(mail);
        }
        writer.write_all(format!("{reply}\r\n").as_bytes()).await?;
    }
    Ok(())
}

fn parse(raw: &str, to: Vec<String>) -> Mail {
    let message = MessageParser::default().parse(raw).unwrap();
    Mail {
        to,
        header_names: message.headers().iter().map(|it| it.name().to_lowercase()).collect(),
        subject: message.subject().unwrap().to_owned(),
        text: message.body_text(0).unwrap().into_owned(),
        html: message.body_html(0).unwrap().into_owned(),
        images: message.attachments().map(|part| part.contents().to_vec()).collect(),
    }
}
