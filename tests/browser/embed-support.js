// A venue's own site, for the shop to be embedded in.

import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";

/** Serves the HTML in `?body=` between two long stretches of page, under the strictest policy that can work. */
export async function venueSite(shopUrl) {
  const server = createServer((request, response) => {
    const filler = "<p>About us</p>".repeat(40);
    response.setHeader("Content-Type", "text/html");
    const policy = `default-src 'none'; script-src ${shopUrl()}; frame-src ${shopUrl()}`;
    response.setHeader("Content-Security-Policy", policy);
    response.end(`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
      <title>Theatre</title>${filler}${new URLSearchParams(request.url.slice(1)).get("body")}${filler}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

export const frameOf = async (page) => (await page.locator("iframe").first().elementHandle()).contentFrame();
