//! Sending mail over SMTP.

use lettre::message::header::ContentType;
use lettre::message::{Attachment, Mailbox, MultiPart, SinglePart};
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use crate::problem::{Code, Problem, Result};

pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

pub struct Letter {
    /// The same on every attempt, so that a mail program can tell a repeat.
    pub id: String,
    pub to: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    /// PNG files by the content id that `html` uses.
    pub images: Vec<(String, Vec<u8>)>,
}

pub fn is_address(text: &str) -> bool {
    // The parser of headers is stricter than the parser of addresses.
    let address = text.parse::<Address>().ok();
    address.is_some() && text.parse::<Mailbox>().ok().map(|mailbox| mailbox.email) == address
}

impl Mailer {
    pub fn new(url: &str, from: &str) -> Result<Mailer, &'static str> {
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url)
            .or(Err("--smtp-url must look like smtps://USER:PASSWORD@HOST or smtp://HOST:PORT"))?;
        let from =
            from.parse().or(Err("--mail-from must look like \"Name <tickets@example.org>\""))?;
        Ok(Mailer { transport: transport.build(), from })
    }

    pub async fn send(&self, letter: Letter) -> Result<()> {
        let png = ContentType::parse("image/png").map_err(Problem::internal)?;
        let mut html = MultiPart::related().singlepart(SinglePart::html(letter.html));
        for (id, image) in letter.images {
            html = html.singlepart(Attachment::new_inline(id).body(image, png.clone()));
        }
        let text = MultiPart::alternative().singlepart(SinglePart::plain(letter.text));
        let message = Message::builder()
            .message_id(Some(format!("<{}@{}>", letter.id, self.from.email.domain())))
            .from(self.from.clone())
            .to(letter.to.parse().map_err(Problem::internal)?)
            .subject(letter.subject.replace(char::is_control, " "))
            .multipart(text.multipart(html))
            .map_err(Problem::internal)?;
        self.transport.send(message).await.map(drop).map_err(|error| {
            Code::ProviderUnavailable.because(format!("The mail server did not take it: {error}"))
        })
    }
}
