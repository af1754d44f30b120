/** A JSON WebSocket that reconnects until it is closed. */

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
  #closing = new AbortController();
  #url;
  #onMessage;
  #onDrop;

  /** Connects at once, and expects the server to send the first message. @param {string} path @param {(message: any) => void} onMessage @param {() => void} [onDrop] */
  constructor(path, onMessage, onDrop) {
    this.#url = `${location.origin.replace("http", "ws")}${path}`;
    this.#onMessage = onMessage;
    this.#onDrop = onDrop;
    const { signal } = this.#closing;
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
    const timeout = Math.min(LONGEST_SILENCE_MS, SILENCE_MS * (1 + this.#failures / 2));
    this.#watchdog ||= setTimeout(() => this.#drop(), timeout);
  }

  close() {
    this.#closing.abort();
    this.#disconnect();
  }

  #connect() {
    this.#disconnect();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = () => this.#drop();
    let isFirst = true;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const isError = message.type === "error";
      // An error as the first message means that the server refuses the socket, and will close it.
      if (isFirst && isError) return;
      // Keep backing off from a server that connects and then fails.
      if (!isError && !(isFirst && this.#endedInError)) this.#failures = 0;
      this.#endedInError = isError;
      isFirst = false;
      this.#stopWatching();
      this.#onMessage(message);
    };
    this.expectAnswer();
  }

  #drop() {
    this.#disconnect();
    const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The pause is random, so that browsers do not all reconnect to a restarted server at once.
    this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random() / 2));
    this.#onDrop?.();
  }

  #disconnect() {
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
