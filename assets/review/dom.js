// DOM helpers. Strings become text nodes: no name or note is ever parsed as HTML.

const getElement = (id) => document.getElementById(id);
const isTextField = (element) => element?.matches("textarea, input[type=text]") ?? false;
const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Wraps `handler` so that a double click calls `handler` once. */
function ignoreRepeatedClicks(handler) {
  return (event) => {
    if (event.detail <= 1) handler(event);
  };
}

/**
 * Gives `parent` one child for each of `items`, matched by `item.key`. Existing children stay attached, which
 * preserves their focus, selection and input method state.
 */
function reconcileChildren(parent, items, createChild, updateChild) {
  const keys = new Set(items.map((item) => item.key));
  const childByKey = new Map();
  for (const child of [...parent.children]) {
    if (keys.has(child.dataset.key)) childByKey.set(child.dataset.key, child);
    else child.remove();
  }
  let nextChild = parent.firstElementChild;
  for (const item of items) {
    const child = childByKey.get(item.key) ?? createChild(item);
    child.dataset.key = item.key;
    if (child === nextChild) nextChild = child.nextElementSibling;
    else parent.insertBefore(child, nextChild);
    updateChild(child, item);
  }
}

/** Splits `text` so that lines can wrap after each match of `separator`, a pattern with one capture group. */
function insertBreakOpportunities(text, separator) {
  return text.split(separator).flatMap((part, index) => (index % 2 ? [part, createElement("wbr")] : [part]));
}

const formatShotName = (shot) => insertBreakOpportunities(shot.name, /([/_])/);

function downloadFile(url, fileName) {
  createElement("a", { href: url, download: fileName }).click();
}
