// This module copies the text beside a button, and says whether that worked.

export function watchCopying(page, signal) {
  function onClick({ target }) {
    const button = target.closest("[data-copied]");
    if (!button) return;
    const box = page.querySelector(".to-copy");
    box.focus();
    box.setSelectionRange(0, box.value.length);
    // navigator.clipboard is refused in most frames, which is just where this is needed.
    const { copied, notCopied } = button.dataset;
    page.querySelector("[data-copy-result]").textContent = document.execCommand("copy") ? copied : notCopied;
  }

  page.addEventListener("click", onClick, { signal });
}
