// Sends a chosen or pasted file to Python, in parts that are small enough for any server.

const PART_BYTES = 1_000_000;

export function watchUploads(page, send, signal) {
  async function upload(file, name, most) {
    // One byte over the limit is enough for Python to refuse it.
    const size = Math.min(file.size, Number(most) + 1);
    for (let at = 0; at === 0 || at < size; at += PART_BYTES) {
      const part = await file.slice(at, Math.min(size, at + PART_BYTES)).arrayBuffer();
      send(at + PART_BYTES < size ? "upload-part" : "upload-end", `${at}:${name}`, [part]);
    }
  }

  async function onChange({ target }) {
    if (!target.dataset.upload || !target.files[0]) return;
    await upload(target.files[0], target.files[0].name, target.dataset.upload);
    // So that the same file can be chosen again once it is mended.
    target.value = "";
  }

  function onClick({ target }) {
    const { pasted, name } = target.closest("[data-pasted]")?.dataset ?? {};
    if (pasted) upload(new Blob([page.querySelector("textarea").value]), name, pasted);
  }

  page.addEventListener("change", onChange, { signal });
  page.addEventListener("click", onClick, { signal });
}
