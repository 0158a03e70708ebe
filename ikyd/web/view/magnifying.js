// A photo, or a card that lists its facts, gets a large copy while it is pointed at, tapped or focused.

/** Returns a function to call after each frame. */
export function watchEnlarging(root, signal) {
  let large = null;
  let small = null;

  function show({ target, type }) {
    const within = type === "focusin" ? target.closest("button") : null;
    small = target.closest("img[data-enlarge]") ?? within?.querySelector("img[data-enlarge]");
    large?.remove();
    if (!small) return;
    large = root.appendChild(Object.assign(document.createElement("div"), { className: "magnified" }));
    const photo = small.src.match(/data:image\/jpeg[^%]+/)?.[0];
    for (const src of [photo, (!photo || small.closest(".listed")) && small.src].filter(Boolean))
      large.append(Object.assign(new Image(), { src, alt: "", className: src === photo ? "photo" : "" }));
    const [box, frame] = [small, root].map((one) => one.getBoundingClientRect());
    // The copy goes in the far half, so that it hides nothing that is being chosen from.
    large.style[box.x + box.width / 2 - frame.x < frame.width / 2 ? "right" : "left"] = "1em";
    large.style.top = `${Math.max(0, -frame.y) + 60}px`;
  }

  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, show, { signal });
  root.addEventListener("mouseleave", () => large?.remove(), { signal });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && large?.remove(), { signal });
  return () => {
    if (!small?.isConnected) large?.remove();
    for (const one of root.querySelectorAll("img[data-enlarge]"))
      if (!one.closest("button, [aria-hidden]") && one.alt) one.tabIndex = 0;
  };
}
