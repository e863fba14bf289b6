// Nothing that was typed is thrown away unasked.

/** @type {WeakMap<Element, () => boolean>} */
const guarded = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {() => boolean} isEdited
 */
export function guardEdits(form, isEdited) {
  guarded.set(form, isEdited);
}

/** @param {Element} scope A form, or something that may have forms in it. */
export const hasEdits = (scope) => [scope, ...scope.querySelectorAll("form")].some((form) => guarded.get(form)?.());

/** @param {Element} scope */
export const mayLeave = (scope) => !hasEdits(scope) || confirm("Your changes are not saved. Leave, and lose them?");
