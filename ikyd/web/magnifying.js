// Shows a large copy of a card that lists its facts, while it is pointed at, tapped or focused.

export function watchSmallPrint(root, signal) {
  let large = null;
  function show({ target, type }) {
    const within = type === "focusin" ? target.closest("button") : null;
    const card = target.closest("img[data-small-print]") ?? within?.querySelector("img[data-small-print]");
    large?.remove();
    if (!card) return;
    large = root.appendChild(Object.assign(new Image(), { src: card.src, alt: "", className: "magnified" }));
    const [box, frame] = [card, root].map((one) => one.getBoundingClientRect());
    // In the far half, so that it hides nothing that is being chosen from.
    large.style[box.x - frame.x < frame.width / 2 ? "right" : "left"] = "1em";
    large.style.top = `${Math.max(0, -frame.y) + 60}px`;
  }
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, show, { signal });
  root.addEventListener("mouseleave", () => large?.remove(), { signal });
}
