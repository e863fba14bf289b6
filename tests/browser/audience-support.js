import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { after } from "node:test";

/** A mail server that keeps what it is given, and refuses addresses with "unknown" in them. */
export async function mailSink() {
  const sink = { mails: [], held: Promise.resolve() };
  const server = createServer((socket) => {
    const say = (line) => socket.write(`${line}\r\n`);
    let [to, lines] = ["", null];
    say("220 sink");
    const reader = createInterface({ input: socket, crlfDelay: Infinity }).on("error", () => {});
    reader.on("line", async (line) => {
      if (lines && line !== ".") return lines.push(line.replace(/^\./, ""));
      if (lines) {
        const subject = lines.find((header) => header.startsWith("Subject: ")).slice(9);
        // Quoted-printable breaks long lines, and links with them.
        sink.mails.push({ to, subject, text: lines.join("\n").replaceAll("=\n", "") });
        lines = null;
        await sink.held;
      }
      if (line.startsWith("RCPT")) to = line.match(/<(.*)>/)[1];
      if (line === "DATA") lines = [];
      say(lines ? "354 Go on" : /^RCPT.*unknown/.test(line) ? "550 No such mailbox" : "250 OK");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close());
  return Object.assign(sink, {
    flags: ["--smtp-url", `smtp://127.0.0.1:${server.address().port}`, "--mail-from", "box@example.org"],
    recipientsOf: (subject) => sink.mails.flatMap((mail) => (mail.subject === subject ? mail.to : [])).sort(),
    /** Confirms no mail until the function that this gives is called. */
    hold() {
      let release;
      sink.held = new Promise((resolve) => (release = resolve));
      return release;
    },
  });
}
