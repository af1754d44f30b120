/** Creates a passkey, and signs in with one. */

/** @import { Options } from "../net/api.js" */
import { api, postIdempotent } from "../net/api.js";

/** Browsers tie a passkey to a host name, so it cannot be used at an IP address. */
export const canUsePasskeys = () =>
  Boolean(globalThis.PublicKeyCredential?.parseCreationOptionsFromJSON) &&
  !/^[\d.]+$|^\[/.test(location.hostname);

/** @param {Credential | null} credential */
const asJson = (credential) => /** @type {PublicKeyCredential} */ (credential).toJSON();

/** @param {Record<string, unknown>} fields the passkey's name and the account's password */
export async function addPasskey({ name, password }) {
  const options = await postIdempotent("account/passkeys/options", { password });
  // eslint-disable-next-line no-restricted-properties -- only offered where the browser has it
  const publicKey = PublicKeyCredential.parseCreationOptionsFromJSON(options);
  const credential = await navigator.credentials.create({ publicKey });
  return api("POST", "account/passkeys", { ...asJson(credential), name });
}

/** @param {Record<string, unknown>} _fields @param {Options} forPlayer */
export async function signInWithPasskey(_fields, forPlayer) {
  const merge = document.querySelector("[name=merge]:checked")?.getAttribute("value") ?? "ask";
  const options = await postIdempotent("session/passkey/options", undefined, forPlayer);
  // eslint-disable-next-line no-restricted-properties -- only offered where the browser has it
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(options);
  const credential = asJson(await navigator.credentials.get({ publicKey }));
  return api("POST", "session/passkey", { ...credential, merge }, forPlayer);
}
