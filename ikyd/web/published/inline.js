// A page that is one file holds its parts as text. publishing/inline.py writes it, and says how.

const VALUES = new Uint8Array(256);
let base = 0;
for (let code = 33; code < 127; code++) {
  if (!'"&<'.includes(String.fromCharCode(code))) VALUES[code] = base++;
}

/** Returns the first `size` bytes that a text stands for. */
export function fromText(text, size) {
  const digits = new TextEncoder().encode(text);
  const bytes = new Uint8Array(size);
  let [at, bits, count] = [0, 0, 0];
  for (let filled = 0; filled < size; filled++) {
    if (count < 8) {
      bits = (bits << 13) | (VALUES[digits[at]] * base + VALUES[digits[at + 1]]);
      at += 2;
      count += 13;
    }
    count -= 8;
    bytes[filled] = bits >> count;
  }
  return bytes;
}
