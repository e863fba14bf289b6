import { editInDialog, patchTo } from "../ui/edit.js";
import { checkField, numberField, suggestions, textField } from "../ui/fields.js";
import { grid, hint } from "../ui/layout.js";

/** @type {(showPath: string, seat: import("../../lib/types.js").Seat, categories: string[]) => void} */
export function editSeat(showPath, seat, categories) {
  const place = [
    textField("section", "Section"),
    textField("row", "Row"),
    textField("number", "Number", { required: true }),
    textField("category", "Category", { required: true, list: "categories" }),
    numberField("x", "Across (x)", {}),
    numberField("y", "From the stage (y)", {}),
  ];
  const rest = [
    textField("note", "Note", { rows: 2 }),
    checkField("accessible", "Wheelchair place"),
    checkField("blocked", "Blocked"),
  ];
  const places = grid(place.map((part) => part.element));
  places.classList.add("pairs");
  editInDialog(seat.label, {
    resource: seat,
    fields: [...place, ...rest],
    content: [
      places,
      hint("A ticket already sold keeps its category and price."),
      rest.map((part) => part.element),
      suggestions("categories", categories),
    ],
    save: patchTo(`${showPath}/seats/${seat.id}`),
  });
}
