// An answer stays on the device until the server has it, so it outlives the tab and the login.
// The server counts an answer once, so one that may not have arrived is simply sent again.

export const RESEND_AFTER_MS = 3000;
export const UNREACHABLE = [0, 502, 503, 504];
const PATIENCE_MS = 30_000;

const { learner } = document.body.dataset;
const prefix = `unsent ${learner} `;

export const unsentPaths = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));


export function keep(path, fields) {
  const answer = new URLSearchParams(fields);
  answer.delete("csrfmiddlewaretoken"); // Logging in changes it, so the sending page adds its own.
  localStorage.setItem(prefix + path, answer);
}

// Forgets an answer that was taken, or never will be. A redirect or a 403 means a lapsed login.
export function settle(path, status, redirect) {
  if (redirect || status === 0 || status === 403 || status >= 500) return;
  localStorage.removeItem(prefix + path);
}

async function send(path) {
  const response = await fetch(path, {
    method: "POST",
    headers: { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" },
    body: new URLSearchParams(localStorage.getItem(prefix + path)),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(Response.error);
  settle(path, response.status, response.headers.get("HX-Redirect"));
  return response.status;
}

export const sendUnsent = () => Promise.all(unsentPaths().map(send));

async function catchUp() {
  const statuses = await sendUnsent();
  if (statuses.some((status) => UNREACHABLE.includes(status))) setTimeout(catchUp, RESEND_AFTER_MS);
  else if (statuses.length) document.body.dispatchEvent(new Event("answer-sent"));
}

window.addEventListener("pageshow", catchUp);
