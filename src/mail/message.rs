//! A letter as MIME.

use std::error::Error;

use email_encoding::headers::rfc2047;
use email_encoding::headers::writer::EmailWriter;
use lettre::Message;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, MultiPart, SinglePart};

use super::in_ascii;

#[derive(Default)]
pub struct Letter {
    /// The same on every attempt, so that a mail program can tell a repeat.
    pub id: String,
    pub to: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    /// Each is named by the content id that `html` uses.
    pub images: Vec<File>,
    pub attachment: Option<File>,
    /// For a `--mail-from` that has no name.
    pub sender_name: Option<String>,
    pub reply_to: Option<String>,
}

pub struct File {
    pub name: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

impl Letter {
    pub(super) fn into_message(self, from: &Mailbox) -> Result<Message, Box<dyn Error>> {
        // RFC 2387 requires the `type`, which lettre's own header leaves out.
        let boundary = crate::random::Random::system().code(32);
        let related = format!("multipart/related; type=\"text/html\"; boundary=\"{boundary}\"");
        let related = MultiPart::builder().header(ContentType::parse(&related)?);
        let mut html = related.singlepart(SinglePart::html(self.html));
        for File { name, media_type, bytes } in self.images {
            html = html.singlepart(Attachment::new_inline(name).body(bytes, media_type.parse()?));
        }
        let mut body =
            MultiPart::alternative().singlepart(SinglePart::plain(self.text)).multipart(html);
        if let Some(File { name, media_type, bytes }) = self.attachment {
            let attachment = Attachment::new(name).body(bytes, media_type.parse()?);
            body = MultiPart::mixed().multipart(body).singlepart(attachment);
        }
        // lettre would leave "=?" as it is, and a reader take it for an encoded word.
        let name =
            self.sender_name.map(|name| name.replace(char::is_control, " ").replace("=?", "= ?"));
        let mut message = Message::builder();
        if let Some(address) = self.reply_to {
            message = message.reply_to(in_ascii(&address).parse()?);
        }
        Ok(message
            .message_id(Some(format!("<{}@{}>", self.id, from.email.domain())))
            .from(Mailbox::new(from.name.clone().or(name), from.email.clone()))
            .to(in_ascii(&self.to).parse()?)
            .raw_header(subject(self.subject.replace(char::is_control, " "))?)
            .multipart(body)?)
    }
}

/// lettre leaves ASCII as it is, also where a reader would take it for an encoded word.
fn subject(text: String) -> Result<HeaderValue, std::fmt::Error> {
    let name = HeaderName::new_from_ascii_str("Subject");
    if !text.contains("=?") {
        return Ok(HeaderValue::new(name, text));
    }
    let mut encoded = String::new();
    rfc2047::encode(&text, &mut EmailWriter::new(&mut encoded, "Subject: ".len(), 0, false))?;
    Ok(HeaderValue::dangerous_new_pre_encoded(name, text, encoded))
}
