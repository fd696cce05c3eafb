/** Something about the files that their owner can put right. The message says what, and is shown as it is. */
export class ImportError extends Error {}

/** The import was removed, or given up for dead, while this process was still working on it. */
export class ImportGone extends Error {}
