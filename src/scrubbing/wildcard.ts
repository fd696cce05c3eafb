/** Whether the whole text fits the pattern, in which `*` stands for any text and nothing else is special. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;

  // A part's earliest place leaves the most room for the later ones, so no choice is ever taken back.
  let position = first.length;
  for (const part of middle) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return text.startsWith(first) && text.slice(position).endsWith(last);
}
