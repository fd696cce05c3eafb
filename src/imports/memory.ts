const LONGEST_KEY = 500;

/** Answers by their key. When it is full it forgets them all, which costs less than tracking which was used last. */
export class Memory<Answer> {
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly most: number) {}

  /** Make keys with `join`. It copies, whereas `+` and `slice` would keep a piece of the file in memory. */
  recall(key: string, compute: () => Answer): Answer {
    const known = this.answers.get(key);
    if (known !== undefined) return known;
    const answer = compute();
    if (this.answers.size === this.most) this.answers.clear();
    if (key.length <= LONGEST_KEY) this.answers.set(key, answer);
    return answer;
  }
}
