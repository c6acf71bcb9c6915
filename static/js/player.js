// The study screen: showing the answer, keys and announcements.

const player = document.getElementById("player");
const announcer = document.getElementById("announcer");

const isVisible = (element) => element.offsetParent !== null;
const visible = (selector) => [...player.querySelectorAll(selector)].filter(isVisible);

function announce(elements) {
  announcer.textContent = elements.map((element) => element.innerText).join(" ");
}

// Beneath a long question, the answer or the verdict would be off the screen.
function bringIntoView(element) {
  const top = element?.getBoundingClientRect().top;
  if (top > window.innerHeight * 0.65) window.scrollBy(0, top - window.innerHeight / 2);
}

player.addEventListener("htmx:afterSwap", (event) => {
  const news = visible("[data-announce]").filter((element) => event.target.contains(element));
  announce(news);
  if (event.target !== player) return;
  window.scrollTo(0, 0);
  bringIntoView(news[0]);
});

// The card player begins with a part of the stylesheet.
function loadWholeStylesheet() {
  const href = new URL("../css/mnemo.css", import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(link, { onload, onerror }));
  }).catch(() => link.remove());
}

// A panel's styles and the editor's scripts are fetched when first used. Without them it still works.
player.addEventListener("htmx:confirm", async (event) => {
  if (event.detail.target?.id !== "editor" || event.detail.verb !== "get") return;
  event.preventDefault();
  const isEditor = event.detail.path.endsWith("/editor/");
  await Promise.allSettled([loadWholeStylesheet(), isEditor && import("./editor/in-player.js")]);
  event.detail.issueRequest(true);
});

player.addEventListener("click", (event) => {
  if (!event.target.closest("[data-reveal]")) return;
  for (const element of player.querySelectorAll("[data-concealed]")) element.hidden = true;
  for (const element of player.querySelectorAll("[data-revealed]")) element.hidden = false;
  const answer = visible("[data-revealed][data-announce]");
  announce(answer);
  bringIntoView(answer[0]);
  visible("[data-keys~=Space]")[0]?.focus({ preventScroll: true });
});

// Listening with the mouse leaves the focus where it is, so that Space still works afterwards.
player.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-speak]")) event.preventDefault();
});

// <button data-keys="2 Space"> is pressed by those keys while it is visible.
document.addEventListener("keydown", (event) => {
  const key = event.key === " " ? "Space" : event.key;
  const pressesFocused = key === "Space" || key === "Enter";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Space and the arrows work a tick box or a radio button, which has no use for other keys.
  const isTick = event.target.matches("[type=checkbox], [type=radio]");
  if (isTick ? /^(Space|Arrow)/.test(key) : event.target.matches("input, textarea, select")) return;
  if (visible("#editor form").length) return;
  if (event.repeat && pressesFocused) return event.preventDefault();
  if (event.repeat || (pressesFocused && event.target.matches("button, a, summary"))) return;
  const button = visible("[data-keys]").findLast((each) => each.dataset.keys.split(" ").includes(key));
  if (!button) return;
  event.preventDefault();
  button.click();
});

player.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) visible("[data-cancel]")[0]?.click();
});
