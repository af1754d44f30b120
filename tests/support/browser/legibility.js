/** Run in a page: lists the text that is cut off, leaves its box, lies on other text or is too small. */
// biome-ignore lint/correctness/noUnusedVariables: `legibility.py` calls it
function illegible(leastPixels) {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const lines = [];
  const sticksOut = (line, box) => line.left < box.left - 1 || line.right > box.right + 1;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [element, text] = [node.parentElement, node.data.trim().slice(0, 40)];
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    const ancestors = [];
    for (let each = element; each; each = each.parentElement)
      ancestors.push([each, getComputedStyle(each)]);
    if (ancestors.some(([, style]) => style.clipPath === "inset(50%)")) continue;
    const style = ancestors[0][1];
    const pixels = parseFloat(style.fontSize);
    if (pixels < leastPixels && !element.closest(".guide-diagram")) faults.add(`small: ${text}`);
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      let isScrolled = false;
      for (const [each, { overflowX, display }] of ancestors) {
        isScrolled = overflowX === "auto" && each !== root;
        if (isScrolled) break;
        const isBox =
          overflowX !== "visible" || each.matches(".panel, button, .button, dl > div, td, a");
        if (isBox && display !== "inline" && sticksOut(line, each.getBoundingClientRect()))
          faults.add(`leaves its ${each.className || each.localName}: ${text}`);
      }
      if (!isScrolled && sticksOut(line, { left: 0, right: document.documentElement.clientWidth }))
        faults.add(`leaves the screen: ${text}`);
      // A sticky button and the tabs are meant to lie over what scrolls under them.
      const isSticky = ancestors.some(([, { position }]) => position === "sticky");
      if (!isSticky && !element.closest(".tabs"))
        lines.push({ node, text, line, middle: (line.top + line.bottom) / 2, pixels });
    }
  }
  for (const [n, one] of lines.entries()) {
    for (const other of lines.slice(n + 1)) {
      const across =
        Math.min(one.line.right, other.line.right) - Math.max(one.line.left, other.line.left);
      const isLevel = Math.abs(one.middle - other.middle) < (one.pixels + other.pixels) * 0.4;
      if (one.node !== other.node && across > 1 && isLevel)
        faults.add(`collide: ${one.text} and ${other.text}`);
    }
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
