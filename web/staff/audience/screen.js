// Writing to those who have tickets for a show.

import { h } from "../../lib/dom.js";
import { isAdmin, session } from "../session.js";
import { getShow } from "../shows/data.js";
import { heading } from "../ui/layout.js";
import { showName } from "../words.js";
import { composer } from "./compose.js";
import { Draft } from "./draft.js";
import { sentMessages } from "./sent.js";

const NO_MAIL = "This box office sends no email, so no message can go out. Whoever runs the server can set it up.";

/** @type {import("../router.js").Screen} */
export async function messagesScreen({ id, signal }) {
  const show = await getShow(id);
  const draft = isAdmin() && session.sendsMail ? new Draft(id, signal) : null;
  const sent = await sentMessages(show, signal, (messages) => draft?.settle(messages));
  return [
    heading("Messages", { back: [`/shows/${id}`, show.title], about: `To the audience of ${showName(show)}` }),
    !session.sendsMail && h("p", { class: "notice warn" }, NO_MAIL),
    draft && composer(show, draft, sent.read, signal),
    sent.element,
  ];
}
