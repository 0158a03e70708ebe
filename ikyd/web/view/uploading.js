// This module sends chosen or pasted files to Python, in parts that are small enough for any server.

const PART_BYTES = 1_000_000;

/** Returns a function to call with whether Python took the last part. Until then no other part is sent. */
export function watchUploads(page, send, tell, signal) {
  let heard = () => {};
  let queue = Promise.resolve();

  async function upload(files, { upload: place = "", sending }) {
    const total = files.reduce((sum, file) => sum + file.size, 1);
    let done = 0;
    for (const file of files) {
      for (let at = 0, isTaken = true; isTaken && (at === 0 || at < file.size); at += PART_BYTES) {
        if (total > PART_BYTES) tell(sending.replace("{}", Math.floor((100 * (done + at)) / total)));
        const part = await file.slice(at, at + PART_BYTES).arrayBuffer();
        isTaken = await new Promise((resolve) => {
          heard = resolve;
          send("upload", `${at}:${file.size}:${files.length}:${place}/${file.name}`, [part]);
        });
      }
      done += file.size;
    }
  }

  function enqueue(files, options, then) {
    // A table goes first, so that pictures have cards to be matched with.
    const isPicture = (file) => Number(!/\.(csv|tsv|txt|xlsx?|ods|toml)$/i.test(file.name));
    files.sort((one, other) => isPicture(one) - isPicture(other));
    const sent = queue.then(() => upload(files, options));
    queue = sent.catch(() => tell(options.unreadable)).then(then);
  }

  function onChange({ target }) {
    // The field is emptied, so that the same file can be chosen again once it is mended.
    if (target.type === "file") enqueue([...target.files], { ...target.dataset }, () => (target.value = ""));
  }

  function onClick({ target }) {
    const button = target.closest("[data-pasted]");
    if (!button) return;
    const { pasted, ...options } = button.dataset;
    const box = button.parentElement.querySelector("textarea");
    const file = new File([box.value], pasted);
    // One piece of work is pasted after another, so the box is emptied. A table may need correcting, and stays.
    if (!button.closest(".paster")) enqueue([file], options);
    else if (box.value.trim()) enqueue([file], options, () => (box.value = ""));
    else box.focus();
  }

  page.addEventListener("change", onChange, { signal });
  page.addEventListener("click", onClick, { signal });
  return (isTaken) => heard(isTaken);
}
