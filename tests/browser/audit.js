// Audits the admin page in this frame. Contrast is nearly all of axe's work, and the admin repeats
// a few dozen looks of text, so axe is given each look once. The top window keeps the list.
async (isFirst) => {
  const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
  const looks = (top.looks ??= new Set());
  const found = document.body.checkVisibility() ? [] : ["is not shown"];
  const isSerious = ({ impact }) => !["minor", "moderate"].includes(impact);
  const settle = () => document.getAnimations().forEach((each) => each.cancel());

  async function audit(theme, scope, runOnly) {
    const options = { runOnly, resultTypes: ["violations"], preload: false, iframes: false };
    const { violations } = await axe.run(scope, { ...options, selectors: false });
    for (const { id, nodes } of violations.filter(isSerious)) {
      found.push(`${theme} ${id}: ${nodes[0].failureSummary} ${nodes[0].html}`);
    }
  }

  // Only text that axe would judge may stand for others of its look.
  function showsText(element) {
    const own = [...element.childNodes].filter((each) => each.nodeType === Node.TEXT_NODE);
    const text = element.matches("input:not([type=checkbox], [type=radio]), select, textarea")
      ? element.value
      : own.map((each) => each.data).join("");
    return /\w\w/.test(text)
      && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
      && element.getBoundingClientRect().width > 1
      && !element.closest(":disabled, [aria-disabled=true]");
  }

  function ground(element) {
    if (!element) return "";
    const { backgroundColor, opacity } = getComputedStyle(element);
    const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1";
    return (isClear ? "" : backgroundColor + opacity) + ground(element.parentElement);
  }

  function isNewLook(element) {
    const { color, fontFamily, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
    const around = element.matches("a") && getComputedStyle(element.parentElement).color;
    const font = [fontFamily, fontSize, fontWeight, textDecorationLine];
    const look = [element.tagName, color, around, font, ground(element)].join();
    return !looks.has(look) && looks.add(look);
  }

  const still = "<style>*, ::before, ::after { transition: none !important }</style>";
  document.head.insertAdjacentHTML("beforeend", still);
  if (!isFirst) document.querySelector("#nav-sidebar-inner")?.replaceChildren();
  settle();
  const rules = axe._audit.rules
    .filter((rule) => rule.enabled && isSerious(rule) && !rule.tags.includes("experimental"))
    .map((rule) => rule.id);
  await audit("any", document, rules.filter((id) => !COLOUR_RULES.includes(id)));
  const texts = [...document.body.querySelectorAll("*")].filter(showsText);
  for (const theme of ["light", "dark"]) {
    document.documentElement.className = theme;
    const unseen = texts.filter(isNewLook);
    if (unseen.length) await audit(theme, unseen, COLOUR_RULES);
  }
  frameElement.width = 360;
  await new Promise(requestAnimationFrame);
  settle();
  if (document.documentElement.scrollWidth > 360) found.push("is wider than a phone");
  frameElement.width = 1280;
  return found;
}
