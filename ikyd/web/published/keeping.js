// This module keeps a published page's work in the browser, where the browser allows that.
//
// Each set of activities has a folder, with a database behind it. Under the folder's name, localStorage says
// which tab is using it, and which activities it holds work on.

const PREFIX = "/work-";
// A browser that won't keep anything may never say so. Patience is counted in ticks and not by the clock, as
// there are no ticks while a slow computer is busy, and so can't hear the answer.
const TICK_MS = 100;
const PATIENCE_TICKS = 100;

function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Resolves to whether the job ended well before patience ran out. */
function endsWell(job) {
  return new Promise((resolve) => {
    let ticks = 0;
    const timer = setInterval(() => ++ticks >= PATIENCE_TICKS && end(false), TICK_MS);
    function end(isWell) {
      clearInterval(timer);
      resolve(isWell);
    }
    job.then(
      () => end(true),
      () => end(false),
    );
  });
}

const openAny = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("ikyd");
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = reject;
  });

const noteOf = (folder) => attempt(() => JSON.parse(localStorage.getItem(folder)));

const write = (folder, tab, holds) =>
  attempt(() => localStorage.setItem(folder, JSON.stringify({ tab, holds })));

const allFolders = () =>
  attempt(() => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) ?? [];

/** Returns the page's own folder, and then each other that may hold work on one of its activities. */
function foldersFor(own, keys) {
  // A note that doesn't say what its folder holds must be looked into.
  const mayHold = (folder) => noteOf(folder)?.holds?.some((key) => keys.includes(key)) ?? true;
  const others = allFolders().filter((folder) => folder !== own && mayHold(folder));
  return [own, ...others.sort()];
}

/**
 * Asks the browser to keep the work for good. Safari otherwise clears a site that is unused for a week.
 * Firefox is not asked, as it would put the question to the child.
 */
function askToPersist() {
  if (!navigator.userAgent.includes("Firefox")) attempt(() => navigator.storage.persist().catch(() => {}));
}

export function makeKeeper(FS, id, keys, isNobodys) {
  const tab = String(Math.random());
  const own = PREFIX + id;
  const sync = (isLoading) =>
    new Promise((resolve, reject) => FS.syncfs(isLoading, (error) => (error ? reject(error) : resolve())));
  // The big screen keeps no work, so it must not take a student's from their tab.
  let folders = isNobodys ? [own] : foldersFor(own, keys);
  let isLoaded = false;
  for (const folder of folders) FS.mkdirTree(folder);

  return {
    folders: () => folders,
    async load() {
      if (isNobodys || !(await endsWell(openAny()))) return false;
      write(own, tab, noteOf(own) === null ? [] : noteOf(own).holds);
      for (const folder of folders) FS.mount(FS.filesystems.IDBFS, {}, folder);
      // The browser does answer, so the work is waited for, however long that takes.
      isLoaded = await sync(true).then(
        () => true,
        () => false,
      );
      if (isLoaded) askToPersist();
      return isLoaded;
    },
    /** Goes on in one folder. The others were only read, so their own pages may be open meanwhile. */
    settleIn(chosen, holds) {
      for (const folder of isLoaded ? folders : []) {
        write(folder, folder === chosen ? tab : noteOf(folder)?.tab, holds[folder] ?? []);
        if (folder !== chosen) FS.unmount(folder);
      }
      folders = [chosen];
    },
    /** Saves the work, and says if that worked. For the next person, it also empties the other folders. */
    async save(holds, isForNextPerson) {
      // To save after a failed load would wipe what is there.
      if (!isLoaded) return false;
      const [chosen] = folders;
      const others = isForNextPerson ? allFolders().filter((folder) => folder !== chosen) : [];
      write(chosen, tab, holds[chosen]);
      for (const folder of others) {
        write(folder, tab, []);
        FS.mkdirTree(folder);
        FS.mount(FS.filesystems.IDBFS, {}, folder);
      }
      const isSaved = await endsWell(sync(false));
      for (const folder of others) FS.unmount(folder);
      return isSaved;
    },
    // Two tabs would overwrite each other's work, so it belongs to the one that was opened last.
    isOurs() {
      const note = isLoaded ? noteOf(folders[0]) : null;
      return note === null || note.tab === tab;
    },
  };
}
