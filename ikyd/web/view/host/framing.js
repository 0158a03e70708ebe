// A page may be in a frame of a course's site. The focus, the scrolling and the Back button are then that site's.

export const isFramed = window.parent !== window;

/** Says whether the focus may be moved, as it may not while someone is using the site round the frame. */
export const mayFocus = () => !isFramed || document.hasFocus();

/** Scrolling to an element may scroll that site too, so in a frame it must follow a press. */
export const mayScroll = () => !isFramed || navigator.userActivation?.isActive !== false;

/** Resolves to the part of an element that the site's window shows. Only an observer is told that. */
const partInSight = (element) =>
  new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      resolve(intersectionRect);
    });
    observer.observe(element);
  });

/** Moves a new dialog to the part of the frame that is in sight, since the frame's middle may be far away. */
export async function placeDialog(root, dialog, replies) {
  root.style.setProperty("--dialog-shift", "0px");
  const seen = await partInSight(dialog.parentElement);
  const veil = dialog.parentElement?.getBoundingClientRect();
  if (!(veil && seen.height)) return;
  const { top, bottom, height } = dialog.getBoundingClientRect();
  if (top < seen.top || bottom > seen.bottom) {
    const middle = seen.top + (seen.height - height) / 2;
    const wanted = Math.max(veil.top, Math.min(middle, veil.bottom - height));
    root.style.setProperty("--dialog-shift", `${wanted - top}px`);
  }
  for (const one of [dialog, ...replies]) one.scrollIntoView({ block: "nearest" });
}

export async function placeBanner(root, banner) {
  const { top } = await partInSight(root);
  banner.style.translate = `0 ${Math.max(0, top + 8 - banner.getBoundingClientRect().top)}px`;
}

/** Opens an address in a new tab, and says whether it could. A sandbox would drop a link with no word. */
export function opensTab(address) {
  const tab = window.open(address);
  try {
    if (tab) tab.opener = null;
  } catch {
    // A tab that shares a sandbox can't be touched.
  }
  return tab !== null;
}

// A screen fills its window. In a frame that is taller than the display, its buttons would be far from its words.
if (isFramed) {
  const note = () => document.documentElement.toggleAttribute("data-too-tall", innerHeight > screen.height);
  addEventListener("resize", note);
  note();
}
