// Plays a card's sounds and films in turn as each side appears. R plays them again.

const player = document.getElementById("player");
const heard = new WeakSet();
let queue = [];

const sounds = () => [...player.querySelectorAll(".face :is(audio, video)")].filter((each) => each.checkVisibility());

function play(list) {
  for (const sound of player.querySelectorAll("audio, video")) sound.pause();
  queue = list;
  playNext();
}

function playNext() {
  const sound = queue.shift();
  if (!sound) return;
  sound.currentTime = 0;
  // A browser may refuse until the learner has touched the page. The controls are still there.
  sound.play().catch(() => {});
}

function playNew() {
  const unheard = sounds().filter((sound) => !heard.has(sound));
  for (const sound of unheard) heard.add(sound);
  play(unheard);
}

player.addEventListener("ended", playNext, { capture: true });
player.addEventListener("htmx:afterSettle", (event) => event.target === player && playNew());
// On the document, so that the player has shown the answer by then.
document.addEventListener("click", (event) => event.target.closest("[data-reveal]") && playNew());
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "r" && !event.ctrlKey && !event.metaKey && !isTyping) play(sounds());
});
playNew();
