// This module brings the page up to date in place, so that focus, scrolling and half-typed text survive.

const keyOf = (node) => (node.nodeType === Node.ELEMENT_NODE ? (node.dataset.key ?? "") : "");
const isSame = (old, fresh) => old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);

function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    // Whoever unfolded a group wants it to stay open.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

export function patch(parent, freshParent) {
  let next = parent.firstChild;
  for (const fresh of [...freshParent.childNodes]) {
    let old = next;
    if (keyOf(fresh)) while (old && !isSame(old, fresh)) old = old.nextSibling;
    if (!old || !isSame(old, fresh)) {
      parent.insertBefore(fresh, next);
      continue;
    }
    // Moving a node would take the focus from it, so the nodes in its way are removed instead.
    while (next !== old) {
      next = next.nextSibling;
      next.previousSibling.remove();
    }
    next = old.nextSibling;
    if (old.nodeType === Node.ELEMENT_NODE) {
      patchAttributes(old, fresh);
      // An inset has a view of its own, which draws what is in it.
      if (!old.dataset.inset) patch(old, fresh);
      // A choice that Python refused must not stay on show.
      if (old.nodeName === "SELECT") old.value = old.querySelector("[selected]")?.value;
    } else if (old.nodeValue !== fresh.nodeValue) {
      old.nodeValue = fresh.nodeValue;
    }
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
}
