import { serverNow } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { count, dateTime, dotted } from "../../lib/format.js";
import { call, session } from "../session.js";
import { copyField } from "../ui/copy.js";
import { ask, dialog } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { button, done, submit } from "../ui/form.js";
import { card, columns, heading, hint, link, row, stack, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { presaleForm } from "./form.js";
import { allTargets, generalSale, whyUseless } from "./target.js";

/** @typedef {import("../../lib/types.js").AccessCode} AccessCode */
/** @typedef {import("./target.js").Target} Target */

/** @type {import("../router.js").Screen} */
export async function presalesScreen({ query }) {
  const targets = await allTargets();
  const readList = () =>
    pagedList("/v1/access-codes", {}, (access) => presaleLine(access, targets), "There are no presales yet.");
  const list = stack(await readList());
  const creator = presaleForm(targets, query.get("for"), async () => fill(list, await readList()));
  const about = "An access code lets its holders buy before online sales open. It gives no discount.";
  return [heading("Presales", { about }), columns(list, card("New presale", creator))];
}

/** @type {(access: AccessCode, targets: Target[]) => HTMLElement} */
function presaleLine(access, targets) {
  const { code, uses, remaining, starts_at: start } = access;
  const target = targets.find(({ id }) => id === (access.show_id ?? access.package_id));
  const name = code ?? count(uses, "single-use code");
  const about = dotted(name, target?.name);
  const left = `${remaining.toLocaleString()} of ${count(uses, code ? "order" : "code")} left`;
  const since = `${Date.parse(start) > serverNow() ? "starts" : "started"} ${dateTime(start, target?.zone)}`;
  const until = target && generalSale(target);
  const why = target && whyUseless(target, start);
  const save = () => download(`/v1/access-codes/${access.id}/codes.csv`, `${target?.name ?? "Presale"} codes.csv`);
  return h(
    "div",
    { class: "presale" },
    twoLines(
      [h("strong", {}, name), target && " · ", target && link(`/${target.kind}s/${target.id}`, target.name)],
      [dotted(left, since, until && `open to all from ${until}`), why && h("p", {}, why)],
    ),
    row(
      code
        ? button("Get the link", () => showLink(access, code), "small", about)
        : button("Download CSV", save, "small", about),
      button("Withdraw", () => askToWithdraw(access, name), "small", about),
    ),
  );
}

/** @type {(access: AccessCode, code: string) => void} */
function showLink({ show_id, package_id }, code) {
  const page = show_id ? `show=${show_id}` : `package=${package_id}`;
  dialog(`The link for ${code}`, (close) => [
    hint("Whoever has it can buy in the presale, without typing the code."),
    copyField("Link", `${session.shopUrl}/?${page}#${new URLSearchParams({ code })}`),
    row(button("Done", close, "primary")),
  ]);
}

/** @type {(access: AccessCode, name: string) => void} */
function askToWithdraw(access, name) {
  const it = access.code ? "it" : "any of them";
  const text = `Nobody can use ${it} from now on, not even with seats in their basket. Orders stay as they are.`;
  ask(`Withdraw ${name}?`, [h("p", {}, text)], submit("Withdraw", "danger"), async () => {
    await call("DELETE", `/v1/access-codes/${access.id}`);
    await done(access.code ? "The code is withdrawn." : "The codes are withdrawn.");
  });
}
