// Keyboard shortcuts, and the focus rules that keep typed letters from being taken as shortcuts.

/** Some input methods send `compositionend` just before the keydown of the Escape that canceled the composition. */
const COMPOSITION_END_TOLERANCE_MS = 50;

/** Returns the lower-case key. A letter of a non-Latin layout is replaced by the Latin letter on the same key. */
function getShortcutKey({ key = "", code }) {
  return (/^[^\0-\x7f]$/.test(key) && /^Key[A-Z]$/.test(code) ? code.at(-1) : key).toLowerCase();
}

/** `commands` and `repeatableCommands` map keys to functions. Only `repeatableCommands` run on key repeat. */
function bindShortcuts({ commands, repeatableCommands, onEscape, onUndo, onRedo }) {
  let compositionEndTime = -Infinity;
  document.addEventListener("compositionend", (event) => (compositionEndTime = event.timeStamp));
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    const key = getShortcutKey(event);
    if (key === "escape" && event.timeStamp - compositionEndTime > COMPOSITION_END_TOLERANCE_MS) onEscape();
    if (isTextField(event.target) || event.altKey) return;
    if (key.startsWith("arrow") && event.target.matches("select, input")) return;
    const historyCommands = { z: event.shiftKey ? onRedo : onUndo, y: onRedo };
    const availableCommands = event.ctrlKey || event.metaKey ? historyCommands : { ...commands, ...repeatableCommands };
    if (!Object.hasOwn(availableCommands, key)) return;
    event.preventDefault();
    if (!event.repeat || Object.hasOwn(repeatableCommands, key)) availableCommands[key]();
  });
}

/**
 * Pointer input inside `container` does not take the focus from a text field. Returns a function that gets
 * the field being typed in, or null.
 */
function preserveTextFocus(container) {
  let suspendedField = null;
  container.addEventListener("mousedown", (event) => {
    if (!isTextField(document.activeElement)) return;
    // Sliders and menus need the default action, so `suspendedField` loses the focus until `change` or `mouseup`.
    if (event.target.closest("input, select")) suspendedField = document.activeElement;
    else event.preventDefault();
  });
  const restoreFocus = () => {
    suspendedField?.focus({ preventScroll: true });
    suspendedField = null;
  };
  container.addEventListener("change", restoreFocus);
  container.addEventListener("mouseup", (event) => event.target.matches("input") && restoreFocus());
  // A dismissed menu sends no `change`. This listener runs before the shortcuts, so `suspendedField` gets the key.
  container.addEventListener("keydown", (event) => {
    if (!suspendedField || event.key.length !== 1) return;
    restoreFocus();
    event.stopPropagation();
  });
  document.addEventListener("focusin", (event) => {
    if (!container.contains(event.target) || !event.target.matches("input, select")) suspendedField = null;
  });
  return () => (isTextField(document.activeElement) ? document.activeElement : suspendedField);
}
