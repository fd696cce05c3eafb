export const DROP_REASONS = ['invalid', 'unknown_host', 'bot', 'excluded_address', 'excluded_path'] as const;
export type DropReason = (typeof DROP_REASONS)[number];

/** Why an event does not count. */
export class Drop {
  constructor(
    readonly reason: DropReason,
    /** What the install status may say about it: a host, a path pattern or a fault. Never an address or user agent. */
    readonly detail = '',
  ) {}
}
