import fc from 'fast-check';

export const DEFAULTS = { queryKeys: [], numberedPaths: [] };

const NASTY = [
  ...'/#!?&=%@.:;*+-_\\ \t\n\0\u0301\u00a0\u202e\ud800\udc00',
  ...['%25', '%2F', '%3F', '%23', '%00', '%40', '%E8%AE', '%E8%AE%BA', '%2e', '..', '#/', '//', '论', '😀', 'é', 'İ'],
  ...['2026', '10', '41', '48213', '4111 1111', 'page', 'a@b.example', 'token=', 'Zr81kQp0', 'eyJ', ':id', ':email'],
  ...['https://', 'example.com', 'mailto:', '?q=', '&utm_source=', 'shoes', 'Buy', '$'],
];

/** Text made of the pieces that scrubbing treats specially. */
export const nastyText = fc
  .array(fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...NASTY) }, fc.string({ unit: 'binary', maxLength: 3 })), {
    maxLength: 30,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));

const word = fc.stringMatching(/^[a-z]{3,8}$/);
export const email = fc
  .tuple(word, fc.constantFrom('', '.doe', '+news', '_1987', "o'neil", 'é'), word, fc.constantFrom('example', 'co.uk'))
  .map(([name, more, host, ending]) => `${name}${more}@${host}.${ending}`);

/** Tokens as programs make them. fast-check's own strings lean towards simple ones, which tokens never are. */
export const token = fc
  .tuple(
    fc.noBias(fc.uint8Array({ minLength: 32, maxLength: 32 })),
    fc.constantFrom('hex', 'base64url', 'uuid', 'jwt', 'prefixed'),
  )
  .map(([bytes, kind]) => {
    const [hex, base64url] = [Buffer.from(bytes).toString('hex'), Buffer.from(bytes).toString('base64url')];
    if (kind === 'uuid') return hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
    if (kind === 'jwt') return `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.${base64url}`;
    return { hex, base64url, prefixed: `key_live_${hex.slice(0, 32)}` }[kind];
  });
