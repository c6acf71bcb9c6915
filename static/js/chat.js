// The chat page: the message box, chips, attachments, and keeping the newest message in view.

// The server takes far more as a file than as a form field.
const LONGEST_FIELD = 500_000;

const form = document.getElementById("chat-form");
const scroller = document.getElementById("chat-scroll");
const { message, file } = form.elements;
let unconfirmed = "";

function catchUp() {
  const { language, placeholder } = form.elements.follows.dataset;
  message.lang = language;
  message.placeholder = placeholder;
  scroller.scrollTop = 0; // The column is reversed, so this is its foot.
  document.getElementById("chat-steps").scrollLeft = 0;
}

function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener(
  "submit",
  (event) => {
    if (event.submitter?.name === "chip" || file.files.length) return;
    if (!message.value.trim()) stop(event);
    if (message.value.length > LONGEST_FIELD) {
      stop(event);
      const most = LONGEST_FIELD.toLocaleString("en");
      message.setCustomValidity(`A message can have ${most} characters. Attach this as a file.`);
      message.reportValidity();
      message.setCustomValidity("");
    }
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const opening = event.target.closest(".chip")?.dataset.opening;
  if (!opening) return;
  message.value = opening;
  message.focus();
});

// Taking the focus from the message box would close a phone's keyboard.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".chip, #chat-send")) event.preventDefault();
});

file.addEventListener("change", () => form.requestSubmit());

form.addEventListener("htmx:beforeSend", (event) => {
  const isTyped = !event.detail.requestConfig.formData.has("chip") && !file.files.length;
  unconfirmed = isTyped ? message.value : "";
  if (isTyped) message.value = "";
});

form.addEventListener("htmx:afterRequest", (event) => {
  file.value = "";
  if (!event.detail.successful) message.value = unconfirmed + message.value;
  if (document.activeElement === document.body && matchMedia("(hover)").matches) message.focus();
});

document.addEventListener("htmx:afterSwap", catchUp);
catchUp();
