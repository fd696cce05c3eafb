/** A reason not to start that the operator can fix. It is printed without a stack. */
export class StartupError extends Error {}
