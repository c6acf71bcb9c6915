// Subscribes this browser to reminders, and offers to install Mnemo.
import { find } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (find("#reminders"));
const address = form.dataset.device ?? "";
const button = find("#push");

/** @param {string} text */
function say(text) {
  Object.assign(find("#push-problem"), { textContent: text, hidden: false });
}

async function subscribe() {
  // Safari asks only if this is the first thing that the tap does.
  if ((await Notification.requestPermission()) !== "granted") {
    return say("This browser is not allowed to notify you. You can change that in its settings.");
  }
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = await (await fetch(address)).text();
  // An old one may be another learner's, or for a key that the server no longer has.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const body = new FormData(form);
  body.set("endpoint", subscription.endpoint);
  body.set("public_key", p256dh);
  body.set("secret", auth);
  const reply = await fetch(address, { method: "POST", body });
  if (reply.ok) form.submit();
  else say(reply.status === 400 ? await reply.text() : "That was not saved. Try again.");
}

async function offer() {
  if (!("PushManager" in window && navigator.serviceWorker)) {
    return say(
      "This browser cannot notify you. On an iPhone, install Mnemo first and open it from there.",
    );
  }
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  button.hidden = JSON.parse(find("#devices").textContent ?? "[]").includes(subscription?.endpoint);
}

button.addEventListener("click", () =>
  subscribe().catch(() => say("This browser could not set up notifications. Try again later.")),
);

addEventListener("beforeinstallprompt", (event) => {
  const install = find("#install-now");
  install.hidden = false;
  install.onclick = () => /** @type {Event & { prompt(): void }} */ (event).prompt();
});

offer();
