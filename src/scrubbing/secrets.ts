// Every pattern here either consumes what it scans or has a bounded length, which keeps the time linear.
// They stand inside their functions because that lets the tracker's minifier drop their names.

export const ID = ':id';
export const EMAIL = ':email';

/** Also finds an address that was escaped once too often, but not `logo@2x.png` or `react@19.1`. */
const isEmailAddress = (word: string): boolean => /.(@|%40)(?!\dx\.).{1,99}\.\p{L}{2}/u.test(word);

const count = (text: string, pattern: RegExp): number => text.split(pattern).length - 1;

/** Random text often changes between digits and cases without starting a word, and piles up consonants. */
const oddities = (text: string): number =>
  count(
    text,
    /[a-zA-Z](?=\d)|(?:\d(?=[a-zA-Z])|[a-z](?=[A-Z]))(?![A-Z][a-z]{2})|[A-Z]{2}(?=[a-z])|[^\W\daeiouyAEIOUY_]{4}/,
  );

/** Words have fewer rare letters than they have separators and common letters. Random text has more. */
const rarity = (text: string): number => count(text, /[fjkqv-z]/i) - count(text, /[-aeinorst](?=[a-z\d])|_/);

/** A JWT, the end of a UUID, more letters than a word has, an odd whole of rare letters, or one very odd part. */
const isToken = (candidate: string): boolean => {
  const odd = oddities(candidate);
  return (
    /^eyJ|-[\da-fA-F]{12}|[a-z]{32}|[A-Z]{32}/.test(candidate) ||
    (odd > 1 && odd + rarity(candidate) > 4) ||
    (odd > 3 && candidate.split(/[\W_]/).some((part) => oddities(part) > 3))
  );
};

/** A far lower bar, for a place where a token is expected. A slug in lower case never meets it. */
export const mayBeToken = (candidate: string): boolean =>
  !/^[a-z\d]+-[a-z\d-]+$/.test(candidate) && (oddities(candidate) > 1 || rarity(candidate) > -2);

/** Replaces email addresses by `:email`, and what looks random or is named as a secret by `:id`. */
export const maskEmailsAndTokens = (text: string): string =>
  text
    .replace(/(token|key|secret|password)=[^\s&]+/gi, `$1=${ID}`)
    .replace(/[^\s"(),/:;<=>?&]+/g, (word) => (isEmailAddress(word) ? EMAIL : word))
    .replace(/eyJ[\w.-]{9,}|[\w+-]{9,}/g, (candidate) => (isToken(candidate) ? ID : candidate));

/** Six digits in a row, or nine in groups as in phone and card numbers. The first group keeps prices and dates. */
export const maskLongNumbers = (text: string): string =>
  text.replace(
    /(\p{Sc}\d+|20\d\d-?[01]\d(-?[0-3]\d)?(?!.?\d{3}|\d))|\d([ ().-]{0,2}\d){8,}|\d{6,}/gu,
    (_, harmless?: string) => harmless ?? ID,
  );

export const maskSecrets = (text: string): string => maskLongNumbers(maskEmailsAndTokens(text));
