// Swagger UI, arranged as the walkthrough in the API description, whose examples it fills in.

import { api } from "../lib/api.js";
import { Memory } from "./memory.js";

const HOW_TO = `**The examples work as they stand, from top to bottom.** Open one and press Execute. \
This page replaces a name such as \`{{cart_id}}\` with the value from an earlier answer, until you reload it.`;

const THE_REST = {
  name: "The rest",
  description: "These need what no example can make: a client for streams, Stripe, a failed job or cash to hand back.",
};

const description = await api("GET", "/openapi.json");
/** @type {import("./memory.js").Operation[]} */
const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, details]) => ({ path, method, details })),
);
/** @type {{ name: string, description: string, operations: string[] }[]} */
const walkthrough = description["x-walkthrough"];
const chapters = walkthrough.map((chapter, index) => ({ ...chapter, name: `${index + 1}. ${chapter.name}` }));
for (const { details } of operations) {
  const own = chapters.filter((chapter) => chapter.operations.includes(details.operationId));
  details.tags = (own.length ? own : [THE_REST]).map((chapter) => chapter.name);
}

/**
 * Swagger UI's own sorter cannot put one operation at different places in two chapters. The values
 * are Immutable.js collections.
 * @type {(original: () => any) => () => any}
 */
const taggedOperations = (original) => () =>
  original().map((/** @type {any} */ group, /** @type {string} */ name) => {
    const order = chapters.find((chapter) => chapter.name === name)?.operations ?? [];
    /** @param {any} entry */
    const place = (entry) => order.indexOf(entry.getIn(["operation", "operationId"]));
    return group.set("operations", group.get("operations").sortBy(place));
  });

const memory = new Memory(operations);
Reflect.get(window, "SwaggerUIBundle")({
  dom_id: "#main",
  spec: {
    ...description,
    info: { ...description.info, description: `${description.info.description}\n\n${HOW_TO}` },
    tags: [...chapters, THE_REST],
  },
  plugins: [() => ({ statePlugins: { spec: { wrapSelectors: { taggedOperations } } } })],
  requestInterceptor: memory.fillIn.bind(memory),
  responseInterceptor: memory.learnFrom.bind(memory),
  tryItOutEnabled: true,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
