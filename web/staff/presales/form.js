// Creating a shared access code, or a batch of single-use ones.

import { isProblem, newKey } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { isOver } from "../packages/state.js";
import { call } from "../session.js";
import { timeField } from "../ui/fields.js";
import { done, form, submit } from "../ui/form.js";
import { hint, link, select } from "../ui/layout.js";
import { toInstant } from "../zones.js";
import { generalSale, whyUseless } from "./target.js";

/** @typedef {import("./target.js").Target} Target */

const LARGEST_BATCH = 20_000;

/** @type {(targets: Target[], chosenId: string | null) => HTMLSelectElement} */
function targetSelect(targets, chosenId) {
  const open = targets.filter(({ dates }) => !isOver(dates) && dates.some(({ status }) => status !== "cancelled"));
  const groups = Object.entries({ package: "Packages", show: "Shows" }).map(([kind, label]) => {
    const options = open
      .filter((target) => target.kind === kind)
      .map(({ id, name }) => h("option", { value: id, selected: id === chosenId }, name));
    return options.length > 0 && h("optgroup", { label }, options);
  });
  return h("select", { required: true }, h("option", { value: "" }, "Choose a show or package"), groups);
}

/** @type {(targets: Target[], chosenId: string | null, onUnanswered: () => Promise<unknown>) => HTMLElement} */
export function presaleForm(targets, chosenId, onUnanswered) {
  const opens = targetSelect(targets, chosenId);
  const kind = select([
    ["shared", "One code for everyone"],
    ["batch", "A batch of single-use codes"],
  ]);
  const code = h("input", { name: "code", required: true, maxlength: 50, autocomplete: "off" });
  const codeField = field("Code", code, "Buyers may type it in any letter case.");
  const start = timeField("starts_at", "Starts");
  const startHint = start.element.appendChild(h("span", { class: "hint" }));
  const uses = h("input", { name: "uses", type: "number", min: 1, required: true, value: 100 });
  const usesField = field("Number of orders", uses);
  const [warning, about] = [h("p", { class: "notice warn", role: "status" }), hint()];

  const isBatch = () => kind.value === "batch";
  const chosen = () => targets.find(({ id }) => id === opens.value);
  const startsAt = () => start.get() && toInstant(start.get(), chosen()?.zone);

  const update = () => {
    codeField.hidden = code.disabled = isBatch();
    uses.max = isBatch() ? String(LARGEST_BATCH) : "";
    fill(usesField.children[0], isBatch() ? "Number of codes" : "Number of orders");
    const target = chosen();
    const until = target && generalSale(target);
    fill(startHint, target && `${target.zone} time. `, "Leave it empty to start at once.");
    fill(about, until && `Everyone can buy from ${until}.`);
    const mend = target?.kind === "show" && !until && link(`/shows/${target.id}/edit`, "Set when its sales open");
    const why = target && whyUseless(target, start.element.querySelector(":invalid") ? null : startsAt());
    fill(warning, why && [why, " ", mend]);
  };

  let key = newKey();
  const create = async () => {
    const body = {
      ...(isBatch() ? { single_use: true } : { code: code.value.trim() }),
      [`${chosen()?.kind}_id`]: opens.value,
      starts_at: startsAt(),
      uses: uses.valueAsNumber,
    };
    await call("POST", "/v1/access-codes", { key, body }).catch(async (error) => {
      if (isProblem(error, "idempotency_key_reused")) {
        // The earlier one is now in the list, so pressing again means another.
        await onUnanswered();
        key = newKey();
      }
      throw error;
    });
    await done(isBatch() ? `Made ${count(body.uses, "code")}. Download them from the list.` : "The code is saved.");
  };
  const fields = [field("Opens", opens), about, field("Kind", kind), codeField, start.element, usesField, warning];
  for (const control of [opens, kind, start.element]) control.addEventListener("input", update);
  update();
  return form(create, fields, submit("Create presale"), { onUnanswered });
}
