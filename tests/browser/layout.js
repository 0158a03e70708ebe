// What is wrong with the layout of the screen on show. Student.layout_faults runs this in the page.
() => {
  const faults = [];
  const page = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => `${one.className} "${one.innerText.slice(0, 20).replaceAll("\n", " ")}"`;
  for (const animation of document.getAnimations()) animation.finish();

  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (innerWidth >= 1024 && page.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const one of all(".stage, .groups:not(.side *), .tile, .actions, .ikyd header")) {
    if (one.scrollHeight > one.clientHeight + 1) {
      faults.push(`${name(one)} is ${one.scrollHeight - one.clientHeight}px too tall`);
    }
    if (one.scrollWidth > one.clientWidth + 1) faults.push(`${name(one)} is too wide`);
  }
  for (const one of all(".ikyd :is(button, a, input, summary)")) {
    const { width, height } = one.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`${name(one)} is too small to tap`);
  }
  return faults;
};
