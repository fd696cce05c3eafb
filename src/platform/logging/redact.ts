const REDACTED = '[redacted]';

/** A name that the code or the schema chose, or else everything from one quotation mark to the last. */
const QUOTED = /(\b(?:job|relation|table|column|constraint|index) "[\w .]{1,80}")|["'`](?:[^]*["'`])?/g;

const PRIVATE = [
  /\b(?!file:)[a-z]{2,12}:\/\/\S+/gi, // URLs
  /(?<![\w/.+-])[\w.+-]{1,64}@[\w.-]+/g, // email addresses
  /\b\d{1,3}(?:\.\d{1,3}){3}\b/g, // IPv4
  /(?<![\w:])(?=[\da-f:]{0,40}::|(?:[\da-f]{1,4}:){7})[\da-f:]{2,45}/gi, // IPv6
  /(?<![\w-])(?![\da-f-]{36}(?![\w-]))(?=[\w-]*[A-Z])[\w-]{40,}/g, // tokens
  /(?<=Cannot convert ).*(?= to a BigInt)/g,
];

/**
 * Our own messages hold no input, but those of the database and of parsers quote the value that they refused.
 * A value may have quotation marks and line breaks of its own, so all up to the last mark goes.
 */
export function redact(text: string): string {
  const unquoted = text.replace(QUOTED, (_, name?: string) => name ?? REDACTED);
  return PRIVATE.reduce((rest, pattern) => rest.replace(pattern, REDACTED), unquoted);
}
