import { field, fill, h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { refresh } from "./router.js";
import { post, session } from "./session.js";
import { copyField } from "./ui/copy.js";
import { ask, dialog } from "./ui/dialog.js";
import { button, done, form, submit } from "./ui/form.js";
import { card, columns, heading, row, select, stack, twoLines } from "./ui/layout.js";
import { pagedList } from "./ui/paged.js";
import { badge } from "./words.js";

/** @typedef {import("../lib/types.js").StaffKey} StaffKey */

const ROLES = { seller: "Seller", door: "Door", viewer: "Viewer", admin: "Admin" };
const ABOUT_ROLES =
  "Door scans tickets. Viewer reads shows, orders and reports, and changes nothing. " +
  "Seller does both, and sells, refunds and moves tickets. Admin does everything.";

/** @type {import("./router.js").Screen} */
export async function keysScreen() {
  const readList = () => pagedList("/v1/keys", { limit: 100 }, keyLine, "No keys have been made here yet.");
  const list = stack(await readList());
  const name = h("input", { name: "name", required: true, autocomplete: "off" });
  const role = select(Object.entries(ROLES), { name: "role" });
  const create = async () => {
    reveal(await post("/v1/keys", { name: name.value.trim(), role: role.value }));
    await refresh();
  };
  const fields = [
    field("Name", name, "A person or a desk. The takings show it."),
    field("Role", role, ABOUT_ROLES),
  ];
  const onUnanswered = async () => fill(list, await readList());
  const creator = form(create, fields, submit("Create key"), { onUnanswered });
  return [heading("Staff keys"), columns(list, card("New key", creator))];
}

/** @param {StaffKey} key */
function keyLine(key) {
  const own = key.id === session.staff.id;
  const warning = own ? "This is your own key: you will be signed out." : "Whoever uses it is signed out.";
  const revoke = () =>
    ask(
      `Revoke the key of ${key.name}?`,
      [h("p", {}, `${warning} This cannot be undone.`)],
      submit("Revoke", "danger"),
      async () => {
        await post(`/v1/keys/${key.id}/revoke`);
        await done("The key is revoked.");
      },
    );
  return [
    twoLines(
      [h("strong", {}, key.name), own && " (you)"],
      `${ROLES[key.role] ?? key.role} · made ${dateTime(key.created_at)}`,
    ),
    key.revoked_at ? badge("revoked") : button("Revoke", revoke, "small", key.name),
  ];
}

/** @param {StaffKey} created */
function reveal({ name, key }) {
  dialog(`The key for ${name}`, (close) => [
    h("p", { class: "notice warn" }, "It is shown only this once. Whoever has the key or the link can sign in."),
    copyField("Sign-in link", `${location.origin}/staff#key=${key}`),
    copyField("Key", key ?? ""),
    row(button("Done", close, "primary")),
  ]);
}
