// Keeps a published page's work in the browser, where the browser allows that.

// A browser that won't keep anything may never say so.
const PATIENCE_MS = 5000;

/** The folder is the page's own, and so is the database behind it. */
export function makeKeeper(FS, folder) {
  const tab = String(Math.random());
  const sync = (isLoading) =>
    new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE_MS);
      FS.syncfs(isLoading, (error) => (error ? reject(error) : resolve()));
    }).then(
      () => true,
      () => false,
    );
  const attempt = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  FS.mkdirTree(folder);
  const mayKeep = Boolean(attempt(() => indexedDB));
  if (mayKeep) FS.mount(FS.filesystems.IDBFS, {}, folder);
  attempt(() => localStorage.setItem(folder, tab));
  let isLoaded = false;
  return {
    async load() {
      isLoaded = mayKeep && (await sync(true));
      return isLoaded;
    },
    // To save after a failed load would wipe what is there.
    save: async () => isLoaded && sync(false),
    // Two tabs would overwrite each other's work, so it belongs to the one that was opened last.
    isOurs: () => (attempt(() => localStorage.getItem(folder)) ?? tab) === tab,
  };
}
