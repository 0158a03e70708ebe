// The screen is read aloud in one of the device's own voices, since the others send the text to a server.

// This matches the ids of Apple's robotic voices, and of its joke voices such as Bad News and Bubbles.
// Their names would not do, as those vary with the language.
const POOR_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;

function localVoice() {
  const language = (document.documentElement.lang || "en").slice(0, 2);
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.startsWith(language),
  );
  // Safari marks every voice as the default, so the mark counts only where one voice has it.
  const marked = voices.filter((voice) => voice.default);
  if (marked.length === 1) return marked[0];
  const good = voices.filter((voice) => !POOR_VOICE.test(voice.voiceURI));
  const choices = good.length ? good : voices;
  const speaking = (dialect) => choices.find((voice) => voice.lang === dialect);
  return speaking(navigator.language) ?? speaking("en-US") ?? choices[0];
}

function linesToRead(root) {
  // A grid's clues are passed over while there is a hint to hear.
  const parts = root.querySelectorAll("[data-read]:not([data-unread] *)");
  const lines = [...parts].flatMap((part) => part.innerText.split("\n"));
  // A child who can't read the question can't read its choices either.
  for (const choice of root.querySelectorAll(".option, .offer img, .tile:not(.fallen)[aria-pressed] .name")) {
    lines.push(choice.alt ?? choice.innerText);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** Returns the lines with words in place of the signs of logic, which are put back before they are drawn. */
function linesInWords(root) {
  const signs = [...root.querySelectorAll("[data-said] > *")].map((sign) => [sign, sign.textContent]);
  for (const [sign] of signs) sign.textContent = ` ${sign.parentElement.dataset.said} `;
  const lines = linesToRead(root);
  for (const [sign, text] of signs) sign.textContent = text;
  return lines;
}

export function makeReader(root) {
  let last = null;
  const show = () => {
    for (const button of root.querySelectorAll("[data-speak]")) button.ariaPressed = String(last !== null);
  };
  // Browsers load their voices only once they have been asked for.
  localVoice();

  function stop() {
    if (last) window.speechSynthesis.cancel();
    last = null;
    show();
  }

  /** Starts or stops reading, and returns false if the device has no voice. */
  function toggle() {
    const voice = localVoice();
    if (last || !voice) {
      stop();
      return Boolean(voice);
    }
    for (const line of linesInWords(root.querySelector(".dialog") ?? root)) {
      const utterance = new SpeechSynthesisUtterance(line);
      Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
      utterance.onend = utterance.onerror = () => utterance === last && stop();
      last = utterance;
      window.speechSynthesis.speak(utterance);
    }
    show();
    return true;
  }

  return { toggle, stop, show, isReading: () => last !== null };
}
