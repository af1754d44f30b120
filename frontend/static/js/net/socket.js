/** A JSON socket that connects again for as long as it is wanted. */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// A dead connection can stay open and silent, so silence counts as a drop.
const SILENCE_MS = 4000;
const LONGEST_SILENCE_MS = 16_000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #endedInError = false;
  #retry = 0;
  #watchdog = 0;
  #wanted = new AbortController();
  #url;
  #onMessage;
  #onDrop;

  /** The server speaks first. @param {string} path @param {(message: any) => void} onMessage @param {() => void} [onDrop] */
  constructor(path, onMessage, onDrop) {
    this.#url = `${location.origin.replace("http", "ws")}${path}`;
    this.#onMessage = onMessage;
    this.#onDrop = onDrop;
    const { signal } = this.#wanted;
    addEventListener("online", () => this.#socket || this.#connect(), { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.expectAnswer();
  }

  expectAnswer() {
    const patience = Math.min(LONGEST_SILENCE_MS, SILENCE_MS * (1 + this.#failures / 2));
    this.#watchdog ||= setTimeout(() => this.#drop(), patience);
  }

  close() {
    this.#wanted.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = () => this.#drop();
    let isFirst = true;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const isError = message.type === "error";
      // An error in place of a greeting is a refusal, and the close follows.
      if (isFirst && isError) return;
      // A server that greets and then fails is not to be hurried.
      if (!isError && !(isFirst && this.#endedInError)) this.#failures = 0;
      this.#endedInError = isError;
      isFirst = false;
      this.#stopWatching();
      this.#onMessage(message);
    };
    this.expectAnswer();
  }

  #drop() {
    this.#hangUp();
    const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random() / 2));
    this.#onDrop?.();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#stopWatching();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #stopWatching() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }
}
