// Every pattern here either consumes what it scans or has a bounded length, which keeps the time linear.

export const ID = ':id';
export const EMAIL = ':email';

const WORD = /[^\s"(),/:;<=>?&]+/g;
/** Also finds an address that was escaped once too often, but not `logo@2x.png` or `react@19.1`. */
const EMAIL_ADDRESS = /.(@|%40)(?!\dx\.).{1,99}\.\p{L}{2}/u;
const NAMED_SECRET = /(token|key|secret|password)=[^\s&]+/gi;

const TOKEN_CANDIDATE = /eyJ[\w.-]{9,}|[\w+-]{8,}/g;
/** A JWT, a UUID, a hash, or more letters in a row than words have. */
const TOKEN_SHAPE = /^eyJ|[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-|[\da-f]{20}|[a-z]{32}/;
const UNBROKEN_PART = /[^\W_]{8,}/g;
/** What random text is full of and names have little of: changes of kind that start no word, and piled consonants. */
const ODDITY =
  /[a-zA-Z](?=\d)|(\d(?=[a-zA-Z])|[a-z](?=[A-Z]))(?![A-Z][a-z]{2})|[A-Z]{2}(?=[a-z])|[^\daeiouyAEIOUY]{5}/g;

/** A price or a date, to keep; else six digits in a row, or nine in groups as in phone and card numbers. */
const NUMBER = /(\p{Sc}\d+|20\d\d-?[01]\d(-?[0-3]\d)?(?![ .-]?\d{3}|\d))|\d([ ().-]{0,2}\d){8,}|\d{6,}/gu;

function isToken(candidate: string): boolean {
  const unbroken = candidate.match(UNBROKEN_PART)?.join('') ?? '';
  const oddities = unbroken.split(ODDITY).length >> 1;
  return TOKEN_SHAPE.test(candidate) || oddities > (unbroken.length < 16 ? 3 : 2);
}

/** Replaces email addresses by `:email`, and what looks random or is named as a secret by `:id`. */
export function maskEmailsAndTokens(text: string): string {
  return text
    .replace(NAMED_SECRET, `$1=${ID}`)
    .replace(WORD, (word) => (EMAIL_ADDRESS.test(word) ? EMAIL : word))
    .replace(TOKEN_CANDIDATE, (candidate) => (isToken(candidate) ? ID : candidate));
}

export function maskLongNumbers(text: string): string {
  return text.replace(NUMBER, (_, harmless?: string) => harmless ?? ID);
}

export function maskSecrets(text: string): string {
  return maskLongNumbers(maskEmailsAndTokens(text));
}
