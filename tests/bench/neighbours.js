// Servers on loopback for a benchmark's box office to talk to.

import { once } from "node:events";
import { connect, createServer } from "node:net";

async function listen(converse) {
  const server = createServer({ noDelay: true }, converse).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: server.address().port, close: () => server.close() };
}

export async function mailSink(onRecipient = () => {}) {
  const { port, close } = await listen((socket) => {
    let [text, isInData] = ["", false];
    socket.setEncoding("latin1").on("error", () => {}).write("220 sink\r\n");
    socket.on("data", (chunk) => {
      text = (isInData ? text.slice(-5) : text) + chunk;
      if (!text.endsWith(isInData ? "\r\n.\r\n" : "\r\n")) return;
      if (!isInData && text.startsWith("RCPT TO:<")) onRecipient(text.slice("RCPT TO:<".length));
      [isInData, text] = [!isInData && text === "DATA\r\n", ""];
      socket.write(isInData ? "354 go on\r\n" : "250 ok\r\n");
    });
  });
  return { flags: [`--smtp-url=smtp://127.0.0.1:${port}`, "--mail-from=tickets@example.org"], close };
}

/** The database at `url`, with at least `milliseconds` added to each round trip. */
export async function faraway(url, milliseconds) {
  const near = new URL(url);
  const { port, close } = await listen((client) => {
    const server = connect({ host: "127.0.0.1", port: near.port, noDelay: true });
    const onTheWay = [];
    // A timer can fire early, so the clock decides.
    const deliver = () => {
      while (onTheWay[0]?.due <= performance.now()) server.write(onTheWay.shift().chunk);
      if (onTheWay.length > 0) setTimeout(deliver, 1);
    };
    client.on("data", (chunk) => {
      if (onTheWay.push({ chunk, due: performance.now() + milliseconds }) === 1) setTimeout(deliver, milliseconds);
    });
    client.on("error", () => {}).on("close", () => server.destroy());
    server.on("error", () => client.destroy()).pipe(client);
  });
  return { url: Object.assign(new URL(url), { port }).href, close };
}
