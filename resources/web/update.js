// Brings the page up to date in place, so that what is open stays open and nothing jumps.

function update(old, fresh) {
  // The server leaves empty a part that this page has already.
  const part = fresh.dataset?.part;
  if (part ? part === old.dataset.part : old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE || (part && old instanceof SVGElement)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  updateChildren(old, fresh);
}

// A child with an id is matched by it, and the others in their order.
function updateChildren(old, fresh) {
  const keyOf = (node) => (node.id ? `#${node.id}` : node.nodeName);
  const spare = new Map();
  for (const child of old.childNodes) {
    spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();
  pairs.forEach(([kept, child], place) => {
    const node = kept ?? child;
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
    if (kept) update(kept, child);
  });
}

// What is nearest the middle of the screen stays where it is. A row that has changed is passed
// over, since a hit may have moved it to another list.
function keepingPlace(change) {
  if (!scrollY) return change();
  const middle = (document.getElementById("pinned").offsetHeight + innerHeight) / 2;
  const distance = ({ box }) => Math.max(box.top - middle, middle - box.bottom, 0);
  const blocks = [...document.querySelectorAll(".tab > [id], .tab li[id]")]
    .filter((block) => block.offsetHeight && !block.querySelector("li[id]"))
    .map((block) => ({ id: block.id, text: block.textContent, box: block.getBoundingClientRect() }))
    .sort((one, other) => distance(one) - distance(other));
  change();
  for (const { id, text, box } of blocks) {
    const block = document.getElementById(id);
    if (block && (block.tagName !== "LI" || block.textContent === text)) {
      const shift = Math.round(block.getBoundingClientRect().top - box.top);
      // Even a scroll by nothing would stop a flick of the finger.
      if (shift) scrollEvenPastTheEnd(scrollY + shift);
      return;
    }
  }
}

// The page may just have lost a row from below the reader.
function scrollEvenPastTheEnd(top) {
  document.body.style.minHeight = `${top + innerHeight}px`;
  scrollTo(0, top);
}
