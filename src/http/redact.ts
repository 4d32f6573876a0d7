const MARK = "[redacted]";

/** Removes secrets from a message, also where the server echoed them inside JSON or an address. */
export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  let clean = text;
  for (const secret of secrets) {
    if (secret === undefined || secret.length < 3) continue;
    const quoted = JSON.stringify(secret).slice(1, -1);
    for (const form of new Set([secret, quoted, quoted.replaceAll("/", "\\/"), encodeURIComponent(secret)])) {
      clean = clean.replaceAll(form, MARK);
    }
  }
  return clean;
}

/**
 * Removes secrets from text that will be graded. Local servers are given placeholder keys such as "test" or
 * "ollama", and blanking those words in an answer would change its verdict, so they stay.
 */
export function redactAnswer(text: string, secrets: readonly (string | undefined)[]): string {
  const real = secrets.filter((secret) => secret && text.includes(secret) && !/^(?:.{0,5}|[a-z]{0,11})$/i.test(secret));
  return redact(text, real);
}
