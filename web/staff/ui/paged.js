import { get } from "../session.js";
import { button } from "./form.js";
import { empty, lines, stack } from "./layout.js";

/**
 * The first page of a list, with a button for the next.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null>} query
 * @param {(item: any) => import("./layout.js").Content | Promise<import("./layout.js").Content>} line
 * @param {string} nothing What to say of an empty list.
 */
export async function pagedList(path, query, line, nothing) {
  const list = lines([], { class: "lines card" });
  /** @type {string | null} */
  let cursor = null;
  const load = async () => {
    const page = await get(path, { limit: 25, ...query, cursor });
    list.append(...lines(await Promise.all(page.items.map(line))).children);
    cursor = page.next_cursor;
    more.hidden = !cursor;
  };
  const more = button("Show more", load);
  await load();
  return list.children.length ? stack(list, more) : empty(nothing);
}
