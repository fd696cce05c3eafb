import { LRUCache } from 'lru-cache';

/** Remembers the answers for the `max` texts that were asked last. */
export function memoize<Answer extends object | boolean>(
  max: number,
  compute: (text: string) => Answer,
): (text: string) => Answer {
  const answers = new LRUCache<string, Answer>({ max });
  return (text) => {
    let answer = answers.get(text);
    // A copy, because a piece cut from a long header or URL would keep all of it in memory.
    if (answer === undefined) answers.set(structuredClone(text), (answer = compute(text)));
    return answer;
  };
}
