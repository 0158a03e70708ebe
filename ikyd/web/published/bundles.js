// A bundle is a line with each file's name and size, and then the files. publishing/code.py writes it.

/** Writes a bundle's files under /ikyd, in Pyodide's file system. */
export function unpack(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `/ikyd/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
