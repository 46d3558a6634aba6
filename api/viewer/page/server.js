// Requests to wfrt. Their paths are relative, so they carry the token of the page's own address.

// A request cancels only the work in hand for the same page.
const page = String(Math.random());

async function request(path, question, signal) {
  const query = new URLSearchParams({q: JSON.stringify({page, ...question})});
  const response = await fetch(`${path}?${query}`, {signal, cache: "no-store"});
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function ask(path, question = {}) {
  return (await request(path, question)).json();
}

// The messages of reply.h: a line of JSON each, and then its bytes, which come in `data`.
async function* messagesOf(response) {
  const reader = response.body.getReader();
  let rest = new Uint8Array();
  const readMore = async () => {
    const {value, done} = await reader.read();
    if (done) return false;
    const joined = new Uint8Array(rest.length + value.length);
    joined.set(rest);
    joined.set(value, rest.length);
    rest = joined;
    return true;
  };
  const take = (count) => {
    const taken = rest.subarray(0, count);
    rest = rest.subarray(count);
    return taken;
  };
  const newline = 10;
  for (;;) {
    while (!rest.includes(newline)) if (!await readMore()) return;
    const message = JSON.parse(new TextDecoder().decode(take(rest.indexOf(newline) + 1)));
    while (rest.length < message.bytes) if (!await readMore()) return;
    yield {...message, data: take(message.bytes ?? 0)};
  }
}

// Asks for a picture, and calls the listener of each message's kind. A strip comes with its `file`. Gives whether the
// picture is whole.
export async function render(path, shot, signal, listeners) {
  let pieces = [];
  let whole = false;
  try {
    for await (const message of messagesOf(await request(path, shot, signal))) {
      if (signal.aborted) return false;
      if (message.kind === "error") throw new Error(message.text);
      if (message.kind === "bytes") pieces.push(new Blob([message.data]));
      if (message.kind === "strip") [message.file, pieces] = [new Blob(pieces), []];
      whole = message.kind === "done";
      await listeners[message.kind]?.(message);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return whole;
}
