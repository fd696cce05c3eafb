/** Whether the whole text fits the pattern, in which `*` stands for any text and nothing else is special. */
export const matchesWildcard = (pattern: string, text: string): boolean => {
  let position = 0;
  return pattern.split('*').every((part, index, parts) => {
    // The last part ends the text. Any other takes its earliest place, which leaves the most room for the rest.
    const start = text.indexOf(part, index === parts.length - 1 ? text.length - part.length : position);
    const fits = index ? start >= position : start === 0;
    position = start + part.length;
    return fits;
  });
};
